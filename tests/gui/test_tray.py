import pytest

from engine.rules.entries import Choose, Roll
from tests.duels import JON_FIRST, duel_of, fighter, swings
from tests.gui.play import saved_record, step, type_dice
from tests.stores import full_disk


@pytest.fixture
def rolling(gm):
    fighters = [fighter("Jon", bonus={"hit": 3}), fighter("Sally")]
    gm.take_up(duel_of(JON_FIRST, swings(0), Choose(1, "defend"), fighters=fighters))
    return gm


def dice_rows(gm):
    return [side.dice for side in gm.window.play().tray.sides]


def test_one_side_may_be_typed_and_the_other_rolled(rolling):
    type_dice(rolling, "14 8 16 20")
    rolling.press("Space")
    entry = rolling.duel.log[-1]
    assert (entry.dice[0], len(entry.dice[1]), entry.typed) == ((14, 8, 16, 20), 4, (True, False))
    assert [row.naturals for row in dice_rows(rolling)] == list(entry.dice)


@pytest.mark.parametrize(
    ("typed", "totals", "flag"),
    [
        ("14 8 16", False, "4 dice are needed, but you typed 3."),
        ("14 8 16 2 2", False, "4 dice are needed, but you typed 5."),
        ("14 8 16 21", False, "A d20 shows 1 to 20, not 21."),
        ("14 8 x 2", False, "“x” is not a number."),
        ("14 8 16 3", True, "With a bonus of +3, the total must be 4 to 23, not 3."),
    ],
)
def test_wrong_dice_are_flagged_in_place_and_kept(rolling, typed, totals, flag):
    rolling.session.change_settings(totals=totals)
    type_dice(rolling, typed)
    rolling.press("Escape", "Space")
    assert flag in rolling.sees()
    assert (rolling.find("Jon's dice").text(), len(rolling.duel.log)) == (typed, 3)


def test_a_restart_lands_on_the_same_step_with_the_same_dice(rolling):
    rolling.click("Roll for Sally")
    rolled = dice_rows(rolling)[1].naturals
    rolling.type("14 8")
    rolling.restart()
    assert (step(rolling), rolling.find("Jon's dice").text(), dice_rows(rolling)[1].naturals) == (4, "14 8", rolled)
    type_dice(rolling, " 16 20")
    assert rolling.duel.log[-1] == Roll(((14, 8, 16, 20), rolled), (True, False))
    rolling.press("Enter")
    rolling.restart()
    assert step(rolling) == 6


def test_a_failed_save_says_so_and_keeps_the_input(rolling):
    type_dice(rolling, "14 8 16 20")
    with full_disk():
        type_dice(rolling, "1 2 3 4")
    assert "was not saved" in rolling.sees() and "Not saved" in rolling.sees()
    assert (step(rolling), rolling.find("Sally's dice").text()) == (4, "1 2 3 4")
    rolling.press("Enter")
    assert step(rolling) == 5 and "Not saved" not in rolling.sees()


def test_app_dice_that_are_undone_and_rolled_again_are_printed(rolling):
    rolling.press("Space")
    first = " ".join(map(str, rolling.duel.log[-1].dice[0]))
    rolling.press("Ctrl+Z", "Space")
    assert f"Dice rolled by the app were undone: Jon rolls {first}" in saved_record(rolling)


@pytest.mark.parametrize("tumble", [True, False])
def test_the_tumble_can_be_turned_off_and_never_holds_up_a_key(rolling, tumble):
    rolling.session.change_settings(tumble=tumble)
    rolling.window.play().tray.roll_all()
    assert dice_rows(rolling)[0].tumbling == tumble
    rolling.press("Enter")
    assert step(rolling) == 6


def test_a_free_roll_adds_its_bonus_to_each_die_and_stays_out_of_the_log(rolling):
    rolling.press("Ctrl+D")
    type_dice(rolling, "4d20+6")
    naturals, totals = next(line for line in rolling.sees().splitlines() if line.startswith("4d20+6: "))[8:].split(
        " → "
    )
    assert [int(die) + 6 for die in naturals.split(", ")] == [int(die) for die in totals.split(" (")[0].split(", ")]
    rolling.press("Ctrl+D")
    type_dice(rolling, "101d6")
    assert "must be from 1 to 100" in rolling.sees() and len(rolling.duel.log) == 3


def test_after_a_restart_the_next_digit_finishes_the_number_that_was_begun(rolling):
    rolling.type("9 1")
    rolling.restart()
    rolling.type("8")
    assert rolling.find("Jon's dice").text() == "9 18"


def test_typed_dice_outlive_an_undone_declaration(rolling):
    type_dice(rolling, "3 4 5 6")
    rolling.press("Ctrl+Z", "A", "Space")
    assert rolling.duel.log[-1].dice[0] == (3, 4, 5, 6)


def test_the_fighter_who_declared_first_is_typed_first(gm):
    gm.take_up(duel_of(Roll(((2,), (19,))), swings(1, 1), Choose(0, "defend")))
    type_dice(gm, "20", "3")
    assert gm.duel.log[-1].dice == ((3,), (20,))
