import pytest

from engine.duel.paste.models import NOBODY
from engine.duel.paste.names import FighterNames, nicks_after
from engine.rules.setup import Fighter

FIGHTERS = (
    Fighter("Korrin", player="Jon Vale"),
    Fighter("Brakka-Draenor", player="Y'shtola"),
    Fighter("Sir Al Bright"),
)
NICKS = {"Jean-Luc": "Y'shtola", "Zoë": "brakka-draenor", "Bob": "Someone else"}


def names(answers=None, rollers=()):
    return FighterNames(FIGHTERS, NICKS, answers or {}, rollers)


@pytest.mark.parametrize(
    ("name", "side"),
    [
        (" KORRIN ", 0),
        ("korrin-Azjol-Nerub", 0),
        ("Jon Vale", 0),
        ("Brakka", 1),
        ("Y’shtola", 1),
        ("Jean-Luc-Draenor", 1),
        ("Zoe\u0308", 1),
        ("Al", 2),
        ("Al-Draenor", 2),
        *((name, None) for name in ("Bob", "Jon", "Sir", "Korrina", "Jean-Paul", "Brakka-Silvermoon", "-x")),
    ],
)
def test_matching_ignores_case_outer_spaces_and_realm(name, side):
    assert names().side_of(name) == side


def test_a_first_name_is_someone_elses_if_the_fighter_rolls_under_their_full_name():
    assert names(rollers=["Sir Al Bright"]).side_of("Al") is None


def test_a_name_that_fits_two_fighters_fits_neither():
    namesakes = FighterNames((Fighter("Al-Silvermoon", player="Sam"), Fighter("Al-Draenor", player="sam")), {}, {})
    assert [namesakes.side_of(name) for name in ("Sam", "Al", "Al-Draenor")] == [None, None, 1]


def test_only_a_name_that_is_not_the_fighters_own_is_a_nick():
    assert [names().is_own_name(name) for name in ("Al", "Korrin-Draenor", "Zoë", "Bob")] == [True, True, False, False]


def test_the_gms_answers_win():
    answered = names({"zoë": 0, "Korrin-Draenor": NOBODY})
    assert [answered.side_of(name) for name in ("Zoë", "Korrin-Draenor", "Korrin")] == [0, NOBODY, 0]


def test_a_nick_is_kept_for_the_player_unless_they_play_two_fighters():
    assert nicks_after({"AXE": "Old", "gone": "Old"}, {"axe": 0, "Gone": NOBODY}, FIGHTERS) == {"axe": "Jon Vale"}
    assert nicks_after({}, {"axe": 1}, (Fighter("Al", player="Sam"), Fighter("Bo", player="Sam"))) == {"axe": "Bo"}


def test_an_emoji_or_a_sign_before_a_name_is_not_the_first_name():
    adorned = FighterNames((Fighter("🐉 Ember"), Fighter("★ Sir Al Bright"), Fighter("🐺")), {}, {})
    assert [adorned.side_of(name) for name in ("Ember", "Al", "🐉 Ember", "🐺")] == [0, 1, 0, 2]
