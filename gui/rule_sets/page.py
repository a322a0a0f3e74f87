"""The Guild rules page: picking, changing, trying and sharing rule sets. Changes are saved as they are made."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from engine.errors import DamagedError, DuelSheetError, IllegalError
from engine.formats.file_kinds import OWN_SUFFIX
from engine.formats.rule_set_file import rule_set_toml
from engine.report.file_names import safe_name
from engine.rules.rule_set import RuleSet
from engine.storage.folder import Data
from engine.words import quoted, sentence
from gui.duel_controller import DuelController
from gui.file_dialogs import pick_to_open, save_as
from gui.rule_sets.deleted import DeletedRulesDialog
from gui.rule_sets.editor import RuleSetEditor
from gui.rule_sets.form import RuleSetForm
from gui.rule_sets.history import History
from gui.rule_sets.importing import FILE_KINDS, import_file
from gui.session import Session
from gui.widgets.controls import Button, Choice
from gui.widgets.flow import Cell, Flow
from gui.widgets.forms import Autosave, begin_typing
from gui.widgets.key_names import with_key_names
from gui.widgets.layout import Panel, column, holder, row
from gui.widgets.style_sheet import ViewStack
from gui.widgets.text import Text, set_tip

if TYPE_CHECKING:
    from gui.rule_sets.practice import PracticeView

_EXAMPLE = "This example comes with Duel Sheet. Change anything, and you get your own copy; the example stays as it is."
_OWN = "Changes are saved as you make them. A duel that has begun keeps the rules it began with."


class RuleSetsPage(ViewStack):
    steps_changed = Signal()  # those that Undo and Redo would take

    def __init__(self, session: Session, controller: DuelController) -> None:
        super().__init__()
        self._session, self._controller = session, controller
        self._history = History(session.store)
        self._autosave = Autosave(self, lambda: session.attempt(self._save))
        self._build()
        self._form.changed.connect(self._follow_edit)
        self._form.rearranged.connect(self._follow_rearrangement)
        self._form.name.editingFinished.connect(self._settle_name)
        self._picker.currentIndexChanged.connect(self._pick)
        session.data_changed.connect(self._follow_store)
        self.currentChanged.connect(self.steps_changed)
        self._put()

    def _build(self) -> None:
        def button(text: str, run: Callable[[], object], role: str = "") -> Button:
            return Button(text, lambda: self._session.attempt(run), role)

        self._delete = button("Delete", self.delete, "small")
        self._form = RuleSetForm(holder(row(button("Duplicate", self.duplicate, "small"), self._delete, gap=6)))
        self._editor = RuleSetEditor(self._session, self._form)
        self._picker: Choice[str] = Choice("Rule set", {})
        self._undo, self._redo = button("Undo", self.undo), button("Redo", self.redo)
        self._deleted = button("Deleted…", self.show_deleted)
        files = button("New", self.new_rule_set), button("Import…", self.import_rules), button("Export…", self.export)
        playing = button("Practice duel", self.practise), button("Set up a duel", self.set_up_duel, "primary")
        groups = (holder(row(*each, gap=6)) for each in ((*files, self._deleted), (self._undo, self._redo), playing))
        head = Flow(Text("Guild rules", "title", wrap=False), Cell(self._picker, 260, grows=True), *groups, gap=14)
        self._trouble_words, self._recover = Text(), button("Repair", self._put_right, "small")
        self._trouble = Panel(row((self._trouble_words, 1), self._recover), "trouble")
        self._editing = holder(column(head, self._trouble, (self._editor, 1), gap=8), (16, 10, 10, 10))
        self.addWidget(self._editing)

    @cached_property
    def practice(self) -> "PracticeView":
        from gui.rule_sets.practice import PracticeView

        view = PracticeView(self._session)
        view.left.connect(self.show_editor)
        view.controller.changed.connect(self.steps_changed)
        self.addWidget(view)
        return view

    @property
    def step_names(self) -> tuple[str, str]:
        """What Undo and Redo would take back and do again; empty where there is nothing."""
        if self.currentWidget() is not self._editing:
            return self.practice.controller.current.undo_name, self.practice.controller.current.redo_name
        return ("the new name", "") if self._is_renaming else (self._history.undo_name, self._history.redo_name)

    # Commands

    def show_editor(self) -> None:
        if self.currentWidget() is not self._editing:
            self.setCurrentWidget(self._editing)
            self.setFocus()

    def new_rule_set(self) -> None:
        self._change(self._history.start_new)
        self._name_it()

    def duplicate(self) -> None:
        self._change(self._history.duplicate)
        self._name_it()

    def delete(self) -> None:
        self._settle()
        name = quoted(self._history.shown.name)
        self._change(self._history.delete, f"{name} was deleted. Use Undo to restore it. Its duels are not changed.")

    def show_deleted(self) -> None:
        def bring_back(at: int) -> None:
            self._change(lambda: self._history.bring_back(at))
            self._session.tell(f"{quoted(self._history.shown.name)} was restored.")

        if not self._history.deleted:
            raise IllegalError("no rule set has been deleted")
        DeletedRulesDialog(self, self._history.deleted, bring_back).open()

    def undo(self) -> None:
        if self.currentWidget() is not self._editing:
            self.practice.undo()
        elif self._is_renaming and not self._settle_name():
            self._put()  # a name that was refused is no step
        elif self._history.undo_name:
            self._change(self._history.undo)

    def redo(self) -> None:
        if self.currentWidget() is not self._editing:
            self.practice.redo()
        elif self._history.redo_name and not self._is_renaming:
            self._change(self._history.redo)

    def import_rules(self) -> None:
        pick_to_open(self, self._session, "Import a rule set", FILE_KINDS, self.import_file)

    def import_file(self, path: Path) -> None:
        def add(rules: RuleSet) -> None:
            self._change(lambda: self._history.add(rules, "the import"), f"Imported as {quoted(rules.name)}.")

        self._settle()
        import_file(self, self._session, path, add, lambda name: self._change(lambda: self._history.show(name)))

    def export(self) -> None:
        rules = self._playable()
        name, kinds = safe_name(rules.name) + OWN_SUFFIX, "Rule sets (*.duelsheet)"
        save_as(self, self._session, "Export the rule set", name, kinds, lambda: rule_set_toml(rules))

    def preview_handout(self) -> None:
        self._playable()
        self._editor.preview_handout()

    def practise(self) -> None:
        self.practice.begin(self._playable())
        self.setCurrentWidget(self.practice)
        self.practice.setFocus()

    def set_up_duel(self) -> None:
        rules, duel = self._playable(), self._controller.duel
        self._controller.put_aside()
        self._controller.rule_set_wanted.emit(rules)
        if duel and not duel.result:
            resume = with_key_names("Ctrl+R")
            self._session.tell(f"{' v '.join(duel.game.names)} is paused. {resume} resumes it.")

    # Keeping the form, the history and the store in step

    def _playable(self) -> RuleSet:
        self.show_editor()
        self._settle()
        return self._editor.playable()

    def _name_it(self) -> None:
        self._editor.show_form()
        begin_typing(self._form.name)

    def _change(self, step: Callable[[], object], news: str = "") -> None:
        self.show_editor()
        self._settle()
        step()
        self._put()
        self._autosave.soon()
        if self._autosave.now() and news:
            self._session.tell(news)

    def _settle(self) -> None:
        """A click on a button leaves the focus in the name's field, which then never reports the end of typing."""
        self._settle_name()
        self._autosave.now()

    def _save(self) -> None:
        if self._history.follow_store():  # a file that could not be read may be back, and must not be written over
            self._put()
        self._history.save()

    def _pick(self) -> None:
        name = self._picker.value
        self._settle()
        self._history.show(name)
        self._put()
        self._editor.scroll_to_top()

    def _follow_edit(self) -> None:
        focused = QApplication.focusWidget()
        self._take_edit("the change", focused if isinstance(focused, QLineEdit | QPlainTextEdit) else None)

    def _follow_rearrangement(self, what: str) -> None:
        self._take_edit(what, None)
        self._editor.refresh()

    def _take_edit(self, step: str, typed_in: object) -> None:
        before, is_renaming = self._history.shown, self._is_renaming
        self._history.edit(self._form.value, step, typed_in)
        after = self._history.shown
        if after.name != before.name:  # an example has become the GM's own
            self._form.put_texts(replace(after, name=self._form.name.value) if is_renaming else after)
        if after is not before:
            self._autosave.soon()
        self._editor.object_to_name(self._name_problem())
        self._show_state()

    @property
    def _is_renaming(self) -> bool:
        return self._form.name.value != self._history.shown.name

    def _name_problem(self) -> str:
        try:
            if self._is_renaming:
                self._history.check_name(self._form.name.value)
        except DuelSheetError as error:
            return f"{sentence(error.cause)} Until you fix that, the name stays {quoted(self._history.shown.name)}."
        return ""

    def _settle_name(self) -> bool:
        """Whether the set took a new name."""
        if not self._is_renaming or self._name_problem():
            return False
        self._history.rename(self._form.name.value)
        self._form.put_texts(self._history.shown)
        self._autosave.soon()
        self._show_state()
        self._editor.refresh()
        return True

    def _put(self) -> None:
        self._form.put(self._history.shown)
        self._editor.object_to_name("")
        self._show_state()
        if self.isVisible():
            self._editor.refresh()

    def _show_state(self) -> None:
        history = self._history
        labels = {each.name: each.name for each in history.own}
        labels |= {each.name: f"{each.name} (example)" for each in history.bundled}
        self._picker.offer(labels, history.shown.name)
        self._form.about.setText(_OWN if history.shows_own else _EXAMPLE)
        self._delete.setVisible(history.shows_own)
        self._deleted.setVisible(bool(history.deleted))
        undo_name, redo_name = self.step_names
        for button, verb, name in ((self._undo, "Undo", undo_name), (self._redo, "Redo", redo_name)):
            button.setEnabled(bool(name))
            set_tip(button, name and f"{verb} {name}")
        self.steps_changed.emit()

    def _follow_store(self) -> None:
        if not self.isVisible():
            return
        trouble = self._session.store.rule_sets.trouble
        self._trouble.setVisible(trouble is not None)
        self._trouble_words.setText(
            f"{sentence(trouble.cause)} Your own rules cannot be shown or saved." if trouble else ""
        )
        self._recover.setVisible(isinstance(trouble, DamagedError))
        if self._history.follow_store():
            self._put()
        if self._autosave.owed and not trouble:
            self._autosave.soon()

    def _put_right(self) -> None:
        kept = self._session.store.recover(Data.RULE_SETS)
        self._session.tell(
            f"The last good copy, if there was one, has been restored. The damaged file is at {kept}", stays=True
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_store()

    def hideEvent(self, event: QHideEvent) -> None:
        self._settle()

    def focusInEvent(self, event: QFocusEvent) -> None:
        (self._picker if self.currentWidget() is self._editing else self.practice).setFocus()
