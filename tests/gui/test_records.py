import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from engine.formats.duel_file import same_content
from engine.formats.opening import open_duel
from gui.printing.printer import has_print_dialog
from gui.session import now
from tests.duels import sample_duel
from tests.gui.stored import banner, bout, cells, disputed, open_records


@pytest.fixture
def three(gm):
    open_records(
        gm,
        bout("Jon", "Sally", players=("Alex", "Sam"), gm="Mira", started="2024-03-14T20:05:00+01:00"),
        bout("Zoë", "Mira", players=("Kit", "Jonas"), gm="Tam", started="2025-07-01T19:00:00", game="bolsar"),
        bout("Ash", "Bryn", gm="Tam", started=now().isoformat(), finished=False),
    )


def test_empty_records_say_so_and_lead_to_the_duel(gm):
    gm.press("Ctrl+3")
    assert "No duels yet" in gm.sees()
    gm.click("Go to the duel")
    assert "No duels yet" not in gm.sees()


def test_finished_and_unfinished_duels_are_listed_newest_first(gm, three):
    assert cells(gm) == ["Ash", "Zoë", "Jon"]
    assert cells(gm, column=5)[0] == "Unfinished"


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("sally", ["Jon"]),
        ("ZOE", ["Zoë"]),
        ("kit", ["Zoë"]),
        ("tam", ["Ash", "Zoë"]),
        ("bolsar", ["Zoë"]),
        ("2024-03", ["Jon"]),
        ("july 2025", ["Zoë"]),
        ("tam bryn", ["Ash"]),
    ],
)
def test_a_search_finds_fighter_player_gm_game_and_date(gm, three, typed, found):
    gm.press("Ctrl+F")
    gm.type(typed)
    assert cells(gm) == found


def test_a_search_can_be_held_to_one_field(gm, three):
    gm.type("mira")
    assert cells(gm) == ["Zoë", "Jon"]
    gm.select("Search in", "GM")
    assert cells(gm) == ["Jon"]
    gm.select("Search in", "Fighters")
    assert cells(gm) == ["Zoë"]


def test_the_list_narrows_by_game_state_and_period(gm, three):
    gm.select("Game", "Vega")
    assert cells(gm) == ["Ash", "Jon"]
    gm.select("Show", "Finished")
    assert cells(gm) == ["Jon"]
    gm.select("Period", "This month")
    assert "No duel matches" in gm.sees()
    gm.click("Show all duels")
    assert len(cells(gm)) == 3


def test_both_of_two_dates_are_included_and_a_bad_one_is_named(gm, three):
    gm.select("Period", "Between two dates")
    gm.fill("From", "2024-03-14")
    gm.fill("To", "2025-07-01")
    assert cells(gm) == ["Zoë", "Jon"]
    gm.fill("To", "2025-02-30")
    assert "“2025-02-30” is not a date" in gm.sees()
    gm.fill("To", "2020-01-01")
    assert "The first date is after the second" in gm.sees()


def test_the_list_sorts_by_key_and_by_heading(gm, three):
    gm.select("Sort by", "Oldest first")
    assert cells(gm) == ["Jon", "Zoë", "Ash"]
    header = gm.find("Duels").horizontalHeader()
    for expected in (["Ash", "Jon", "Zoë"], ["Zoë", "Jon", "Ash"]):
        QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(header.sectionPosition(1) + 20, 8))
        assert cells(gm) == expected
    assert gm.find("Sort by").currentText() == "Fighter Z–A"


def test_a_duel_saved_while_the_page_is_hidden_is_listed_on_return(gm, three):
    gm.press("Ctrl+1")
    gm.take_up(bout("Pip", "Wren", finished=False))
    gm.press("Ctrl+3")
    assert "Pip" in cells(gm)


def test_stepping_shows_each_entry_and_saves_nothing(gm):
    duel = sample_duel()
    open_records(gm, duel)
    total = len(duel.log)
    gm.press("Down", "Enter")
    assert f"Entry {total} of {total}" in gm.sees()
    assert duel.verdict.headline in gm.sees()
    gm.press("Home")
    assert "The start" in gm.sees()
    assert duel.verdict.headline not in gm.sees()
    for number, move in enumerate(duel.moves, 1):
        gm.press("Right")
        assert f"Entry {number} of {total}" in gm.sees()
        assert all(line in gm.sees() for line in move.passage.lines)
    gm.press("Left", "Tab", "Left")
    assert f"Entry {total - 2} of {total}" in gm.sees()
    gm.press("End", "Esc")
    assert QApplication.focusWidget() is gm.find("Duels")
    assert gm.store.duels.load(duel.id).revision == duel.revision + 1


def test_an_unfinished_duel_is_resumed_from_the_list(gm, three):
    gm.click("Resume")
    assert gm.duel.game.names == ("Ash", "Bryn")
    assert gm.find("Duel").isChecked()


def test_a_finished_duel_goes_on_the_table_to_be_corrected(gm, three):
    gm.press("Down", "End", "Enter")
    gm.click("Open to correct")
    assert gm.duel.game.names == ("Jon", "Sally")


def test_a_rematch_offers_the_same_set_up(gm, three, qtbot):
    gm.press("Down", "End", "Enter")
    with qtbot.waitSignal(gm.window.controller.rematch_wanted) as wanted:
        gm.click("Rematch")
    assert wanted.args[0].game.names == ("Jon", "Sally")


