"""A party fight's rules: the order, the beats, going out, and the end."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from engine.games.vega.arithmetic import Rules, Throw
from engine.games.vega.beats import beats_of, carry_out
from engine.games.vega.endings import gets_away
from engine.games.vega.party.state import Exit, PartyState
from engine.games.vega.sheet import Attack, Spell
from engine.games.vega.state import Action, Combatant, Declaration, PlayedBeat, PlayedRound
from engine.games.vega.turns import declared_items
from engine.rules.entries import Dice
from engine.rules.outcome import Decision

_ROLES = {"fled": "flee", "flee": "flee", "yield": "yield", "forfeit": "yield"}


def with_initiative(state: PartyState, dice: Dice) -> PartyState:
    def rank(who: int) -> tuple[int, int, int]:
        bonus = state.combatants[who].bonus.initiative
        return -Throw(dice[who][0], bonus).total, -bonus, who

    order = tuple(sorted(state.in_fight, key=rank))
    return replace(state, order=order, first=order[0])


def rolled_for(fighter: Combatant, declaration: Declaration) -> Sequence[tuple[Attack | Spell | None, int]]:
    """What each of a declaration's dice is for (None for a run), with its bonus."""
    if declaration.action == "run":
        return [(None, fighter.bonus.run)]
    return [(item, fighter.bonus_with(item)) for item in declared_items(fighter, declaration)]


def play_round(rules: Rules, state: PartyState, dice: Dice) -> PartyState:
    fighters = [replace(fighter, last_loss=0) if fighter.last_loss else fighter for fighter in state.combatants]
    after, played = state, []
    for number, planned in sorted(_schedule(rules, state, dice).items()):
        actions = tuple([_carried_out(rules, after, fighters, action) for action in planned])
        played.append(PlayedBeat(number, actions, tuple([fighter.hp for fighter in fighters])))
        leaving = {who: "fell" for who in after.in_fight if fighters[who].hp <= 0}
        leaving |= {action.who: "fled" for action in actions if gets_away(action)}
        after = without(after, leaving) if leaving else after
    after = replace(after, combatants=tuple(fighters), declared=(), played=PlayedRound(state.round, tuple(played)))
    if after.decision:
        return after
    order = tuple(sorted(after.order, key=lambda who: who == state.first))
    return replace(after, round=state.round + 1, order=order, first=order[0])


def passed_if_no_dice(rules: Rules, state: PartyState) -> PartyState:
    """A round in which all have declared, and nobody owes a die, passes without a roll."""
    if state.decision or state.first is None or state.asked is not None:
        return state
    all_wait = all(declaration.action == "wait" for declaration in state.standing_declarations)
    return play_round(rules, state, ()) if all_wait else state


def without(state: PartyState, leaving: Mapping[int, str]) -> PartyState:
    """With these fighters out, each in the way given, and decided if at most one team is left."""
    exits = tuple([Exit(leaving[who], state.round) if who in leaving else old for who, old in enumerate(state.exits)])
    state = replace(state, exits=exits, order=tuple([who for who in state.order if who not in leaving]))
    teams_left = {state.teams[who] for who in state.in_fight}
    if len(teams_left) > 1:
        return state
    roles = tuple(
        _ROLES[left.how] if left and left.how != "fell" else "win" if team in teams_left else "lose"
        for team, left in zip(state.teams, exits, strict=True)
    )
    winner = roles.index("win") if teams_left else None
    return replace(state, decision=Decision(winner, "last_team", roles, died=fallen(state)))


def fallen(state: PartyState) -> tuple[bool, ...]:
    return tuple(left is not None and left.how == "fell" for left in state.exits)


def _schedule(rules: Rules, state: PartyState, dice: Dice) -> dict[int, list[Action]]:
    schedule: dict[int, list[Action]] = {}
    # In the order of the set-up, so that of two wards of one name the later caster's stands.
    for declaration in sorted(state.standing_declarations, key=lambda each: each.who):
        who = declaration.who
        for place, (item, bonus) in enumerate(rolled_for(state.combatants[who], declaration)):
            escapes = isinstance(item, Spell) and item.effect == "escape"
            target = who if escapes or declaration.target is None else declaration.target
            action = Action(who, Throw(dice[who][place], bonus), item, target)
            schedule.setdefault(beats_of(rules, item)[place], []).append(action)
    return schedule


def _carried_out(rules: Rules, state: PartyState, fighters: list[Combatant], action: Action) -> Action:
    """`state` is as the beat began, so those who fall in it still act, and are still struck."""
    if state.decision or state.exits[action.who]:
        return action
    if state.exits[action.target]:
        return replace(action, outcome="lost")
    return carry_out(rules, state.round, fighters, action)
