"""What makes a rule set unplayable. Each fault has its place, so that a form can show it beside the field."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from engine import limits
from engine.conversion import convert
from engine.errors import MalformedError
from engine.rule_sets.amounts import NAMED_AMOUNTS, dice_in
from engine.rule_sets.exchange import reading_of, row_for
from engine.rules.rule_set import Amount, Outcome, Range, RuleSet, SpecialMove
from engine.words import figure, folded, quoted

MOST_DICE = 10
MOST_AMOUNT_DICE = 100
MOST_SIDES = 1_000_000
MOST_OUTCOMES = 50
MOST_MOVES = 20
MOST_CONDITION = 100_000_000  # beyond any margin that ten dice and two bonuses can give
CREDIT_LENGTH = 200

Place = tuple[str | int, ...]  # keys, and places in lists from 0: ("outcomes", 2, "damage")


class Fault(NamedTuple):
    place: Place
    cause: str  # `sentence` makes it fit to stand alone

    def __str__(self) -> str:
        where = " ".join(str(step + 1) if isinstance(step, int) else f"“{step}”" for step in self.place)
        return f"{where}: {self.cause}"


def read_rule_set(raw: Any, place: str = "") -> RuleSet:
    """From plain data, or a refusal that names the key and the cause."""
    rules = convert(raw, RuleSet, place)
    _refuse(next(_given(raw, idle_keys(rules)), None) or next(faults(rules), None), place)
    return rules


def check_rule_set(rules: RuleSet, place: str = "") -> None:
    _refuse(next(faults(rules), None), place)


def faults(rules: RuleSet) -> Iterator[Fault]:
    yield from _text(("name",), rules.name, "the name", required=True)
    yield from _text(("credit",), rules.credit, "the credit", CREDIT_LENGTH)
    yield from _text(("notes",), rules.notes, "the text of the notes", limits.NOTE_LENGTH)
    yield from _number(("dice",), rules.dice, "the number of dice", 1, MOST_DICE)
    yield from _number(("sides",), rules.sides, "the die's highest face", 2, MOST_SIDES)
    yield from _number(("lowest",), rules.lowest, "the die's lowest face", 0, 1)
    yield from _number(("target",), rules.target, "the target", -limits.AMOUNT)
    yield from _number(("hp",), rules.hp, "the HP", 1)
    yield from _number(("rounds",), rules.rounds, "the number of rounds", 1, limits.ROUNDS)
    for role, (exp, money) in rules.rewards.by_role().items():
        yield from _number(("rewards", role), exp, "the Exp")
        yield from _number(("rewards", role), money, "the money")
    yield from _number(("outcomes",), len(rules.outcomes), "the number of outcomes", 1, MOST_OUTCOMES)
    yield from _number(("moves",), len(rules.moves), "the number of moves", 0, MOST_MOVES)
    for at, outcome in enumerate(rules.outcomes[:MOST_OUTCOMES]):
        yield from _outcome_faults(("outcomes", at), outcome)
    for at, move in enumerate(rules.moves[:MOST_MOVES]):
        yield from _move_faults(("moves", at), move, rules.moves[:at])
    yield from _given(to_builtins(rules), idle_keys(rules))
    if rules.shrink and rules.contest == "solo":
        yield from _shrinking_faults(rules)
    can_fall = rules.hp is not None and rules.amounts
    if rules.outcomes and not (rules.rounds is not None or can_fall or any(each.wins for each in rules.outcomes)):
        ways = "a limit of rounds, an outcome that wins, or HP and an outcome that does damage"
        yield Fault(("outcomes",), f"the duel could never end; it needs {ways}")


def idle_keys(rules: RuleSet) -> Iterator[Fault]:
    """The keys that do not apply to this set, whether or not it gives them, each with the reason."""
    solo, clash = rules.contest == "solo", rules.contest == "clash"
    if not solo:
        yield Fault(("target",), "there is a target only where the attacker rolls alone (a solo contest)")
        yield Fault(("shrink",), "the die can shrink only where the attacker rolls alone (a solo contest)")
    else:
        yield Fault(("reroll_ties",), "ties cannot be rolled again where the attacker rolls alone (a solo contest)")
        if rules.dice != 1:
            yield Fault(("shrink",), "the die can shrink only where one die is rolled")
    if clash:
        yield Fault(("first",), "nobody attacks first in a clash, as both roll at once")
    if rules.rounds is None:
        yield Fault(("level_score",), "scores are compared only where there is a limit of rounds")
    for at, outcome in enumerate(rules.outcomes[:MOST_OUTCOMES]):
        if solo:
            yield Fault(("outcomes", at, "defence_roll"), "the defender does not roll in a solo contest")
        if outcome.wins:
            for key in ("damage", "backlash", "times", "again"):
                yield Fault(("outcomes", at, key), "an outcome that wins the duel has no other effect")
            continue
        if clash:
            yield Fault(("outcomes", at, "again"), "nobody attacks again in a clash, as there are no turns")
        if not outcome.amounts:
            yield Fault(("outcomes", at, "times"), "there is no damage or backlash to multiply")
    for at, move in enumerate(rules.moves[:MOST_MOVES]):
        if clash:
            yield Fault(("moves", at, "heal"), "nobody can heal in a clash, as there is no turn to spend on it")
        if move.bonus is None:
            yield Fault(("moves", at, "on"), "only a move with a bonus is used on an attack or a defence")


def _given(raw: Any, keys: Iterator[Fault]) -> Iterator[Fault]:
    """Those that `raw` sets. A switch that is off, or a null, sets nothing."""
    for fault in keys:
        *outer, key = fault.place
        value = (raw[outer[0]][outer[1]] if outer else raw).get(key)
        if value is not None and value is not False:
            yield fault


def _outcome_faults(place: Place, outcome: Outcome) -> Iterator[Fault]:
    yield from _text((*place, "label"), outcome.label, "the outcome's name")
    for key, limit in outcome.conditions.items():
        yield from _range_faults((*place, key), limit)
    for key, amount in outcome.amounts.items():
        yield from _amount_faults((*place, key), amount, f"the {key}")
    yield from _number((*place, "times"), outcome.times, "the multiplier", 1)


def _range_faults(place: Place, limit: Range) -> Iterator[Fault]:
    ends = [end for end in (limit.min, limit.max) if end is not None]
    out_of_range = [
        fault for end in ends for fault in _number(place, end, "the number", -MOST_CONDITION, MOST_CONDITION)
    ]
    if out_of_range:
        yield out_of_range[0]
    elif not ends:
        yield Fault(place, "a condition needs a lowest number (min), a highest number (max) or both")
    elif ends[0] > ends[-1]:
        yield Fault(place, f"the lowest number, {figure(ends[0])}, is above the highest, {figure(ends[-1])}")


def _amount_faults(place: Place, amount: Amount, what: str) -> Iterator[Fault]:
    if isinstance(amount, int):
        yield from _number(place, amount, what)
    elif dice := dice_in(amount):
        yield from _number(place, dice.number, "the number of dice", 1, MOST_AMOUNT_DICE)
        yield from _number(place, dice.sides, "the number of sides", 2, MOST_SIDES)
        yield from _number(place, dice.plus, "what is added to the dice", -limits.AMOUNT)
    elif amount not in NAMED_AMOUNTS:
        kinds = "a whole number, dice such as 2d6+1, or the word margin, roll or weapon"
        yield Fault(place, f"{what} must be {kinds}, not {quoted(amount)}")


def _move_faults(place: Place, move: SpecialMove, earlier: tuple[SpecialMove, ...]) -> Iterator[Fault]:
    yield from _text((*place, "name"), move.name, "the move's name", required=True)
    if folded(move.name) in (folded(each.name) for each in earlier):
        yield Fault((*place, "name"), f"there is already a move named {quoted(move.name)}")
    yield from _number((*place, "uses"), move.uses, "the number of uses", 1)
    yield from _number((*place, "bonus"), move.bonus, "the bonus", -limits.AMOUNT)
    yield from _number((*place, "heal"), move.heal, "the healing", 1)
    if (move.bonus is None) == (move.heal is None):
        yield Fault(place, "a move must either give a bonus or heal, and cannot do both")


def _shrinking_faults(rules: RuleSet) -> Iterator[Fault]:
    """The row that ends it may ask for nothing but the roll, so that it holds whatever the bonus."""
    ending = replace(rules, outcomes=tuple(o for o in rules.outcomes if o.wins and o.conditions.keys() <= {"roll"}))
    for roll in sorted({min(max(rules.lowest, 0), 1), 1}):
        reading = reading_of(rules, roll)
        row = row_for(rules, reading)
        if row is None or row_for(ending, reading) is None:
            yield Fault(("shrink",), "a shrinking die needs an outcome that wins the duel on any roll of 1 or less")
            return
        if not rules.outcomes[row].wins:
            cure = "move the outcome that wins the duel above it"
            yield Fault(
                ("shrink",), f"a roll of {roll} must end the duel, but outcome {row + 1} matches it first; {cure}"
            )
            return


def _text(place: Place, text: str, what: str, most: int = limits.NAME_LENGTH, required: bool = False) -> list[Fault]:
    try:
        limits.check_text(text, what, most, required=required)
    except MalformedError as error:
        return [Fault(place, error.cause)]
    return []


def _number(place: Place, number: int | None, what: str, least: int = 0, most: int = limits.AMOUNT) -> list[Fault]:
    try:
        limits.check_number(least if number is None else number, what, least, most)
    except MalformedError as error:
        return [Fault(place, error.cause)]
    return []


def _refuse(fault: Fault | None, place: str) -> None:
    if fault:
        raise MalformedError(f"{place} {fault}".strip())
