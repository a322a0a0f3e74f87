"""The chat nicks that are remembered, to be changed or forgotten."""

from PySide6.QtWidgets import QWidget

from engine import limits
from engine.words import quoted
from gui.session import Session
from gui.widgets.controls import Button, Field
from gui.widgets.dialogs import Dialog
from gui.widgets.grid import Cell, Grid, GridColumn
from gui.widgets.keys import on_key
from gui.widgets.layout import holder, labelled, row
from gui.widgets.text import Text
from gui.widgets.theme import px

_HELP = (
    "Each chat nickname belongs to a player or a character. It is remembered when you paste from chat and say whose "
    "it is."
)


class NicksDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._session, self._nicks = session, dict(session.settings.nicks)
        super().__init__(parent, "Chat nicknames", "Save" if self._nicks else "", "Cancel" if self._nicks else "Close")
        if not self._nicks:
            self.add(Text(f"No nicknames are saved yet. {_HELP}"), None)
            return
        columns = [
            GridColumn[str]("Nickname", Cell, 120, 1),
            GridColumn[str]("Belongs to", lambda nick: Cell(self._nicks[nick]), 120, 1),
        ]
        self._list = Grid("Nicknames", columns)
        self._list.setMinimumHeight(px(200))
        self._name, self._forget = Field("Player or character"), Button("Forget this nickname", self._forget_chosen)
        self.add(
            Text(_HELP, "muted"),
            (self._list, 1),
            labelled("Player or character", holder(row((self._name, 1), self._forget))),
        )
        self._list.choice_changed.connect(self._follow_row)
        self._list.opened.connect(self.confirm)
        self._name.textEdited.connect(self._rename)
        on_key(self._list, "Delete", self._forget_chosen)
        self._show(0)

    def _show(self, at: int) -> None:
        self._list.show_rows(sorted(self._nicks, key=str.casefold), at)

    def _follow_row(self) -> None:
        chosen = self._list.chosen
        self._name.setText(self._nicks[chosen[0]] if chosen else "")
        for control in (self._name, self._forget):
            control.setEnabled(bool(chosen))

    def _rename(self, name: str) -> None:
        for nick in self._list.chosen:
            self._nicks[nick] = name.strip()
        self._list.viewport().update()

    def _forget_chosen(self) -> None:
        for nick in self._list.chosen:
            at = self._list.currentIndex().row()
            self._nicks.pop(nick)
            self._show(at)

    def submit(self) -> None:
        for nick, name in self._nicks.items():
            limits.check_text(name, f"the name for {quoted(nick)}", required=True)
        self._session.store.settings.change(nicks=self._nicks)
