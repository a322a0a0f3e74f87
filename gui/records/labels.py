"""A stored duel in a few words."""

from datetime import datetime

from engine.club.summary import Summary
from engine.duel.duel import Duel
from engine.rules.outcome import pay_text
from engine.words import listed
from gui.widgets.drawing import TextStyle
from gui.widgets.grid import Cell

QUIET = TextStyle(colour="muted")
OUTCOME_STYLES = {"Won": TextStyle(colour="help", bold=True), "Lost": TextStyle(colour="harm"), "Drew": QUIET}
_ENDINGS = {"fled": "Escape", "points": "On points", "counter": "Counter-attack", "last_team": "Last team left"}


def fighters_text(duel: Summary) -> str:
    return " v ".join(duel.names)


def occasion(duel: Summary) -> str:
    when = f"{duel.day} {duel.started:%H:%M}" if duel.started else ""
    return " · ".join(
        filter(None, (when, *duel.tags, duel.gm and f"GM {duel.gm}", duel.room, "Corrected" * duel.corrected))
    )


def outcome(duel: Summary) -> str:
    return duel.headline or "Unfinished"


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


def dispute(duel: Duel, summary: Summary) -> str:
    """Nothing, unless the replay disagrees with the result that was declared."""
    if not (duel.declared and duel.disputed):
        return ""
    paid = listed(f"{duel.game.names[who]} {pay_text(duel.declared.rewards[who])}" for who in duel.game.sides)
    replay = "ends otherwise, as shown below" if duel.replayed_result else "does not finish the duel"
    return f"Disputed. {summary.headline}, paying {paid}. That result stands, but a replay of the dice {replay}."
