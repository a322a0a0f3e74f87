"""A tournament's bracket or cross-table, drawn on any painter, and a view that scrolls and picks in it."""

from collections.abc import Sequence

from engine.club.tournaments.bracket import Bracket
from engine.presentation.portrait import Portrait
from gui.widgets.bracket.base import Drawing
from gui.widgets.bracket.cross_table import CrossTableDrawing
from gui.widgets.bracket.knockout import KnockoutDrawing


def drawing_of(bracket: Bracket, portraits: Sequence[Portrait]) -> Drawing:
    """In the theme and at the text size of the moment."""
    return (CrossTableDrawing if bracket.tournament.system == "round_robin" else KnockoutDrawing)(bracket, portraits)
