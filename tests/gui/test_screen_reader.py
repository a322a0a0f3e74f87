"""What changes away from the focus is spoken."""

import pytest
from PySide6.QtGui import QAccessible

from engine.rules.entries import Choose
from tests.duels import JON_FIRST, duel_of, sample_duel, swings
from tests.gui.play import type_dice
from tests.parties import IN_ORDER, attack, party_of, waits


@pytest.fixture
def heard(monkeypatch):
    heard = []

    def hear(event):
        urgent = event.politeness() == QAccessible.AnnouncementPoliteness.Assertive
        heard.append("! " * urgent + event.message())

    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", hear)
    return heard


def test_news_is_spoken_and_trouble_interrupts(gm, heard):
    gm.press("F7")
    gm.session.warn("The disk is full.")
    assert heard == ["Quick pace: on", "! The disk is full."]


@pytest.mark.parametrize("quick_pace", [False, True])
def test_a_mistake_in_the_dice_and_then_the_result_are_spoken(gm, heard, quick_pace):
    gm.session.change_settings(quick_pace=quick_pace)
    gm.take_up(duel_of(JON_FIRST, swings(0), Choose(1, "defend")))
    heard.clear()
    type_dice(gm, "14 8 16")
    assert heard == ["4 dice are needed, but you typed 3."]
    type_dice(gm, " 20", "2 2 2 2")
    assert gm.duel.moves[-1].passage.lines[0] in heard[-1]


def test_a_party_round_is_spoken(gm, heard):
    gm.take_up(party_of(IN_ORDER, attack(0, 2), *waits(1, 2, 3)))
    gm.press("Space")
    assert gm.duel.moves[-1].passage.lines[0] in heard[-1]


def test_the_verdict_and_a_free_roll_are_spoken(gm, heard):
    gm.take_up(sample_duel())
    assert gm.duel.verdict.headline in heard[-1] and "Exp" in heard[-1]
    gm.press("Ctrl+D", "Enter")
    assert "d20" in heard[-1]


def test_a_notice_about_the_data_folder_is_spoken_once(gm, heard):
    gm.window.folder_notice.after_start(was_missing=True)
    gm.window.folder_notice.check()
    assert len(heard) == 1 and heard[0].startswith("! Your data was not found")
