"""A character's ledger: each reward with its duel, and the GM's own entries."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime

from PySide6.QtCore import QDate, Qt, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QDateEdit, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from engine import limits
from engine.club.character import MOST_MONEY, LedgerEntry
from engine.club.ledger import Account, LedgerLine
from engine.club.payments import Reward, balance_text, rewards_of, source_of, total
from engine.errors import DuelSheetError
from engine.report.owed import change_text
from engine.words import counted, figure, money_text, quoted, sentence, signed
from gui.season import paying
from gui.session import Session, now
from gui.widgets.controls import Button, Field, Number
from gui.widgets.dialogs import Dialog, ask
from gui.widgets.fitting import wrap_column
from gui.widgets.flow import Flow, captioned
from gui.widgets.layout import Panel, column, fill, holder, labelled, row
from gui.widgets.screen_text import screen_line
from gui.widgets.text import Text, problem_label
from gui.widgets.theme import px

HEADINGS = ("Date", "What for", "Exp", "Money", "Paid")
_FIGURES = (2, 3)
_ROOM_FOR_DATES = 480
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter

SaveEntries = Callable[[tuple[LedgerEntry, ...]], None]


class LedgerView(QWidget):
    """`save` is given all the GM's entries, and may raise a DuelSheetError."""

    duel_wanted = Signal(str)

    def __init__(self, session: Session, save: SaveEntries) -> None:
        super().__init__()
        self._session, self._save = session, save
        self._rewards: dict[str, Reward] = {}  # by the source of their line
        self._account: Account | None = None
        self._lines: tuple[LedgerLine, ...] = ()
        self._list = QTreeWidget()
        self._list.setRootIsDecorated(False)
        wrap_column(self._list, 1)
        self._list.setAccessibleName("Ledger lines")
        self._list.setHeaderItem(_row(HEADINGS))
        self._list.setMinimumHeight(180)
        header = self._list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        header.setResizeContentsPrecision(100)
        self._list.currentItemChanged.connect(self._follow_selection)
        self._list.itemActivated.connect(self._open_duel)
        self._whole_line = Text("", "muted")
        self._trouble = problem_label()
        self._open = Button("Open the duel", self._open_duel)
        self._remove = Button("Remove entry…", self._ask_to_remove)
        self._mark = Button("Mark as paid", self._toggle_paid)
        self._owed = Text("", "accent")
        self._pay_all = Button("Mark all as paid", lambda: paying.mark_paid(session, list(self._rewards.values())))
        self._owing = holder(row((self._owed, 1), self._pay_all))
        self._owing.hide()
        buttons = Flow(Button("Add an entry…", self._ask_for_entry), self._open, self._remove, self._mark, gap=6)
        fill(self, column(Panel(column(buttons, (self._list, 1), self._whole_line, self._trouble, self._owing))))

    def put(self, account: Account) -> None:
        self._account = account
        if self.isVisible():
            self._fill()

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The dates give way to the names. The chosen line's is under the list."""
        self._list.setColumnHidden(0, self.width() < px(_ROOM_FOR_DATES))

    def resurrect(self) -> None:
        assert self._account
        ResurrectDialog(self, self._account, self._add).open()

    def _fill(self) -> None:
        lines = self._account.lines[::-1] if self._account else ()
        rewards = self._read_rewards()
        if (lines, rewards) == (self._lines, self._rewards):
            return
        place = self._list.currentIndex().row() if lines == self._lines else 0
        self._list.clear()
        self._lines, self._rewards = lines, rewards
        self._list.addTopLevelItems([_item(line, rewards.get(source_of(line))) for line in lines])
        self._list.setCurrentIndex(self._list.model().index(place, 0))
        self._say_what_is_owed()

    def _read_rewards(self) -> dict[str, Reward]:
        """None while the paid marks cannot be read, which the list of rewards owed explains."""
        store = self._session.store
        with suppress(DuelSheetError):
            if self._account:
                ledger = store.roster.ledger()
                self._trouble.say(ledger.trouble and sentence(ledger.trouble))
                found = rewards_of(self._account, ledger, store.payments.by_source(), store.duels.records())
                return {reward.source: reward for reward in found}
        return {}

    def _say_what_is_owed(self) -> None:
        owed = [reward for reward in self._rewards.values() if reward.owed]
        if owed:
            gone = counted(sum(bool(reward.gone) for reward in owed), "reward")
            remark = f" That counts {gone} that was paid for lines no longer in this ledger." * any(
                each.gone for each in owed
            )
            self._owed.setText(f"{owed[0].name} {balance_text(total(reward.owed for reward in owed))}.{remark}")
            self._pay_all.setText(f"Mark all as {paying.paid_or_settled(owed)}")
        elif self._pay_all.hasFocus():
            self._list.setFocus()
        self._owing.setVisible(bool(owed))

    def _toggle_paid(self) -> None:
        reward = self._rewards[source_of(self._line)]
        (paying.mark_paid if reward.owed else paying.take_back)(self._session, [reward])

    @property
    def _line(self) -> LedgerLine:
        return self._lines[self._list.currentIndex().row()]

    @property
    def _entries(self) -> tuple[LedgerEntry, ...]:
        return self._account.character.entries if self._account else ()

    def _follow_selection(self, item: QTreeWidgetItem | None) -> None:
        if item:
            line = self._line
            self._open.setEnabled(bool(line.duel_id))
            self._remove.setEnabled(bool(line.entry_id))
            source = "From a duel" if line.duel_id else "Your entry" if line.entry_id else "From the character sheet"
            source = "From a tournament" if line.tournament_id else source
            reward = self._rewards.get(source_of(line))
            change = f". {change_text(reward)}" if reward and reward.changed else ""
            day = f"{line.at.date()} · " if line.at else ""
            self._whole_line.setText(f"{day}{source}: {line.text}{change}")
            how = paying.paid_or_settled([reward] if reward else [])
            self._mark.setText(f"Mark as {'not paid' if reward and not reward.owed else how}")
            self._mark.setEnabled(reward is not None)

    def _open_duel(self) -> None:
        if self._line.duel_id:
            self.duel_wanted.emit(self._line.duel_id)

    def _ask_for_entry(self) -> None:
        EntryDialog(self, self._add).open()

    def _add(self, entry: LedgerEntry) -> None:
        self._save((*self._entries, entry))

    def _ask_to_remove(self) -> None:
        entry = next(entry for entry in self._entries if entry.id == self._line.entry_id)
        text = f"{quoted(entry.reason)}: {signed(entry.exp)} Exp, {signed(entry.money)} money."
        text += " It is a resurrection, so they will be marked dead again." if entry.resurrects else ""
        others = tuple(other for other in self._entries if other.id != entry.id)
        ask(self, "Remove this entry?", text, "Remove", lambda: self._save(others))


