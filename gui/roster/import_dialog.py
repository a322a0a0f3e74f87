"""The preview of a roster's import: how the file is read, which the GM can change, and what it would do."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from engine.errors import DuelSheetError
from engine.formats.code_pages import ENCODINGS, encoding_label
from engine.formats.roster.import_plan import ImportPlan
from engine.formats.roster.preview import ImportPreview
from engine.formats.roster.roster_file import ImportOptions
from engine.words import counted, listed, quoted, sentence
from gui.roster.character_list import described
from gui.roster.column_choices import ColumnChoices
from gui.widgets.controls import Check, Choice
from gui.widgets.dialogs import Dialog, part_height
from gui.widgets.flow import Cell, Flow, captioned
from gui.widgets.layout import holder
from gui.widgets.text import Text

_FIGURES = {
    None: "Choose…",
    True: "Today's totals, including rewards",
    False: "Starting amounts, before any reward",
}
_GUESS = "The encoding is a guess. If the names below look wrong, choose another."
_OTHER_SHEETS = "Other sheets hold rosters too. They are imported one at a time."
_NO_STATS = "Import without HP, for the games that need only a name"
_SKIP = "Leave out the rows that have an error, and import the rest"
_DETAILS_HEIGHT = 120


class ImportDialog(Dialog):
    """`read` gives the preview for other options, and `save` carries a plan out. Both may raise a DuelSheetError."""

    def __init__(
        self,
        parent: QWidget,
        file_name: str,
        preview: ImportPreview,
        read: Callable[[ImportOptions], ImportPreview],
        save: Callable[[ImportPlan], None],
    ) -> None:
        super().__init__(parent, f"Import {quoted(file_name, 36)}", "Import", width=700)
        self.least_height = 520
        self._file_name, self._read, self._save = file_name, read, save
        self._options, self._ready = ImportOptions(), False
        self._plan: ImportPlan | None = None
        # Keys that come together are read together, and never from within a control's own signal.
        self._rereading = QTimer(self, singleShot=True, interval=0)
        self._rereading.timeout.connect(self._reread)
        self._build(preview)
        self._show(preview)
        self._encoding.currentIndexChanged.connect(lambda: self._change(encoding=self._encoding.value))
        self._sheet.currentIndexChanged.connect(lambda: self._change(sheet=self._sheet.value, columns={}))
        self._figures.currentIndexChanged.connect(lambda: self._change(totals=self._figures.value))
        self._columns.changed.connect(lambda: self._change(columns=self._columns.chosen))
        self._no_stats.toggled.connect(lambda on: self._change(without_stats=on))
        self._skip.toggled.connect(lambda on: self._change(skip_faulty_rows=on))
        if self._ready:
            self.confirm_button.setFocus()
        elif preview.plan and preview.plan.characters:
            self._figures.setFocus()
        elif preview.plan:
            self.cancel_button.setFocus()

    def _build(self, preview: ImportPreview) -> None:
        file = preview.file
        self._encoding = Choice("Encoding", ENCODINGS | {file.encoding: encoding_label(file.encoding)}, file.encoding)
        self._sheet = Choice("Sheet", {name: name for name in file.sheets} or {"": ""}, file.sheet)
        encoding, sheet = captioned("Encoding", self._encoding, 280), captioned("Sheet", self._sheet, 280)
        note = Text(_GUESS if file.encoding_guessed else _OTHER_SHEETS if file.other_rosters else "", "accent")
        self.add(Flow(encoding, sheet, Cell(note, 260, grows=True), on_baseline=True))
        encoding.widget.setVisible(not file.sheets and (file.encoding_guessed or not file.json))
        sheet.widget.setVisible(bool(file.sheets))
        self._columns = ColumnChoices()
        self._figures, self._question = Choice("Exp and money in the file", _FIGURES, None), Text()
        self._asking = holder(Flow(Cell(self._question, 300, grows=True), Cell(self._figures, 330), on_baseline=True))
        self._counts, self._notes = Text("", "sentence"), Text("", "muted")
        self._details = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._details.setAccessibleName("What is added and changed")
        self._details.setFixedHeight(part_height(self, _DETAILS_HEIGHT, 0.2))
        self._no_stats, self._skip = Check(_NO_STATS), Check(_SKIP)
        # The columns scroll by themselves, so that what the import would do stays in sight.
        self.add(self._columns, None)
        self.pin(self._counts, self._notes, self._details, self._no_stats, self._skip, self._asking)

    def _show(self, preview: ImportPreview) -> None:
        plan, file = preview.plan, preview.file
        self._plan = plan
        self._columns.put(file.table.columns if file.table else ())
        self.problem.say(preview.problem and self._problem_text(preview))
        if plan and plan.with_rewards:
            self._question.setText(_question(plan))
        # An answer that has been given stays in sight, as it still counts.
        asking = bool(plan and plan.with_rewards) or self._options.totals is not None
        self._asking.setVisible(asking)
        self._ready = bool(plan and plan.characters) and not (asking and self._options.totals is None)
        self.confirm_button.setEnabled(self._ready)
        self._counts.say(_counts_text(plan, len(preview.faulty_rows)) if plan else "")
        self._notes.say(" ".join(plan.notes) if plan else "")
        faults = [f"{'Left out' if plan else 'Error'}: {cause}." for cause in preview.faulty_rows]
        self._details.setPlainText("\n".join([*faults, *(_plan_lines(plan) if plan else ())]))
        self._details.setVisible(bool(plan and (plan.characters or faults)) or len(faults) > 1)
        self._skip.setVisible(bool(faults))
        self._no_stats.setVisible(bool(file.table and file.table.lacks_only_stats))

    def _problem_text(self, preview: ImportPreview) -> str:
        table = preview.file.table
        waived = table and table.lacks_only_stats and self._options.without_stats
        if table and not waived and (missing := table.missing_labels):
            which = "column holds" if len(missing) == 1 else "columns hold"
            return f"To import this file, choose above which {which} the {listed(missing)}."
        return f"{quoted(self._file_name)} was not imported: {preview.problem}."

    def _change(self, **options: object) -> None:
        self._options = replace(self._options, **options)
        self._ready = False
        self._rereading.start()

    def _reread(self) -> None:
        self._rereading.stop()
        try:
            self._show(self._read(self._options))
        except DuelSheetError as error:  # the GM would not wait
            self.confirm_button.setEnabled(False)
            self.problem.say(f"{sentence(error.cause)} Change a choice above to read the file again.")

    def confirm(self) -> None:
        if self._rereading.isActive():
            self._reread()
        if self._ready:
            super().confirm()

    def submit(self) -> None:
        assert self._plan
        self._save(self._plan)


def _counts_text(plan: ImportPlan, left_out: int) -> str:
    skipped = f" {counted(left_out, 'row is', 'rows are')} left out." if left_out else ""
    if not plan.characters:
        return f"This file changes nothing.{skipped}"
    return f"{len(plan.added):,} to add, {len(plan.changed):,} to change, {plan.unchanged:,} unchanged.{skipped}"


def _question(plan: ImportPlan) -> str:
    names = plan.with_rewards
    others = len(names) - 1
    who = quoted(names[0], 24) + (f" and {others:,} more already have" if others else " already has")
    return f"{who} rewards. To avoid counting them twice, choose how to read the file's {plan.unclear_figures}."


def _plan_lines(plan: ImportPlan) -> Iterator[str]:
    for change in plan.changed:
        yield f"Change {described(change.before)}"
        yield from (f"      {difference}" for difference in change.differences)
    for character in plan.added:
        yield f"Add {described(character)}"
