"""A Vega fighter's stats in words."""

from functools import lru_cache

from engine.dice.kinds import D20
from engine.games.vega.arithmetic import needs
from engine.games.vega.sheet import BONUS_NAMES, Attack, Spell
from engine.games.vega.state import Combatant, VegaState, Ward
from engine.presentation.models import Card, Chip, Stat
from engine.words import counted, figure, signed

_AGAINST = {"physical": "weapon hits", "magic": "spell hits", "all": "all hits"}


def needs_text(bonus: int) -> str:
    return f"needs {needs(bonus)}+" if needs(bonus) <= D20.sides else "cannot succeed"


def escape_text(bonus: int, consequence: str) -> str:
    return f"Escapes on {needs(bonus)} or more, and {consequence}" if needs(bonus) <= D20.sides else "Cannot escape"


def ward_strength(spell: Spell) -> str:
    parts = [f"−{spell.percent}%"] if spell.percent else []
    return " ".join([*parts, f"−{spell.amount:,}"] if spell.amount or not parts else parts)


def item_detail(item: Attack | Spell) -> str:
    """Every figure of an attack or a spell."""
    if isinstance(item, Attack):
        parts = [f"{'weapon' if item.kind == 'weapon' else 'attack spell'}, {item.damage:,} damage"]
        parts += [f"{signed(item.bonus)} to roll"] if item.bonus else []
    elif item.effect == "ward":
        lasting = f"for {counted(item.rounds, 'more round')}" if item.rounds else "for the duel"
        parts = [f"{ward_strength(item)} on {_AGAINST[item.against]} {lasting}"]
    else:
        parts = [
            {"heal": f"heals {item.amount:,}", "escape": "escapes", "other": "the GM applies its effect"}[item.effect]
        ]
    parts += [f"{item.cost:,} MP"] if item.cost else []
    return ", ".join([*parts, "Quest Only"] if item.quest_only else parts)


def card_of(state: VegaState, who: int, name: str, subtitle: str, bonuses: tuple[str, ...] = BONUS_NAMES) -> Card:
    fighter = state.combatants[who]
    return Card(
        name=name,
        subtitle=subtitle if fighter.sheet.registered else " · ".join(filter(None, ("Guest", subtitle))),
        score=fighter.hp,
        unit=f"/ {fighter.full_hp:,} HP",
        full=fighter.full_hp,
        loss=max(0, fighter.last_loss),
        in_danger=fighter.hp * 4 <= fighter.full_hp,
        reserve="" if fighter.mp is None else f"{fighter.mp:,} / {figure(fighter.sheet.mp or 0)} MP",
        badge="Goes first" if state.first == who and not state.decision else "",
        stats=tuple(_stat(bonus, getattr(fighter.bonus, bonus), bonus in fighter.sheet.assumed) for bonus in bonuses),
        chips=_chips(fighter, state.round),
    )


@lru_cache(maxsize=256)
def _stat(name: str, bonus: int, assumed: bool) -> Stat:
    note = "" if name == "initiative" else needs_text(bonus)
    return Stat(name.title(), signed(bonus), note, assumed)


def _chips(fighter: Combatant, round_: int) -> tuple[Chip, ...]:
    wards = {ward.spell.name: ward for ward in fighter.wards if ward.holds_in(round_)}
    chips = [Chip(f"{attack.name} {attack.damage:,}", item_detail(attack)) for attack in fighter.attacks]
    chips += [Chip(f"Armor {fighter.armor:,}", "taken off each weapon hit")] if fighter.armor else []
    chips += [_ward_chip(ward) for ward in wards.values()]
    chips += [_spell_chip(spell) for spell in fighter.sheet.spells if spell.name not in wards]
    return tuple(chips)


def _spell_chip(spell: Spell) -> Chip:
    strength = {"heal": f" {spell.amount:,}", "ward": f" {ward_strength(spell)}"}.get(spell.effect, "")
    return Chip(spell.name + strength, item_detail(spell))


def _ward_chip(ward: Ward) -> Chip:
    until = f"through round {ward.last_round}" if ward.last_round else "for the duel"
    return Chip(
        f"{ward.spell.name} {ward_strength(ward.spell)}, {until}",
        item_detail(ward.spell),
        active=True,
        name=ward.spell.name,
    )
