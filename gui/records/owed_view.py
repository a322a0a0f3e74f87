"""The rewards that the GM has yet to hand over inside the game, and those that are marked as paid."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QWidget

from engine.club.payments import DUEL_GONE, Amount, Reward, total
from engine.club.reward_list import RewardList, reward_list
from engine.errors import DamagedError
from engine.report.owed import balances, change_text
from engine.words import counted, sentence
from gui.records.period import PeriodPicker
from gui.records.search import plain
from gui.season import paying
from gui.season.cells import QUIET, date_cell
from gui.session import Session
from gui.widgets.controls import Button, Choice, Field
from gui.widgets.drawing import TextStyle
from gui.widgets.empty import EmptyState
from gui.widgets.flow import Cell as FlowCell
from gui.widgets.flow import Flow
from gui.widgets.grid import Cell, Grid, GridColumn
from gui.widgets.keys import on_key
from gui.widgets.layout import column, fill, holder, row
from gui.widgets.progress import in_background
from gui.widgets.text import ElidedLabel, Text, problem_label

_NAME, _OWED = TextStyle(bold=True), TextStyle(colour="accent", bold=True)
_OVERPAID, _PAID = TextStyle(colour="harm", bold=True), TextStyle(colour="help")
_KINDS: dict[str, Callable[[Reward], object]] = {
    "Still owed": lambda reward: any(reward.owed),
    "Changed since paid": lambda reward: reward.changed,
    "Paid": lambda reward: reward.payments,
    "All rewards": lambda _: True,
}


def _owed_cell(reward: Reward) -> Cell:
    owed = reward.owed
    if not owed:
        return Cell(
            "Settled" if reward.gone else f"Paid {reward.paid}", f"Marked on {reward.payments[-1].at.date()}", _PAID
        )
    if owed.debit and not owed.credit:
        return Cell(str(owed.debit), "Overpaid", _OVERPAID)
    return Cell(str(owed), "The difference" if reward.changed else "", _OWED)


def _what_for_cell(reward: Reward) -> Cell:
    under = change_text(reward) if reward.changed else reward.gone
    return Cell(reward.text, under, QUIET) if reward.gone else Cell(reward.text, under)


_COLUMNS: list[GridColumn[Reward]] = [
    GridColumn("Fighter", lambda reward: Cell(reward.name, reward.player, _NAME), 262, 1),
    GridColumn("Owed", _owed_cell, 190),
    GridColumn("What for", _what_for_cell, 160, 5, spare=True),
    GridColumn("Date", lambda reward: date_cell(reward.earned), 98, spare=True),
]
_WHAT_FOR = [each.title for each in _COLUMNS].index("What for")


class OwedView(QWidget):
    duel_wanted = Signal(str)

    def __init__(self, session: Session, go_back: Callable[[], None]) -> None:
        super().__init__()
        self._session = session
        self._list: RewardList | None = None
        self._rewards: list[Reward] = []
        self.grid = Grid("Rewards", _COLUMNS)
        self._build_filters()
        self.grid.setSelectionMode(Grid.SelectionMode.ExtendedSelection)
        self.grid.choice_changed.connect(self._follow_choice)
        self.grid.opened.connect(self._mark_paid)
        self._empty, self._doubt = EmptyState(self.grid), problem_label()
        self._in_all, self._chosen = Text("", "muted"), Text("", "strong")
        self._open = Button("Open the duel", lambda: self.duel_wanted.emit(self.grid.chosen[0].duel_id))
        self._take_back = Button("Mark as not paid", lambda: paying.take_back(session, self.grid.chosen))
        self._pay = Button("Mark as paid", self._mark_paid, "primary")
        self._copy = Button("Copy the totals", self._copy_totals)
        buttons = (Button("Select all", self.grid.choose_all), self._open, self._take_back, self._pay)
        self._footer = holder(Flow(FlowCell(self._chosen, 300, grows=True), *buttons, gap=6))
        title = column(ElidedLabel("Rewards owed", "title"), self._in_all, gap=0)
        heading = row(Button("Back", go_back), (title, 1), self._copy, gap=14)
        parts = (heading, self._filters, self._doubt, (self.grid, 1), (self._empty, 1), self._footer)
        fill(self, column(*parts), (16, 10, 16, 12))

    def _build_filters(self) -> None:
        self.words = Field("Search the rewards", placeholder="Fighter or player")
        self._kind = Choice("Show", {name: name for name in _KINDS})
        self._period = PeriodPicker(self)
        cells = FlowCell(self.words, 240, grows=True), FlowCell(self._kind, 180), FlowCell(self._period.choice, 150)
        self._filters = holder(column(Flow(*cells), self._period.dates))
        for signal in (self.words.textChanged, self._kind.currentIndexChanged, self._period.changed):
            signal.connect(lambda: self._show_found(0))
        self.words.returnPressed.connect(self.grid.enter)
        on_key(self.words, "Down", self.grid.enter)

    def take_focus(self) -> None:
        self.words.setFocus()

    def refresh(self) -> None:
        session = self._session
        ledger, records, last = session.ledger(), session.records(), self._list
        try:
            self._list = in_background(
                "Adding up the rewards",
                lambda _: reward_list(ledger, session.store.payments.by_source(), records, last),
            )
        except DamagedError as error:
            self._offer_repair(error)
            return
        self._rewards = self._list.rewards
        unreadable = len(session.store.duels.unreadable)
        doubt = (
            f"{counted(unreadable, 'duel file')} cannot be read, so a reward may be missing, or wrongly shown as "
            "overpaid."
        )
        self._doubt.say(
            " ".join(filter(None, (doubt if unreadable else "", ledger.trouble and sentence(ledger.trouble))))
        )
        self._show_found(max(0, self.grid.currentIndex().row()))

    def _offer_repair(self, error: DamagedError) -> None:
        self._rewards = []
        self._show_found(0)
        self._in_all.setText("")
        words = (
            f"{sentence(error.cause)} Click “Repair” to use the last good copy, if there is one. The damaged file is "
            "kept."
        )
        self._empty.say("The list of payments cannot be read", words, "Repair", lambda: paying.repair(self._session))

    def _found(self) -> list[Reward]:
        rewards, period = self._rewards, self._period.period
        if words := plain(self.words.text()).split():
            everyone = {(each.name, each.player) for each in rewards}  # far fewer than their rewards
            wanted = {named for named in everyone if all(map(plain(" ".join(named)).__contains__, words))}
            rewards = [each for each in rewards if (each.name, each.player) in wanted]
        if period.since or period.until:
            rewards = [each for each in rewards if period.holds(each.earned.date() if each.earned else None)]
        return list(filter(_KINDS[self._kind.value], rewards))

    def _show_found(self, place: int) -> None:
        found = self._found()
        self.grid.show_rows(found, place)
        owed = [amount for reward in found if any(amount := reward.owed)]
        self._in_all.setText(f"{counted(len(found), 'reward')} listed · {_sum_text(owed)}" if found else "")
        self._footer.setVisible(bool(found))
        self._copy.setVisible(bool(owed))
        if found:
            self._empty.give_way()
        elif not self._rewards:
            self._empty.say("No rewards yet", "Each reward from a duel is listed here until you mark it as paid.")
        elif any(any(reward.owed) for reward in self._rewards):
            self._empty.say(
                "No reward matches", "Try fewer words, or fewer filters.", "Show all that is owed", self._clear
            )
        else:
            self._empty.say("Nothing is owed", "Every reward is marked as paid. To see them, choose “Paid” above.")

    def _follow_choice(self) -> None:
        chosen = self.grid.chosen
        owed = [amount for reward in chosen if any(amount := reward.owed)]
        if owed and all(reward.fighter == chosen[0].fighter for reward in chosen):
            what_for = f" {chosen[0].text}." if len(chosen) == 1 and self.grid.isColumnHidden(_WHAT_FOR) else ""
            self._chosen.setText(f"Selected: {balances(chosen)[0]}{what_for}")
        else:
            self._chosen.setText(f"{counted(len(chosen), 'reward')} selected: {_sum_text(owed)}." if chosen else "")
        self._pay.setText(f"Mark as {paying.paid_or_settled(chosen)}")
        self._pay.setEnabled(bool(owed))
        self._take_back.setVisible(any(reward.payments for reward in chosen))
        stored = len(chosen) == 1 and chosen[0].duel_id and chosen[0].gone != DUEL_GONE
        self._open.setVisible(bool(stored))

    def _mark_paid(self) -> None:
        paying.mark_paid(self._session, self.grid.chosen)

    def _copy_totals(self) -> None:
        lines = [str(balance) for balance in balances(self.grid.rows)]
        QApplication.clipboard().setText(paying.for_chat(self._session, lines))
        self._session.tell(f"Copied the totals for {counted(len(lines), 'fighter')}.")

    def _clear(self) -> None:
        self.words.clear()
        for choice in (self._kind, self._period.choice):
            choice.setCurrentIndex(0)


def _sum_text(owed: Sequence[Amount]) -> str:
    """Debts and overpayments are not set against each other, since they may be different people's."""
    overpaid = total(each.debit for each in owed if each.exp < 0 or each.money < 0)
    return f"{total([total(owed), overpaid])} to pay" + (f", and {overpaid} overpaid" if overpaid else "")
