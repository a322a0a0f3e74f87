"""Falling, getting away, and the revival question."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.games.pairs import SIDES, won_by
from engine.games.vega.arithmetic import Rules
from engine.games.vega.sheet import Spell
from engine.games.vega.state import Action, Combatant, VegaState
from engine.rules.outcome import Decision
from engine.rules.setup import with_side


def after_beat(
    rules: Rules, state: VegaState, fighters: Sequence[Combatant], actions: Sequence[Action]
) -> VegaState | None:
    """The decided state, if this beat ended the duel."""
    if fallen := [who for who in SIDES if fighters[who].hp <= 0]:
        if len(fallen) == len(SIDES) and rules.first_wins_double_fall:
            fallen.remove(state.first or 0)
        return fall(rules, state, fallen, _felling_blow(actions, fallen[0]))
    if gone := [action for action in actions if gets_away(action)]:
        both = len(gone) == len(SIDES)
        decision = Decision(None, "fled", ("flee", "flee")) if both else won_by(1 - gone[0].who, "fled", "flee")
        means = gone[0].item.name if gone[0].item else "running"
        return replace(state, decision=replace(decision, cause=means))
    return None


def gets_away(action: Action) -> bool:
    leaves = action.item is None or (isinstance(action.item, Spell) and action.item.effect == "escape")
    return leaves and action.outcome == "works"


def fall(rules: Rules, state: VegaState, fallen: Sequence[int], cause: str) -> VegaState:
    ending = "knockout" if rules.stakes == "non_lethal" else "death"
    asked = tuple(fallen) if rules.stakes == "lethal" else ()
    both = len(fallen) == len(SIDES)
    decision = Decision(None, ending, ("lose", "lose")) if both else won_by(1 - fallen[0], ending)
    died = (ending == "death" and 0 in fallen, ending == "death" and 1 in fallen)
    return replace(
        state,
        decision=replace(decision, finished=not asked, died=died, stayed_dead=(False, False), cause=cause),
        awaiting_revival=asked,
    )


def answer_revival(state: VegaState, decision: Decision, *, revives: bool) -> VegaState:
    who, still_asked = state.awaiting_revival[0], state.awaiting_revival[1:]
    if not revives:
        roles, stayed_dead = with_side(decision.roles, who, None), with_side(decision.stayed_dead, who, True)
        decision = replace(decision, roles=roles, stayed_dead=stayed_dead)
    return replace(state, decision=replace(decision, finished=not still_asked), awaiting_revival=still_asked)


def _felling_blow(actions: Sequence[Action], victim: int) -> str:
    blows = (action.item for action in actions if action.outcome == "hit" and action.who != victim and action.amount)
    return next((blow.name for blow in blows if blow), "a Self Hit")
