"""Takes a line of talk apart: who says it, in what way, and the words."""

import re
from typing import Literal, NamedTuple

from engine.dice.chat.tidying import LONG_DATE

Manner = Literal["plain", "action", "speech", "aside"]

_NAME = r"\[?(?P<name>[^:<>\[\]()]{1,48}?)\]?"
_PATTERNS: tuple[tuple[str, Manner], ...] = (
    (rf"{_NAME} (?:says|yells|shouts|sagt|schreit|dit|crie|dice|grita|говорит|кричит) ?: (?:\[\w++\] )?", "speech"),
    (rf"{_NAME} (?:whispers|tells you|flüstert|chuchote|susurra) ?: ", "aside"),
    (r"To (?:[^: ]++ ?){1,2}+: (?P<name>)", "aside"),
    (rf"\[[^\[\]]{{1,40}}+\] ?<?{_NAME}[:>] ?", "aside"),  # a channel, such as [Party]
    (rf"\((?!\() ?{_NAME}\) ", "aside"),
    (r"< ?[~&@%+]?(?P<name>[^<>:]{1,40}+)> ?", "plain"),
    # Later words start with a capital, or "He snarls: never" would be a message from "He snarls".
    (r"\[?(?P<name>[^ :\[\]*\"“]{1,40}+(?: [^ :\[\]a-z][^ :\[\]]{0,30}+){0,2}+)\]?:(?: |(?=[^\W\d]|\*))", "plain"),
    (r"\* (?P<name>)", "action"),
)
_FORMS = [(re.compile(pattern), manner) for pattern, manner in _PATTERNS]
_OUT_OF_CHARACTER = re.compile(
    r"\(\(|//|\(?ooc\b|\([^()]*+\)$|(?:(?:lol|lmao|brb|afk|back|gg|gl|hf|ty|thx|okay|ok|oof|oops|nice|ready|xd|(?:ha)++)\W*+)++$",
    re.IGNORECASE,
)
_JOINS_NAMES = {"of", "the", "de", "del", "der", "di", "du", "la", "le", "van", "von", "al", "bin", "ibn"}
_STARRED = re.compile(r"[*_](?! ).*[*_]")
_EDITED = re.compile(rf" ?\(edited\)(?: ?{LONG_DATE})?$")


class Talk(NamedTuple):
    name: str | None
    manner: Manner
    words: str


def talk_in(line: str) -> Talk:
    """For a line that may begin with its speaker."""
    for form, manner in _FORMS:
        if found := form.match(line):
            # Only a name with nothing to mark it off can be the start of a sentence.
            if found.start("name") == 0 and _is_narration(found["name"]):
                continue
            return message(found["name"] or None, line[found.end() :], manner)
    return message(None, line)


def _is_narration(name: str) -> bool:
    """Whether what stands in a speaker's place is part of an emote, as in "Ysolde lunges and shouts: Die!"."""
    first, *later = name.split(" ")
    is_sentence = any(word.islower() and word[0].isalpha() and word not in _JOINS_NAMES for word in later)
    return is_sentence or first in ("He", "She", "They") or name.startswith("*") or name.endswith(",")


def message(name: str | None, words: str, manner: Manner = "plain") -> Talk:
    words = _EDITED.sub("", words) if "(edited)" in words else words
    if _OUT_OF_CHARACTER.match(words):
        return Talk(name, "aside", words)
    if words.startswith(("/me ", "/em ")):
        return Talk(name, "action", words[4:])
    return Talk(name, "action" if _STARRED.fullmatch(words) else manner, words)
