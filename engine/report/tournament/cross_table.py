"""A round robin as a table: a row and a column for each entrant, in seed order."""

from dataclasses import dataclass

from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.match import Match
from engine.club.tournaments.places import numbered, table_places
from engine.report.tournament.wording import points_text
from engine.words import ordinal

TOTALS = ("Won", "Drawn", "Lost", "Points", "Place")


@dataclass(frozen=True)
class Cell:
    """A match, as the entrant of its row sees it."""

    match: Match
    text: str  # "1", "½" or "0"; "2–1" in a longer match; "+" or "−" where someone was absent; empty if not begun
    won: bool
    lost: bool


class CrossTable:
    """Cells are made when asked for, as a table of 128 has 16,256."""

    def __init__(self, bracket: Bracket) -> None:
        self.bracket = bracket
        self.names = [entrant.name for entrant in bracket.tournament.entrants]
        self._matches = {match.pair: match for match in bracket.matches.values()}
        self._places = {who: number for number, sharing in numbered(table_places(bracket.table)) for who in sharing}
        self._begun = any(row.half_points for row in bracket.table)

    def cell(self, who: int, opponent: int) -> Cell | None:
        """None on the diagonal."""
        match = self._matches.get((who, opponent)) or self._matches.get((opponent, who))
        if match is None:
            return None
        won, side = who == match.winner, match.pair.index(who)
        if match.absent:
            text = "+" if won else "−"
        elif self.bracket.tournament.best_of > 1:
            text = f"{match.wins[side]}–{match.wins[1 - side]}" if any(match.wins) else ""
        else:
            text = ("½" if match.drawn else str(int(won))) if match.decided else ""
        return Cell(match, text, won, who in match.losers)

    def totals(self, who: int) -> tuple[str, ...]:
        """Under the headings `TOTALS`. The place is the one held so far."""
        row = self.bracket.table[who]
        if not self._begun:
            return ("",) * len(TOTALS)
        return str(row.won), str(row.drawn), str(row.lost), points_text(row.points), ordinal(self._places[who])
