"""What rounds and matches are called, and which matches a bracket shows."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from msgspec import Struct

from engine.club.tournaments.models import System, Tournament
from engine.club.tournaments.pairing import GRAND_FINAL, Fixture, Section, Source, fixtures_for

_LAST_ROUNDS = ("Final", "Semi-final", "Quarter-final")


class NamedMatch(Struct, frozen=True, gc=False):
    id: str
    name: str  # "Losers' round 2, match 3"
    short_name: str  # under its round's name: "Match 3"
    sources: tuple[Source, Source]  # traced back through the byes


@dataclass(frozen=True)
class Round:
    section: Section
    name: str
    matches: tuple[NamedMatch, ...]


@dataclass(frozen=True, eq=False)
class Schedule:
    """The matches that can come to be fought. Those that the set-up alone makes byes are left out."""

    rounds: tuple[Round, ...]  # in the order of play
    matches: dict[str, NamedMatch]

    def name_of(self, match_id: str) -> str:
        return self.matches[match_id].name if match_id in self.matches else "A bye"


def schedule_of(tournament: Tournament) -> Schedule:
    return _schedule(tournament.system, tournament.seeds, tournament.third_place)


@lru_cache(maxsize=16)
def _schedule(system: System, seeds: tuple[int, ...], third_place: bool) -> Schedule:
    by_round: dict[tuple[Section, int], list[Fixture]] = defaultdict(list)
    for fixture in _without_byes(fixtures_for(system, seeds, third_place)):
        by_round[fixture.section, fixture.round].append(fixture)
    rounds = []
    for (section, number), fixtures in by_round.items():
        numbers = [each for in_section, each in by_round if in_section == section]
        place, to_go = numbers.index(number) + 1, numbers[-1] - number
        name, numbered = _round_name(system, fixtures[0], place, to_go)
        if len(fixtures) == 1:
            matches = [NamedMatch(fixtures[0].id, name, name, fixtures[0].sources)]
        else:
            short = name if numbered else "Match"
            matches = [
                NamedMatch(each.id, f"{name}{'' if numbered else ', match'} {n}", f"{short} {n}", each.sources)
                for n, each in enumerate(fixtures, 1)
            ]
        rounds.append(Round(section, name + "s" * (numbered and len(fixtures) > 1), tuple(matches)))
    return Schedule(tuple(rounds), {match.id: match for each in rounds for match in each.matches})


def _without_byes(fixtures: tuple[Fixture, ...]) -> list[Fixture]:
    kept: list[Fixture] = []
    passed_on: dict[Source, Source] = {}
    for fixture in fixtures:
        one, other = (passed_on.get(source, source) for source in fixture.sources)
        if "bye" in (one.kind, other.kind):
            passed_on[Source("winner", match=fixture.id)] = other if one.kind == "bye" else one
            passed_on[Source("loser", match=fixture.id)] = Source("bye")
        else:
            kept.append(Fixture(fixture.id, fixture.section, fixture.round, (one, other)))
    return kept


def _round_name(system: System, fixture: Fixture, place: int, to_go: int) -> tuple[str, bool]:
    """The name, and whether its matches take a number straight after it, as in "Semi-final 2"."""
    if fixture.section == "third":
        return "Third-place match", False
    if fixture.section == "final":
        return "Grand final" if fixture.id == GRAND_FINAL else "Second grand final", False
    if system == "double_knockout":
        return f"{fixture.section.title()}' {f'round {place}' if to_go else 'final'}", False
    if system == "knockout" and to_go < len(_LAST_ROUNDS):
        return _LAST_ROUNDS[to_go], True
    return f"Round {place}", False
