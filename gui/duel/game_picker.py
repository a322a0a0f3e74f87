"""Choosing a published game, or one of a guild's own rule sets."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QWidget

from engine.games import GAMES, game_named
from engine.rules.metadata import GameMetadata
from engine.rules.rule_set import CUSTOM, RuleSet
from engine.rules.setup import Setup
from engine.words import listed, quoted
from gui.session import Session
from gui.widgets.controls import Button, Choice
from gui.widgets.flow import Cell, Flow
from gui.widgets.layout import column, fill
from gui.widgets.text import Text


class GamePicker(QWidget):
    """The rule sets are read only once the GM asks for them. `TermsForm` offers the terms of its `metadata`."""

    changed = Signal()
    editor_wanted = Signal()

    def __init__(self, session: Session, *, leads_to_editor: bool = False) -> None:
        super().__init__()
        self._session, self._leads_to_editor = session, leads_to_editor
        self._keys = [*GAMES, CUSTOM]
        self._offered: list[RuleSet] = []
        self._carried: RuleSet | None = None  # of an earlier duel, if it is not among those stored
        self._games = QButtonGroup(self)
        for number, title in enumerate((*(game.metadata.title for game in GAMES.values()), "Guild duel")):
            button = Button(title)
            button.setCheckable(True)
            button.setChecked(number == 0)
            self._games.addButton(button, number)
        self._sets: Choice[int] = Choice("Rule set", {})
        self._edit = Button("Enter your own rules…", self.editor_wanted.emit)
        self._left_out = Text("", "mark")
        choices = Flow(*self._games.buttons(), Cell(self._sets, 280), self._edit, gap=6)
        fill(self, column(choices, self._left_out, gap=4))
        self._show_sets()
        self._games.idClicked.connect(self._follow_game)
        self._sets.currentIndexChanged.connect(self.changed)

    @property
    def metadata(self) -> GameMetadata:
        key = self._keys[self._games.checkedId()]
        return game_named(key, self._offered[self._sets.value] if key == CUSTOM else None).metadata

    def pick(self, setup: Setup) -> None:
        """Without a signal. A rule set that is no longer stored as it was is offered as it was."""
        self._games.button(self._keys.index(setup.game)).setChecked(True)
        wanted = setup.rule_set
        if wanted:
            sets = self._session.store.rule_sets.playable()
            stored = next((each for each in sets if _same_but_for_terms(each, wanted)), None)
            wanted, self._carried = stored or wanted, None if stored else wanted
        self.refresh(wanted)

    def refresh(self, wanted: RuleSet | None = None) -> None:
        """Follows the stored rule sets, and keeps the one that was picked, edited or not."""
        if self._keys[self._games.checkedId()] == CUSTOM:
            wanted = wanted or (self._offered[self._sets.value] if self._offered else None)
            self._offered = [*filter(None, [self._carried]), *self._session.store.rule_sets.playable()]
            labels = [each.name for each in self._offered]
            if self._carried:
                labels[0] += ", as in that duel"
            named = [place for place, each in enumerate(self._offered) if wanted and each.name == wanted.name]
            exact = [place for place in named if self._offered[place] == wanted]
            last = [place for place, each in enumerate(self._offered) if each.name == self._session.settings.rule_set]
            self._sets.offer(dict(enumerate(labels)), next(iter([*exact, *named[::-1], *last]), 0))
        self._show_sets()

    def _follow_game(self) -> None:
        self.refresh()
        self.changed.emit()

    def _show_sets(self) -> None:
        is_custom = self._keys[self._games.checkedId()] == CUSTOM
        self._sets.setVisible(is_custom)
        self._edit.setVisible(is_custom and self._leads_to_editor)
        self._left_out.say(self._why_sets_are_left_out() if is_custom else "")

    def _why_sets_are_left_out(self) -> str:
        sets = self._session.store.rule_sets
        if sets.trouble:
            return (
                "Your own rules could not be read, so only the examples are offered. See the Guild rules page for "
                "the reason."
            )
        names = [quoted(each.name) for each in sets.own if each not in self._offered]
        return (
            f"These rule sets have a mistake and cannot be used: {listed(names)}. Fix them on the Guild rules page."
            * bool(names)
        )


def _same_but_for_terms(stored: RuleSet, played: RuleSet) -> bool:
    """A duel may have its own HP, and a deathroll its own starting number."""
    hp = played.hp if stored.hp and played.hp else stored.hp
    return replace(stored, hp=hp, sides=played.sides if stored.shrink else stored.sides) == played
