"""The duels that were put aside."""

from PySide6.QtWidgets import QWidget

from gui.duel_controller import DuelController
from gui.widgets.dialogs import Dialog
from gui.widgets.fitting import WrappingList
from gui.widgets.screen_text import screen_line
from gui.widgets.text import Text


class ResumeDialog(Dialog):
    def __init__(self, parent: QWidget, controller: DuelController) -> None:
        records = controller.session.records()
        on_table = controller.duel.id if controller.duel else ""
        self._waiting = [record for record in records if record.result is None and record.id != on_table]
        super().__init__(parent, "Resume a duel", "Resume" if self._waiting else "", "Close", 600)
        self._controller = controller
        if not self._waiting:
            self.add(Text("No duel is paused. Finished duels are on the Records page."), None)
            return
        self.least_height = 380
        self._list = WrappingList("Paused duels")
        for record in self._waiting:
            when = f" · {record.started:%Y-%m-%d %H:%M}" if record.started else ""
            self._list.addItem(f"{screen_line(record.title)}\n{record.game_title} · round {record.round}{when}")
        self._list.setCurrentRow(0)
        self._list.doubleClicked.connect(self.confirm)
        self.add((self._list, 1))
        self._list.setFocus()

    def submit(self) -> None:
        self._controller.resume(self._waiting[self._list.currentRow()].id)
