"""Which of the later entries a correction keeps, and what it leaves on the record."""

from dataclasses import replace

import pytest
from msgspec import structs

from engine.duel.corrections import (
    bring_back,
    can_bring_back,
    correct_entry,
    correct_setup,
    retyped,
    undo_last,
    waiting_entries,
)
from engine.errors import DuelSheetError
from engine.games import game_for
from engine.rules.entries import Adjust, Call, Choose, Concede, Note, Roll
from tests.duels import JON_FIRST, NOW, duel_of, fighter, roll, swings

NOTE, ROCK, DRAW = Note("hm"), Adjust(1, "hp", -10, "a rock"), Call("draw", "late")
SALLY_FIRST = roll([1], [20])
DECLARATIONS = (swings(0, 1), swings(1, 1))
MISSES = roll([2], [2])


def kept_when_sally_goes_first(*entries):
    """Neither declaration fits any more, so the duel stops at the start of round 1."""
    return correct_entry(duel_of(JON_FIRST, *entries), 0, SALLY_FIRST).corrected.log[1:]


@pytest.mark.parametrize(("entry", "kept"), [(NOTE, (NOTE,)), (ROCK, ()), (DRAW, ()), (Concede(0, "yield"), ())])
def test_from_later_in_the_same_round_only_a_note_is_kept(entry, kept):
    assert kept_when_sally_goes_first(*DECLARATIONS, entry) == kept


@pytest.mark.parametrize("entry", [NOTE, ROCK])
def test_what_was_made_in_a_round_not_yet_reached_is_set_aside(entry):
    assert kept_when_sally_goes_first(*DECLARATIONS, MISSES, entry) == ()


def test_an_adjustment_is_kept_when_its_moment_has_just_gone_by():
    duel = duel_of(JON_FIRST, NOTE, ROCK, *DECLARATIONS)
    assert correct_entry(duel, 1, swings(0, 2)).corrected.log == (JON_FIRST, swings(0, 2), ROCK, swings(1, 1))


def test_entries_brought_back_open_the_way_for_an_adjustment_that_they_have_overtaken():
    duel = correct_entry(duel_of(JON_FIRST, *DECLARATIONS, ROCK), 0, SALLY_FIRST).applied("slip", NOW)
    duel = correct_entry(duel, 0, JON_FIRST).applied("no slip", NOW).played([*DECLARATIONS, MISSES])
    duel = correct_entry(duel, 0, SALLY_FIRST).applied("slip", NOW)
    duel = correct_entry(duel, 0, JON_FIRST).applied("no slip", NOW)
    assert bring_back(duel).corrected.log == (JON_FIRST, *DECLARATIONS, MISSES, ROCK)


def test_a_note_on_a_death_comes_back_once_that_death_is_settled_though_in_an_earlier_round():
    bolt, revive = Adjust(1, "hp", -100, "lightning"), Choose(1, "revive")
    duel = duel_of(JON_FIRST, *DECLARATIONS, MISSES, bolt, NOTE)
    duel = correct_entry(duel, 0, SALLY_FIRST).applied("slip", NOW).enter(bolt, NOW).enter(revive, NOW)
    assert bring_back(duel).corrected.log == (SALLY_FIRST, bolt, revive, NOTE)


def test_nothing_is_offered_back_that_the_rules_would_refuse():
    duel = correct_entry(duel_of(JON_FIRST, swings(0, 1)), 0, SALLY_FIRST).applied("slip", NOW)
    assert not can_bring_back(duel)


def test_an_adjustment_still_waits_when_the_choices_around_it_have_been_made_anew():
    duel = duel_of(JON_FIRST, swings(0, 1), ROCK, swings(1, 1))
    duel = correct_entry(duel, 0, SALLY_FIRST).applied("slip", NOW).played(DECLARATIONS[::-1])
    assert [item.entry for item in waiting_entries(duel)] == [ROCK]


@pytest.mark.parametrize(
    ("typed", "dice", "expected"),
    [((False, False), ((15,), (8,)), (False, True)), ((True, False), ((15,), (7,)), (True, False))],
)
def test_a_side_is_marked_as_typed_if_it_was_or_its_dice_were_changed(typed, dice, expected):
    assert retyped(Roll(((15,), (7,)), typed), dice) == Roll(dice, expected)