@pytest.mark.parametrize(("button", "name"), [("Save PDF…", "out.pdf"), ("Save duel file…", "out.duel.json")])
def test_a_saved_record_or_duel_file_holds_the_whole_duel(gm, tmp_path, button, name):
    open_records(gm, sample_duel())
    gm.press("Down", "Enter", "Home")
    gm.click(button)
    gm.choose_file(tmp_path / name)
    assert same_content(open_duel(tmp_path / name), sample_duel())


def test_an_open_duel_is_previewed_and_offered_to_the_printer(gm):
    open_records(gm, sample_duel())
    gm.press("Down", "Enter", "Ctrl+Shift+P")
    assert "Duel record" in gm.sees()
    gm.press("Esc", "Ctrl+P")
    if has_print_dialog(QPrinter()):
        assert type(gm.front).__name__ == "QPrintDialog"
    else:
        assert "No printer is installed" in gm.sees()
    gm.press("Esc")


def test_a_voided_duel_stays_listed_and_pays_nothing(gm):
    open_records(gm, bout())
    gm.press("Down", "Enter")
    gm.click("Void…")
    gm.type("wrong room")
    gm.press("Enter")
    assert "wrong room" in gm.sees()
    assert [duel.void for duel in gm.store.duels.records()] == [True]
    assert gm.store.roster.ledger().parts.get("", []) == []


def test_a_deleted_duel_can_be_had_back_after_a_restart(gm, three):
    gm.press("Down", "Down", "Delete", "Enter")
    assert cells(gm) == ["Ash", "Jon"]
    gm.restart()
    gm.press("Ctrl+3")
    gm.select("Show", "Deleted")
    assert cells(gm) == ["Zoë"]
    gm.click("Restore")
    assert "Nothing is deleted" in gm.sees()
    gm.click("Show all duels")
    assert cells(gm) == ["Ash", "Zoë", "Jon"]


def test_deleting_asks_first(gm, three):
    gm.click("Select all")
    gm.press("Delete")
    assert "Delete 3 duels?" in gm.sees()
    gm.press("Esc")
    assert len(gm.store.duels.records()) == 3


def test_deleting_the_open_duel_clears_the_table_and_returns_to_the_list(gm):
    gm.take_up(bout(finished=False))
    gm.press("Ctrl+3", "Down", "Enter")
    gm.click("Delete…")
    gm.press("Enter")
    assert gm.duel is None
    assert "No duels yet" in gm.sees()


def test_a_disputed_result_is_told_and_the_declared_one_stands(gm):
    open_records(gm, disputed(bout()), bout("Ash", "Bryn"))
    assert "In 1 duel replaying the dice gives a different result" in gm.sees()
    gm.click("Show disputed")
    assert cells(gm, column=5) == ["Recorded as a win for Sally"]
    gm.click("Open")
    assert "Disputed. Recorded as a win for Sally" in gm.sees()


def test_an_unreadable_file_is_named_and_hides_no_other(gm):
    broken = gm.store.duels.save(bout("Ash", "Bryn"))
    gm.store.duels.save(bout())
    path = next(gm.folder.rglob(f"{broken.id}*"))
    path.write_bytes(b"{ half a file")
    gm.restart()
    gm.press("Ctrl+3")
    assert cells(gm) == ["Jon"]
    gm.click("Show the files")
    assert path.name in gm.sees()
    gm.press("Esc")


def test_a_file_damaged_since_it_was_listed_is_told_on_opening(gm):
    open_records(gm, duel := bout())
    next(gm.folder.rglob(f"{duel.id}*")).write_bytes(b"")
    gm.click("Open")
    assert "cannot be opened" in banner(gm)


@pytest.mark.parametrize("percent", [100, 150])
def test_long_names_fit_a_narrow_window_in_every_view(gm, percent):
    gm.session.change_settings(text_percent=percent)
    open_records(gm, bout("W" * 80, "<b>AT&T", players=("P" * 80, "Q"), gm="G" * 80))
    gm.window.resize(700, 700)
    for keys in ((), ("Down", "Enter"), ("Ctrl+L",)):
        gm.press(*keys)
        gm.settle()
        view = gm.window.records_page().currentWidget()
        assert view.minimumSizeHint().width() <= view.width() <= 700
        assert not any(area.horizontalScrollBar().maximum() for area in view.findChildren(QScrollArea))


@pytest.mark.parametrize(
    ("keys", "order"),
    [
        (
            (),
            "Sort by|Standings|Rewards owed|Search the records|Search in|Show|Game|Period|GM|Duels|Select all",
        ),
        (("Down", "Enter"), "Back|Resume|Rematch|Void…|Delete…|Preview…|Print…|Save PDF…|Save duel file…"),
        (("Down", "Enter"), "Duel log|First|Previous|Entry"),
        (("Ctrl+L",), "Back|Sort by|Game|Period|GM|Standings|Preview…|Print…|Save PDF…|Save CSV…"),
    ],
)
def test_tab_follows_the_layout_and_each_control_has_a_name(gm, three, keys, order):
    gm.press(*keys)
    names = []
    for _ in range(40):
        names.append(QApplication.focusWidget().accessibleName())
        gm.press("Tab")
    assert all(names)
    assert order in "|".join(names)
