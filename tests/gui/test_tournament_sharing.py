import pytest
from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication

from engine.club.tournaments.models import Entrant
from engine.formats.tournament_file import open_tournament
from tests.gui.stored import banner
from tests.gui.tournament_steps import bracket, give_up, open_page, type_result
from tests.pdfs import pdf_text
from tests.stores import JON
from tests.tournaments import played, tournament


def copied():
    return QGuiApplication.clipboard().text()


def players_see(gm, words):
    gm.qtbot.waitUntil(lambda: words in gm.window.players_screen.accessibleDescription())
    assert not gm.window.players_screen.grab().isNull()


def saved_from_preview(gm, path):
    gm.qtbot.waitUntil(lambda: "Save PDF…" in gm.sees())
    gm.click("Save PDF…")
    gm.choose_file(path)
    gm.click("Close")
    return pdf_text(path.read_bytes())


def test_next_up_and_the_places_are_copied_for_chat(gm):
    open_page(gm, tournament(3))
    gm.click("Copy for chat")
    assert "Next up: Ysolde Thornwood v Sally (Semi-final)." in copied()
    gm.find("Bracket").setFocus()
    for _ in range(2):
        type_result(gm, "1")
    gm.press("Ctrl+C")
    assert copied().endswith("2nd: Ysolde Thornwood.\n3rd: Sally.")


def test_many_places_are_copied_one_message_at_a_time(gm):
    gm.store.settings.change(chat="wow")
    open_page(gm, played(tournament(20)))
    gm.click("Copy for chat")
    first = copied()
    gm.click("Copy 2 of 2")
    assert first.startswith("Midwinter cup is over") and copied() != first


def test_a_duels_verdict_for_chat_ends_with_who_is_next(gm):
    open_page(gm, tournament(3))
    gm.press("Return")
    give_up(gm, 0)
    gm.press("Ctrl+C")
    assert copied().endswith("Next up: Brannoc Ironjaw of the Ninefold v Sally (Final).")


@pytest.mark.parametrize("system", ["knockout", "round_robin"])
def test_the_picture_holds_the_whole_bracket(gm, system):
    open_page(gm, tournament(32, system))
    gm.click("Copy picture")
    picture, whole = QGuiApplication.clipboard().image(), gm.find("Bracket").drawing.size
    assert picture.width() > whole.width() and picture.height() > whole.height()
    assert picture.copy(0, picture.height() - 200, 600, 200) != picture.copy(0, picture.height() - 201, 600, 200)
    QGuiApplication.clipboard().clear()


def test_the_players_see_the_bracket_between_duels(gm, monkeypatch):
    open_page(gm, tournament(4))
    gm.press("F5")
    players_see(gm, "Next up · Semi-final 1\nBrannoc Ironjaw of the Ninefold v Jon\nThen Ysolde Thornwood v Sally")
    type_result(gm, "2")
    players_see(gm, "Next up · Semi-final 2")
    gm.press("Return")
    players_see(gm, "Vega duel")
    monkeypatch.setattr("gui.duel.between_duels.VERDICT_MS", 50)
    give_up(gm, 0)
    players_see(gm, "Next up · Final\nJon v Sally")
    gm.press("Ctrl+Z")
    gm.qtbot.waitUntil(lambda: "Next up" not in gm.window.players_screen.accessibleDescription())
    gm.press("Ctrl+6", "Ctrl+3")
    players_see(gm, "Now fighting · Semi-final 2")


@pytest.mark.parametrize("system", ["knockout", "double_knockout", "round_robin"])
def test_the_players_screen_takes_any_size(gm, system):
    gm.press("F5")
    for size, waves, words in ((2, 0, "Next up"), (11, 99, "wins"), (128, 0, "Next up"), (37, 0, "Next up")):
        open_page(gm, played(tournament(size, system), waves=waves))
        players_see(gm, words)
        for shape in ((200, 900), (1900, 300)):
            gm.window.players_screen.resize(*shape)
            players_see(gm, words)


def test_the_pdf_is_blank_or_filled_in_or_has_the_records_and_can_be_imported(gm, tmp_path):
    open_page(gm, tournament(2))
    gm.click("Print or PDF…")
    assert "wins" not in saved_from_preview(gm, tmp_path / "blank.pdf")
    gm.find("Bracket").setFocus()
    gm.press("Return")
    give_up(gm, 0)
    gm.press("B")
    gm.settle()
    gm.click("Print or PDF…")
    gm.select("What to print", "The results and the places, and 1 duel record")
    gm.click("Preview…")
    words = saved_from_preview(gm, tmp_path / "all.pdf")
    assert "Ysolde Thornwood wins" in words and "Duel Record" in words
    whole = bracket(gm).tournament
    assert open_tournament(tmp_path / "all.pdf") == whole
    gm.store.tournaments.delete(whole.id)
    gm.press("Ctrl+O")
    gm.choose_file(tmp_path / "all.pdf")
    assert bracket(gm).tournament == whole


def test_a_long_pdf_can_be_cancelled(gm, monkeypatch):
    open_page(gm, played(tournament(64, "round_robin"), waves=1))
    monkeypatch.setattr("gui.widgets.progress.SHOW_AFTER_MS", 0)
    monkeypatch.setattr("gui.widgets.progress.REFRESH_MS", 0)
    gm.click("Print or PDF…")
    watch = QTimer(interval=0, timeout=lambda: "Esc cancels" in gm.sees() and gm.find("Cancel").click())
    watch.start()
    gm.click("Preview…")
    gm.qtbot.waitUntil(lambda: "was cancelled" in banner(gm))
    watch.stop()


def test_a_prize_shows_in_the_ledger_and_is_marked_as_paid(gm):
    gm.store.roster.save(JON)
    cup = tournament(2, prizes=((500, 300),))
    open_page(gm, replace(cup, entrants=(Entrant("Jon", "Alex", "jon"), cup.entrants[1])))
    type_result(gm, "1")
    gm.press("Ctrl+2")
    gm.click("Ledger")
    assert "From a tournament: Prize for 1st place in Midwinter cup" in gm.sees()
    assert "Jon is owed 500 Exp and $300." in gm.sees()
    gm.click("Mark as paid")
    assert "is owed" not in gm.sees()


def test_a_start_works_out_no_prize(gm, monkeypatch):
    gm.store.roster.save(JON)
    open_page(gm, played(tournament(4, prizes=((500, 300),))))
    monkeypatch.setattr("engine.club.tournaments.prizes.ledger_prizes", lambda *_: pytest.fail("it was worked out"))
    gm.restart()
    assert gm.find("Duel").isChecked()
