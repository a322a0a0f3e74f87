from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from engine.duel.replay import advance
from engine.games.vega import choice_odds
from engine.rules.entries import Choose
from engine.rules.prompts import ChoosePrompt
from tests.duels import JON_FIRST, duel_of, fighter, random_duel, roll, swings

FIRE = {"name": "Fire", "kind": "spell", "damage": 35, "cost": 8}
JON = fighter(
    "Jon", bonus={"hit": 3}, attacks=[{"name": "Sword", "damage": 30}, {"name": "Dirk", "damage": 9, "bonus": 2}]
)
SALLY = fighter("Sally", mp=5, bonus={"dodge": 6}, attacks=[FIRE], spells=[{"name": "Cure", "effect": "heal"}])


def chances(duel):
    return duel.game.choice_odds(duel.state)


def exact_chances(duel):
    return choice_odds.exact_chances(duel.game.rules, duel.state, duel.prompt)


def jon_v_sally(*entries, **keys):
    return duel_of(JON_FIRST, *entries, fighters=[JON, SALLY], **keys)


def test_the_first_fighters_odds_say_that_they_assume_no_defence():
    assert chances(jon_v_sally()) == {
        "A": "45% to hit · expect 54 damage, if undefended",
        "pick:Sword": "45% to hit · expect 14 damage a roll, if undefended",
        "pick:Dirk": "55% to hit · expect 5 damage a roll, if undefended",
        "R": "30% to get away",
    }


def test_the_second_sees_what_defending_is_worth_and_nothing_for_what_is_barred():
    assert chances(jon_v_sally(swings(0))) == {
        "D": "27% to be hit · expect 32 damage",
        "W": "45% to be hit · expect 54 damage",
        "pick:Cure": "30% to work",
        "R": "30% to get away",
    }


def test_where_no_defence_is_possible_none_is_assumed_away():
    assert chances(jon_v_sally(stakes="quest"))["A"] == "45% to hit · expect 54 damage"
    assert chances(duel_of(JON_FIRST, swings(0)))["A"] == "30% to hit · expect 24 damage"


def test_mixed_weapons_show_each_chance():
    duel = jon_v_sally(Choose(0, "attack", ("Sword", "Dirk")))
    assert chances(duel)["W"] == "45% or 55% to be hit · expect 18 damage"


@pytest.mark.parametrize(
    "duel",
    [
        duel_of(),
        jon_v_sally(swings(0), Choose(1, "defend")),
        jon_v_sally(swings(0), Choose(1, "wait"), roll([20] * 4)),
        duel_of(JON_FIRST, roll([9], [3]), game="free_fight"),
    ],
    ids=["initiative", "dice owed", "revival", "free fight"],
)
def test_there_is_nothing_to_say_without_a_declaration_to_make(duel):
    assert chances(duel) == {}


def one_roll_played(duel, attacker, name, answer):
    """The chance of a hit and the mean damage, with every die given to the referee."""
    state = replace(duel.state, first=attacker, declared=())
    state = replace(state, combatants=tuple(replace(combatant, mp=None) for combatant in state.combatants))
    for entry in (swings(attacker, 1, name), Choose(1 - attacker, answer)):
        state = advance(duel.game, state, entry)
    dice = product(*(product(range(1, 21), repeat=owed) for owed in duel.game.prompt(state).counts))
    actions = [advance(duel.game, state, roll(*naturals)).played.beats[0].actions[0] for naturals in dice]
    hits = [declaration.amount for declaration in actions if declaration.outcome == "hit"]
    return Fraction(len(hits), len(actions)), Fraction(sum(hits), len(actions))


def test_the_figures_agree_with_the_referee_under_any_armor_ward_option_and_ruling():
    warded = defended = 0
    for whole in (random_duel("vega", seed) for seed in range(14)):
        for duel in (whole.cut_to(length) for length in range(min(30, len(whole.log)))):
            if not isinstance(duel.prompt, ChoosePrompt) or duel.state.decision:
                continue
            who, found = duel.prompt.who, exact_chances(duel)
            for attack in (a for a in duel.state.combatants[who].attacks if f"pick:{a.name}" in found):
                chance = found[f"pick:{attack.name}"]
                assert (*chance.rolls, chance.damage) == one_roll_played(duel, who, attack.name, "wait")
                warded += bool(duel.state.combatants[1 - who].wards_against(attack, duel.state.round))
            if "D" in found:
                using = duel.state.declared[0].using
                played = {name: one_roll_played(duel, 1 - who, name, "defend") for name in set(using)}
                assert found["D"].rolls == tuple(played[name][0] for name in using)
                assert found["D"].damage == sum(played[name][1] for name in using)
                defended += 1
    assert warded
    assert defended
