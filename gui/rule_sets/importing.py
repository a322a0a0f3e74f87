"""Taking a rule set in from a file. A bad file changes nothing."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.errors import CancelledError, DuelSheetError, MalformedError
from engine.formats.rule_set_file import open_rule_set
from engine.rules.rule_set import RuleSet
from engine.words import quoted
from gui.session import Session
from gui.widgets.controls import Button
from gui.widgets.dialogs import Question
from gui.widgets.progress import in_background

FILE_KINDS = "Rule sets, duel files and records (*.duelsheet *.toml *.json *.pdf);;All files (*)"


def import_file(
    parent: QWidget, session: Session, path: Path, add: Callable[[RuleSet], object], show: Callable[[str], object]
) -> None:
    try:
        rules = in_background("Reading the rules", lambda _: open_rule_set(path))
    except CancelledError:
        raise
    except DuelSheetError as error:
        raise MalformedError(f"{quoted(path.name)} was not imported: {error.cause}") from error
    sets = session.store.rule_sets
    namesake = sets.named(rules.name)

    def take(name: str) -> None:
        add(replace(rules, name=name))

    if namesake is None:
        take(rules.name)
    elif replace(rules, name=namesake.name, credit=rules.credit or namesake.credit) == namesake:
        show(namesake.name)
        session.tell(f"You already have these rules, as {quoted(namesake.name)}.")
    elif namesake in sets.own:
        _NameTaken(parent, namesake.name, sets.free_name(rules.name), take).open()
    else:
        take(sets.free_name(rules.name))


class _NameTaken(Question):
    def __init__(self, parent: QWidget, name: str, free: str, take: Callable[[str], None]) -> None:
        words = (
            f"You already have rules named {quoted(name)}, and those in the file differ. If you keep both, "
            f"the file's are named {quoted(free)}. Duels that have begun keep their rules either way."
        )
        super().__init__(parent, "That name is taken", words, "Keep both", lambda: take(self._chosen))
        self._chosen, self._name = free, name
        self.buttons.insertWidget(self.buttons.indexOf(self.confirm_button), Button("Replace mine", self._replace))

    def _replace(self) -> None:
        free, self._chosen = self._chosen, self._name
        self.confirm()
        self._chosen = free
