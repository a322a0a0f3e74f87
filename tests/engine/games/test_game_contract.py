"""What must hold of every game, over seeded random play."""

import pytest

from engine.duel.corrections import correct_entry, undo_last
from engine.duel.wizard_state import to_next_stop, wizard_state
from engine.errors import DuelSheetError
from engine.formats.duel_file import decode_duel, encode_duel, replay_summary
from engine.games import GAMES
from engine.rules.entries import Choose, Note, Roll
from engine.rules.prompts import ChoosePrompt, RollPrompt
from tests.duels import NOW, random_duel


@pytest.fixture(scope="module", params=[*GAMES, "custom", "party"])
def duels(request):
    return [random_duel(request.param, seed) for seed in range(20 if request.param == "party" else 60)]


def prefixes(duels):
    return (duel.cut_to(length).declaring() for duel in duels for length in range(len(duel.log) + 1))


def test_save_and_load_agree(duels):
    for duel in duels:
        loaded = decode_duel(encode_duel(duel, local=True))
        assert (loaded.state, loaded.log, loaded.setup, loaded.draft) == (duel.state, duel.log, duel.setup, duel.draft)
        assert encode_duel(loaded) == encode_duel(duel)


def test_undo_and_redo_retrace_every_state(duels):
    for duel in duels:
        walker = duel
        for move in reversed(duel.moves):
            walker = walker.undo(NOW)
            assert walker.state == move.before
        for move in duel.moves:
            walker = walker.redo(NOW)
            assert walker.state == move.after
        assert (walker.result, walker.amendments) == (duel.result, ())


def test_what_is_offered_is_accepted_and_what_is_barred_is_refused(duels):
    for duel in prefixes(duels[:20]):
        if not isinstance(duel.prompt, ChoosePrompt):
            continue
        for option in duel.prompt.options():
            offers = [(pick.action, (pick.name,), pick.barred, pick.targets) for pick in option.picks]
            for action, using, barred, targets in offers or [
                (option.action, option.using, option.barred, option.targets)
            ]:
                choice = Choose(duel.prompt.who, action, using, targets[-1] if targets else None)
                if barred:
                    with pytest.raises(DuelSheetError):
                        duel.enter(choice, NOW)
                else:
                    assert duel.enter(choice, NOW).log[-1] == choice


def test_a_refused_entry_changes_nothing(duels):
    for duel in prefixes(duels[:10]):
        before = replay_summary(duel)
        for entry in (Roll(((1000,), (-1,))), Choose(0, "dance"), Note("hello", len(duel.fighters))):
            with pytest.raises(DuelSheetError):
                duel.enter(entry, NOW)
        assert replay_summary(duel) == before


def test_every_step_has_words_and_a_place_on_the_rail(duels):
    for finished in duels:
        duel = finished.cut_to(0)
        for entry in finished.log:
            duel = duel.enter(entry, NOW)
            assert all(duel.moves[-1].passage.lines)
            while (position := wizard_state(duel)).stop:
                assert (
                    position.stop.text
                    and position.step < len(position.steps)
                    and all(card.name for card in position.cards)
                )
                duel = to_next_stop(duel)
        assert duel.verdict.headline and duel.verdict.account and all(duel.verdict.reasons)


def test_every_die_is_told_once_and_the_running_score_adds_up(duels):
    for move in (move for duel in duels for move in duel.moves if isinstance(move.entry, Roll)):
        beats = move.passage.beats
        shown = [[beat.dice[who] for beat in beats if beat.dice[who]] for who in move.game.sides]
        told = tuple(tuple(face for die in dice for face in die.summed or [die.natural]) for dice in shown)
        assert told == move.entry.dice
        assert beats[-1].scores == move.game.scores(move.after)


def test_a_corrected_die_keeps_or_sets_aside_every_later_entry(duels):
    for duel in duels:
        for place, move in list(enumerate(duel.moves))[:6]:
            if isinstance(move.prompt, RollPrompt) and isinstance(move.entry, Roll):
                ends = move.prompt.die.lowest + move.prompt.die.sides
                flipped = Roll(tuple(tuple(ends - die for die in dice) for dice in move.entry.dice))
                if flipped.dice == move.entry.dice:
                    continue
                corrected = correct_entry(duel, place, flipped).applied("misread", NOW)
                set_aside = [item.entry for item in corrected.amendments[-1].set_aside]
                assert all(entry in corrected.log or entry in set_aside for entry in duel.log[place + 1 :])
                assert decode_duel(encode_duel(corrected, local=True)).state == corrected.state
                assert undo_last(decode_duel(encode_duel(corrected, local=True)), NOW).state == duel.state
