"""A round, beat by beat."""

from msgspec.structs import replace

from engine.games.pairs import SIDES
from engine.games.vega import endings
from engine.games.vega.arithmetic import SWINGS, Rules, Throw
from engine.games.vega.sheet import Attack, Spell
from engine.games.vega.state import Action, Combatant, PlayedBeat, PlayedRound, VegaState, Ward
from engine.games.vega.turns import by_fighter, declared_items, rolls_owed
from engine.rules.entries import Dice

SWING_BEATS = (1, 2, 5, 6)
ATTACK_SPELL_BEATS = (3, 7)
OTHER_SPELL_BEATS = (4, 8)
RUN_BEATS = (8,)


def beats_of(rules: Rules, item: Attack | Spell | None) -> tuple[int, ...]:
    if item is None:
        return RUN_BEATS
    if isinstance(item, Spell):
        return OTHER_SPELL_BEATS
    return SWING_BEATS if rules.most_rolls(item) == SWINGS else ATTACK_SPELL_BEATS


def play_round(rules: Rules, state: VegaState, dice: Dice) -> VegaState:
    fighters = [replace(fighter, last_loss=0) for fighter in state.combatants]
    played = []
    ended: VegaState | None = None
    for number, planned in sorted(_schedule(rules, state, dice).items()):
        actions = tuple(planned if ended else (carry_out(rules, state.round, fighters, action) for action in planned))
        played.append(PlayedBeat(number, actions, (fighters[0].hp, fighters[1].hp)))
        ended = ended or endings.after_beat(rules, state, fighters, actions)
    after = replace(
        ended or state,
        combatants=(fighters[0], fighters[1]),
        declared=(),
        played=PlayedRound(state.round, tuple(played)),
    )
    if ended:
        return after
    return replace(
        after, round=state.round + 1, first=rules.goes_first_next(state.first or 0, state.declared[1].action)
    )


def _schedule(rules: Rules, state: VegaState, dice: Dice) -> dict[int, list[Action]]:
    declared = by_fighter(state)
    throws = [
        [Throw(natural, bonus) for natural, (_, bonus) in zip(dice[who], rolls_owed(state, who), strict=True)]
        for who in SIDES
    ]
    schedule: dict[int, list[Action]] = {}
    for who in SIDES:
        items = [None] if declared[who].action == "run" else declared_items(state.combatants[who], declared[who])
        for place, item in enumerate(items):
            defence = throws[1 - who][place] if declared[1 - who].action == "defend" else None
            action = Action(who, throws[who][place], item, 1 - who if isinstance(item, Attack) else who, defence)
            schedule.setdefault(beats_of(rules, item)[place], []).append(action)
    return schedule


def carry_out(rules: Rules, round_: int, fighters: list[Combatant], action: Action) -> Action:
    """Changes `fighters` in place. No beat holds both a blow and a ward or a cure, so the order in it is free."""
    who, item, mp = action.who, action.item, fighters[action.who].mp
    if item and item.cost and action.throw.succeeds and mp is not None:
        action = replace(action, paid=min(mp, item.cost))
        fighters[who] = replace(fighters[who], mp=mp - action.paid)
    if isinstance(item, Attack):
        return _strike(rules, round_, fighters, action, item)
    if not action.throw.succeeds:
        return replace(action, outcome="fails")
    before = fighters[action.target]
    if item:
        fighters[action.target] = _under_spell(before, item, round_)
    return replace(action, outcome="works", amount=fighters[action.target].hp - before.hp)


def _strike(rules: Rules, round_: int, fighters: list[Combatant], action: Action, attack: Attack) -> Action:
    landing = rules.landing(action.throw, action.defence)
    if landing == "self_hit":
        victim = action.who
        action = replace(action, outcome=landing, amount=rules.self_damage(attack))
    elif landing == "hit":
        victim = action.target
        armor, wards = fighters[victim].armor, fighters[victim].wards_against(attack, round_)
        amount = rules.damage(attack, action.throw.total, armor, wards)
        action = replace(action, outcome=landing, amount=amount, armor=armor, wards=wards)
    else:
        return replace(action, outcome=landing)
    hurt = fighters[victim]
    fighters[victim] = replace(hurt, hp=hurt.hp - action.amount, last_loss=hurt.last_loss + action.amount)
    return action


def _under_spell(fighter: Combatant, spell: Spell, round_: int) -> Combatant:
    if spell.effect == "heal":
        healed = min(fighter.full_hp - fighter.hp, spell.amount)
        return replace(fighter, hp=fighter.hp + healed, last_loss=fighter.last_loss - healed)
    if spell.effect == "ward":
        others = tuple(ward for ward in fighter.wards if ward.spell.name != spell.name)
        return replace(fighter, wards=(*others, Ward(spell, None if spell.rounds is None else round_ + spell.rounds)))
    return fighter
