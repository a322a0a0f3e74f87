"""Works out the naturals from what a bot prints, and checks its arithmetic."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.dice.kinds import DieKind

WRONG_DIE = "is not a plain {die}"
SUM_ONLY = "gives only the sum of several dice"
WRONG_SUM = "does not add up"
DROPS_DICE = "drops or rerolls dice, so it is not a plain {die}"

_TERM = re.compile(r"([-+]*)(\d*d)?(\d+)")
_FORMULA = re.compile(r"[-+]?(?:\d*+d)?\d++(?:[-+]{1,2}(?:\d*+d)?\d++)*+")
_DROPPING = re.compile(r"d\d++(?:[kvr]|d[lh]?\d)")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*+)[)\]]")
_NUMBER = re.compile(r"-?\d+")


class UnusableError(Exception):
    """A real roll that gives no naturals. The text finishes a sentence that starts with the roll.

    In the text, {die} stands for the die that was wanted.
    """


class Term(NamedTuple):
    """One part of a formula: some dice, or a bonus."""

    dice: int
    bonus: int


def numbers(text: str) -> list[int]:
    return list(map(int, _NUMBER.findall(text)))


def terms(formula: str, die: DieKind) -> list[Term]:
    """The parts of a formula such as 4d20+6, which may only add dice of this kind and whole numbers."""
    formula = formula.replace(" ", "").lower()
    if not _FORMULA.fullmatch(formula):
        raise UnusableError(DROPS_DICE if _DROPPING.search(formula) else WRONG_DIE)
    return [_term(*parts, die) for parts in _TERM.findall(formula)]


@lru_cache(maxsize=256)
def _term(signs: str, dice: str, number: str, die: DieKind) -> Term:
    value = -int(number) if signs.count("-") % 2 else int(number)
    if dice and DieKind(value) != die:
        raise UnusableError(WRONG_DIE)
    return Term(int(dice[:-1] or 1), 0) if dice else Term(0, value)


def on_the_die(faces: Sequence[int], die: DieKind) -> Sequence[int]:
    if not faces:
        raise UnusableError(WRONG_DIE)
    if min(faces) < die.lowest or max(faces) > die.sides:
        raise UnusableError(f"has a die outside {die.lowest} to {die.sides}")
    return faces


def from_faces(formula: Sequence[Term], faces: Sequence[int], total: str | None, die: DieKind) -> Sequence[int]:
    """The faces, if they are as many as the formula asks for and make the total."""
    dice, bonus = map(sum, zip(*formula, strict=True))
    if len(faces) != dice:
        raise UnusableError(SUM_ONLY if len(faces) == 1 and dice else f"does not list its {dice} dice one by one")
    if total is not None and sum(faces) + bonus != int(total):
        raise UnusableError(WRONG_SUM)
    return on_the_die(faces, die)


def from_total(formula: Sequence[Term], total: int) -> int:
    """The natural behind the total of a single die."""
    dice, bonus = map(sum, zip(*formula, strict=True))
    if dice != 1:
        raise UnusableError(SUM_ONLY if dice else WRONG_DIE)
    return total - bonus


def bracketed(working: str) -> list[int]:
    return numbers(" ".join(_BRACKETED.findall(working)))


def from_working(formula: Sequence[Term], working: str, total: str | None, die: DieKind) -> Sequence[int]:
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
        return from_faces(formula, bracketed(working), total, die)
    if any(term.dice > 1 for term in formula):
        raise UnusableError(SUM_ONLY)
    if total is None and len(shown) == 1:
        return on_the_die([from_total(formula, shown[0])], die)
    if len(shown) != len(formula):
        raise UnusableError(WRONG_SUM)
    pairs = list(zip(formula, shown, strict=True))
    if any(number != term.bonus for term, number in pairs if not term.dice):
        raise UnusableError(WRONG_SUM)
    return from_faces(formula, [number for term, number in pairs if term.dice], total, die)
