"""A fighter's card under a rule set."""

from engine.presentation.models import Card, Chip, Stat
from engine.rule_sets.fight import Fight
from engine.rule_sets.fighter import RuleSetFighter
from engine.rule_sets.state import FightState
from engine.rule_sets.wording import move_effect
from engine.rules.rule_set import RuleSet
from engine.words import figure, sentence, signed


def score_name(rules: RuleSet) -> str:
    return "HP" if rules.hp is not None else "Damage taken" if rules.keeps_score else "Last roll"


def scores_of(fight: Fight, state: FightState) -> tuple[int, ...]:
    return fight.hp_left(state.taken) or (state.taken if fight.rules.keeps_score else state.last_rolls)


def figures_of(rules: RuleSet, fighter: RuleSetFighter) -> list[Stat]:
    """Those that count under this set."""
    stats = (
        (Stat("Attack", signed(fighter.bonus.attack)), True),
        (Stat("Defence", signed(fighter.bonus.defence)), rules.contest == "opposed"),
        (Stat("Armor", figure(fighter.armor)), bool(rules.amounts)),
        (Stat("Weapon", figure(fighter.damage)), "weapon" in rules.amounts),
    )
    return [stat for stat, counts in stats if counts]


def card_of(fight: Fight, state: FightState, who: int, name: str, subtitle: str) -> Card:
    rules, score = fight.rules, scores_of(fight, state)[who]
    reserve = ""
    if fight.full_hp:
        full = fight.full_hp[who]
        unit, in_danger = f"/ {full:,} HP", score * 3 <= full and score < full
    elif rules.keeps_score:
        unit, full, in_danger = "damage taken", max(10, *state.taken), score > state.taken[1 - who]
    else:
        unit, full, in_danger = "", rules.dice * rules.sides, False
        has_rolled = state.round > 1 or (
            state.blow and (rules.contest != "solo" or who in (state.first, state.blow.attacker))
        )
        reserve = "Last roll" if has_rolled else ""
    stats = [stat for stat in figures_of(rules, fight.fighters[who]) if stat.value not in ("+0", "0")]
    if rules.rounds and not state.decision:
        note = "an extra round" if state.round > rules.rounds else f"of {rules.rounds}"
        stats.append(Stat("Rounds left", str(max(1, rules.rounds - state.round + 1)), note, passing=True))
    has_turn = state.first is not None and state.attacker == who and not state.decision
    return Card(
        name,
        subtitle,
        score,
        unit,
        full,
        loss=min(state.last_loss[who], full - max(0, score), score + state.last_loss[who]) if fight.full_hp else 0,
        in_danger=in_danger,
        reserve=reserve,
        badge=("Attacks" if rules.amounts or rules.contest == "opposed" else "Rolls") if has_turn else "",
        stats=tuple(stats),
        chips=tuple(_move_chips(rules, state, who)),
    )


def _move_chips(rules: RuleSet, state: FightState, who: int) -> list[Chip]:
    chips = []
    for place, (move, uses) in enumerate(zip(rules.moves, state.uses[who], strict=True)):
        is_declared = state.declared[who] == place
        if uses or is_declared:
            count = f" ×{uses:,}" if uses > 1 and not is_declared else ""
            chips.append(Chip(f"{move.name}{count}", sentence(move_effect(rules, move)), is_declared))
    return chips
