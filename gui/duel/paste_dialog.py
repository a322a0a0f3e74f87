"""Pasted dice, shown for the GM to look over before any is entered."""

from PySide6.QtWidgets import QWidget

from engine import limits
from engine.dice.chat import IGNORE, Pasted, PastedDie, Shares, bare_numbers, lead_in, read_chat, share_out
from engine.dice.kinds import DieKind
from engine.dice.typed import read_typed
from engine.duel import pending_roll
from engine.duel.wizard_state import emote_due
from engine.errors import MalformedError
from engine.rules.entries import Note
from engine.words import folded
from gui.duel.dice_row import DiceRow
from gui.duel.tray import Tray
from gui.duel_controller import DuelController
from gui.session import now
from gui.widgets import theme
from gui.widgets.controls import Choice, Field
from gui.widgets.dialogs import Dialog
from gui.widgets.layout import Panel, column, labelled, row
from gui.widgets.text import ElidedLabel, Text, problem_label

MOST_STRANGERS = 8
_UNANSWERED = -2


class PasteDialog(Dialog):
    """Making one raises a DuelSheetError if the text holds no usable dice."""

    def __init__(self, parent: QWidget, controller: DuelController, dice_tray: Tray, text: str) -> None:
        duel, focus = controller.current, dice_tray.side_in_focus()
        pasted = _read(controller, text, focus)
        super().__init__(parent, "Pasted dice", "Enter these dice")
        self._controller, self._tray, self._pasted, self._duel = controller, dice_tray, pasted, duel
        names = dict(enumerate(duel.game.names))
        self._rows, self._problems = [DiceRow(who) for who in names], [problem_label() for _ in names]
        for who in names:
            shown = column(
                row((ElidedLabel(names[who], theme.side(who)), 1), self._rows[who]), self._problems[who], gap=2
            )
            self.add(Panel(shown, margins=(14, 6, 10, 6)))
        self._stop = emote_due(duel)
        words = (
            " ".join(filter(None, (duel.draft.emote.strip(), lead_in(text, pasted, pending_roll.owed_by(duel).die))))
            if self._stop
            else ""
        )
        self._emote = Field("Emote", words, "None is entered", limits.NOTE_LENGTH)
        self._emote.setCursorPosition(0)
        if self._stop and words:
            caption = ElidedLabel(f"{names[self._stop.speaker or 0]}'s emote. Take out what does not belong", "caption")
            self.add(column(caption, self._emote, gap=3))
        self._nameless = Choice("Dice with no name are for", names, focus)
        self._answers: dict[str, Choice[int]] = {}
        if any(die.name is None for die in pasted.dice):
            # Totals were read against one side's bonuses, and cannot be handed to the other.
            self._nameless.setEnabled(not (controller.session.settings.totals and bare_numbers(text)))
            self.add(labelled("Dice with no name are for", self._nameless))
        for stranger in self._shares().strangers[:MOST_STRANGERS]:
            self._answers[stranger] = Choice(
                f"Who is {stranger}?", {_UNANSWERED: "Choose…"} | names | {IGNORE: "Neither fighter"}
            )
            self.add(
                column(
                    ElidedLabel(f"Who is {stranger}? The answer is remembered.", "caption"),
                    self._answers[stranger],
                    gap=3,
                )
            )
        self.add(*(Text(warning, "accent") for warning in pasted.warnings), None)
        for choice in (self._nameless, *self._answers.values()):
            choice.currentIndexChanged.connect(self._review)
        self._review()
        next(iter(self._answers.values()), self.confirm_button).setFocus()

    def _known_as(self, who: int) -> list[str]:
        fighter = self._duel.setup.fighters[who]
        names = [name for name in (fighter.name, fighter.player) if name]
        nicks = self._controller.session.settings.nicks
        return [*names, *(nick for nick, name in nicks.items() if folded(name) in map(folded, names))]

    def _shares(self) -> Shares:
        counts = pending_roll.owed_by(self._duel).counts
        owed = [0 if pending_roll.is_settled(self._duel, who) else count for who, count in enumerate(counts)]
        answers = {name: max(IGNORE, choice.value) for name, choice in self._answers.items()}
        return share_out(
            self._pasted, list(map(self._known_as, self._duel.game.sides)), owed, self._nameless.value, answers
        )

    def _review(self) -> None:
        shares, counts = self._shares(), pending_roll.owed_by(self._duel).counts
        for who in self._duel.game.sides:
            dice = shares.dice[who] or self._tray.in_hand(who)
            self._rows[who].present(
                self._duel.game.names[who], dice[: counts[who]], pending_roll.owed_by(self._duel).die.sides, counts[who]
            )
            self._problems[who].say(shares.problems[who] or "")
        unanswered = any(choice.value == _UNANSWERED for choice in self._answers.values())
        self.problem.say("" if unanswered or any(shares.dice) else "None of these dice is a fighter's.")
        self.confirm_button.setEnabled(any(shares.dice) and not any(shares.problems) and not unanswered)

    def submit(self) -> None:
        duel, shares = self._duel.with_draft(stop=None), self._shares()
        if self._stop and (words := self._emote.text().strip()):
            duel = duel.with_draft(emote="").enter(Note(words, self._stop.speaker, self._stop.opens), now())
        for who in self._duel.game.sides:
            if shares.dice[who]:
                duel = pending_roll.hold(duel, who, shares.dice[who], typed=True)
        self._controller.save(self._tray.gathered(duel))
        fighters, session = duel.setup.fighters, self._controller.session
        learned = {
            nick: fighters[choice.value].player or fighters[choice.value].name
            for nick, choice in self._answers.items()
            if choice.value != IGNORE
        }
        session.change_settings(nicks=session.settings.nicks | learned)


def holds_dice(text: str, die: DieKind) -> bool:
    try:
        return bool(read_chat(text, die).dice)
    except MalformedError:
        return False


def _read(controller: DuelController, text: str, focus: int) -> Pasted:
    prompt = pending_roll.owed_by(controller.current)
    numbers = bare_numbers(text) if controller.session.settings.totals else None
    if not numbers:
        return read_chat(text, prompt.die)
    naturals = read_typed(" ".join(map(str, numbers)), prompt.die, prompt.bonuses(focus), totals=True)
    return Pasted(tuple(PastedDie(None, natural) for natural in naturals), ())
