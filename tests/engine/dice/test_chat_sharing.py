import pytest

from engine.dice.chat import IGNORE, Pasted, PastedDie, Shares, share_out

ALIASES = (["Korrin", "Jon Vale", ""], ["Brakka-Draenor", "Y'shtola", "Jean-Luc", "Zoë"])


def paste(*rolls):
    return Pasted(tuple(PastedDie(name, natural) for name, natural in rolls), ())


def test_each_fighter_gets_their_own_dice_in_order():
    shares = share_out(paste(("Korrin", 4), ("Zoë", 19), ("Jon Vale", 7)), ALIASES, (2, 1), 0)
    assert shares == Shares(((4, 7), (19,)), (), (None, None))


@pytest.mark.parametrize(
    ("name", "side"),
    [
        (" KORRIN ", 0),
        ("korrin-Azjol-Nerub", 0),
        ("Brakka", 1),
        ("Y’shtola", 1),
        ("Jean-Luc-Draenor", 1),
        ("Zoe\u0308", 1),
    ],
)
def test_matching_ignores_case_outer_spaces_and_realm(name, side):
    assert share_out(paste((name, 5)), ALIASES, (1, 1), 1 - side).dice[side] == (5,)


@pytest.mark.parametrize("name", ["Bob", "Jon", "Korrina", "Jean-Paul", "Brakka-Silvermoon", "-x"])
def test_a_name_that_fits_neither_is_asked_about_once(name):
    assert share_out(paste((name, 5), (name.upper(), 6)), ALIASES, (1, 1), 0) == Shares(((), ()), (name,), (None, None))


def test_a_name_that_fits_both_is_asked_about():
    assert share_out(paste(("Sam", 5)), (["Korrin", "Sam"], ["Brakka", "sam"]), (1, 0), 0).strangers == ("Sam",)


def test_namesakes_are_told_apart_by_realm_or_asked_about():
    shares = share_out(paste(("Al-Draenor", 5), ("Al", 6)), (["Al-Silvermoon"], ["Al-Draenor"]), (1, 1), 0)
    assert (shares.dice, shares.strangers) == (((), (5,)), ("Al",))


@pytest.mark.parametrize("focus", [0, 1])
def test_nameless_dice_go_to_the_side_in_focus(focus):
    dice = share_out(paste((None, 5), (None, 6)), ALIASES, (2, 2), focus).dice
    assert (dice[focus], dice[1 - focus]) == ((5, 6), ())


def test_the_gms_answers_win_over_aliases():
    answers = {"korrin": 1, "Bob": 0, "Zoë": IGNORE}
    shares = share_out(paste(("Korrin", 4), ("Bob", 9), ("Zoë", 2)), ALIASES, (1, 1), 0, answers)
    assert shares == Shares(((9,), (4,)), (), (None, None))


def test_ignoring_a_namesake_from_another_realm_keeps_the_fighters_dice():
    shares = share_out(paste(("Korrin", 4), ("Korrin-Draenor", 9)), ALIASES, (1, 0), 0, {"Korrin-Draenor": IGNORE})
    assert shares.dice == ((4,), ())


@pytest.mark.parametrize(("owed", "words"), [(1, "Too many"), (5, "Ask for 3 more"), (0, "nothing to roll")])
def test_a_wrong_count_is_explained_and_no_die_is_dropped(owed, words):
    shares = share_out(paste(("Korrin", 4), ("Korrin", 9)), ALIASES, (owed, 4), 0)
    assert words in shares.problems[0]
    assert shares.problems[1] is None
    assert shares.dice == ((4, 9), ())
