"""The rulings, rewards and tables that a club starts its new duels with."""

from msgspec import Struct
from msgspec.structs import replace

from engine.club.tables import Tables
from engine.duel.setup import Rewards, RulingValue, Setup
from engine.games import game_named


class HouseRules(Struct, frozen=True):
    rulings: dict[str, dict[str, RulingValue]] = {}  # by game; what is absent takes its default
    rewards: dict[str, dict[str, Rewards]] = {}  # by game, then by stakes
    tables: Tables = Tables()

    def rulings_for(self, game: str) -> dict[str, RulingValue]:
        return game_named(game).about.checked_rulings(self.rulings.get(game, {}))

    def rewards_for(self, game: str, stakes: str) -> Rewards:
        known = game_named(game).about.stakes_named(stakes)
        return known.rewards | self.rewards.get(game, {}).get(known.key, {})

    def applied_to(self, setup: Setup) -> Setup:
        return replace(setup, rulings=self.rulings_for(setup.game), rewards=self.rewards_for(setup.game, setup.stakes))
