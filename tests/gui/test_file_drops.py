"""Files that come from outside: where each goes, and that nothing in hand is lost."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from engine.club.house_rules import HouseRules
from engine.club.monsters import sample_monsters
from engine.club.tournaments.bracket import bracket_of
from engine.formats.file_kinds import FileKind, kind_of_file
from engine.formats.house_rules import house_rules_toml
from engine.formats.roster.export import roster_json
from engine.formats.rule_set_file import rule_set_toml
from engine.formats.tournament_file import encode_tournament
from gui.printing.documents import save_duel_file
from gui.tournament import files
from tests.duels import SAMPLES
from tests.gui.stored import as_file, banner, bout
from tests.gui.test_guild_rules_sharing import MINE
from tests.tournaments import tournament


def drag(gm, carried, onto=None):
    """Through the native window, as the desktop does it, so that Qt picks the widget. A move is what is proposed."""
    at = onto.mapTo(gm.window, onto.rect().center()) if onto else QPoint(5, 60)
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    how = actions, carried, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
    for event in (QDragEnterEvent(QPointF(at), *how), QDragMoveEvent(QPointF(at), *how), QDropEvent(QPointF(at), *how)):
        QApplication.sendEvent(gm.window.windowHandle(), event)
    gm.settle()
    return event


def drop(gm, *paths, onto=None):
    carried = QMimeData()
    carried.setUrls([QUrl.fromLocalFile(path) for path in paths])
    return drag(gm, carried, onto)


def until(gm, words):
    gm.qtbot.waitUntil(lambda: words in gm.sees(), timeout=20_000)
    gm.settle()


def written(tmp_path, content, name="sent.duelsheet"):
    (tmp_path / name).write_bytes(content)
    return tmp_path / name


def text_boxes(gm):
    boxes = [box for kind in (QLineEdit, QPlainTextEdit) for box in gm.window.findChildren(kind)]
    return [box for box in boxes if box.isEnabled() and box.visibleRegion().contains(box.rect().center())]


@pytest.mark.parametrize(
    "page", ["duel_page", "roster_page", "records_page", "house_rules_page", "guild_rules_page", "tournament_page"]
)
def test_a_duel_opens_from_a_drop_on_any_page_and_any_text_box(gm, tmp_path, page):
    shown = getattr(gm.window, page)()
    if begin := getattr(shown, "new_character", None) or getattr(shown, "new_tournament", None):
        begin()
    gm.settle()
    boxes = text_boxes(gm)
    assert boxes or page in ("records_page", "house_rules_page")
    for box in (None, *boxes[:2], *boxes[-1:]):
        assert drop(gm, as_file(bout(), tmp_path), onto=box).dropAction() == Qt.DropAction.CopyAction
        until(gm, "This duel is not in your records")
        gm.press("Esc")


def test_a_text_box_still_takes_dropped_text_after_a_file(gm, tmp_path):
    box = gm.find("GM", QLineEdit)
    drop(gm, tmp_path / "gone", onto=box)
    carried = QMimeData()
    carried.setText("Mira")
    drag(gm, carried, box)
    assert box.text() == "Mira"


def test_a_widget_that_wants_a_picture_gets_it_and_other_files_pass_it_by(gm, tmp_path):
    taken = []

    class Form(QWidget):
        def dragEnterEvent(self, event):
            event.setAccepted(event.mimeData().urls()[0].fileName().endswith(".png"))

        def dropEvent(self, event):
            taken.append(event.mimeData().urls()[0].fileName())
            event.accept()

    form = Form(gm.window, acceptDrops=True)
    form.setGeometry(0, 100, 300, 100)
    box = QLineEdit(form)
    form.show()
    drop(gm, tmp_path / "face.png", onto=box)
    drop(gm, as_file(bout(), tmp_path), onto=box)
    until(gm, "This duel is not in your records")
    gm.press("Esc")
    assert (taken, box.text()) == (["face.png"], "")


def test_each_kind_goes_to_its_place_whatever_its_name(gm, tmp_path):
    drop(gm, written(tmp_path, rule_set_toml(MINE), "a.tournament.json"))
    until(gm, "Imported as")
    drop(gm, written(tmp_path, encode_tournament(tournament(4, id="cup")), "b.rules.toml"))
    until(gm, "is imported")
    drop(gm, written(tmp_path, house_rules_toml(HouseRules(daily_limit=5)), "c.pdf"))
    until(gm, "Import “c.pdf”?")
    gm.press("Enter")
    drop(gm, written(tmp_path, roster_json(sample_monsters())))
    until(gm, "Characters or monsters?")
    gm.click("Monsters")
    gm.qtbot.waitUntil(lambda: bool(gm.dialogs()))
    gm.front.confirm()
    assert gm.store.rule_sets.own == (MINE,)
    assert gm.session.settings.current_tournament == "cup"
    assert gm.store.house_rules.current.daily_limit == 5
    assert (len(gm.store.roster.monsters.characters), len(gm.store.roster.characters)) == (4, 0)


def test_a_backup_and_a_spreadsheet_are_asked_about(gm, tmp_path):
    gm.store.backups.save_to(tmp_path / "all.zip", None)
    drop(gm, tmp_path / "all.zip")
    until(gm, "Restore this backup?")
    gm.press("Esc", "Esc")
    drop(gm, SAMPLES / "roster.xlsx")
    until(gm, "Characters or monsters?")
    gm.press("Esc")


def test_of_several_files_each_gets_its_turn_and_no_refusal_is_lost(gm, tmp_path):
    other = written(tmp_path, bytes(range(256)), "song.mp3")
    duels = [as_file(bout(name), tmp_path, name) for name in ("one", "two")]
    drop(gm, other, *duels, tmp_path / "gone", written(tmp_path, rule_set_toml(MINE)))
    for _ in duels:
        until(gm, "This duel is not in your records")
        assert len(gm.dialogs()) == 1
        gm.press("Enter")
    gm.qtbot.waitUntil(lambda: gm.store.rule_sets.own == (MINE,))
    assert len(gm.store.duels.records()) == 2
    assert "“song.mp3” cannot be opened: it is not a duel" in banner(gm)
    assert "“gone” cannot be opened" in banner(gm)


def test_a_heap_of_files_is_asked_about_first(gm, tmp_path):
    heap = [tmp_path / str(number) for number in range(12)]
    drop(gm, *heap)
    until(gm, "Open 12 files?")
    gm.press("Esc")
    drop(gm, *heap[1:])
    until(gm, "Open 11 files?")
    gm.press("Enter")
    until(gm, "8 more files could not be opened")


def test_a_file_waits_for_an_open_dialog_and_leaves_the_duel_on_the_table(gm, tmp_path):
    gm.take_up(running := bout("running", finished=False))
    gm.window.show_nicks()
    gm.settle()
    dialog = gm.front
    gm.window.open_files([as_file(bout("sent", finished=False), tmp_path)])
    gm.qtbot.wait(250)
    assert gm.dialogs() == [dialog]
    assert "will open when you close the dialog" in banner(gm)
    gm.press("Esc")
    until(gm, "This duel is not in your records")
    assert gm.duel.id == running.id
    gm.click("Add and resume")
    assert "is paused" in banner(gm)
    assert gm.store.duels.load(running.id).log == running.log


def test_a_tournament_file_leaves_a_half_filled_form_as_it_is(gm, tmp_path):
    page = gm.window.tournament_page()
    page.new_tournament()
    gm.settle()
    gm.type("Brannoc Ironjaw")
    box = QApplication.focusWidget()
    drop(gm, written(tmp_path, encode_tournament(tournament(4, id="cup"))), onto=box)
    until(gm, "Your unfinished set-up is kept")
    assert box.isVisible() and box.text() == "Brannoc Ironjaw"
    page.controller.open("cup")
    assert page.controller.current.tournament.id == "cup"


def test_the_exports_have_our_own_suffix(gm, tmp_path):
    def exported(export):
        export()
        gm.settle()
        assert gm.front.selectedFiles()[0].endswith(".duelsheet")
        gm.choose_file(tmp_path / f"{len(list(tmp_path.iterdir()))}")
        return kind_of_file(max(tmp_path.glob("*.duelsheet")))

    window = gm.window
    assert exported(lambda: save_duel_file(window, gm.session, bout())) is FileKind.DUEL
    assert exported(window.guild_rules_page().export) is FileKind.RULE_SET
    assert exported(window.house_rules_page().export_rules) is FileKind.HOUSE_RULES
    assert exported(lambda: files.export(window, gm.session, bracket_of(tournament(4)))) is FileKind.TOURNAMENT


def test_a_name_with_a_full_stop_gets_the_suffix_but_replaces_nothing_unasked(gm, tmp_path):
    for name in ("St. Ives cup", "St. Ives cup", "mine.toml"):
        gm.window.house_rules_page().export_rules()
        gm.settle()
        gm.choose_file(tmp_path / name)
    assert {path.name for path in tmp_path.iterdir()} == {"data", "St. Ives cup.duelsheet", "St. Ives cup", "mine.toml"}


def test_a_picture_dropped_on_a_text_box_of_the_character_form_becomes_the_portrait(gm, tmp_path):
    picture = QImage(64, 64, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    picture.save(str(tmp_path / "face.png"))
    gm.window.roster_page().new_character()
    gm.settle()
    drop(gm, tmp_path / "face.png", onto=QApplication.focusWidget())
    until(gm, "Portrait of")
    gm.front.confirm()
    gm.qtbot.waitUntil(lambda: any(each.portrait for each in gm.store.roster.characters.values()))
