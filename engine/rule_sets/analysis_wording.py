"""A rule set's odds in plain words."""

from typing import NamedTuple

from engine.rule_sets.analysis import Analysis
from engine.rule_sets.wording import outcome_name
from engine.rules.rule_set import RuleSet
from engine.words import percent

ASSUMES = "These are the exact odds for two equal fighters who have no bonus and use no move."
TOO_LARGE = "These rules have too many possibilities to work this out exactly, so no number is given."


class Chance(NamedTuple):
    label: str
    chance: float


def outcome_chances(rules: RuleSet, found: Analysis) -> list[Chance]:
    """Of one attack. Outcomes that have the same name are told apart by their number."""
    names = [outcome_name(rules, at) for at in range(len(rules.outcomes))]
    labels = (f"{name} ({at + 1})" if names.count(name) > 1 else name for at, name in enumerate(names))
    rest = ((outcome_name(rules, None), found.miss), ("Equal totals", found.tie))
    return [*map(Chance, labels, found.rows), *(Chance(label, chance) for label, chance in rest if chance)]


def outcomes_title(rules: RuleSet) -> str:
    return "The first roll" if rules.shrink else "Each round" if rules.contest == "clash" else "Each attack"


def win_chances(rules: RuleSet, found: Analysis) -> list[Chance]:
    """Empty past the work limit."""
    if found.first_wins is None or found.second_wins is None or found.draw is None:
        return []
    first, second = ("One fighter", "The other") if rules.contest == "clash" else ("Whoever starts", "The other")
    endless = found.never_ends or 0.0
    rest = (("Nobody", found.draw - endless), ("It never ends", endless))
    wins = [Chance(first, found.first_wins), Chance(second, found.second_wins)]
    return [*wins, *(Chance(label, chance) for label, chance in rest if chance > 1e-12)]


def length_text(found: Analysis) -> str:
    if found.never_ends:
        return f"There is no average length, as {percent(found.never_ends)} of duels never end."
    if found.rounds is None:
        return "" if found.lengths else TOO_LARGE
    average = f"{found.rounds:,.1f}".removesuffix(".0")
    return f"A duel lasts {average} round{'s' * (average != '1')} on average."


def worth_lines(found: Analysis) -> list[tuple[str, str]]:
    """Each advantage, and the chance to win that it gives. Empty past the work limit."""
    if found.worth is None or found.draw is None:
        return []
    even, worth = (1 - found.draw) / 2, found.worth
    gains = {"+1 to attack": worth.attack, "+1 to defence": worth.defence, "One more HP": worth.hp}
    return [(label, _gain_text(even, gain)) for label, gain in gains.items() if gain is not None]


def worth_baseline(found: Analysis) -> str:
    return f"With no advantage, a fighter wins {percent((1 - (found.draw or 0)) / 2)} of duels."


def _gain_text(even: float, gain: float) -> str:
    if not gain:
        return "changes nothing"
    if abs(gain) < 0.0005:
        return "changes it by under 0.1%"
    return f"wins {percent(even + gain)}"