def test_typed_dice_stay_typed_when_some_are_dropped():
    duel = duel_of(JON_FIRST, swings(0, 2), swings(1, 1), Roll(((2, 3), (4,)), (True, False)))
    assert correct_entry(duel, 1, swings(0, 1)).corrected.log[-1] == Roll(((2,), (4,)), (True, False))


def test_the_first_of_too_many_dice_are_not_kept_for_another_purpose():
    armed = fighter("Jon", attacks=[{"name": "Sword", "damage": 20}, {"name": "Axe", "damage": 30}])
    duel = duel_of(JON_FIRST, swings(0, 2), swings(1, 1), roll([2, 3], [4]), fighters=[armed, fighter("Sally")])
    corrected = correct_entry(duel, 1, swings(0, 1, "Axe")).corrected
    assert (len(corrected.log), corrected.draft.held) == (3, ((), (4,)))


def test_only_a_fighter_who_is_now_someone_else_loses_their_link_and_undo_gives_it_back():
    duel = replace(duel_of(), characters=("jon", "sally"))
    jon, sally = duel.setup.fighters
    fighters = (structs.replace(jon, id="ash", name="Ash"), structs.replace(sally, hp=90))
    corrected = correct_setup(duel, game_for(structs.replace(duel.setup, fighters=fighters))).applied("slip", NOW)
    assert (corrected.characters, undo_last(corrected, NOW).characters) == (("", "sally"), ("jon", "sally"))


def test_taking_a_correction_back_leaves_nothing_of_it_set_aside():
    corrected = correct_entry(duel_of(JON_FIRST, *DECLARATIONS), 0, SALLY_FIRST).applied("slip", NOW)
    assert (len(corrected.set_aside), undo_last(corrected, NOW).set_aside) == (2, ())


def test_a_correction_empties_redo():
    duel = duel_of(JON_FIRST, swings(0, 1)).undo(NOW)
    assert correct_entry(duel, 0, SALLY_FIRST).applied("slip", NOW).undone == ()


def test_a_correction_needs_a_reason():
    with pytest.raises(DuelSheetError, match="the reason"):
        correct_entry(duel_of(JON_FIRST), 0, SALLY_FIRST).applied("", NOW)


def test_each_correction_stays_on_the_record_with_the_result_that_it_overturned():
    duel = correct_entry(duel_of(JON_FIRST, Concede(1, "yield")), 0, SALLY_FIRST).applied("first", NOW)
    duel = correct_entry(duel, 1, Concede(0, "yield")).applied("second", NOW)
    told = [(each.reason, "The result before this was: Jon defeats Sally." in each.text) for each in duel.amendments]
    assert told == [("first", False), ("second", True)]


def declared_anew(sallys):
    """Sally's first declaration was four swings. Its roll and a later round are set aside."""
    later = swings(1, 1), swings(0, 1), MISSES
    duel = duel_of(JON_FIRST, swings(0), swings(1), roll([5, 2, 2, 2], [3, 3, 3, 3]), *later)
    duel = correct_entry(duel, 0, SALLY_FIRST).applied("slip", NOW)
    duel = correct_entry(duel, 0, JON_FIRST).applied("no slip", NOW)
    return duel.played([swings(0), sallys]), later


def test_a_roll_comes_back_without_the_dice_that_are_no_longer_owed():
    duel, later = declared_anew(Choose(1, "wait"))
    assert bring_back(duel).corrected.log[3:] == (roll([5, 2, 2, 2]), *later)


def test_the_dice_that_fit_come_back_to_the_tray_and_the_later_rounds_follow_the_rest():
    before, later = declared_anew(swings(1, 2))
    duel = bring_back(before).applied("they fit", NOW)
    assert duel.log == before.log and duel.draft.held == ((5, 2, 2, 2), ()) and not can_bring_back(duel)
    assert undo_last(duel, NOW).draft.held == ((), ())
    assert bring_back(duel.enter(roll([5, 2, 2, 2], [4, 4]), NOW)).corrected.log[4:] == later


def test_dice_in_hand_are_kept_and_may_make_the_roll_whole():
    duel, later = declared_anew(swings(1, 2))
    assert not can_bring_back(duel.with_draft(typing=("7", "")))
    duel = duel.with_draft(held=((), (4, 4)))
    assert bring_back(duel).corrected.log[3:] == (roll([5, 2, 2, 2], [4, 4]), *later)
