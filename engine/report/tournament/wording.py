"""A tournament in plain words."""

from dataclasses import dataclass

from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.match import Match
from engine.club.tournaments.models import SYSTEMS, MatchResult, Tournament
from engine.club.tournaments.names import schedule_of
from engine.club.tournaments.pairing import SECOND_FINAL
from engine.club.tournaments.places import numbered
from engine.games import game_type_of
from engine.words import counted, listed, ordinal


@dataclass(frozen=True)
class SideText:
    """One of the two lines in a match's box."""

    entrant: int | None
    name: str  # or where they will come from: "Winner of semi-final 1"
    seed: str = ""
    score: str = ""
    won: bool = False
    lost: bool = False


def side_text(bracket: Bracket, match: Match, side: int) -> SideText:
    tournament, who = bracket.tournament, match.pair[side]
    if who is None:
        return SideText(None, "Nobody" if match.vacant[side] else _source_text(tournament, match, side))
    entrant = tournament.entrants[who]
    seed, score = str(entrant.seed or who + 1), _score(bracket, match, side)
    return SideText(who, entrant.name, seed, score, who == match.winner, who in match.losers)


def match_name(tournament: Tournament, match_id: str) -> str:
    return schedule_of(tournament).name_of(match_id)


def pair_text(bracket: Bracket, match: Match) -> str:
    return " v ".join(side_text(bracket, match, side).name for side in (0, 1))


def state_text(match: Match) -> str:
    """A word or two for a match's box. Empty where its lines say it all."""
    if match.state == "ready":
        return "In progress" if match.open_duel else "Ready"
    if match.state == "bye" and not match.absent:
        return "Not needed" if all(match.vacant) else "Bye"
    if match.id == SECOND_FINAL and match.state == "waiting":
        return "If needed"
    return "Drawn" if match.drawn else ""


def outcome_text(bracket: Bracket, match: Match) -> str:
    """How a match stands, as a sentence."""
    names = [entrant.name for entrant in bracket.tournament.entrants]
    if not match.decided or not match.entrants:
        score = f", {match.wins[0]}–{match.wins[1]} so far" if any(match.wins) else ""
        return "It is not needed." if match.decided else f"{pair_text(bracket, match)}{score}."
    if match.drawn:
        return f"{listed(names[who] for who in match.entrants)} drew."
    missing = listed(
        f"{names[who]} {'withdrew' if _withdrew(bracket, match, who) else 'did not come'}" for who in match.absent
    )
    if match.winner is None:
        return f"{missing}, so nobody wins."
    if missing:
        return f"{names[match.winner]} wins, as {missing}."
    if not match.losers:
        return f"{names[match.winner]} has a bye."
    score = f" {max(match.wins)}–{min(match.wins)}" if bracket.tournament.best_of > 1 else ""
    return f"{names[match.winner]} beat {names[match.losers[0]]}{score}."


def result_text(tournament: Tournament, result: MatchResult) -> str:
    """One entry of the results, with the name of its match."""
    told = entry_text(tournament, result)
    return f"{match_name(tournament, result.match)}: {told}." if result.match else f"{told}."


def entry_text(tournament: Tournament, result: MatchResult) -> str:
    names = [entrant.name for entrant in tournament.entrants]
    if result.withdraw is not None:
        return f"{names[result.withdraw]} withdrew"
    pair = [names[who] for who in result.pair]
    if result.absent:
        told = f"{listed(names[who] for who in result.absent)} did not come"
    elif result.winner is not None:
        told = f"{names[result.winner]} beat {pair[result.pair[0] == result.winner]}"
    elif result.draw:
        told = f"{listed(pair)} drew"
    else:
        told = f"{' v '.join(pair)} {'is void or deleted' if result.void else 'is not finished'}"
    return told


def system_text(tournament: Tournament) -> str:
    """Such as "Knockout, 11 entrants, best of 3"."""
    best_of = f", best of {tournament.best_of}" if tournament.best_of > 1 else ""
    return f"{SYSTEMS[tournament.system]}, {counted(len(tournament.entrants), 'entrant')}{best_of}"


def terms_tags(tournament: Tournament) -> tuple[str, ...]:
    """The game, and its stakes if it has any."""
    game = game_type_of(tournament.terms).metadata
    return tuple(filter(None, (game.title, game.stakes_named(tournament.terms.stakes).label)))


def runners_up_text(bracket: Bracket) -> str:
    """The next two places after the first."""
    entrants = bracket.tournament.entrants
    return "   ·   ".join(
        f"{place}: {listed(entrants[who].name for who in sharing) if len(sharing) <= 3 else f'{len(sharing)} entrants'}"
        for place, sharing in place_lines(bracket)[1:3]
    )


def progress_text(bracket: Bracket) -> str:
    """Who has won, or how far it has come."""
    if bracket.champion is not None:
        return f"{bracket.tournament.entrants[bracket.champion].name} wins"
    if bracket.places:
        first = listed(bracket.tournament.entrants[who].name for who in bracket.places[0][:3])
        sharing = len(bracket.places[0])
        return f"{first if sharing <= 3 else sharing} share first place"
    states = [match.state for match in bracket.matches.values()]
    return f"{states.count('played'):,} of {counted(len(states) - states.count('bye'), 'match', 'matches')} played"


def place_lines(bracket: Bracket) -> list[tuple[str, tuple[int, ...]]]:
    """Each final place, such as "3rd", with those who share it. Empty until it is over."""
    return [(ordinal(number), sharing) for number, sharing in numbered(bracket.places or ())]


def points_text(points: float) -> str:
    return f"{int(points) or ''}½" if points % 1 else str(int(points))


def _source_text(tournament: Tournament, match: Match, side: int) -> str:
    schedule = schedule_of(tournament)
    source = (schedule.matches.get(match.id) or match.fixture).sources[side]
    name = schedule.name_of(source.match)
    return f"{source.kind.title()} of {name[0].lower()}{name[1:]}"


def _score(bracket: Bracket, match: Match, side: int) -> str:
    who = match.pair[side]
    if who in match.absent:
        return "left" if _withdrew(bracket, match, who) else "absent"
    if match.drawn:
        return "½"
    if bracket.tournament.best_of > 1 and any(match.wins):
        return str(match.wins[side])
    return "✓" if who == match.winner else ""


def _withdrew(bracket: Bracket, match: Match, who: int | None) -> bool:
    return not any(who in bracket.tournament.results[place].absent for place in match.results)
