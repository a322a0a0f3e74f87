import pytest
from msgspec.structs import replace

from engine.duel.corrections import bring_back, correct_entry, correct_setup, waiting_entries
from engine.duel.entries import Call, Choose, Note, Roll
from engine.duel.tray import hold
from engine.errors import DuelSheetError
from engine.games import game_for
from tests.duels import JON_FIRST, NOW, duel_of, roll, sample_duel, swings


def with_fighter(duel, who, **changes):
    fighters = list(duel.setup.fighters)
    fighters[who] = replace(fighters[who], **changes)
    return correct_setup(duel, game_for(replace(duel.setup, fighters=tuple(fighters))))


def test_a_corrected_ward_roll_restores_wards_and_mp_exactly():
    correction = correct_entry(sample_duel().cut_to(7), 3, roll([12, 14, 5, 17], [7, 2]))
    assert correction.changes == [
        "Sally: 35 / 40 MP → 40 / 40 MP",
        "In force on Sally: Protect −5, through round 4 → nothing",
    ]


def test_fewer_swings_keep_the_first_dice_of_both_and_the_later_rounds():
    correction = correct_entry(sample_duel(), 4, swings(1, 3, "Rapier"))
    assert correction.corrected.log[6].dice == ((4, 11, 17), (16, 9, 13))
    assert correction.corrected.log[7:13] == sample_duel().log[7:13]
    assert correction.set_aside[0] == "Jon rolls 4 11 17 9; Sally rolls 16 9 13 18"


def test_dice_never_slide_into_another_exchange():
    duel = duel_of(JON_FIRST, roll([5], [17]), roll([], [16]), roll([3], [9]), game="bolsar")
    no_counter = correct_entry(duel, 1, roll([15], [17]))
    assert (no_counter.corrected.log[-1], no_counter.set_aside) == (roll([3], [9]), ["Bryn rolls 16"])
    countered_again = correct_entry(no_counter.corrected, 1, roll([5], [17]))
    assert countered_again.corrected.desk.held == ((), ())


def test_a_void_and_the_notes_outlive_a_correction():
    duel = sample_duel().played([Note("well fought"), Call("void", "wrong sheet")])
    corrected = correct_entry(duel, 12, roll([6, 10, 2, 11], [2, 2])).corrected
    assert corrected.log[-2:] == duel.log[-2:]


def test_correcting_a_die_back_lets_what_was_set_aside_return():
    duel = sample_duel()
    wrong = correct_entry(duel, 0, roll([1], [20])).applied("slip", NOW)
    assert len(waiting_entries(wrong)) == len(duel.log) - 1
    right = bring_back(correct_entry(wrong, 0, duel.log[0]).applied("no slip", NOW)).applied("back", NOW)
    assert (right.log, right.result, waiting_entries(right)) == (duel.log, duel.result, ())


def test_a_renamed_weapon_keeps_every_declaration():
    duel = sample_duel()
    correction = with_fighter(duel, 0, attacks=(replace(duel.setup.fighters[0].attacks[0], name="Sabre"),))
    assert not correction.set_aside and correction.corrected.log[1] == swings(0, 4, "Sabre")
    assert "Jon's attack 1 name: Sword → Sabre" in correction.amendment.text


def test_more_starting_hp_undoes_the_death():
    correction = with_fighter(sample_duel(), 0, hp=121)
    assert correction.set_aside == ["Jon: revive"] and correction.applied("misread", NOW).result is None


def test_an_illegal_correction_is_refused():
    with pytest.raises(DuelSheetError, match="only the second fighter defends"):
        correct_entry(sample_duel(), 1, Choose(0, "defend"))


def test_app_dice_held_on_the_tray_go_on_the_record_when_an_undo_drops_them():
    duel = hold(duel_of(JON_FIRST, swings(0, 1), Choose(1, "defend")), 0, (3,), typed=False).undo(NOW)
    assert [amendment.before for amendment in duel.amendments] == [(Roll(((3,), ())),)]


def test_typed_dice_that_are_undone_are_no_reroll():
    duel = duel_of().enter(Roll(((3,), (4,)), (True, True)), NOW).undo(NOW).enter(JON_FIRST, NOW)
    assert duel.amendments == ()
