"""Lines that look like a roll and fit no format. They are reported, so that a player is not thought to owe a roll."""

import re

from engine.dice.kinds import DieKind

_DIE = r"(?<![^\W\d])[dw]\d{1,4}+\b"
_RESULT = r"(?<![-+\w])\d{1,4}+"
# A number that counts something is no result: "rolls 2 times", "rolls 3 feet".
_COUNTS = (
    r"[- ](?:more |full |whole )?(?:f(?:ee|oo)t|ft|dic?e|time|step|pace|yard|inch|met(?:er|re)"
    r"|(?!(?:as|is|vs|his|this|was|yes|plus|minus|versus|oops|guys|thanks|hits|misses)\b)[a-z]{1,20}+(?<=s))\b"
)
_LONE_RESULT = rf"(?:an? )?[(\[]?{_RESULT}\b(?!{_COUNTS})"
_SUSPECT = re.compile(
    # "d20 and it shows 9", "9 on a d20", "rolled a 9", a range beside a number, or a bot's mark before one.
    rf"{_DIE}(?:[-+] ?\d{{1,4}}+|[^.!?\d]){{1,40}}?(?<![-+] ){_RESULT}(?: ?[-+=\])].{{0,30}}+|[.! ]{{0,4}}+)$"
    rf"|\d (?:on|with) (?:an?|the|my|his|her|their) \d?{_DIE}"
    rf"|\b(?:roll(?:s|ed)?|würfelt|nat(?:ural)?):? (?:an? |eine )?{_RESULT}(?:[.!,]|$| ?[(\[]| (?:for|on|out of|to)\b)"
    r"|\d ?[(（](?:\d{1,4}+-|out of )\d{1,4}+[)）]|[(（]1-\d{1,4}+[)）] ?\d|\d-sided di(?:c?e)\b\D{1,20}+\d"
    rf"|(?:🎲|⟵|Random!|Würfeln!|ダイス！|\[dice\]|<Total:)\D{{0,60}}+\d",
    re.IGNORECASE,
)
# In a player's own words: "rolled 14 lol", "got a 14", or "gets 14 for his attack" once a die has been named.
_TOLD = re.compile(
    rf"\b(?=[rngslc])(?:(?:roll(?:s|ed)|nat)(?: and (?:gets|got))?:? {_LONE_RESULT}"
    rf"|(?:gets|got) an? {_RESULT}[.! ]{{0,4}}+$"
    rf"|(?P<needs_die>gets?|got|getting|scor(?:es|ed|ing)|shows|lands on|comes up) {_LONE_RESULT})",
    re.IGNORECASE,
)
_NAMES_A_DIE = re.compile(_DIE, re.IGNORECASE)
_LONGEST_GAP = 45  # characters between a die and its result
_REQUEST = re.compile(r"(?:^|[ :])[/!.](?:r|rr|roll|exroll|random|dice)\b", re.IGNORECASE)
_DIGIT = re.compile(r"\d")
_NOT_A_FACE = re.compile(
    r"\d*+[dw]\d++|[(（][^()（）]*?\d-\d[^()（）]*+[)）]|out of \d++|\d++-sided|[-+] ?\d++|=.*", re.IGNORECASE
)
_NUMBER = re.compile(r"(?<![\w.])\d{1,4}+(?!\w|\.\d)")


def looks_like_a_roll(line: str) -> bool:
    return bool(_DIGIT.search(line) and (_SUSPECT.search(line) or _tells_a_result(line)) and not _REQUEST.search(line))


def _tells_a_result(line: str) -> bool:
    return any(
        not told["needs_die"] or _NAMES_A_DIE.search(line, max(0, told.start() - _LONGEST_GAP), told.start())
        for told in _TOLD.finditer(line)
    )


def faces_in(message: str, die: DieKind) -> tuple[int, ...]:
    """The numbers that could be faces, for a line that the GM says is a roll. Formulas, bonuses and totals are not."""
    if message.count("/") == 1:  # 14/20 is one face, out of twenty
        message = re.sub(rf"/ ?{die.sides}\b", " ", message)
    numbers = map(int, _NUMBER.findall(_NOT_A_FACE.sub(" ", message)))
    return tuple(number for number in numbers if number in die.faces)
