"""A result that was declared, and that a replay does not give."""

from dataclasses import replace

import pytest

from engine.club.summary import summary_of
from engine.duel.corrections import correct_entry, undo_last
from engine.formats.duel_file import decode_duel, encode_duel
from engine.report.chat.messages import step_lines
from engine.report.record_content import record_of
from engine.rules.entries import Call, Note
from tests.duels import JON_FIRST, NOW, roll
from tests.stores import JON_YIELDS, SALLY_STAYS_DEAD, bout

DECLARED = bout("a").result
DISPUTED = replace(bout("a", (JON_FIRST, *JON_YIELDS)), declared=DECLARED)


def restarted(duel):
    return decode_duel(encode_duel(duel, local=True))


@pytest.mark.parametrize(
    ("away", "back"),
    [
        (lambda duel: duel.undo(NOW), lambda duel: duel.redo(NOW)),
        (lambda duel: duel.undo(NOW).undo(NOW), lambda duel: duel.redo(NOW).redo(NOW)),
        (lambda duel: duel.undo(NOW).enter(Note("hm"), NOW), lambda duel: duel.enter(*JON_YIELDS, NOW)),
        (lambda duel: duel.enter(Call("void", "no"), NOW), lambda duel: duel.undo(NOW)),
        (lambda duel: correct_entry(duel, 0, roll([16], [7])).applied("slip", NOW), lambda duel: undo_last(duel, NOW)),
    ],
)
def test_the_record_says_when_it_stops_counting_and_it_counts_again_when_the_duel_is_as_it_was(away, back):
    changed = restarted(away(DISPUTED))
    assert changed.result != DECLARED
    again = restarted(back(restarted(away(restarted(back(changed))))))
    assert (again.result, again.disputed) == (DECLARED, True)
    [amendment] = (each for each in again.amendments if each.kind == "declared")
    assert "a win for Jon (yield; Jon 100 Exp and $100, Sally 25 Exp and $25)" in amendment.text


def test_the_hash_that_stored_duels_carry_does_not_change():
    assert DISPUTED.undo(NOW).amendments[0].declared_for == "2-cb623a61"


def test_a_note_and_its_undoing_leave_it_alone():
    duel = DISPUTED.enter(Note("hm"), NOW).undo(NOW).redo(NOW)
    assert (duel.result, duel.amendments) == (DECLARED, ())


def test_a_duel_that_its_replay_does_not_finish_keeps_it_too():
    duel = replace(bout("a", ()), declared=DECLARED).enter(JON_FIRST, NOW)
    assert (duel.result, duel.undo(NOW).result) == (None, DECLARED)


def test_an_undisputed_duel_is_undone_and_redone_with_nothing_on_the_record():
    assert bout("a").undo(NOW).redo(NOW).amendments == ()


def test_the_chat_gives_the_declared_result_with_none_of_the_replays_reasons():
    assert step_lines(DISPUTED) == [
        "Jon defeats Sally. This is the recorded result (yield).",
        "Jon gets 100 Exp and $100. As recorded.",
        "Sally gets 25 Exp and $25. As recorded.",
        "Replaying the dice gives a different result, but the recorded result still counts.",
    ]


def test_the_record_does_not_count_that_amendment_as_a_correction():
    assert "This duel has changes." in dict(record_of(DISPUTED.undo(NOW)).notices)["Corrected"]


def test_the_declared_winner_is_never_marked_dead():
    duel = bout("a", SALLY_STAYS_DEAD)
    turned = replace(duel, declared=type(duel.result)(1, "death", duel.result.rewards[::-1]))
    assert (summary_of(duel).stayed_dead, summary_of(turned).stayed_dead) == ((False, True), (False, False))


def test_correcting_a_note_is_not_said_to_change_it():
    correction = correct_entry(DISPUTED.enter(Note("hm"), NOW), 2, Note("ha"))
    applied = correction.applied("slip", NOW)
    assert (correction.corrected.result, applied.result) == (DECLARED, DECLARED)
    assert applied.amendments[0].text == "“GM: hm” is corrected to “GM: ha”."
