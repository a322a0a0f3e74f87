"""How each chat program prints a roll. To add a bot, add one entry to FORMATS.

Patterns see tidied text. To stay fast on any paste they are anchored, and every repeat is bounded or possessive.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.dice.chat import naturals
from engine.dice.chat.advice import UNLIMITED_RANDOM
from engine.dice.chat.naturals import WRONG_DIE, WRONG_SUM, Term, UnusableError, numbers, on_the_die, terms
from engine.dice.chat.tidying import STAMP
from engine.dice.kinds import DieKind

Roll = re.Match[str]


def _working(roll: Roll, die: DieKind) -> Sequence[int]:
    return naturals.from_working(terms(roll["formula"], die), roll["working"], roll["total"], die)


@dataclass(frozen=True)
class Format:
    """One way of printing a roll."""

    source: str
    cue: str  # a short pattern found in every such line, so that talk is skipped cheaply
    shape: str  # the whole message; the roller is its group `name`, or `addressee` if that may be the bot's own nick
    advice: str  # how to roll so that the result is usable; see `advice.worded` for the fields in it
    read: Callable[[Roll, DieKind], Sequence[int]] = _working
    doubt: Callable[[Roll, Sequence[int]], str | None] = lambda roll, faces: None  # a warning about usable dice
    spans: str | None = None  # finds a roll that takes several lines; `shape` then sees tabs for its line breaks
    from_bot: bool = True  # False if the chat itself prints it, so that a nick in front means talk
    names_once: bool = False  # a run of rolls names its roller only on the first
    names_die: bool = True
    last_resort: bool = False  # so like talk that it counts only in a paste where no roll names its die


def _in_range(roll: Roll, die: DieKind) -> Sequence[int]:
    if DieKind(int(roll["high"]), int(roll["low"])) != die:
        raise UnusableError(f"is a roll of {roll['low']}-{roll['high']}, not a plain {{die}}")
    return on_the_die([int(roll["face"])], die)


def _sided(roll: Roll, die: DieKind) -> Sequence[int]:
    if (UNLIMITED_RANDOM if roll["sides"] is None else DieKind(int(roll["sides"]))) != die:
        raise UnusableError(WRONG_DIE)
    return naturals.from_faces([Term(int(roll.groupdict().get("count", 1)), 0)], numbers(roll["faces"]), None, die)


def _listed(roll: Roll, die: DieKind) -> Sequence[int]:
    return on_the_die(numbers(roll["faces"]), die)


def _gameserv(roll: Roll, die: DieKind) -> Sequence[int]:
    formula, faces = terms(roll["formula"], die), numbers(roll["faces"])
    if roll["bonus"]:
        dice = [term for term in formula if term.dice]
        naturals.from_faces(dice, faces, roll["sum"], die)
        formula = dice + terms(roll["bonus"], die)
    return naturals.from_faces(formula, faces, roll["total"], die)


def _diceserv(roll: Roll, die: DieKind) -> Sequence[int]:
    formula, times = terms(roll["formula"], die), int(roll["times"] or 1)
    totals = numbers(re.sub(r"\{[^{}]*+\}", " ", roll["results"]))
    if len(totals) != times or not times:
        raise UnusableError(WRONG_SUM)
    faces = naturals.bracketed(roll["results"])
    if not faces:
        offset = naturals.from_total(formula, 0)
        return on_the_die([total + offset for total in totals], die)
    dice, bonus = map(sum, zip(*formula, strict=True))
    made = [sum(faces[turn * dice : (turn + 1) * dice]) + bonus for turn in range(times)]
    if len(faces) != dice * times or made != totals:
        raise UnusableError(WRONG_SUM)
    return on_the_die(faces, die)


def _avrae(roll: Roll, die: DieKind) -> Sequence[int]:
    formula = terms(re.sub(r"\([^()]*+\)", "", roll["working"]), die)
    return naturals.from_working(formula, re.sub(r"(?<!\d)\d*+[dD]\d++", "", roll["working"]), roll["total"], die)


def _dice_maiden(roll: Roll, die: DieKind) -> Sequence[int]:
    formula = re.sub(r"\bul\b|/r(?:oll)?\b|[\[\]]|! .*", "", roll["formula"])
    return naturals.from_working(terms(formula, die), roll["working"], roll["total"], die)


def _sorted_by_bot(roll: Roll, faces: Sequence[int]) -> str | None:
    if len(faces) == 1 or re.search(r"\bul\b", roll["formula"].partition("!")[0]):
        return None
    return "Dice Maiden sorts its dice, so their order is lost. Add ul to the request, as in /roll ul 4{die}."


def _grouped_by_bot(roll: Roll, faces: Sequence[int]) -> str | None:
    if len(set(faces)) == len(faces):
        return None
    return "Sopel groups equal dice, so these may not be in the order rolled. If order matters, roll one at a time."


def _no_die_named(roll: Roll, faces: Sequence[int]) -> str:
    return "Some numbers do not say which die was rolled. Check that they are {dice} with no bonus added."


_WHO = r"(?!-)[^:：<>\t]{1,64}?"
_NAME = rf"(?P<name>{_WHO})"
_TO = rf"(?:(?P<addressee>{_WHO}): )?"
_DICE = r"(?=[-+\d (]{0,20}+[dD][\d%F])"  # what follows starts like a formula
_FORMULA = rf"{_DICE}(?P<formula>[^:=\t]{{1,160}}+)"
_SUM = r"[-+*/\d ]++"
_TOTAL = r"(?P<total>-?\d++)"
_WOW_VERB = (
    r"(?: rolls | würfelt\. Ergebnis: | tira los dados y obtiene | obtient un | tira | выбрасывает "
    r"| ?님이 주사위를 굴려 | ?[掷擲]出 ?)"
)
_AVRAE_MENTION = r"(?:@(?P<name>[^:<>\t]{1,64}?)(?: ?🎲)?\t(?:Rolling \d++ iterations\.*+\t)?)?"
_AVRAE_WORKING = rf"{_DICE}(?=[^(\t]{{1,40}}+\([\d~])(?P<working>[^:=\t]++)"
_AVRAE_ADVICE = "Roll with !r 4{die} for four dice, or !r 1{die} for one."
_LIMNORIA_ADVICE = "Roll with dice 4{die} for four dice, and add no bonus."

FORMATS = (
    Format(
        "World of Warcraft",
        cue=r"-\d++[)）]",
        shape=(
            rf"{_NAME}{_WOW_VERB}(?P<face>\d++)(?:[이가] 나왔습니다)?\.? ?"
            r"[(（](?P<low>\d++)-(?P<high>\d++)[)）][.。]?"
        ),
        advice="Roll with /roll {limits}, once for each die.",
        read=_in_range,
        from_bot=False,
    ),
    Format(
        "Final Fantasy XIV, /random",
        cue="Random!",
        shape=rf"Random! (?:You roll|{_NAME} rolls) an? (?P<faces>\d++)(?: ?\(out of (?P<sides>\d++)\))?\.?",
        advice="Roll with /random{limit}, once for each die.",
        read=_sided,
        from_bot=False,
    ),
    Format(
        "Final Fantasy XIV, /dice",
        cue="Random!",
        shape=rf"(?:\( ?{_NAME}\) ?)?Random! (?:\(1-(?P<sides>\d++)\) ?)?(?P<faces>\d++)\.?",
        advice="Roll with /dice{limit}, once for each die.",
        read=_sided,
        from_bot=False,
    ),
    Format(
        "AOL and AIM",
        cue="-sided di",
        shape=(
            rf"(?:OnlineHost(?: \({STAMP}\))?: ?)?{_NAME} rolled (?P<count>\d++) (?P<sides>\d++)-sided dic?e:"
            r"(?P<faces>[\d ]++)\.?"
        ),
        advice="Roll with //roll-dice4-sides{sides} for four dice.",
        read=_sided,
        from_bot=False,
    ),
    Format(
        "GameServ",
        cue="<Total:",
        shape=(
            rf"{_NAME} rolled {_FORMULA}:(?P<faces>[\d ]++)"
            rf"<Total: (?:(?P<sum>\d++) ?\((?P<bonus>{_SUM})\) = )?{_TOTAL}>"
        ),
        advice="Roll with !roll 4{die} for four dice.",
        read=_gameserv,
    ),
    Format(
        "DiceServ",
        cue=r"<(?:Exr|R)oll ",
        shape=(
            rf"<(?:Exr|R)oll(?: for {_NAME})? \[(?:(?P<times>\d++)~)?(?P<formula>[^\]]{{1,160}}+)\]: "
            r"(?P<results>[^<>]++)>.*"
        ),
        advice="Roll with !exroll 4{die}, which lists each die.",
        read=_diceserv,
    ),
    Format(
        "Sopel",
        cue=r"\[dice\] ",
        shape=rf"{_TO}\[dice\] {_FORMULA}: (?P<working>[^=]++)= {_TOTAL}(?: .*)?",
        advice="Roll with .roll 4{die} for four dice.",
        doubt=_grouped_by_bot,
    ),
    Format(
        "Avrae, one roll",
        cue=r"\tTotal:|Result: ",
        spans=r"@[^:<>\n@]{1,64}?🎲\n|\nTotal:(?= -?\d)",
        shape=(
            rf"{_AVRAE_MENTION}(?:Result: |[^:<>\[\t]{{1,64}}+: (?=[^\t]*+\tTotal:)){_AVRAE_WORKING}"
            rf"(?:(?:\tTotal:|=) {_TOTAL})?"
        ),
        advice=_AVRAE_ADVICE,
        read=_avrae,
    ),
    Format(
        "Avrae, repeated rolls",
        cue=r"\)[-+\d ]{0,40}+= ",
        spans=r"@[^:<>\n@]{1,64}+\nRolling \d++ iterations\.*+\n",
        shape=rf"{_AVRAE_MENTION}{_AVRAE_WORKING}= {_TOTAL}",
        advice=_AVRAE_ADVICE,
        read=_avrae,
        names_once=True,
    ),
    Format(
        "Dice Maiden",
        cue="Request: ",
        shape=(
            rf"(?:🎲 ?)?(?:{_NAME} )??Request: (?P<formula>[^:]{{1,160}}?) Roll: (?P<working>[^=R]++)"
            rf"(?:=|Result:) {_TOTAL}(?: .*)?"
        ),
        advice="Roll with /roll ul 4{die} for four dice.",
        read=_dice_maiden,
        doubt=_sorted_by_bot,
    ),
    Format(
        "F-Chat",
        cue=rf" rolls {_DICE}",
        shape=rf"(?:🎲 ?)?{_NAME} rolls {_FORMULA}: (?P<working>{_SUM})(?:= {_TOTAL})?",
        advice="Name each die, as in /roll 1{die}+1{die}+1{die}+1{die}.",
        from_bot=False,
    ),
    Format(
        "Roll20",
        cue=r"\t=",
        spans=rf"(?::\n)?rolling {_DICE}[^\n]{{1,160}}+(?:\n[-+*/()\d ]{{1,40}}+){{1,200}}+\n=(?: ?\n)?",
        shape=rf"(?:{_NAME}:[ \t]?)?rolling {_FORMULA}\t(?P<working>[^=]++)=[ \t]?{_TOTAL}",
        advice="Roll with /roll 4{die} for four dice.",
        read=lambda roll, die: naturals.from_working(
            terms(roll["formula"], die), roll["working"].replace("\t", " "), roll["total"], die
        ),
        from_bot=False,
        names_once=True,
    ),
    Format(
        "Foundry",
        cue=rf" = {_SUM}= ",
        spans=rf"\[{STAMP}\] [^:<>\n]{{1,64}}+\n-?\d++\n{_DICE}(?=[^=\n]{{1,160}}+= {_SUM}= )",
        shape=rf"(?:{_NAME}\t-?\d++\t)?{_FORMULA}= (?P<working>{_SUM})= {_TOTAL}",
        advice="Name each die, as in /roll 1{die}+1{die}+1{die}+1{die}.",
        from_bot=False,
    ),
    Format(
        "Limnoria",
        cue=r" and \d++$",
        shape=rf"{_TO}(?P<faces>\d++(?:, \d++)*+,? and \d++)",
        advice=_LIMNORIA_ADVICE,
        read=_listed,
        doubt=_no_die_named,
        names_die=False,
    ),
    Format(
        "Limnoria's single die, or numbers typed after a name",
        cue=r": \d[\d ,]*+$",
        shape=(
            r"(?!Total:|Result:|[^:]{0,64}? (?:roll|\d*+d\d))(?=(?:[^ :]++ ?){1,3}+:)"  # a short name, not a sentence
            rf"(?P<addressee>{_WHO}): (?P<faces>\d++(?:(?:, ?| )\d++)*+)"
        ),
        advice=_LIMNORIA_ADVICE,
        read=_listed,
        doubt=_no_die_named,
        names_die=False,
        last_resort=True,
    ),
    Format(
        "Numbers typed among talk",
        cue=r"^\d++[ ,][\d ,]++$",
        shape=r"(?P<faces>\d++(?:(?:, ?| )\d++)++)",
        advice="Give each die as it fell, with no bonus added.",
        read=_listed,
        doubt=_no_die_named,
        from_bot=False,
        names_die=False,
        last_resort=True,
    ),
)
