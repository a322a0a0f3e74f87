"""A duel's forecast under a rule set."""

from msgspec.structs import replace

from engine.odds.budget import TooLargeError
from engine.rule_sets.fight import SIDES, Fight
from engine.rule_sets.odds.effects import Exchanges
from engine.rule_sets.odds.solver import Solver
from engine.rule_sets.odds.table import Table
from engine.rule_sets.state import FightState
from engine.rules.forecast import Budget, Forecast


def rule_set_forecast(fight: Fight, state: FightState, budget: Budget) -> Forecast:
    table = Table(fight.rules)
    try:
        wins, draw, never_ends = Solver(fight, state, table, budget).chances()
    except TooLargeError:
        raise TooLargeError("the odds cannot be worked out, as this duel can go too many different ways") from None
    assumes = f"These odds are exact{', if no further move is used' * any(map(any, state.uses))}."
    if not never_ends:
        return Forecast(wins, draw, assumes)
    if never_ends < 1:  # a remark would be shown in place of the chances
        return Forecast(wins, draw, f"{assumes} This duel might never end, and that chance is counted as a draw.")
    why = ", as armor stops every blow" * _armor_stops_all(fight, state, table, budget)
    return Forecast(wins, draw, assumes, f"The dice can never end this duel{why}. That is counted as a draw.")


def _armor_stops_all(fight: Fight, state: FightState, table: Table, budget: Budget) -> bool:
    def can_hurt(fight: Fight) -> bool:
        exchanges = Exchanges(fight, table, (1, 1), budget)
        turns = (replace(state, phase="roll", attacker=who, declared=(None, None)) for who in SIDES)
        return any(any(effect[:2]) for turn in turns for effect in exchanges.effects(turn))

    return not can_hurt(fight) and can_hurt(Fight(fight.rules, [replace(each, armor=0) for each in fight.fighters]))
