"""A blow repaints only the head of a card, and leaves the screen as a whole repaint would."""

import pytest
from PySide6.QtTest import QTest

from engine.rules.entries import Adjust
from gui.duel import cards
from tests.duels import JON_FIRST, duel_of


@pytest.mark.parametrize("percent", [80, 100, 120])
def test_a_change_of_score_leaves_the_stats_alone(gm, monkeypatch, percent):
    def on_screen():
        area = view.geometry().translated(view.parentWidget().mapTo(gm.window, view.parentWidget().rect().topLeft()))
        return gm.window.screen().grabWindow(gm.window.winId()).toImage().copy(area)

    gm.session.change_settings(text_percent=percent, theme="dark")
    gm.take_up(duel_of(JON_FIRST))
    QTest.qWait(100)  # for the layout to come to rest
    view = next(each for each in gm.window.findChildren(cards.CardView) if each.isVisible())
    before, painted = on_screen(), []
    with monkeypatch.context() as patch:
        patch.setattr(cards, "_paint_stat", lambda *stat: painted.append(stat))
        hurt = gm.duel.played([Adjust(0, "hp", -30, "a trap")])
        view.present(hurt.game.card(hurt.state, 0), view._face.portrait)
        gm.settle()
    partly = on_screen()
    view.repaint()
    assert not painted
    assert before != partly == on_screen()
