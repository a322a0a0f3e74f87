"""Gets the faces out of a roll that a format has matched, and says when they are in doubt."""

import re
from collections.abc import Sequence

from engine.dice.chat import naturals
from engine.dice.chat.advice import UNLIMITED_RANDOM
from engine.dice.chat.naturals import WRONG_DIE, WRONG_SUM, Term, UnusableError, numbers, on_the_die, terms
from engine.dice.kinds import DieKind

Roll = re.Match[str]


def working(roll: Roll, die: DieKind) -> Sequence[int]:
    return naturals.from_working(terms(roll["formula"], die), roll["working"], roll["total"], die)


def in_range(roll: Roll, die: DieKind) -> Sequence[int]:
    if DieKind(int(roll["high"]), int(roll["low"])) != die:
        raise UnusableError(f"is a roll of {roll['low']}-{roll['high']}, not a plain {{die}}")
    return on_the_die([int(roll["face"])], die)


def sided(roll: Roll, die: DieKind) -> Sequence[int]:
    if (UNLIMITED_RANDOM if roll["sides"] is None else DieKind(int(roll["sides"]))) != die:
        raise UnusableError(WRONG_DIE)
    return naturals.from_faces([Term(int(roll.groupdict().get("count", 1)), 0)], numbers(roll["faces"]), None, die)


def listed(roll: Roll, die: DieKind) -> Sequence[int]:
    return on_the_die(numbers(roll["faces"]), die)


def gameserv(roll: Roll, die: DieKind) -> Sequence[int]:
    formula, faces = terms(roll["formula"], die), numbers(roll["faces"])
    if roll["bonus"]:
        dice = [term for term in formula if term.dice]
        naturals.from_faces(dice, faces, roll["sum"], die)
        formula = dice + terms(roll["bonus"], die)
    return naturals.from_faces(formula, faces, roll["total"], die)


def diceserv(roll: Roll, die: DieKind) -> Sequence[int]:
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


def avrae(roll: Roll, die: DieKind) -> Sequence[int]:
    formula = terms(re.sub(r"\([^()]*+\)", "", roll["working"]), die)
    return naturals.from_working(formula, re.sub(r"(?<!\d)\d*+[dD]\d++", "", roll["working"]), roll["total"], die)


def roll20(roll: Roll, die: DieKind) -> Sequence[int]:
    return naturals.from_working(terms(roll["formula"], die), roll["working"].replace("\t", " "), roll["total"], die)


def foundry(roll: Roll, die: DieKind) -> Sequence[int]:
    formula = re.sub(r"\[[^\[\]]*+\]", "", roll["formula"])  # a term may carry a label: 4[dex]
    return naturals.from_working(terms(formula, die), roll["working"], roll["total"], die)


def total_rp(roll: Roll, die: DieKind) -> Sequence[int]:
    formula = terms(roll["count"] + roll["formula"], die)
    return on_the_die([naturals.from_total(formula, int(roll["total"]))], die)


def rollem(roll: Roll, die: DieKind) -> Sequence[int]:
    formula = terms(re.sub(r"\[[^\[\]]*+\]|(?<=\d)ns", "", roll["working"]), die)
    return naturals.from_working(
        formula, re.sub(r"(?<=\]) ?\d*+[dD]\d++(?:ns)?", "", roll["working"]), roll["total"], die
    )


def dice_maiden(roll: Roll, die: DieKind) -> Sequence[int]:
    formula = re.sub(r"\bul\b|/r(?:oll)?\b|[\[\]]|! .*", "", roll["formula"])
    return naturals.from_working(terms(formula, die), roll["working"], roll["total"], die)


def sorted_by_dice_maiden(roll: Roll, faces: Sequence[int]) -> str | None:
    if len(faces) == 1 or re.search(r"\bul\b", roll["formula"].partition("!")[0]):
        return None
    return "Dice Maiden sorts its dice, so their order is lost. Add ul to the request, as in /roll ul 4{die}."


def sorted_by_rollem(roll: Roll, faces: Sequence[int]) -> str | None:
    if "," not in roll["working"] or "ns" in roll["working"] or list(faces) != sorted(faces, reverse=True):
        return None
    return "Rollem may have sorted these dice. If order matters, roll one at a time."


def grouped_by_sopel(roll: Roll, faces: Sequence[int]) -> str | None:
    if len(set(faces)) == len(faces):
        return None
    return "Sopel groups equal dice, so these may not be in the order rolled. If order matters, roll one at a time."


def no_die_named(roll: Roll, faces: Sequence[int]) -> str:
    return "Some numbers do not say which die was rolled. Check that they are {dice} with no bonus added."
