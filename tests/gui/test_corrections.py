from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from engine.duel.corrections import correct_entry
from engine.rules.entries import Choose
from tests.duels import JON_FIRST, NOW, duel_of, roll, sample_duel, swings
from tests.gui.play import saved_record, scores, step, throw


def pick_entry(gm, place):
    gm.press("F2", "Home", *["Down"] * place)


def apply(gm, reason):
    gm.fill("Reason", reason)
    gm.press("Enter")


def test_a_corrected_die_undoes_a_death_and_its_rewards(gm):
    gm.take_up(sample_duel())
    pick_entry(gm, 12)
    gm.fill("Sally's dice", "17 6")
    for words in (
        "Jon, hit points: 0 → 35",
        "Sally's reward: 100 Exp and $100 → none",
        "set aside:\n• Round 4: Jon revives",
    ):
        assert words in gm.sees()
    assert gm.duel.result is not None
    gm.click("Apply")
    assert "Type a reason first." in gm.sees()
    apply(gm, "It was a 6")
    gm.restart()
    assert gm.duel.result is None and gm.store.duels.records()[0].result is None
    assert "1 set aside: Jon revives" in gm.sees()
    text = saved_record(gm)
    assert all(
        words in text for words in ("It was a 6", "Sally rolls 17 16", "The result before this was: Sally defeats Jon")
    )


def test_a_changed_action_keeps_the_other_fighters_dice_and_later_entries_can_come_back(gm):
    gm.take_up(sample_duel())
    pick_entry(gm, 2)
    gm.press("D")
    apply(gm, "She dodged")
    assert step(gm) == 4 and "Jon's dice: 12 14 5 17" in gm.sees()
    throw(gm, "20 20 20 20")
    assert gm.duel.log[3].dice[0] == (12, 14, 5, 17)
    gm.click("Restore…")
    gm.click("Apply")
    assert gm.duel.log[4:] == sample_duel().log[4:]
    assert scores(gm) == (0, 70) and "set aside" not in gm.sees()


def test_a_double_click_in_the_log_picks_that_entry(gm):
    gm.take_up(sample_duel().cut_to(7).declaring())
    view = gm.window.play().log.view
    point = view.cursorRect(view.document().find("Jon hits for 15")).center()
    QTest.mouseDClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    gm.settle()
    assert gm.find("Jon's dice").text() == "12 14 5 17"
    gm.press("Escape")


def test_an_adjustment_shows_its_effect_takes_a_reason_and_is_printed(gm):
    gm.take_up(duel_of(JON_FIRST))
    gm.press("Ctrl+J")
    gm.select("Fighter", "Sally")
    gm.fill("Amount", "-30")
    assert "Sally's HP: 100 → 70" in gm.sees()
    apply(gm, "A falling rock")
    assert scores(gm) == (100, 70) and "A falling rock" in saved_record(gm)
    gm.press("F2")
    gm.click("Remove this entry")
    apply(gm, "It missed")
    assert scores(gm) == (100, 100)


def test_an_adjustment_while_the_results_show_leaves_the_wizard_there(gm):
    gm.take_up(duel_of(JON_FIRST, Choose(0, "attack", ("Sword",)), Choose(1, "wait")))
    gm.type("20")
    gm.press("Enter", "Ctrl+J")
    gm.select("Fighter", "Sally")
    gm.fill("Amount", "-5")
    apply(gm, "Poison")
    assert step(gm) == 5 and "Sally: 75 / 100 HP" in gm.sees()


def test_the_score_of_an_emote_game_can_be_adjusted(gm):
    gm.take_up(duel_of(roll([15], [7]), game="bolsar"))
    gm.press("Ctrl+J")
    gm.fill("Amount", "3")
    apply(gm, "Agreed handicap")
    assert "Ash: 3 damage taken" in gm.sees()


def test_a_finished_duel_can_be_voided(gm):
    gm.take_up(sample_duel())
    gm.click("Void…")
    apply(gm, "Wrong sheet")
    assert gm.duel.result.rewards == ((0, 0), (0, 0)) and "This duel is void" in gm.sees()


def test_undo_takes_back_a_correction_even_after_a_restart_and_the_record_says_so(gm):
    gm.take_up(duel := sample_duel())
    gm.press("Shift+F2")
    gm.click("Fighter 1: Jon")
    gm.fill("Starting HP", "30")
    apply(gm, "Misread")
    assert gm.duel.log != duel.log
    gm.restart()
    gm.click("Undo correction")
    assert (gm.duel.setup, gm.duel.log, gm.duel.result, gm.duel.set_aside) == (duel.setup, duel.log, duel.result, ())
    assert all(words in saved_record(gm) for words in ("Misread", "was undone"))


def test_tab_leads_to_the_reason_and_undo_takes_the_correction_not_the_half_typed_dice(gm):
    gm.take_up(duel := sample_duel().cut_to(6).declaring())
    gm.type("14 8")
    pick_entry(gm, 3)
    gm.fill("Sally's dice", "7 15")
    gm.press("Tab")
    gm.type("Misread")
    gm.press("Enter")
    assert gm.duel.amendments[-1].reason == "Misread"
    gm.press("Ctrl+Z")
    assert (gm.duel.log, gm.find("Sally's dice").text()) == (duel.log, "14 8")


def test_bring_back_returns_one_sides_dice_when_the_other_has_declared_anew(gm):
    duel = duel_of(JON_FIRST, swings(0), swings(1), roll([5, 2, 2, 2], [3, 3, 3, 3]))
    for initiative in (roll([1], [20]), JON_FIRST):
        duel = correct_entry(duel, 0, initiative).applied("slip", NOW)
    gm.take_up(duel.played([swings(0), swings(1, 2)]))
    gm.click("Restore…")
    assert "Restored to the dice tray: Jon rolls 5 2 2 2" in gm.sees()
    gm.click("Apply")
    assert "Restore…" not in gm.sees()
    gm.press("Space")
    assert gm.duel.log[-1].dice[0] == (5, 2, 2, 2) and len(gm.duel.log[-1].dice[1]) == 2
