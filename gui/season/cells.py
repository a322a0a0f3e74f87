"""What the tables of duels say alike."""

from datetime import datetime

from engine.club.summary import Summary
from gui.widgets.drawing import TextStyle
from gui.widgets.grid import Cell

QUIET = TextStyle(colour="muted")
OUTCOME_STYLES = {"Won": TextStyle(colour="help", bold=True), "Lost": TextStyle(colour="harm"), "Drew": QUIET}
_ENDINGS = {
    "fled": "Escape",
    "outright": "Deciding roll",
    "points": "On points",
    "counter": "Counter-attack",
    "last_team": "Last team standing",
}


def how_it_ended(duel: Summary) -> str:
    """Such as "Knockout in round 4", or how far an unfinished one has come."""
    how = f"Round {duel.round}"
    if duel.result:
        ending = duel.result.ending
        how = f"{_ENDINGS.get(ending) or ending.replace('_', ' ').capitalize()} in round {duel.round}"
    return f"{how} · corrected" if duel.corrected else how


def date_cell(at: datetime | None) -> Cell:
    return Cell(str(at.date()), f"{at:%H:%M}") if at else Cell("No date", style=QUIET)


def game_cell(duel: Summary) -> Cell:
    return Cell(duel.game_title, " · ".join(duel.tags[1:]))
