"""The GM's word: ending a duel early, voiding it, and adjusting a figure. Each shows its effect first."""

from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from engine import limits
from engine.duel.differences import changes_between
from engine.duel.duel import Duel
from engine.errors import IllegalError
from engine.rules.entries import Adjust, Call, Concede, Entry
from engine.rules.prompts import ChoosePrompt
from engine.words import sentence
from gui.duel.bracket_change import bracket_change_by
from gui.duel.correction_dialog import required_reason
from gui.duel_controller import DuelController
from gui.session import now
from gui.widgets.controls import Choice, Field, Number
from gui.widgets.dialogs import Dialog
from gui.widgets.layout import Panel, column, holder, labelled, row
from gui.widgets.text import Text

_ENDINGS = {
    "yield": "Yields",
    "forfeit": "Forfeits",
    "flee": "Flees: you let them go without a roll",
    "draw": "Call it a draw",
    "void": "Void it, so that it does not count",
}
_ANY_REASON = "preview"


def _in_fight(duel: Duel) -> dict[int, str]:
    return {who: name for who, name in enumerate(duel.game.names) if not duel.game.is_out(duel.state, who)}


class _RulingDialog(Dialog):
    def __init__(self, parent: QWidget, controller: DuelController, duel: Duel, title: str, confirm: str) -> None:
        super().__init__(parent, title, confirm)
        self._controller, self.duel = controller, duel
        self.effect = Text()
        self.effect_panel = Panel(column(self.effect))
        self.reason = Field("Reason", placeholder="Required. It is printed on the record", most=limits.NOTE_LENGTH)
        self.reason_box = holder(labelled("Reason", self.reason))

    def entry(self, reason: str) -> Entry:
        raise NotImplementedError

    def show_pay(self) -> None:
        try:
            after = self.duel.played([self.entry(_ANY_REASON)]).declaring()
        except IllegalError as error:
            lines = [sentence(error.cause)]
        else:
            rewards = after.pay_lines or ["There are no rewards."]
            lines = [f"{after.verdict.headline}.", *rewards] if after.verdict else ["The others fight on."]
            lines += filter(None, [bracket_change_by(self._controller.session, after)])
        self.effect.setText("\n".join(lines))

    def _reason_given(self) -> str:
        return required_reason(self.reason) if self.reason.isEnabled() else ""

    def submit(self) -> None:
        self.reason.setFocus()  # if it is refused, the reason is what is missing
        self._controller.save(self.duel.enter(self.entry(self._reason_given()), now()), over=self.duel)


class VoidDialog(_RulingDialog):
    def __init__(self, parent: QWidget, controller: DuelController, duel: Duel) -> None:
        if duel.state.decision and duel.state.decision.ending == "void":
            raise IllegalError("the duel is already void; use Undo to reverse that")
        super().__init__(parent, controller, duel, "Void this duel", "Void the duel")
        self.add(
            Text("A void duel stays in the records, but gives no rewards and does not count in the standings."),
            self.effect_panel,
            self.reason_box,
            None,
        )
        self.show_pay()
        self.reason.setFocus()

    def entry(self, reason: str) -> Entry:
        return Call("void", reason)


class EndDialog(_RulingDialog):
    def __init__(self, parent: QWidget, controller: DuelController) -> None:
        game, prompt = controller.current.game, controller.current.prompt
        title = "Give up, or end the fight" if game.is_party else "End the duel"
        super().__init__(parent, controller, controller.current, title, "End the duel")
        asked = prompt.who if isinstance(prompt, ChoosePrompt) else 0
        self._who = Choice("Who gives up", _in_fight(self.duel), asked)
        self._how = QButtonGroup(self)
        for number, label in enumerate(_ENDINGS.values()):
            button = QRadioButton(label)
            button.setChecked(number == 0)
            button.setAccessibleName(label)
            self._how.addButton(button, number)
        self.add(
            labelled("Who gives up", self._who),
            column(*self._how.buttons(), gap=6),
            self.effect_panel,
            self.reason_box,
            None,
        )
        self._who.currentIndexChanged.connect(self._review)
        self._how.idToggled.connect(self._review)
        self._review()
        self._who.setFocus()

    def entry(self, reason: str) -> Entry:
        match list(_ENDINGS)[self._how.checkedId()]:
            case "yield" | "forfeit" | "flee" as how:
                return Concede(self._who.value, how)
            case call:
                return Call("draw" if call == "draw" else "void", reason)

    def _review(self) -> None:
        is_call = isinstance(self.entry(""), Call)
        self._who.setEnabled(not is_call)
        self.reason.setEnabled(is_call)
        self.reason.setPlaceholderText(
            "Required. It is printed on the record" if is_call else "Needed only to call a draw or to void it"
        )
        self.show_pay()
        if self.duel.game.is_party:
            self.confirm_button.setText("End the fight" if is_call else "Remove from the fight")


class AdjustDialog(_RulingDialog):
    def __init__(self, parent: QWidget, controller: DuelController) -> None:
        super().__init__(parent, controller, controller.current, "Adjust a stat", "Adjust")
        self.least_height = 420
        game, state = self.duel.game, self.duel.state
        self._who = Choice(
            "Fighter", {who: name for who, name in _in_fight(self.duel).items() if game.adjustable(state, who)}
        )
        self._stat = Choice("Stat", self._figures())
        self._by = Number("Amount", 0, -limits.AMOUNT)
        fields = row((labelled("Stat", self._stat), 1), (labelled("Amount (use − to subtract)", self._by), 1))
        self.add(labelled("Fighter", self._who), fields, self.effect_panel, self.reason_box, None)
        self._who.currentIndexChanged.connect(lambda: self._stat.offer(self._figures(), self._stat.value))
        for signal in (self._who.currentIndexChanged, self._stat.currentIndexChanged, self._by.valueChanged):
            signal.connect(self._review)
        self._review()
        self._who.setFocus()

    def _figures(self) -> dict[str, str]:
        figures = self.duel.game.adjustable(self.duel.state, self._who.value)
        return {figure.stat: f"{figure.label[0].upper()}{figure.label[1:]}: {figure.value}" for figure in figures}

    def entry(self, reason: str) -> Entry:
        return Adjust(self._who.value, self._stat.value, self._by.value(), reason)

    def _review(self) -> None:
        after = self.duel.played([self.entry(_ANY_REASON)]).declaring()
        told = after.moves[-1].passage
        lines = changes_between(self.duel, after) if after.state.decision else [told.tally, *told.lines[1:]]
        self.effect.setText("\n".join(lines) if self._by.value() else "Enter an amount.")
        self.confirm_button.setEnabled(bool(self._by.value()))
