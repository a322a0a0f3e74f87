"""Works out the naturals from what a bot prints, and checks its arithmetic."""

import re
from collections.abc import Sequence
from typing import NamedTuple

SIDES = 20

NOT_D20 = "is not a plain d20"
SUM_ONLY = "gives only the sum of several dice"
WRONG_SUM = "does not add up"
DROPS_DICE = "drops or rerolls dice, so it is not a plain d20"

_TERM = re.compile(r"([-+]*)(\d*d)?(\d+)")
_FORMULA = re.compile(r"[-+]?(?:\d*+d)?\d++(?:[-+]{1,2}(?:\d*+d)?\d++)*+")
_DROPPING = re.compile(r"d\d++(?:[kvr]|d[lh]?\d)")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*+)[)\]]")
_NUMBER = re.compile(r"-?\d+")


class UnusableError(Exception):
    """A real roll that gives no naturals. The text finishes a sentence that starts with the roll."""


class Term(NamedTuple):
    """One part of a formula: some d20s, or a bonus."""

    dice: int
    bonus: int


def numbers(text: str) -> list[int]:
    return list(map(int, _NUMBER.findall(text)))


def terms(formula: str) -> list[Term]:
    """The parts of a formula such as 4d20+6, which may only add d20s and whole numbers."""
    formula = formula.replace(" ", "").lower()
    if not _FORMULA.fullmatch(formula):
        raise UnusableError(DROPS_DICE if _DROPPING.search(formula) else NOT_D20)
    found = []
    for signs, dice, number in _TERM.findall(formula):
        value = -int(number) if signs.count("-") % 2 else int(number)
        if dice and value != SIDES:
            raise UnusableError(NOT_D20)
        found.append(Term(int(dice[:-1] or 1), 0) if dice else Term(0, value))
    return found


def on_a_d20(faces: Sequence[int]) -> Sequence[int]:
    if not faces:
        raise UnusableError(NOT_D20)
    if min(faces) < 1 or max(faces) > SIDES:
        raise UnusableError(f"has a die outside 1 to {SIDES}")
    return faces


def from_faces(formula: Sequence[Term], faces: Sequence[int], total: str | None) -> Sequence[int]:
    """The faces, if they are as many as the formula asks for and make the total."""
    dice, bonus = map(sum, zip(*formula, strict=True))
    if len(faces) != dice:
        raise UnusableError(SUM_ONLY if len(faces) == 1 and dice else f"does not list its {dice} dice one by one")
    if total is not None and sum(faces) + bonus != int(total):
        raise UnusableError(WRONG_SUM)
    return on_a_d20(faces)


def from_total(formula: Sequence[Term], total: int) -> int:
    """The natural behind the total of a single die."""
    dice, bonus = map(sum, zip(*formula, strict=True))
    if dice != 1:
        raise UnusableError(SUM_ONLY if dice else NOT_D20)
    return total - bonus


def bracketed(working: str) -> list[int]:
    return numbers(" ".join(_BRACKETED.findall(working)))


def from_working(formula: Sequence[Term], working: str, total: str | None) -> Sequence[int]:
    """The naturals in working such as (14+8)+6, with the dice in brackets, or 14+8+6, with a number for each term."""
    if "~" in working:
        raise UnusableError(DROPS_DICE)
    outside, brackets = _BRACKETED.subn("0", working)
    if not _FORMULA.fullmatch(outside.replace(" ", "")):
        raise UnusableError(WRONG_SUM)
    shown = numbers(outside.replace(" ", "").replace("--", "+").replace("-+", "-"))
    if brackets:
        # Some bots leave the bonus out of the working.
        if sum(shown) not in (0, sum(term.bonus for term in formula)):
            raise UnusableError(WRONG_SUM)
        return from_faces(formula, bracketed(working), total)
    if any(term.dice > 1 for term in formula):
        raise UnusableError(SUM_ONLY)
    if total is None and len(shown) == 1:
        return on_a_d20([from_total(formula, shown[0])])
    if len(shown) != len(formula):
        raise UnusableError(WRONG_SUM)
    pairs = list(zip(formula, shown, strict=True))
    if any(number != term.bonus for term, number in pairs if not term.dice):
        raise UnusableError(WRONG_SUM)
    return from_faces(formula, [number for term, number in pairs if term.dice], total)
