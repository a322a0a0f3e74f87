"""What each move on offer makes of this exchange, for its button."""

from engine.odds.budget import MOST_STEPS, StepBudget, TooLargeError
from engine.rule_sets.fight import Fight
from engine.rule_sets.odds.effects import Exchanges
from engine.rule_sets.odds.table import Table
from engine.rule_sets.state import FightState

_MOST_STEPS = MOST_STEPS // 100  # the window waits for these


def move_odds(fight: Fight, state: FightState) -> dict[int | None, str]:
    """By the move's place, and None for no move. A hit is a blow that costs its victim something, or the duel."""
    who, moves = state.asked, fight.rules.moves
    exchanges = Exchanges(fight, Table(fight.rules), (1, 1), StepBudget(lambda: False, _MOST_STEPS))
    attacking = fight.is_attacking(state, who)
    victim = 1 - who if attacking else who
    lines, can_hit = {}, False
    for place in (None, *(at for at in fight.moves_for(state, who) if moves[at].heal is None)):
        after = fight.declare(state, place)
        try:
            effects = exchanges.effects(after)
        except TooLargeError:
            return {}
        hits = [chance for effect, chance in effects.items() if effect[victim] or effect[-1] == 1 - victim]
        can_hit = can_hit or bool(hits)
        share = "100%" if len(hits) == len(effects) else _uncertain(sum(hits)) if hits else "0%"
        unanswered = ", if the opponent uses no move" * (after.phase == "move")
        lines[place] = f"{share} {'to hit' if attacking else 'to be hit'}{unanswered}"
    return lines if can_hit else {}


def _uncertain(chance: float) -> str:
    percent = int(100 * chance + 0.5 + 1e-9)  # a half goes up, though the float may be just under it
    return "under 1%" if percent == 0 else "over 99%" if percent == 100 else f"{percent}%"
