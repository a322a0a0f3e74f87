"""The odds that stand beside each choice on offer."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from engine.games.vega import turns
from engine.games.vega.arithmetic import Rules
from engine.games.vega.attack_odds import attack_odds, success_chance
from engine.games.vega.sheet import Attack
from engine.games.vega.state import Declaration, VegaState
from engine.rules.prompts import ChoosePrompt, Option, Pick


class Chance(Struct, frozen=True):
    of: str  # what it is the chance of: "to hit"
    rolls: tuple[Fraction, ...]  # the chance of each roll
    damage: Fraction | None = None  # expected from them all, if the duel does not stop before the last
    undefended: bool = False  # the other fighter may yet choose to defend


def exact_chances(rules: Rules, state: VegaState, prompt: ChoosePrompt) -> dict[str, Chance]:
    """By `Option.key`, and for one roll by `Pick.odds_key`. Nothing that is barred has any."""
    found: dict[str, Chance | None] = {}
    for option in (option for option in prompt.options() if not option.barred):
        found[option.key] = _of_option(rules, state, prompt.who, option)
        for pick in (pick for pick in option.picks if not pick.barred):
            found[pick.odds_key] = _of_pick(rules, state, prompt.who, pick)
    return {key: chance for key, chance in found.items() if chance}


def choice_odds(rules: Rules, state: VegaState, prompt: ChoosePrompt) -> dict[str, str]:
    """`exact_chances` in words."""
    keys = {option.key for option in prompt.options()}
    return {key: _line(chance, a_roll=key not in keys) for key, chance in exact_chances(rules, state, prompt).items()}


def _of_option(rules: Rules, state: VegaState, who: int, option: Option) -> Chance | None:
    if option.using:
        return _attacking(rules, state, who, option.using)
    if option.action == "run":
        return Chance("to get away", (success_chance(state.combatants[who].bonus.run),))
    if option.action in ("defend", "wait") and state.declared and state.declared[0].action == "attack":
        rolls, damage = _blows(rules, state, 1 - who, state.declared[0].using, defended=option.action == "defend")
        return Chance("to be hit", rolls, damage)
    return None


def _of_pick(rules: Rules, state: VegaState, who: int, pick: Pick) -> Chance | None:
    item = state.combatants[who].item(pick.action, pick.name)
    if isinstance(item, Attack):
        return _attacking(rules, state, who, (pick.name,))
    return Chance("to work", (success_chance(state.combatants[who].bonus_with(item)),)) if item else None


def _attacking(rules: Rules, state: VegaState, who: int, using: tuple[str, ...]) -> Chance:
    rolls, damage = _blows(rules, state, who, using, defended=False)
    declared = replace(state, declared=(Declaration("attack", using),))
    return Chance("to hit", rolls, damage, not state.declared and not turns.action_bar(rules, declared, "defend"))


def _blows(
    rules: Rules, state: VegaState, who: int, using: Sequence[str], *, defended: bool
) -> tuple[tuple[Fraction, ...], Fraction]:
    attacker, victim = state.combatants[who], state.combatants[1 - who]
    swings = {
        a.name: attack_odds(rules, attacker, a, victim, defended=defended, wards=victim.wards_against(a, state.round))
        for a in attacker.attacks
        if a.name in using
    }
    damage = sum((swing.expected_damage * using.count(name) for name, swing in swings.items()), Fraction())
    return tuple(swings[name].hit_chance for name in using), damage


def _line(chance: Chance, *, a_roll: bool) -> str:
    percents = " or ".join(dict.fromkeys(_percent(roll) for roll in chance.rolls))
    line = f"{percents} {chance.of}"
    if chance.damage is not None:
        line += f" · expect {_amount(chance.damage)} damage{' a roll' if a_roll else ''}"
    return line + (", if undefended" if chance.undefended else "")


def _percent(chance: Fraction) -> str:
    return f"{_half_up(100 * chance)}%"  # the least chance is 3 in 400, so none shows as 0%


def _amount(damage: Fraction) -> str:
    if damage >= 10:
        return f"{_half_up(damage):,}"
    tenths = _half_up(10 * damage)
    return f"{tenths / 10:g}" if tenths or not damage else "under 0.1"


def _half_up(number: Fraction) -> int:
    return (2 * number.numerator + number.denominator) // (2 * number.denominator)
