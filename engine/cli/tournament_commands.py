"""`duelsheet-cli tournament`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from engine.cli.terminal import complain, tell_each
from engine.words import listed

if TYPE_CHECKING:
    from engine.club.tournaments.bracket import Bracket


def tournament(paths: Sequence[Path], *, as_json: bool) -> int:
    from engine.club.tournaments.bracket import bracket_of
    from engine.formats.tournament_file import bracket_summary, open_tournament, tournament_file_warning

    def read(path: Path) -> "Bracket":
        bracket = bracket_of(open_tournament(path))
        if warning := tournament_file_warning(path):
            complain(f"{path}: warning: {warning}")
        return bracket

    return tell_each(paths, read, bracket_summary, _lines, as_json=as_json)


def _lines(bracket: "Bracket") -> Iterator[str]:
    from engine.club.tournaments.names import schedule_of
    from engine.report.tournament import wording

    played = bracket.tournament
    yield played.name
    yield f"{wording.system_text(played)}. {wording.progress_text(bracket)}."
    for each in schedule_of(played).rounds:
        yield ""
        for named in each.matches:
            match = bracket.matches[named.id]
            yield f"{named.name}: {wording.outcome_text(bracket, match)}{' Ready.' * (match.state == 'ready')}"
    if bracket.set_aside:
        yield from ("", "Set aside:")
        yield from (wording.result_text(played, played.results[place]) for place in bracket.set_aside)
    if bracket.places:
        yield ""
        for place, sharing in wording.place_lines(bracket):
            yield f"{place}: {listed(played.entrants[who].name for who in sharing)}"
