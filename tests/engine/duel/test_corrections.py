import pytest
from msgspec.structs import replace

from engine.duel.corrections import bring_back, correct_entry, correct_setup, waiting_entries
from engine.duel.pending_roll import hold
from engine.errors import DuelSheetError
from engine.formats.duel_file import decode_duel, encode_duel
from engine.games import game_for
from engine.report.chat.messages import step_lines
from engine.rules.entries import Adjust, Call, Choose, Concede, Note, Roll
from tests.duels import JON_FIRST, NOW, duel_of, roll, sample_duel, swings


def with_fighter(duel, who, **changes):
    fighters = list(duel.setup.fighters)
    fighters[who] = replace(fighters[who], **changes)
    return correct_setup(duel, game_for(replace(duel.setup, fighters=tuple(fighters))))


def test_a_corrected_ward_roll_restores_wards_and_mp_exactly():
    correction = correct_entry(sample_duel().cut_to(7), 3, roll([12, 14, 5, 17], [7, 2]))
    assert correction.changes == [
        "Sally: 35 / 40 MP → 40 / 40 MP",
        "Effects on Sally: Protect −5, through round 4 → nothing",
    ]


def test_fewer_swings_keep_the_first_dice_of_both_and_the_later_rounds():
    correction = correct_entry(sample_duel(), 4, swings(1, 3, "Rapier"))
    assert correction.corrected.log[6].dice == ((4, 11, 17), (16, 9, 13))
    assert correction.corrected.log[7:13] == sample_duel().log[7:13]
    assert correction.set_aside[0] == "Round 2: Jon rolls 9; Sally rolls 18"


def test_dice_never_slide_into_another_exchange():
    duel = duel_of(JON_FIRST, roll([5], [17]), roll([], [16]), roll([3], [9]), game="bolsar")
    no_counter = correct_entry(duel, 1, roll([15], [17]))
    assert (no_counter.corrected.log[-1], no_counter.set_aside) == (roll([3], [9]), ["Round 1: Bryn rolls 16"])
    countered_again = correct_entry(no_counter.corrected, 1, roll([5], [17]))
    assert countered_again.corrected.draft.held == ((), ())


def test_a_void_and_the_notes_outlive_a_correction():
    duel = sample_duel().played([Note("well fought"), Call("void", "wrong sheet")])
    corrected = correct_entry(duel, 12, roll([6, 10, 2, 11], [2, 2])).corrected
    assert corrected.log[-2:] == duel.log[-2:]


def test_correcting_a_die_back_lets_what_was_set_aside_return():
    duel = sample_duel()
    wrong = correct_entry(duel, 0, roll([1], [20])).applied("slip", NOW)
    assert len(waiting_entries(wrong)) == len(duel.log) - 1
    right = bring_back(correct_entry(wrong, 0, duel.log[0]).applied("no slip", NOW)).applied("back", NOW)
    assert (right.log, right.result, waiting_entries(right)) == (duel.log, duel.result, [])


def test_a_renamed_weapon_keeps_every_declaration():
    duel = sample_duel()
    correction = with_fighter(duel, 0, attacks=(replace(duel.setup.fighters[0].attacks[0], name="Sabre"),))
    assert not correction.set_aside and correction.corrected.log[1] == swings(0, 4, "Sabre")
    assert "Jon's attack 1 name: Sword → Sabre" in correction.amendment.text


def test_more_starting_hp_undoes_the_death():
    correction = with_fighter(sample_duel(), 0, hp=121)
    assert correction.set_aside == ["Round 4: Jon revives"] and correction.applied("misread", NOW).result is None


def test_an_illegal_correction_is_refused():
    with pytest.raises(DuelSheetError, match="only the second fighter defends"):
        correct_entry(sample_duel(), 1, Choose(0, "defend"))


def test_app_dice_held_on_the_tray_go_on_the_record_when_an_undo_drops_them():
    duel = hold(duel_of(JON_FIRST, swings(0, 1), Choose(1, "defend")), 0, (3,), typed=False).undo(NOW)
    assert [amendment.before for amendment in duel.amendments] == [(Roll(((3,), ())),)]


def test_typed_dice_that_are_undone_are_no_reroll():
    duel = duel_of().enter(Roll(((3,), (4,)), (True, True)), NOW).undo(NOW).enter(JON_FIRST, NOW)
    assert duel.amendments == ()


def test_what_one_correction_set_aside_outlives_the_next():
    duel = sample_duel()
    slain = correct_entry(duel, 3, roll([20, 20, 20, 20], [7, 14])).applied("slip", NOW).enter(Choose(1, "revive"), NOW)
    mended = correct_entry(slain, 3, duel.log[3]).applied("no slip", NOW)
    mended = decode_duel(encode_duel(mended))
    assert bring_back(mended).applied("back", NOW).log == duel.log


def test_an_adjustment_set_aside_comes_back_with_the_rest():
    entries = (swings(0, 1), Adjust(1, "hp", -10, "a rock"), swings(1, 1), roll([2], [2]))
    duel = correct_entry(duel_of(JON_FIRST, *entries), 0, roll([1], [20])).applied("slip", NOW)
    duel = duel.enter(swings(1, 1), NOW).enter(swings(0, 1), NOW)
    assert duel.game.scores(bring_back(duel).corrected.state) == (100, 90)


def test_only_the_dice_that_a_correction_drops_are_called_undone():
    duel = hold(duel_of(JON_FIRST, swings(0), Choose(1, "defend")), 0, (5, 19, 3, 9), typed=False)
    corrected = correct_entry(duel, 1, swings(0, 2)).applied("two swings", NOW)
    assert (corrected.draft.held[0], corrected.amendments[-1].before) == ((5, 19), (Roll(((3, 9), ())),))
    assert step_lines(corrected)[0].startswith("Correction, round 1")
    assert not step_lines(corrected.undo(NOW).redo(NOW))[0].startswith("Correction")


def test_undoing_an_adjustment_leaves_the_dice_on_the_tray():
    duel = hold(duel_of(JON_FIRST, swings(0, 1), Choose(1, "defend")), 0, (3,), typed=False)
    after = duel.enter(Adjust(0, "hp", -5, "a rock"), NOW).undo(NOW)
    assert (after.draft.held, after.amendments) == (((3,), ()), ())


def test_a_correction_says_that_it_empties_redo():
    assert (
        "The 1 entry that you undid can no longer be redone."
        in correct_entry(sample_duel().undo(NOW), 0, roll([15], [9])).changes
    )


@pytest.mark.parametrize(("length", "when"), [(1, "in round 1"), (4, "after round 1"), (5, "in round 2")])
def test_a_yield_is_placed_in_the_round_that_was_being_played(length, when):
    assert sample_duel().cut_to(length).played([Concede(0, "yield")]).verdict.account == f"Jon yielded {when}."
