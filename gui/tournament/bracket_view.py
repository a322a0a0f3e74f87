"""The tournament that is open: its bracket, what is next, and the commands that act on it."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.club.tournaments import edits
from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.match import Match
from engine.errors import DuelSheetError, IllegalError
from engine.report.tournament import wording
from engine.words import counted, folded
from gui.duel.choices import press_matching
from gui.duel.next_match import fight, fight_next
from gui.duel.step_bar import Tags
from gui.tournament import files
from gui.tournament.changing import change_with_warning
from gui.tournament.entrants_dialog import EntrantsDialog
from gui.tournament.match_bar import MatchBar
from gui.tournament.match_dialog import MatchDialog
from gui.tournament.sharing import Sharing
from gui.tournament_controller import TournamentController
from gui.widgets.bracket.canvas import BracketCanvas
from gui.widgets.controls import Button, Field
from gui.widgets.dialogs import tell
from gui.widgets.fitting import ShrinkingLabel
from gui.widgets.flow import Cell, Flow
from gui.widgets.key_names import with_key_names
from gui.widgets.keys import on_key
from gui.widgets.layout import NARROW, Panel, Scroll, column, fill, holder, row
from gui.widgets.text import Text, set_tip
from gui.widgets.theme import px

_CROSS_TABLE_KEY = (
    "Each row shows an entrant's results against the entrants numbered along the top. R3 means that they meet in "
    "round 3, + that the opponent did not come, and − that this entrant did not come."
)


class BracketView(QWidget):
    edit_wanted = Signal()

    def __init__(self, controller: TournamentController) -> None:
        super().__init__()
        self.controller, self.session = controller, controller.session
        self._shown: Bracket | None = None
        self.sharing = Sharing(self, controller)
        self._build()
        self.canvas.picked.connect(self._follow_pick)
        self.canvas.opened.connect(lambda: self.session.attempt(self._open_match))
        self._find.textEdited.connect(self._go_to_entrant)
        for key in ("Return", "Enter", "Esc"):
            on_key(self._find, key, self._leave_search)
        on_key(self.canvas, "Delete", lambda: self.session.attempt(self._take_out_result))
        on_key(self.canvas, "F", self.find_entrant)
        for keys, button in (("Ctrl+Z", self._undo), ("Ctrl+Y", self._redo), ("Ctrl+Shift+Z", self._redo)):
            on_key(self, keys, button.click)

    def button(self, text: str, run: Callable[[], object]) -> Button:
        return Button(text, lambda: self.session.attempt(run), "small")

    def _build(self) -> None:
        self._title, self._tags = ShrinkingLabel("", "title"), Tags()
        self._undo, self._redo = self.button("Undo", self.undo), self.button("Redo", self.redo)
        self._find = Field("Find an entrant", placeholder="Find an entrant (F)")
        self._find.setProperty("role", "small")
        self.commands = Flow(
            Cell(self._find, 170),
            self._undo,
            self._redo,
            self.button("Entrants…", self.show_entrants),
            self.button("Edit set-up…", self.edit_wanted.emit),
            self.button("Export…", self.export),
            *self.sharing.buttons,
            gap=6,
        )
        back = self.button("All tournaments", lambda: self.controller.open(""))
        self._aside_words = Text()
        self._aside = Panel(
            row((self._aside_words, 1), self.button("Show them…", self.show_set_aside)), "notice", (12, 4, 6, 4)
        )
        self._winner, self._runners_up = Text("", "title"), Text()
        places = self.button("All places…", self.show_entrants)
        self._over = Panel(row((column(self._winner, self._runners_up, gap=2), 1), places), "notice", (16, 8, 10, 8))
        self.canvas, self._key = BracketCanvas(self.session.store.portraits), Text(_CROSS_TABLE_KEY, "muted")
        self.session.data_changed.connect(self.canvas.follow_portraits)
        self._key.setContentsMargins(10, 0, 10, 2)
        self.match_bar = MatchBar(
            lambda: self.session.attempt(self._open_match),
            lambda: self.session.attempt(self.type_result),
            self._pick_next_ready,
        )
        page = column(
            row(self._title, (self._tags, 1), back, gap=16),
            holder(self.commands),
            self._aside,
            self._over,
            (Panel(column((self.canvas, 1), self._key, gap=4), margins=(6, 6, 6, 6)), 1),
            self.match_bar,
            gap=8,
        )
        fill(self, column(Scroll(holder(page, (14, 6, 14, 10)))))

    def present(self, bracket: Bracket) -> None:
        before, self._shown, tournament = self._shown, bracket, bracket.tournament
        self._title.setText(tournament.name)
        self._tags.present(
            (*wording.terms_tags(tournament), wording.system_text(tournament), wording.progress_text(bracket))
        )
        for button, name in ((self._undo, self.controller.undo_name), (self._redo, self.controller.redo_name)):
            button.setEnabled(bool(name))
            set_tip(button, f"{button.text()} {name}" if name else "")
        self._aside.setVisible(bool(bracket.set_aside))
        self._aside_words.setText(
            f"{counted(len(bracket.set_aside), 'result is', 'results are')} set aside, because an earlier result has "
            "changed."
        )
        self._key.setVisible(tournament.system == "round_robin")
        self._over.setVisible(bracket.is_over)
        if bracket.is_over:
            self._winner.setText(wording.progress_text(bracket))
            self._runners_up.say(wording.runners_up_text(bracket))
        if before is not bracket:
            self.sharing.start_over()
            self.canvas.present(bracket, self._pick_to_keep(before, bracket))

    def _pick_to_keep(self, before: Bracket | None, bracket: Bracket) -> str:
        """Once a match is decided, the pick moves on to the next."""
        if before is None or before.tournament.id != bracket.tournament.id:
            return ""
        was, match = self.canvas.match, bracket.matches.get(self.canvas.match.id)
        return match.id if match and (was.decided or not match.decided) else ""

    def _follow_pick(self) -> None:
        assert self._shown
        match = self.canvas.match
        self.match_bar.present(self._shown, match, has_duel=bool(self._only_duel(self._shown, match)))

    def _only_duel(self, bracket: Bracket, match: Match) -> str:
        """The id of the one duel that decided a match, if the records have it."""
        duels = [each.duel for each in (bracket.tournament.results[place] for place in match.results) if not each.void]
        with suppress(DuelSheetError):
            return duels[0] if len(duels) == 1 and duels[0] and self.session.store.duels.has(duels[0]) else ""
        return ""

    # Commands

    def start_next(self) -> None:
        fight_next(self, self.controller)

    def type_result(self) -> None:
        if len(self.canvas.match.entrants) < 2:
            raise IllegalError("this match cannot have a result until both its fighters are known")
        MatchDialog(self, self.controller, self.canvas.match.id).open()

    def show_entrants(self) -> None:
        EntrantsDialog(self, self.controller).open()

    def export(self) -> None:
        files.export(self, self.session, self.controller.current)

    def find_entrant(self) -> None:
        self._find.setFocus()
        self._find.selectAll()

    def undo(self) -> None:
        self._step("Undone", self.controller.undo_name, self.controller.undo)

    def redo(self) -> None:
        self._step("Redone", self.controller.redo_name, self.controller.redo)

    def _step(self, done: str, name: str, step: Callable[[], None]) -> None:
        before = self.controller.current.tournament
        step()
        after = self.controller.current.tournament
        longer, shorter = sorted((before, after), key=lambda each: -len(each.results))
        others = {result.duel or result for result in shorter.results}
        result = next((each for each in longer.results if (each.duel or each) not in others), None)
        if result is None:
            self.session.tell(f"{done}: {name}.")
            return
        self.canvas.pick(result.match)
        kept = " The duel itself stays in the records." if result.duel and longer is before else ""
        self.session.tell(f"{done}. {wording.result_text(longer, result)}{kept}")

    def show_set_aside(self) -> None:
        bracket = self.controller.current
        lines = (
            f"• {wording.result_text(bracket.tournament, bracket.tournament.results[at])}"
            for at in bracket.set_aside[:200]
        )
        words = (
            "These results no longer fit the bracket, so they do not count. If you undo the change, they count "
            "again. Their duels stay in the records, with their rewards."
        )
        tell(self, "Results set aside", "\n".join([words, "", *lines]))

    def _open_match(self) -> None:
        match, bracket = self.canvas.match, self.controller.current
        if match.state == "ready":
            fight(self, self.controller, match)
        elif duel_id := self._only_duel(bracket, match):
            self.controller.duels.resume(duel_id)
        elif match.state == "played":
            self.type_result()

    def _take_out_result(self) -> None:
        bracket = self.controller.current
        if (place := edits.last_entry(bracket, self.canvas.match)) is not None:
            without = edits.with_entry_replaced(bracket, place)
            news = f"Result removed. {wording.result_text(bracket.tournament, bracket.tournament.results[place])}"
            change_with_warning(
                self,
                self.controller,
                without,
                "removing the result",
                news=f"{news} {with_key_names('Ctrl+Z')} undoes that.",
            )

    def _pick_next_ready(self) -> None:
        ready = [match.id for match in self._shown.ready] if self._shown else []
        if ready:
            here = self.canvas.match.id
            self.canvas.pick(ready[(ready.index(here) + 1) % len(ready) if here in ready else 0])
            self.canvas.setFocus()

    def _go_to_entrant(self, text: str) -> None:
        """To the match that they fight next, or else the last that they came to."""
        assert self._shown
        names, wanted = [folded(each.name) for each in self._shown.tournament.entrants], folded(text)
        found = sorted(
            (name != wanted, not name.startswith(wanted), who) for who, name in enumerate(names) if wanted in name
        )
        if wanted and found:
            theirs = [match for match in self._shown.matches.values() if found[0][2] in match.pair]
            shown = [match for match in theirs if not any(match.vacant)] or theirs
            self.canvas.pick(next((match for match in shown if not match.decided), shown[-1]).id)

    def _leave_search(self) -> None:
        self._find.clear()
        self.canvas.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._find.hasFocus() or not press_matching(self.match_bar.offered(), event):
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.canvas.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.match_bar.arrange(narrow=self.width() < px(NARROW))
