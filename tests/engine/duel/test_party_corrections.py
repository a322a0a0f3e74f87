from dataclasses import replace
from random import Random

import pytest
from msgspec import structs

from engine.duel import pending_roll
from engine.duel.corrections import bring_back, can_bring_back, correct_entry, correct_setup, undo_last, waiting_entries
from engine.duel.narration import describe_set_aside
from engine.formats.duel_file import decode_duel, encode_duel
from engine.games import game_for
from engine.rules.entries import Adjust, Concede, Note
from tests.duels import NOW
from tests.parties import IN_ORDER, arrival, attack, dice, party_of, waits


def reopened(duel):
    return decode_duel(encode_duel(duel, local=True))


def first_round(natural):
    return IN_ORDER, attack(0, 2), *waits(1, 2, 3), dice([natural], [], [], [])


def test_a_target_who_is_now_out_is_asked_for_again_and_the_rest_comes_back():
    duel = party_of(*first_round(4), attack(1, 2), *waits(2, 3, 0), dice([], [4], [], []))
    duel = correct_entry(duel, 5, dice([15], [], [], [])).applied("misread", NOW)
    assert (duel.state.round, duel.prompt.who) == (2, 1)
    duel = bring_back(reopened(duel).enter(attack(1, 3), NOW)).applied("as before", NOW)
    assert (duel.state.round, duel.log[-1], waiting_entries(duel)) == (3, dice([], [4], [], []), [])


def test_the_gms_word_outlasts_the_turn_at_which_it_was_given():
    later = *waits(1), Adjust(0, "hp", -5, "a thorn"), *waits(2, 3)
    correction = correct_entry(party_of(*first_round(4), *later), 5, dice([15], [], [], []))
    assert correction.set_aside == ["Round 2: Gob waits"]


def test_a_target_that_went_without_saying_is_not_swapped():
    duel = party_of(IN_ORDER, Concede(2, "yield"), attack(0))
    correction = correct_entry(duel, 1, Concede(3, "yield"))
    assert correction.corrected.prompt.who == 0
    assert correction.set_aside == ["Round 1: Ash attacks Hob with Sword"]


def test_a_corrected_initiative_keeps_the_declarations_in_their_new_order():
    correction = correct_entry(party_of(*first_round(15)), 0, dice([1], [2], [3], [4]))
    assert [entry.who for entry in correction.corrected.log[1:5]] == [3, 2, 1, 0]
    assert (correction.set_aside, correction.corrected.game.scores(correction.corrected.state)[2]) == ([], 0)


def test_taking_out_an_arrival_gives_nobody_else_their_place():
    entries = arrival("Nob"), arrival("Rob"), attack(0, 4), *waits(1, 2, 3, 4, 5), dice([15], [], [], [], [], [])
    duel = party_of(IN_ORDER, *entries)
    correction = correct_entry(duel, 1, None)
    assert correction.corrected.log == (IN_ORDER,)
    assert correction.set_aside[:2] == ["Round 1: Rob joins the fight", "Round 1: Ash attacks Nob with Sword"]
    assert undo_last(reopened(correction.applied("a slip", NOW)), NOW).state == duel.state


@pytest.mark.parametrize(
    ("entry", "told"),
    [
        (arrival("Rob"), "Rob joins the fight"),
        (Adjust(4, "hp", -7, "a trap"), "Nob: hp −7 (a trap)"),
        (Concede(4, "yield"), "Nob yields"),
        (Note("*grins*", 4), "Nob: *grins*"),
        (attack(0, 4), "Ash attacks Nob with Sword"),
    ],
)
def test_what_was_set_aside_comes_back_only_for_the_same_newcomer(entry, told):
    duel = reopened(correct_entry(party_of(IN_ORDER, arrival("Nob"), entry), 1, None).applied("a slip", NOW))
    other = duel.enter(arrival("Rob"), NOW)
    assert not can_bring_back(other)
    assert describe_set_aside(other.game, other.amendments[0].set_aside[0]) == f"Round 1: {told}"
    assert bring_back(duel.enter(arrival("Nob"), NOW)).corrected.log[-1] == entry


