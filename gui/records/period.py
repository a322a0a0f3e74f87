"""Choosing a stretch of days."""

from datetime import date, timedelta

from PySide6.QtCore import QObject, QSignalBlocker, Signal

from engine.club.duel_filter import Period
from engine.errors import MalformedError
from engine.words import quoted, sentence
from gui.session import now
from gui.widgets.controls import Choice, Field
from gui.widgets.layout import column, holder, row
from gui.widgets.text import Text, problem_label

_PERIODS = {
    "all": "All time",
    "today": "Today",
    "month": "This month",
    "last month": "Last month",
    "year": "This year",
    "dates": "Between two dates",
}


class PeriodPicker(QObject):
    """The page lays out `choice`, and under it `dates`, which shows only when it is needed."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.choice = Choice("Period", _PERIODS)
        today = now().date()
        self._typed = Period(today.replace(day=1), today)
        self._since = Field("From", str(self._typed.since), "YYYY-MM-DD")
        self._until = Field("To", str(self._typed.until), "YYYY-MM-DD")
        self._problem = problem_label()
        ends = row(Text("From", "caption", wrap=False), self._since, Text("to", "caption", wrap=False), self._until)
        self.dates = holder(column(row(ends, None), self._problem, gap=4))
        self.dates.hide()
        self.choice.currentIndexChanged.connect(self._follow_choice)
        self._since.textChanged.connect(self._read_dates)
        self._until.textChanged.connect(self._read_dates)

    @property
    def period(self) -> Period:
        """While a date is half typed, the last two that made sense."""
        today = now().date()
        first = today.replace(day=1)
        day = timedelta(days=1)
        return {
            "all": Period(),
            "today": Period(today, today),
            "month": Period(first, (first + 31 * day).replace(day=1) - day),
            "last month": Period((first - day).replace(day=1), first - day),
            "year": Period(date(today.year, 1, 1), date(today.year, 12, 31)),
            "dates": self._typed,
        }[self.choice.value]

    def follow(self, other: "PeriodPicker") -> None:
        """Takes over another's period, without a signal."""
        with QSignalBlocker(self):
            self._since.setText(other._since.text())
            self._until.setText(other._until.text())
            self.choice.choose(other.choice.value)
        self._typed = other._typed

    def _follow_choice(self) -> None:
        self.dates.setVisible(self.choice.value == "dates")
        self.changed.emit()

    def _read_dates(self) -> None:
        try:
            since, until = _day(self._since.text()), _day(self._until.text())
            if since and until and since > until:
                raise MalformedError("the first date is after the second")
        except MalformedError as error:
            self._problem.say(sentence(error.cause))
            return
        self._problem.say("")
        self._typed = Period(since, until)
        self.changed.emit()


def _day(text: str) -> date | None:
    try:
        return date.fromisoformat(text.strip()) if text.strip() else None
    except ValueError:
        raise MalformedError(f"{quoted(text, 12)} is not a date like 2026-03-14") from None
