"""The phrases that the form offers for an outcome's conditions and effects, and the data that each stands for."""

from typing import Any, NamedTuple

from engine.rules.rule_set import Amount, Outcome, Range

ALWAYS, NOTHING = "always", "nothing"

_WHOLE_MARGINS = {
    "wins": Range(min=1),
    "wins_or_ties": Range(min=0),
    "ties": Range(0, 0),
    "loses": Range(max=-1),
}
_AGAINST_DEFENDER = {
    "wins": "the attacker wins",
    "wins_by": "the attacker wins by",
    "wins_or_ties": "the attacker wins or ties",
    "ties": "the totals are equal",
    "loses": "the defender wins",
    "loses_by": "the defender wins by",
    "margin": "the attacker's lead (negative if behind) is",
}
_AGAINST_TARGET = {
    "wins": "the attacker beats the target",
    "wins_by": "the attacker beats the target by",
    "wins_or_ties": "the attacker meets or beats the target",
    "ties": "the attacker meets the target exactly",
    "loses": "the attacker misses the target",
    "loses_by": "the attacker misses the target by",
    "margin": "the lead over the target (negative if short) is",
}
_ROLLS = {
    "roll": "the attacker rolls",
    "total": "the attacker's total, with bonuses, is",
    "defence_roll": "the defender rolls",
}
_BOUNDS = {"min": "or more", "max": "or less", "exactly": "exactly", "between": "up to"}

EFFECTS = {
    "damage": "the defender takes",
    "backlash": "the attacker takes",
    "times": "the damage is multiplied by",
    "again": "the attacker attacks again",
    "attacker": "the attacker wins the duel",
    "defender": "the attacker loses the duel",
    NOTHING: "nothing happens",
}
SOLE_EFFECTS = ("attacker", "defender", NOTHING)
TYPED_AMOUNT = ""
AMOUNT_KINDS = {
    TYPED_AMOUNT: "damage",
    "margin": "damage equal to the difference",
    "roll": "damage equal to the attack roll",
    "weapon": "the opponent's weapon damage",
}


class Condition(NamedTuple):
    """As the form has it: "the defender wins by", 11, "or more"."""

    subject: str
    bound: str = "min"
    first: int | None = None
    second: int | None = None

    @property
    def key(self) -> str:
        return key_of(self.subject)

    @property
    def has_numbers(self) -> bool:
        return self.subject not in (*_WHOLE_MARGINS, ALWAYS)

    @property
    def keys(self) -> dict[str, Range]:
        """What it sets in an outcome. While a number is still to be typed, the range has no ends, which is a fault."""
        if not self.has_numbers:
            return {} if self.subject == ALWAYS else {"margin": _WHOLE_MARGINS[self.subject]}
        if self.first is None or (self.bound == "between" and self.second is None):
            return {self.key: Range()}
        least = None if self.bound == "max" else self.first
        most = {"min": None, "between": self.second}.get(self.bound, self.first)
        return {self.key: _turned(Range(least, most)) if self.subject == "loses_by" else Range(least, most)}


def key_of(subject: str) -> str:
    return "margin" if subject in _AGAINST_DEFENDER else subject


def subjects(contest: str) -> dict[str, str]:
    return {**(_AGAINST_TARGET if contest == "solo" else _AGAINST_DEFENDER), **_ROLLS, ALWAYS: "anything is rolled"}


def can_happen(subject: str, contest: str) -> bool:
    """In a clash the attacker is whoever has won."""
    if contest == "clash":
        return subject not in ("wins_or_ties", "ties", "loses", "loses_by", "margin")
    return subject != "defence_roll" or contest != "solo"


def bounds(subject: str) -> dict[str, str]:
    """To win "by 5 or less" would take in every loss too."""
    return {key: text for key, text in _BOUNDS.items() if key != "max" or not subject.endswith("_by")}


def conditions_of(outcome: Outcome) -> list[Condition]:
    return [_condition(key, limit) for key, limit in outcome.conditions.items()] or [Condition(ALWAYS)]


def _condition(subject: str, limit: Range) -> Condition:
    if subject == "margin":
        if whole := next((name for name, each in _WHOLE_MARGINS.items() if each == limit), None):
            return Condition(whole)
        if limit == Range() or (limit.min or 0) > 0:
            subject = "wins_by"
        elif (limit.max or 0) < 0:
            subject, limit = "loses_by", _turned(limit)
    if limit.max is None:
        return Condition(subject, "min", limit.min)
    if limit.min in (None, limit.max):
        return Condition(subject, "max" if limit.min is None else "exactly", limit.max)
    return Condition(subject, "between", limit.min, limit.max)


def _turned(limit: Range) -> Range:
    """The same margins, as the other fighter sees them."""
    return Range(*(None if end is None else -end for end in (limit.max, limit.min)))


class Effect(NamedTuple):
    subject: str
    amount: Amount = 1

    @property
    def key(self) -> str:
        return "wins" if self.subject in ("attacker", "defender") else self.subject

    @property
    def keys(self) -> dict[str, Any]:
        if self.subject == NOTHING:
            return {}
        return {self.key: {"wins": self.subject, "again": True}.get(self.key, self.amount)}


def effects_of(outcome: Outcome) -> list[Effect]:
    effects = [Effect(key, amount) for key, amount in outcome.amounts.items()]
    effects += [Effect("times", outcome.times)] * (outcome.times != 1) + [Effect("again")] * outcome.again
    return [*effects, *([Effect(outcome.wins)] if outcome.wins else [])] or [Effect(NOTHING)]
