"""Rules and combinations that the case files do not reach."""

import pytest

from engine.errors import DuelSheetError
from engine.formats.duel_file import replay_summary
from engine.rules.entries import Adjust, Call, Choose, Concede, Note
from tests.duels import JON_FIRST, duel_of, fighter, roll, swings

FIRE = {"name": "Fire", "kind": "spell", "damage": 30, "cost": 4}
SWORD = {"name": "Sword", "damage": 20}
WAIT = [Choose(0, "wait"), Choose(1, "wait")]


def after(*entries, jon=None, sally=None, **keys):
    fighters = [fighter("Jon", **jon or {}), fighter("Sally", **sally or {})]
    return replay_summary(duel_of(JON_FIRST, *entries, fighters=fighters, **keys))


def ward(name, **figures):
    return {"name": name, "effect": "ward"} | figures


def test_each_swing_uses_its_own_weapons_bonus_and_damage():
    attacks = [SWORD, {"name": "Dagger", "damage": 7, "bonus": 3}]
    attack = Choose(0, "attack", ("Sword", "Dagger", "Sword", "Dagger"))
    assert after(attack, WAIT[1], roll([12, 12, 15, 11]), jon={"attacks": attacks})["hp"] == [100, 73]


def test_weapons_and_attack_spells_do_not_mix():
    with pytest.raises(DuelSheetError, match="cannot be mixed"):
        after(Choose(0, "attack", ("Sword", "Fire")), jon={"attacks": [SWORD, FIRE]})


@pytest.mark.parametrize(("rolls", "hp"), [(2, [0, 30]), (4, [20, 0])])
def test_an_attack_spell_lands_after_swing_2_unless_it_takes_the_swings_beats(rolls, hp):
    entries = (swings(0, 1, "Fire"), swings(1), roll([20], [2, 20, 2, 2]))
    found = after(*entries, jon={"hp": 20, "attacks": [FIRE]}, sally={"hp": 30}, rulings={"attack_spell_rolls": rolls})
    assert found["hp"] == hp


def test_wards_of_different_names_add_up_to_at_most_all_and_one_name_only_renews():
    spells = [ward("A", percent=60), ward("B", percent=60)]
    hits = roll([2, 2, 20, 2], [20, 20])
    assert after(
        swings(0), Choose(1, "cast", ("A", "A")), hits, WAIT[1], swings(0, 1), roll([20]), sally={"spells": spells}
    )["hp"] == [100, 84]
    assert after(
        swings(0), Choose(1, "cast", ("A", "B")), hits, WAIT[1], swings(0, 1), roll([20]), sally={"spells": spells}
    )["hp"] == [100, 92]


def test_a_self_hit_with_a_spell_costs_no_mp_and_rounds_by_the_ruling():
    jon = {"mp": 10, "attacks": [FIRE | {"damage": 25}]}
    found = after(swings(0, 1, "Fire"), WAIT[1], roll([1]), jon=jon, options=["self_hit"], rulings={"rounding": "down"})
    assert (found["hp"], found["mp"]) == ([88, 100], [10, None])


def test_a_cast_after_the_fall_costs_nothing():
    sally = {"hp": 20, "mp": 10, "attacks": [FIRE]}
    assert after(swings(0), swings(1, 2, "Fire"), roll([20, 2, 2, 2], [20, 20]), sally=sally)["mp"] == [None, 10]


def test_a_declaration_stands_when_the_mp_is_taken_away_and_mp_stops_at_0():
    entries = (swings(0, 2, "Fire"), Adjust(0, "mp", -7, "drain"), WAIT[1], roll([20, 20]))
    found = after(*entries, jon={"mp": 8, "attacks": [FIRE]})
    assert (found["hp"], found["mp"]) == ([100, 40], [0, None])


def test_both_getting_away_in_one_beat_is_nobodys_win():
    rewards = {"flee": [3, 4]}
    result = after(Choose(0, "run"), Choose(1, "run"), roll([15], [15]), rewards=rewards)["result"]
    assert result == {"winner": None, "ending": "fled", "rewards": [[3, 4], [3, 4]], "finisher": None}


def test_counter_penalty_applies_even_if_the_first_did_not_attack():
    assert after(WAIT[0], swings(1, 1), roll([], [2]), options=["counter_penalty"])["first"] == 0


def test_a_quest_death_asks_nothing_and_pays_nothing():
    result = after(Adjust(1, "hp", -200, "a dragon"), stakes="quest")["result"]
    assert result == {"winner": 0, "ending": "death", "rewards": [[0, 0], [0, 0]], "finisher": None}


def test_adjustments_stop_at_their_bounds():
    entries = [Adjust(0, stat, by, "r") for stat, by in (("hp", 50), ("damage", -99), ("damage", 5), ("hit", 999))]
    found = after(*entries, swings(0, 1), WAIT[1], roll([4]))
    assert found["hp"] == [100, 95]


@pytest.mark.parametrize("entry", [Concede(0, "yield"), Call("draw", "r"), Adjust(1, "hp", 5, "r")])
def test_once_decided_only_a_void_or_a_note_may_come_before_the_revival_question(entry):
    fallen = Adjust(1, "hp", -100, "r")
    with pytest.raises(DuelSheetError, match="already decided"):
        after(fallen, entry)
    assert after(fallen, Note("gasp"), Call("void", "r"))["result"]["ending"] == "void"


def test_attack_is_not_legal_for_a_caster_who_cannot_pay():
    assert after(jon={"mp": 3, "attacks": [FIRE]})["waiting"]["actions"] == ["run", "wait"]
