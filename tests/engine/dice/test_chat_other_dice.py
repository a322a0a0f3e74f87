import pytest

from engine.dice.chat import read_chat
from engine.dice.kinds import DieKind
from engine.errors import MalformedError

D6, D100, RANDOM = DieKind(6), DieKind(100), DieKind(999, lowest=0)


@pytest.mark.parametrize(
    ("die", "text", "faces"),
    [
        (D6, "Jon rolled 3d6: 1 6 2  <Total: 9>", [1, 6, 2]),
        (D100, "Korrin rolls 87 (1-100)", [87]),
        (RANDOM, "Random! Mira Dawn rolls a 0.", [0]),
        (RANDOM, "Korrin rolls 512 (0-999)", [512]),
        (RANDOM, "0 999", [0, 999]),
    ],
)
def test_any_die_is_read(die, text, faces):
    assert [rolled.natural for rolled in read_chat(text, die).dice] == faces


@pytest.mark.parametrize(
    ("die", "text", "words"),
    [
        (D6, "Korrin rolls 3 (1-20)", "not a plain d6, and was not used. Roll with /roll 6,"),
        (D6, "7", "7 is not on a d6. Give each die as it was rolled, from 1 to 6"),
        (D6, "hello", "No d6 roll .* as in 5 3 5 6"),
        (D100, "[dice] 1d20: (4) = 4", r"\.roll 4d100"),
        (RANDOM, "Random! Mira Dawn rolls a 7 (out of 20).", "Roll with /random, once"),
        (RANDOM, "[dice] 1d999: (4) = 4", "not a plain 0-999 die.*from 0 to 999"),
    ],
)
def test_a_refusal_names_the_die_that_is_wanted(die, text, words):
    with pytest.raises(MalformedError, match=words):
        read_chat(text, die)
