"""Who meets whom: the matches that a system and a number of entrants give, before any result."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from engine.club.tournaments.models import System, Tournament, field_size

Section = Literal["winners", "losers", "final", "third", "table"]  # a plain knockout is all "winners"
THIRD_PLACE, GRAND_FINAL, SECOND_FINAL = "T", "F1", "F2"


class Source(Struct, frozen=True, gc=False):
    """Where one side of a match comes from."""

    kind: Literal["entrant", "bye", "winner", "loser"]
    entrant: int = -1
    match: str = ""


class Fixture(Struct, frozen=True, gc=False):
    id: str
    section: Section
    round: int  # the losers' bracket counts its own rounds from 1
    sources: tuple[Source, Source]


def fixtures_of(tournament: Tournament) -> tuple[Fixture, ...]:
    """In the order of play, so each comes after those that feed it."""
    return fixtures_for(tournament.system, tournament.seeds, tournament.third_place)


@lru_cache(maxsize=16)
def fixtures_for(system: System, seeds: tuple[int, ...], third_place: bool) -> tuple[Fixture, ...]:
    field = [Source("bye")] * field_size(system, len(seeds))
    for entrant, seed in enumerate(seeds):
        field[seed - 1] = Source("entrant", entrant)
    if system == "round_robin":
        return tuple(_berger_table(field))
    rounds = [_paired("winners", 1, [field[seed - 1] for seed in seed_order(len(field))])]
    while len(rounds[-1]) > 1:
        rounds.append(_paired("winners", len(rounds) + 1, _winners(rounds[-1])))
    if system == "double_knockout":
        return tuple(_double_knockout(rounds))
    fixtures = [fixture for each in rounds for fixture in each]
    if third_place and len(rounds) > 1:
        one, other = _losers(rounds[-2])
        fixtures.insert(-1, Fixture(THIRD_PLACE, "third", len(rounds), (one, other)))
    return tuple(fixtures)


def seed_order(size: int) -> list[int]:
    """The seeds from the top of the bracket down. Eight read 1, 8, 4, 5, 2, 7, 3, 6."""
    order = [1]
    while len(order) < size:
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def _paired(section: Section, number: int, sources: list[Source]) -> list[Fixture]:
    pairs = enumerate(zip(sources[::2], sources[1::2], strict=True), 1)
    return [Fixture(f"{section[0].upper()}{number}-{place}", section, number, pair) for place, pair in pairs]


def _winners(fixtures: list[Fixture]) -> list[Source]:
    return [Source("winner", match=fixture.id) for fixture in fixtures]


def _losers(fixtures: list[Fixture]) -> list[Source]:
    return [Source("loser", match=fixture.id) for fixture in fixtures]


def _double_knockout(winners: list[list[Fixture]]) -> Iterator[Fixture]:
    yield from winners[0]
    survivors = _losers(winners[0])
    for drop, upper in enumerate(winners[1:]):
        among_themselves = _paired("losers", 2 * drop + 1, survivors)
        meeting = zip(_crossed(_losers(upper), drop), _winners(among_themselves), strict=True)
        against_the_dropped = _paired("losers", 2 * drop + 2, [source for pair in meeting for source in pair])
        yield from (*among_themselves, *upper, *against_the_dropped)
        survivors = _winners(against_the_dropped)
    final = Fixture(GRAND_FINAL, "final", len(winners) + 1, (_winners(winners[-1])[0], survivors[0]))
    yield final
    yield Fixture(SECOND_FINAL, "final", final.round + 1, (_losers([final])[0], _winners([final])[0]))


def _crossed(dropped: list[Source], drop: int) -> list[Source]:
    """Each round's losers land in another quarter than the last round's did, so that rematches come late."""
    count = len(dropped)
    flipped_bits = (count - 1, count // 2 - 1, count // 2, 0)[drop % 4] % count
    return [dropped[place ^ flipped_bits] for place in range(count)]


def _berger_table(field: list[Source]) -> Iterator[Fixture]:
    """Whoever would meet the bye sits that round out."""
    last = len(field) - 1
    for number in range(1, last + 1):
        pivot = (number - 1) * len(field) // 2 % last
        pairs = [(pivot, last) if number % 2 else (last, pivot)]
        pairs += [((pivot + step) % last, (pivot - step) % last) for step in range(1, len(field) // 2)]
        for place, (one, other) in enumerate(pairs, 1):
            if field[one].kind == field[other].kind:
                yield Fixture(f"R{number}-{place}", "table", number, (field[one], field[other]))
