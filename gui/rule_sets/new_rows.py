"""What a new outcome or move starts as, so that it suits the set and does something at once."""

from msgspec.structs import replace

from engine.club.names import numbered
from engine.rules.rule_set import Outcome, Range, RuleSet, SpecialMove

_SMALL_ROLL = 20  # up to this, only the very best roll is a critical hit; beyond it, about the best twentieth


def critical_hit(rules: RuleSet) -> Outcome:
    """The set's plainest hit, doubled, on the best rolls."""
    usual = Outcome(margin=None if rules.contest == "clash" else Range(min=1), damage=1)
    hit = next((each for each in reversed(rules.outcomes) if each.damage is not None), usual)
    hit = replace(hit, label="Critical hit", roll=_extreme(rules, highest=rules.better == "high"))
    return replace(hit, damage=2 * hit.damage) if isinstance(hit.damage, int) else replace(hit, times=2 * hit.times)


def fumble(rules: RuleSet) -> Outcome:
    return Outcome("Fumble", roll=_extreme(rules, highest=rules.better == "low"), backlash=1)


def _extreme(rules: RuleSet, *, highest: bool) -> Range:
    least, most = rules.dice * rules.lowest, rules.dice * rules.sides
    share = 0 if most <= _SMALL_ROLL else (most - least + 1) // 20
    return Range(min=most - share) if highest else Range(max=least + max(0, share - 1))


def other_outcome(rules: RuleSet) -> Outcome:
    """A wide win. It goes first, like the others, since a plain hit above it would leave it nothing."""
    return Outcome(margin=Range(min=max(2, rules.dice * rules.sides // 2)), damage=2)


def special_move(rules: RuleSet) -> SpecialMove:
    name = numbered("Great effort", 1, [move.name for move in rules.moves])[0]
    return SpecialMove(name, bonus=max(1, rules.dice * rules.sides // 4))
