"""How two sets of house rules differ, in words."""

from collections.abc import Iterator

from engine.club.daily_limit import limit_text
from engine.club.house_rules import HouseRules
from engine.games import GAMES
from engine.presentation.differences import differing
from engine.rules.outcome import pay_text
from engine.rules.tables import BONUS_TABLES
from engine.words import signed

TABLES, EXPERIENCE, DAILY_LIMIT = "Bonus tables", "Experience", "Daily limit"


def differences(old: HouseRules, new: HouseRules) -> list[tuple[str, str]]:
    """Each with the part of the page that it is in."""
    return [(each.key[0], each.line(each.key[1])) for each in differing(dict(_facts(old)), dict(_facts(new)))]


def _facts(rules: HouseRules) -> Iterator[tuple[tuple[str, str], str]]:
    for key, game in GAMES.items():
        metadata, rulings = game.metadata, rules.rulings_for(key)
        for ruling in metadata.rulings:
            yield (metadata.title, ruling.title), ruling.wording(rulings[ruling.key])
        for stakes in metadata.stakes:
            for role, pay in rules.rewards_for(key, stakes.key).items():
                yield (metadata.title, f"{stakes.label or 'Rewards'}, {role}"), pay_text(pay)
    tables = rules.tables.settled()
    for name in BONUS_TABLES:
        yield (TABLES, name.title()), "assumed" if name in tables.assumed else "entered"
        for least, bonus in getattr(tables, name):
            yield (TABLES, f"{name.title()} from {least:,}"), signed(bonus)
    for level, needed in enumerate(tables.experience, 2):
        yield (EXPERIENCE, f"Level {level}"), f"{needed:,}"
    yield (EXPERIENCE, "Each further level"), f"{tables.experience_step:,}"
    yield (DAILY_LIMIT, "For each player and GM"), limit_text(rules.daily_limit)
