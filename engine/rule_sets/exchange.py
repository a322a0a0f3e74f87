"""Reading one exchange's dice on a set's table."""

from msgspec import Struct

from engine.rules.rule_set import RuleSet, SpecialMove


class Reading(Struct, frozen=True, gc=False):
    """The figures that a row's conditions speak of."""

    roll: int
    total: int
    margin: int
    defence_roll: int = 0  # no row of a solo contest asks for it


def added_to_roll(rules: RuleSet, bonus: int) -> int:
    return bonus if rules.better == "high" else -bonus


def lead_of(rules: RuleSet, own: int, other: int) -> int:
    """How much better `own` is."""
    return own - other if rules.better == "high" else other - own


def reading_of(rules: RuleSet, roll: int, bonus: int = 0, defence_roll: int = 0, defence_bonus: int = 0) -> Reading:
    total = roll + added_to_roll(rules, bonus)
    against = rules.target if rules.contest == "solo" else defence_roll + added_to_roll(rules, defence_bonus)
    return Reading(roll, total, lead_of(rules, total, against), defence_roll)


def reads_the_table(rules: RuleSet, margin: int) -> bool:
    """A tie that is rolled again does not, and neither does a level clash."""
    return margin != 0 or not (rules.reroll_ties or rules.contest == "clash")


def row_for(rules: RuleSet, reading: Reading) -> int | None:
    """The place of the first row whose conditions all hold. With none, the attack misses."""
    for place, outcome in enumerate(rules.outcomes):
        for key, limit in outcome.conditions.items():
            if not limit.holds(getattr(reading, key)):
                break
        else:
            return place
    return None


def move_fits(rules: RuleSet, move: SpecialMove, *, attacking: bool) -> bool:
    """In a clash both fighters count as attacking."""
    if not attacking:
        return rules.contest == "opposed" and move.bonus is not None and move.on != "attack"
    return move.heal is not None or move.on != "defence"