def test_a_newcomers_dice_never_go_to_another():
    declared = *waits(0, 1, 2, 3), attack(4, 0)
    duel = party_of(IN_ORDER, arrival("Nob"), *declared, dice([], [], [], [], [20]))
    duel = correct_entry(duel, 1, None).applied("a slip", NOW).cut_to(1)
    assert not can_bring_back(duel.played([arrival("Rob"), *declared]))
    assert can_bring_back(duel.played([arrival("Nob"), *declared]))


def test_an_arrival_is_undone_and_redone_with_the_dice_after_it():
    duel = party_of(*first_round(4), arrival("Nob"), *waits(1, 2, 3, 0), attack(4, 0), dice([], [], [], [], [15]))
    walker = duel
    for _ in range(8):
        walker = reopened(walker.undo(NOW))
    assert len(walker.fighters) == len(walker.characters) == len(walker.draft.held) == 4
    assert "Fighter 5 rolls 15" in walker.enter(dice([9], [], [], []), NOW).amendments[-1].text
    for _ in range(8):
        walker = reopened(walker.redo(NOW))
    assert walker.state == duel.state


def test_a_corrected_set_up_keeps_the_newcomer_and_their_character():
    duel = replace(party_of(IN_ORDER, arrival("Nob")), characters=("a", "", "", "", "n"))
    fighters = (structs.replace(duel.setup.fighters[0], hp=60), *duel.setup.fighters[1:])
    correction = correct_setup(duel, game_for(structs.replace(duel.setup, fighters=fighters)))
    corrected = reopened(correction.applied("a slip", NOW))
    assert (corrected.game.names[4], corrected.characters) == ("Nob", ("a", "", "", "", "n"))
    assert undo_last(corrected, NOW).state == duel.state


def test_a_newcomer_stays_with_a_team_that_is_renamed():
    duel = party_of(IN_ORDER, arrival("Nob"))
    fighters = tuple(structs.replace(each, team="Orcs") if each.monster else each for each in duel.setup.fighters)
    corrected = correct_setup(duel, game_for(structs.replace(duel.setup, fighters=fighters))).corrected
    assert corrected.game.title == "Party v Orcs"


def test_the_others_keep_their_dice_when_one_gives_up():
    duel = party_of(IN_ORDER, attack(0, 2), attack(1, 2), attack(2, 0), attack(3, 0))
    duel = pending_roll.roll_for(pending_roll.hold(duel, 0, (12,), typed=True), [2, 3], Random(1))
    after = reopened(duel.enter(Concede(2, "flee"), NOW))
    assert after.draft.held == ((12,), (), (), duel.draft.held[3])
    assert f"Gob rolls {duel.draft.held[2][0]}" in after.amendments[-1].text


def test_a_copy_played_further_is_imported_over_one_with_a_newcomer(store):
    duel = party_of(IN_ORDER, arrival("Nob"))
    store.duels.import_duel(duel)
    store.duels.import_duel(duel.played([arrival("Rob")]))
    assert store.duels.records()[0].names[4:] == ("Nob", "Rob")


def test_a_corrected_die_is_told_without_everyone_elses():
    correction = correct_entry(party_of(IN_ORDER), 0, dice([20], [14], [10], [5]))
    assert correction.amendment.text == "“Bryn rolls 15” is corrected to “Bryn rolls 14”."


def test_a_newcomers_name_and_weapon_are_corrected_and_all_that_they_did_stands():
    round_ = attack(0, 4), *waits(1, 2, 3), attack(4, 0), *waits(5), dice([4], [], [], [], [15], [])
    duel = party_of(IN_ORDER, arrival("Nob"), arrival("Lob"), *round_)
    club = structs.replace(duel.fighters[4].attacks[0], name="Club", damage=7)
    ogre = structs.replace(duel.fighters[4], name="Ogre", attacks=(club,))
    correction = correct_setup(duel, duel.game.at_start, {4: ogre})
    assert "Nob's name: Nob → Ogre" in correction.amendment.text and not correction.set_aside
    after = reopened(correction.applied("misheard", NOW))
    assert after.game.names[4:] == ("Ogre", "Lob") and after.game.scores(after.state)[0] == 43
    assert undo_last(after, NOW).log == duel.log
