"""Tournaments for the monkey to start from, their files, and what must hold of them."""

from msgspec.structs import replace

from engine.club.tournaments.models import SYSTEMS, Entrant, MatchResult
from engine.formats.tournament_file import decode_tournament, encode_tournament
from engine.rules.setup import Setup
from gui.session import now
from tests.duels import NOW
from tests.stores import bout
from tests.tournaments import played, tournament, with_results


def furnish(store):
    """One that is open, with byes free, a result set aside, and a next fighter who is past the daily limit."""
    for _ in range(2):
        store.duels.save(bout("", started=now().replace(hour=0, minute=0, second=0).isoformat()))
    cup = tournament(11, "double_knockout", id="cup", started=NOW, counts_daily=True, terms=Setup("vega", (), "Mira"))
    cast = {0: Entrant("Ash", character="ash"), 1: Entrant("Bryn", character="bryn"), 6: Entrant("Dagna", "Alex")}
    entrants = tuple(cast.get(who, guest) for who, guest in enumerate(cup.entrants))
    results = (MatchResult("W1-2", (7, 8), 8), MatchResult("W2-1", (0, 7), 0))
    store.tournaments.save(replace(cup, entrants=entrants, results=results))
    league = tournament(3, "round_robin", name="<b>League", id="league", prizes=((500, 300), (200, 0), (0, 50)))
    store.tournaments.save(played(replace(league, entrants=entrants[:3])))
    store.settings.change(current_tournament="cup")


def good_file(store, source):
    """A new tournament, or a stored one that has gone another way."""
    stored = sorted(store.tournaments.current.values(), key=lambda each: each.name)
    if stored and source.random() < 0.5:
        cup = source.choice(stored)
        return encode_tournament(with_results(replace(cup, results=cup.results[:-1]), MatchResult(withdraw=0)))
    cup = tournament(source.choice([2, 3, 6, 40]), source.choice(list(SYSTEMS)), id=f"sent-{source.getrandbits(32)}")
    return encode_tournament(played(cup, waves=source.randint(0, 3)))


def check(fresh, running):
    assert fresh.tournaments.current == running.tournaments.current, "the tournaments on disk are not those in use"
    for each in fresh.tournaments.current.values():
        written_out = fresh.tournaments.bracket(each).tournament
        assert decode_tournament(encode_tournament(written_out)) == written_out
