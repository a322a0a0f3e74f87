"""What there is to reach, found from the code, and what the monkey has reached of it."""

import importlib
import pkgutil

from PySide6.QtWidgets import QDialog, QWidget

import gui
from tests.gui.monkey import stored_data

SCREENS = ("Page", "View", "Screen")  # how the names of pages and their main parts end
NOT_EXPECTED = {
    "CorrectionDialog": "only its subclasses are shown",
    "_RulingDialog": "only its subclasses are shown",
    "LostFolderDialog": "it comes before the window, and has a test of its own",
    "Dialog": "only its subclasses are shown",
}


class Reach:
    def __init__(self):
        for module in pkgutil.walk_packages(gui.__path__, "gui."):
            if not module.name.endswith("__main__"):
                importlib.import_module(module.name)
        ours = {kind for kind in _subclasses(QWidget) if kind.__module__.startswith("gui.")}
        kinds = {kind for kind in ours if issubclass(kind, QDialog) or kind.__name__.endswith(SCREENS)}
        self.wanted = {kind.__name__ for kind in kinds} - set(NOT_EXPECTED)
        self.wanted |= {finished(game) for game in stored_data.GAME_KEYS}
        self.reached = set()
        self._in_play = ""
        for kind in kinds:
            self._watch(kind)

    def _watch(self, kind):
        """By its showEvent, as a dialog may come and go within one action."""
        show = kind.showEvent

        def noting(widget, event):
            self.reached.add(type(widget).__name__)
            show(widget, event)

        kind.showEvent = noting

    def look(self, gm):
        duel_id, game, over = stored_data.standing(gm.duel) if gm.duel else ("", "", False)
        if over and duel_id == self._in_play:
            self.reached.add(finished(game))
        self._in_play = "" if over else duel_id

    @property
    def missed(self):
        return sorted(self.wanted - self.reached)


def finished(game):
    return f"a finished {game} duel"


def _subclasses(kind):
    for each in kind.__subclasses__():
        yield each
        yield from _subclasses(each)
