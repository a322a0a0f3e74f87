"""The house rules: every ruling, reward and table that new duels start with. Changes are saved as they are made."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QFocusEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from engine.club.house_rule_changes import DAILY_LIMIT, EXPERIENCE, TABLES, differences
from engine.club.house_rules import HouseRules
from engine.errors import DuelSheetError, MalformedError
from engine.formats.file_kinds import OWN_SUFFIX
from engine.formats.house_rules import house_rules_toml, read_house_rules
from engine.formats.parsing import read_bytes
from engine.formats.toml_text import MOST_BYTES
from engine.games import GAMES
from engine.rules.metadata import GameMetadata
from engine.rules.tables import BONUS_TABLES
from engine.words import counted, listed, quoted
from gui.duel_controller import DuelController
from gui.file_dialogs import pick_to_open, save_as
from gui.rules.daily_limit import DailyLimit
from gui.rules.game_rules import GameRules
from gui.rules.part import Origin, RulesPart
from gui.rules.tables import BonusTable, ExperienceChart
from gui.session import Session
from gui.widgets.controls import Button
from gui.widgets.deferred import Deferred
from gui.widgets.dialogs import ask
from gui.widgets.flow import Cell, Flow
from gui.widgets.forms import Autosave, Tabs
from gui.widgets.layout import Scroll, column, fill, holder
from gui.widgets.style_sheet import styled
from gui.widgets.text import ElidedLabel, Text

FILE_KINDS = "House rules (*.duelsheet *.toml);;All files (*)"
FOR_NEW_DUELS = "New duels start with these rules. A duel that has begun keeps the rules it began with."


class HouseRulesPage(QWidget):
    styles_its_parts = True

    def __init__(self, session: Session, controller: DuelController) -> None:
        super().__init__()
        self._session = session
        self._rules = HouseRules()  # as the page has them
        self._stored: HouseRules | None = None  # as they were when last read or written
        self._autosave = Autosave(self, lambda: session.attempt(lambda: self._save(self._rules)))
        self._parts: list[RulesPart] = []  # those that have been looked at
        makers: dict[str, Callable[[], QWidget]] = {
            **{game.metadata.title: partial(self._game_rules, game.metadata) for game in GAMES.values()},
            TABLES: self._bonus_tables,
            EXPERIENCE: lambda: self._joined(ExperienceChart()),
            DAILY_LIMIT: lambda: self._joined(DailyLimit()),
        }
        tabs = {name: Deferred(partial(_scrolling, make)) for name, make in makers.items()}
        self._summary = Origin()
        head = Flow(
            Cell(ElidedLabel("House rules", "title"), 150, grows=True),
            Button("Import…", self.import_rules),
            Button("Export…", self.export_rules),
            Button("Restore defaults…", self._ask_to_restore),
            gap=6,
        )
        self._unknown = Text("", "accent")
        notes = column(Text(FOR_NEW_DUELS, "muted"), self._summary, self._unknown, gap=2)
        self._tabs = Tabs(tabs)
        top = holder(column(head, notes, self._tabs, gap=8))
        fill(self, column(top, *((tab, 1) for tab in tabs.values()), gap=8), (16, 10, 16, 14))
        styled(top)
        self._put(session.store.house_rules.current)
        next(iter(tabs.values())).build()
        session.data_changed.connect(self._refresh)

    def _game_rules(self, metadata: GameMetadata) -> QWidget:
        return self._joined(GameRules(metadata))

    def _bonus_tables(self) -> QWidget:
        return holder(Flow(*(Cell(self._joined(BonusTable(name)), 280, grows=True) for name in BONUS_TABLES)))

    def _joined(self, part: RulesPart) -> RulesPart:
        part.put(self._rules)
        self._rules = part.applied_to(self._rules)
        part.changed.connect(self._follow_edit)
        self._parts.append(part)
        return part

    def import_rules(self) -> None:
        pick_to_open(self, self._session, "Import house rules", FILE_KINDS, self.import_file)

    def export_rules(self) -> None:
        title, name = "Export house rules", f"House rules{OWN_SUFFIX}"
        save_as(self, self._session, title, name, FILE_KINDS, lambda: house_rules_toml(self._rules))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._tabs.setFocus()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        games = listed(map(quoted, self._session.store.house_rules.unknown_games))
        unknown = f"This version of Duel Sheet cannot play {games}, but your house rules for that are kept."
        self._unknown.say(unknown if games else "")
        if self._session.store.house_rules.current != self._stored:
            self._put(self._session.store.house_rules.current)

    def _put(self, rules: HouseRules) -> None:
        self._rules, self._stored = rules, self._session.store.house_rules.current
        for part in self._parts:
            with QSignalBlocker(part):
                part.put(rules)
        self._read_parts()

    def _read_parts(self) -> None:
        for part in self._parts:
            self._rules = part.applied_to(self._rules)
        departures = differences(HouseRules(), self._rules)
        count, places = counted(len(departures), "value differs", "values differ"), dict(departures)
        summary = (
            f"{count} from the defaults, under {listed(places)}."
            if departures
            else "All house rules are at their defaults."
        )
        self._summary.mark(summary, stands_out=bool(departures))

    def _follow_edit(self) -> None:
        self._read_parts()
        self._autosave.soon()

    def _save(self, rules: HouseRules) -> None:
        with self._session.batch():  # so that the page does not take its own save for someone else's
            self._session.store.house_rules.save(rules)
            self._stored = rules

    def import_file(self, path: Path) -> None:
        try:
            rules = read_house_rules(read_bytes(path, MOST_BYTES))
        except DuelSheetError as error:
            raise MalformedError(f"{quoted(path.name)} was not imported: {error.cause}") from error
        self._offer(rules, f"Import {quoted(path.name)}?", "Import", "That file has the same house rules as yours.")

    def _ask_to_restore(self) -> None:
        self._offer(HouseRules(), "Restore the defaults?", "Restore", "All the house rules are at the defaults.")

    def _offer(self, rules: HouseRules, question: str, confirm: str, if_same: str) -> None:
        def take() -> None:
            self._save(rules)
            self._put(rules)

        changes = [f"• {part} · {change}" for part, change in differences(self._rules, rules)]
        if changes:
            ask(self, question, "\n".join([*changes, "", "Duels that have begun keep their rules."]), confirm, take)
        else:
            self._put(self._rules)  # which clears away any figure that was typed and refused
            self._session.tell(if_same)


def _scrolling(make: Callable[[], QWidget]) -> Scroll:
    return Scroll(holder(column(make(), None)))
