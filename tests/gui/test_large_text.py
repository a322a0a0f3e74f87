"""At 200% on a laptop's screen, what the GM came for is in sight."""

import pytest
from PySide6.QtWidgets import QLineEdit, QSpinBox

from tests import quests
from tests.duels import JON_FIRST, duel_of, roll, sample_duel
from tests.gui.cut_names import drawn_text


@pytest.fixture
def large(gm):
    gm.session.change_settings(text_percent=200)
    gm.settle()
    return gm


def is_whole(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


@pytest.mark.parametrize(("key", "fields"), [("F2", ("Jon's dice", "Sally's dice")), ("Shift+F2", ("GM",))])
def test_a_corrections_fields_are_not_crowded_out_by_what_it_changes(large, key, fields):
    large.take_up(duel_of(JON_FIRST))
    large.press(key)
    large.front.resize(1346, 740)
    large.settle()
    hidden = [name for name in (*fields, "What this changes", "Reason") if not is_whole(large.find(name))]
    large.press("Escape")
    assert not hidden


def test_a_pastes_buttons_are_in_sight(large):
    large.take_up(duel_of(roll([15], [7]), game="bolsar"))
    large.paste("[20:14] Jon swings.\n[20:14] Jon rolls 17 (1-20)\n[20:15] Sally rolls 9 (1-20)")
    large.front.resize(1346, 740)
    large.settle()
    whole = is_whole(large.find("Edit text"))
    large.press("Escape")
    assert whole


def test_the_log_shows_several_lines_and_the_step_returns_after_it(large):
    large.take_up(sample_duel().cut_to(8).declaring())
    large.press("F6")
    large.settle()
    log = large.window.play().log.view
    assert is_whole(log) and log.height() > 6 * log.fontMetrics().height()
    large.press("F6")
    large.settle()
    assert is_whole(large.find("Wait"))


def test_the_free_roll_box_grows_with_the_text(large):
    assert "Free roll: 2d6" in [run.text for run in drawn_text(large.find("Free roll", QLineEdit))]


def test_a_quests_numbers_stay_whole_when_the_text_grows(gm):
    gm.store.roster.save(quests.JON)
    gm.store.roster.monsters.save(quests.TROLL)
    gm.press("Shift+F3")
    gm.window.duel_page().quest.offer(
        quests.against([quests.character(quests.JON)], [quests.monsters(quests.TROLL, 2)])
    )
    gm.session.change_settings(text_percent=200)
    gm.settle()
    boxes = [box.lineEdit() for box in gm.window.findChildren(QSpinBox) if box.isVisible()]
    assert "160" in [box.text() for box in boxes]
    assert not [box.text() for box in boxes if box.fontMetrics().horizontalAdvance(box.text()) > box.width()]


@pytest.mark.parametrize("percent", [100, 110, 150, 200])
def test_a_radio_button_stays_round(gm, percent):
    gm.session.change_settings(text_percent=percent)
    gm.take_up(duel_of(JON_FIRST))
    gm.press("F4")
    picture = gm.find("Yields").grab().toImage()
    gm.press("Escape")
    edge = [picture.pixelColor(1, y) for y in range(picture.height())]
    middle = edge[len(edge) // 2]
    assert edge.count(middle) < len(edge) * 0.6
