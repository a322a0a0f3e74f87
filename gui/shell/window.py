"""The main window: its tabs, its banner, and the pages, each built when it is first shown."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QGuiApplication,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QMainWindow, QWidget

from gui.duel_controller import DuelController
from gui.file_dialogs import pick_to_open
from gui.session import Session
from gui.shell.file_drops import TextBoxDropGuard, accept_files
from gui.shell.floating_banner import FloatingBanner
from gui.shell.folder_notice import FolderNotice
from gui.shell.menus import Menus
from gui.shell.page_bar import PageBar
from gui.widgets import theme
from gui.widgets.layout import column, holder
from gui.widgets.style_sheet import ViewStack, styled
from gui.widgets.tabbing import move_focus

if TYPE_CHECKING:
    from gui.duel.page import DuelPage
    from gui.duel.play_base import BasePlay
    from gui.duel.players_screen import PlayersScreen
    from gui.records.page import RecordsPage
    from gui.roster.page import RosterPage
    from gui.rule_sets.page import RuleSetsPage
    from gui.rules.page import HouseRulesPage
    from gui.tournament.page import TournamentPage

Page = TypeVar("Page", bound=QWidget)
TEXT_PERCENTS = (80, 200)
FOLDER_CHECK_MS = 400  # after the window comes to the front, so that the GM's first key does not wait for it


class Window(QMainWindow):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session: Session = session
        self.controller = DuelController(session)
        self.players_screen: PlayersScreen | None = None
        self._at_bracket = False  # whether the Tournament page was shown more lately than the Duel page
        self._pages: dict[str, QWidget] = {}
        self.apply_theme()
        self.setWindowTitle("Duel Sheet")
        self.setAcceptDrops(True)
        self._drop_guard = TextBoxDropGuard(self)
        self._build()
        self._menus = Menus(self.menuBar(), session, self.controller, self)
        self._place()
        cast(QGuiApplication, QGuiApplication.instance()).applicationStateChanged.connect(self._follow_app_state)
        session.save_failed_changed.connect(self._show_status)
        session.settings_changed.connect(self._follow_settings)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.apply_theme)
        self.controller.changed.connect(self.banner.hide)  # it spoke of the step before
        self.controller.changed.connect(self._follow_duel)
        self.controller.taken_up.connect(self.duel_page)
        self.controller.rematch_wanted.connect(self.duel_page)
        self.controller.rule_set_wanted.connect(self.duel_page)
        self.controller.rule_set_editor_wanted.connect(lambda: self.guild_rules_page().show_editor())
        self.controller.bracket_wanted.connect(self.tournament_page)
        self.controller.reload()
        self.duel_page()
        self._follow_settings()

    def _build(self) -> None:
        pages = {
            "Duel": self.duel_page,
            "Roster": self.roster_page,
            "Records": self.records_page,
            "House rules": self.house_rules_page,
            "Guild rules": self.guild_rules_page,
            "Tournament": self.tournament_page,
        }
        self._bar = PageBar(pages)
        self._tabs, self.status = self._bar.tabs, self._bar.status
        self._stack = ViewStack()
        self._stack.setMinimumWidth(1)  # else a hidden page, laid out for a wide window, keeps it wide
        self.folder_notice: FolderNotice = FolderNotice(self.controller)
        self.setCentralWidget(holder(column(self._bar, self.folder_notice, (self._stack, 1), gap=0)))
        self.banner: FloatingBanner = FloatingBanner(self, self.session, self._bar, self.folder_notice)
        for part in (self.menuBar(), self._bar, self.folder_notice, self.banner):
            styled(part)

    def duel_page(self) -> "DuelPage":
        from gui.duel.page import DuelPage

        return self._show("Duel", DuelPage)

    def play(self) -> "BasePlay":
        return self.duel_page().play

    def roster_page(self) -> "RosterPage":
        from gui.roster.page import RosterPage

        return self._show("Roster", RosterPage)

    def records_page(self) -> "RecordsPage":
        from gui.records.page import RecordsPage

        return self._show("Records", RecordsPage)

    def house_rules_page(self) -> "HouseRulesPage":
        from gui.rules.page import HouseRulesPage

        return self._show("House rules", HouseRulesPage)

    def guild_rules_page(self) -> "RuleSetsPage":
        from gui.rule_sets.page import RuleSetsPage

        def make(session: Session, controller: DuelController) -> RuleSetsPage:
            page = RuleSetsPage(session, controller)
            page.steps_changed.connect(self._follow_duel)
            return page

        return self._show("Guild rules", make)

    def undoable(self) -> "BasePlay | RuleSetsPage":
        return self._rules_in_sight or self.play()

    @property
    def _rules_in_sight(self) -> "RuleSetsPage | None":
        return (
            cast("RuleSetsPage | None", self._pages.get("Guild rules"))
            if self._tabs["Guild rules"].isChecked()
            else None
        )

    def tournament_page(self) -> "TournamentPage":
        from gui.tournament.page import TournamentPage

        return self._show("Tournament", TournamentPage)

    def _show(self, name: str, make: Callable[[Session, DuelController], Page]) -> Page:
        shown = self._stack.currentWidget()
        if name not in self._pages:
            self._pages[name] = make(self.session, self.controller)
            self._stack.addWidget(self._pages[name])
        page = self._pages[name]
        if shown is not page:
            self._stack.setCurrentWidget(page)
            page.setFocus()
        for tab_name, tab in self._tabs.items():
            tab.setChecked(tab_name == name)
        self._at_bracket = {"Duel": False, "Tournament": True}.get(name, self._at_bracket)
        if self.players_screen:
            self.players_screen.between_duels.follow_gm(at_bracket=self._at_bracket)
        self._follow_duel()
        return cast(Page, page)

    def pick_file(self) -> None:
        kinds = "Duel Sheet files and records (*.duelsheet *.json *.toml *.pdf *.zip);;All files (*)"
        pick_to_open(self, self.session, "Open a file", kinds, self.open_file)

    def open_file(self, path: Path, *, take_up: bool = False, for_rules: bool = False) -> None:
        from gui.shell.file_routing import route_file

        route_file(self, self, self.controller, path, take_up=take_up, for_rules=for_rules)

    def open_files(self, paths: list[Path], *, for_rules: bool = False) -> None:
        """For files that come from outside, at any moment. Each waits its turn."""
        if paths:
            from gui.shell.file_queue import FileQueue

            queue = self.findChild(FileQueue) or FileQueue(self, self.session)
            queue.add(paths, lambda path: self.open_file(path, for_rules=for_rules))

    def show_backups(self) -> None:
        from gui.records.backups import BackupsDialog

        BackupsDialog(self, self.session).open()

    def compare_conflict_copies(self) -> None:
        self.folder_notice.review()

    def show_players_screen(self, *, full: bool = False) -> None:
        from gui.duel.players_screen import PlayersScreen

        self.players_screen = self.players_screen or styled(PlayersScreen(self.session, self.controller))
        self.players_screen.between_duels.follow_gm(at_bracket=self._at_bracket)
        self.players_screen.present(self, full=full)

    def show_manual(self) -> None:
        from gui.help.manual import open_manual

        open_manual(self).start_search()

    def show_nicks(self) -> None:
        from gui.duel.nicks_dialog import NicksDialog

        NicksDialog(self, self.session).open()

    def show_keys(self) -> None:
        from gui.shell.keys_dialog import KeysDialog

        KeysDialog(self).open()

    def show_about(self) -> None:
        from gui.help.about import AboutDialog

        AboutDialog(self, self.session.store.folder.path).open()

    def change_text_size(self, by: int) -> None:
        self.session.change_settings(text_percent=_within(self.session.settings.text_percent + by))

    def reset_text_size(self) -> None:
        self.session.change_settings(text_percent=100)

    def apply_theme(self) -> None:
        theme.apply(self.session.settings.theme, _within(self.session.settings.text_percent))

    def _follow_settings(self) -> None:
        self.apply_theme()
        self._bar.fit()
        self._menus.follow_settings()
        self._show_status()

    def _follow_duel(self) -> None:
        self._menus.follow_duel(
            in_sight=self._tabs["Duel"].isChecked(),
            tournament_in_sight=self._tabs["Tournament"].isChecked(),
            own_steps=rules.step_names if (rules := self._rules_in_sight) else None,
        )
        self._show_status()

    def _show_status(self) -> None:
        gm = self.controller.duel.setup.gm if self.controller.duel else self.session.settings.gm
        saving = "Not saved" if self.session.save_failed else "Saved" if self.controller.duel else ""
        self.status.setText("  ·  ".join(filter(None, (gm and f"GM {gm}", saving))))

    def _place(self) -> None:
        if not self.restoreGeometry(QByteArray.fromBase64(self.session.settings.geometry.encode())):
            self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize() - QSize(0, 36)))

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward)

    def _follow_app_state(self, state: Qt.ApplicationState) -> None:
        """Not the window's own activation, which would list the whole data folder after every dialog."""
        if state == Qt.ApplicationState.ApplicationActive:
            self.folder_notice.check_soon(FOLDER_CHECK_MS)

    def showEvent(self, event: QShowEvent) -> None:
        self.folder_notice.check_soon(FOLDER_CHECK_MS)
        self._drop_guard.watch()
        super().showEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.banner.place()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_files(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        accept_files(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_files(accept_files(event), for_rules=self._tabs["Guild rules"].isChecked())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.session.change_settings(geometry=bytes(self.saveGeometry().toBase64().data()).decode())
        if self.players_screen:
            self.players_screen.close()


def _within(percent: int) -> int:
    return max(TEXT_PERCENTS[0], min(TEXT_PERCENTS[1], percent))
