import pytest

from engine.duel.corrections import correct_entry, retyped, undo_last
from engine.games import GAMES
from engine.report.corrected_dice import CorrectedDie, marked_passages
from engine.report.pdf.record import record_pdf
from engine.rules.entries import Choose, Roll
from tests.duels import JON_FIRST, NOW, duel_of, random_duel, roll, swings
from tests.pdfs import pdf_text


def corrected(duel, place, entry):
    return correct_entry(duel, place, entry).applied("misread", NOW)


def marks(duel):
    dice = (
        (place, die) for place, each in enumerate(marked_passages(duel)) for beat in each.beats for die in beat.dice
    )
    return [(place, die.summed or (die.natural,), die.was) for place, die in dice if isinstance(die, CorrectedDie)]


def one_round():
    return duel_of(JON_FIRST, swings(0), swings(1), roll([15, 2, 9, 3], [4, 16, 8, 1]))


def test_a_corrected_die_is_marked_where_it_stands():
    text = pdf_text(record_pdf(corrected(one_round(), 3, roll([15, 2, 19, 3], [4, 16, 8, 1]))).content)
    assert "Swing 3 19 +0 = 19 corrected from 9 8 +0 = 8" in text
    assert text.count("corrected from") == 1


def test_a_die_corrected_twice_tells_what_it_first_was_and_one_taken_back_is_not_marked():
    once = corrected(one_round(), 3, roll([15, 2, 19, 3], [4, 16, 8, 1]))
    twice = corrected(once, 3, roll([15, 2, 18, 3], [5, 16, 8, 1]))
    assert marks(twice) == [(3, (5,), (4,)), (3, (18,), (9,))]
    assert marks(undo_last(twice, NOW)) == [(3, (19,), (9,))]
    assert marks(undo_last(once, NOW)) == []


@pytest.mark.parametrize("game", [*GAMES, "custom", "party"])
def test_any_corrected_die_of_any_game_is_the_one_marked(game):
    for seed in range(6):
        duel = random_duel(game, seed)
        for place, move in [each for each in enumerate(duel.moves) if isinstance(each[1].entry, Roll)][:6]:
            who = next(who for who, dice in enumerate(move.entry.dice) if dice)
            old, *rest = move.entry.dice[who]
            new = next(face for face in move.prompt.die.faces if face != old)
            dice = tuple((new, *rest) if side == who else own for side, own in enumerate(move.entry.dice))
            after = corrected(duel, place, retyped(move.entry, dice))
            alike = [
                each
                for each in after.moves
                if each.before.round == move.before.round and getattr(each.entry, "dice", None) == dice
            ]
            expected = [(place, new, old)] if len(alike) == 1 else []
            assert [(at, now[0], was[0]) for at, now, was in marks(after)] == expected


def test_of_two_rolls_in_a_round_that_are_just_alike_neither_is_marked():
    duel = duel_of(roll([15], [3]), roll([14], [3]), game="free_fight")
    assert marks(corrected(duel, 1, roll([16], [3]))) == [(1, (16,), (14,))]
    assert marks(corrected(duel, 1, roll([15], [3]))) == []


def test_a_party_record_marks_a_corrected_initiative():
    duel = random_duel("party", 1)
    place, entry = next(each for each in enumerate(duel.log) if isinstance(each[1], Roll))
    (old,), *rest = entry.dice
    after = corrected(duel, place, retyped(entry, ((old % 20 + 1,), *rest)))
    assert f"(corrected from {old})" in pdf_text(record_pdf(after).content)


def test_a_free_fight_says_what_was_chosen():
    entries = [JON_FIRST, roll([15], [3]), Choose(0, "spare"), roll([15], [3]), Choose(0, "take_hit")]
    text = pdf_text(record_pdf(duel_of(*entries, game="free_fight")).content)
    assert "Spares No hit · Ash holds the blow back" in text
    assert "Takes the hit Hit · Ash takes the hit" in text
    assert "Choice" not in text
