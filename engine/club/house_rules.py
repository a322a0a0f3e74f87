"""The rulings, rewards and tables that a club starts its new duels with."""

from msgspec import Struct
from msgspec.structs import replace

from engine import limits
from engine.club.daily_limit import HIGHEST_LIMIT, NO_LIMIT, PUBLISHED_LIMIT
from engine.errors import MalformedError
from engine.games import GAMES, game_named
from engine.rules.metadata import checked_rewards
from engine.rules.setup import ROLES, Rewards, RulingValue, Setup
from engine.rules.tables import Tables, check_tables
from engine.words import listed, quoted


class HouseRules(Struct, frozen=True):
    rulings: dict[str, dict[str, RulingValue]] = {}  # by game; what is absent takes its default
    rewards: dict[str, dict[str, Rewards]] = {}  # by game, then by stakes
    tables: Tables = Tables()
    daily_limit: int = PUBLISHED_LIMIT  # or NO_LIMIT

    def rulings_for(self, game: str) -> dict[str, RulingValue]:
        return game_named(game).metadata.checked_rulings(self.rulings.get(game, {}))

    def rewards_for(self, game: str, stakes: str) -> Rewards:
        known = game_named(game).metadata.stakes_named(stakes)
        return known.rewards | self.rewards.get(game, {}).get(known.key, {})

    def applied_to(self, setup: Setup) -> Setup:
        if setup.rule_set:  # which holds all its own terms
            return replace(setup, rulings={}, rewards=setup.rule_set.rewards.by_role())
        return replace(setup, rulings=self.rulings_for(setup.game), rewards=self.rewards_for(setup.game, setup.stakes))

    def __eq__(self, other: object) -> bool:
        """Equal if they rule alike: a default that is written out is no difference."""
        return isinstance(other, HouseRules) and self._departures() == other._departures()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def _departures(self) -> tuple[dict[tuple[str, ...], object], Tables]:
        defaults = _DEFAULTS._by_path()
        return {path: v for path, v in self._by_path().items() if v != defaults.get(path)}, self.tables.settled()

    def _by_path(self) -> dict[tuple[str, ...], object]:
        values: dict[tuple[str, ...], object] = {("daily_limit",): self.daily_limit}
        for game, rulings in self.rulings.items():
            values |= {(game, key): value for key, value in rulings.items()}
        for game, tables in self.rewards.items():
            values |= {(game, stakes, role): pay for stakes, table in tables.items() for role, pay in table.items()}
        return values


_DEFAULTS = HouseRules(
    {key: game.metadata.checked_rulings({}) for key, game in GAMES.items()},
    {key: {stakes.key: stakes.rewards for stakes in game.metadata.stakes} for key, game in GAMES.items()},
)


def format_version(rules: HouseRules) -> int:
    """Of a file that holds them. A reader of version 1 would hold players to the published limit."""
    return 1 if rules.daily_limit == PUBLISHED_LIMIT else 2


def check_house_rules(rules: HouseRules) -> None:
    """Refuses, by name, any ruling, reward or table that a duel could not start with."""
    for game, rulings in rules.rulings.items():
        metadata = game_named(game).metadata
        try:
            metadata.checked_rulings(rulings)
        except MalformedError as error:
            raise MalformedError(f"{metadata.title}: {error.cause}") from None
    for game, tables in rules.rewards.items():
        for stakes, rewards in tables.items():
            _check_rewards(game, stakes, rewards)
    check_tables(rules.tables)
    limits.check_number(rules.daily_limit, "the daily limit", NO_LIMIT, HIGHEST_LIMIT)


def _check_rewards(game: str, key: str, rewards: Rewards) -> None:
    metadata = game_named(game).metadata
    stakes = next((stakes for stakes in metadata.stakes if stakes.key == key), None)
    if stakes is None:
        raise MalformedError(f"the {metadata.title} has no stakes {quoted(key)}")
    place = f"{metadata.title}, {f'{stakes.label.lower()} rewards'.strip()}"
    for role in rewards:
        if role not in ROLES:
            raise MalformedError(f"{place}: {quoted(role)} is not known; the rows are {listed(ROLES)}")
    try:
        checked_rewards(stakes.rewards | rewards)
    except MalformedError as error:
        raise MalformedError(f"{place}: {error.cause}") from None
