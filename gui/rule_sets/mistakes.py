"""A set's faults as the form tells them. The engine's words for a few speak of keys that only a file has."""

from engine.rule_sets.amounts import NAMED_AMOUNTS, dice_in
from engine.rule_sets.checks import Fault, Place, faults
from engine.rules.rule_set import CONDITIONS, Amount, Range, RuleSet
from engine.words import sentence


def mistakes_in(rules: RuleSet) -> dict[Place, str]:
    """The first at each place."""
    mistakes: dict[Place, str] = {}
    for fault in faults(rules):
        mistakes.setdefault(fault.place, _for_the_form(rules, fault))
    return mistakes


def with_its_place(place: Place, mistake: str) -> str:
    """For a list that stands apart from the form."""
    if len(place) < 2 or isinstance(place[1], str):
        return mistake
    return f"{'Outcome' if place[0] == 'outcomes' else 'Move'} {place[1] + 1}: {mistake}"


def _for_the_form(rules: RuleSet, fault: Fault) -> str:
    match fault.place:
        case ("outcomes", _, "defence_roll") if rules.contest == "solo":
            return "The defender does not roll in these rules, so change or remove this condition."
        case ("outcomes", int(at), str(key)) if key in CONDITIONS:
            limit: Range = getattr(rules.outcomes[at], key)
            if limit == Range():
                return "Type a number here."
            if limit.min is not None and limit.max is not None and limit.min > limit.max:
                return "Put the smaller number first."
        case ("outcomes", int(at), "damage" | "backlash" as key) if _is_unreadable(getattr(rules.outcomes[at], key)):
            return "The damage must be a whole number, or dice such as 2d6+1."
    return sentence(fault.cause)


def _is_unreadable(amount: Amount) -> bool:
    return isinstance(amount, str) and amount not in NAMED_AMOUNTS and not dice_in(amount)