def _item(line: LedgerLine, reward: Reward | None) -> QTreeWidgetItem:
    shown = signed if line.duel_id or line.entry_id or line.tournament_id else figure
    day = line.at.date().isoformat() if line.at else ""
    paid = "" if reward is None else "Changed" if reward.changed else "Not yet" if reward.owed else "Yes"
    return _row([day, screen_line(line.text), *(shown(each) if each else "0" for each in (line.exp, line.money)), paid])


def _row(texts: Sequence[str]) -> QTreeWidgetItem:
    item = QTreeWidgetItem(list(texts))
    for place in _FIGURES:
        item.setTextAlignment(place, _RIGHT)
    return item


class EntryDialog(Dialog):
    def __init__(self, parent: QWidget, add: Callable[[LedgerEntry], None]) -> None:
        super().__init__(parent, "Add a ledger entry", "Add")
        self._add = add
        self._reason = Field("Reason", placeholder="Quest pay, a purchase, a fine…", most=limits.NOTE_LENGTH)
        self._exp, self._money = (Number(name, 0, -MOST_MONEY, MOST_MONEY) for name in ("Exp", "Money"))
        self._day = QDateEdit(QDate.currentDate())
        self._day.setAccessibleName("Date")
        self._day.setDisplayFormat("yyyy-MM-dd")
        self._day.setButtonSymbols(QDateEdit.ButtonSymbols.NoButtons)
        figures = (self._exp, self._money, self._day)
        self.add(
            labelled("Reason", self._reason),
            Flow(*(captioned(each.accessibleName(), each, 120, grows=True) for each in figures)),
            Text("Use a minus sign to subtract. Rewards from duels and prizes are added automatically.", "muted"),
            None,
        )
        self._reason.setFocus()

    def submit(self) -> None:
        day, clock = self._day.date(), now()
        at = datetime(day.year(), day.month(), day.day(), clock.hour, clock.minute, clock.second, tzinfo=clock.tzinfo)
        self._add(LedgerEntry(at, self._reason.text().strip(), self._exp.value(), self._money.value()))


class ResurrectDialog(Dialog):
    def __init__(self, parent: QWidget, account: Account, add: Callable[[LedgerEntry], None]) -> None:
        super().__init__(parent, f"Resurrect {account.character.name}", "Resurrect")
        self._add, self._deaths = add, account.deaths_unresolved
        self._fee = Number("Fee", most=MOST_MONEY)
        note = f"This goes in their ledger. A fee, if you ask one, comes out of their {money_text(account.money)}."
        self.add(Text(note), Flow(captioned("Fee", self._fee, 120)), None)
        self._fee.setFocus()
        self._fee.selectAll()

    def submit(self) -> None:
        self._add(LedgerEntry(now(), "Resurrected", 0, -self._fee.value(), self._deaths))
