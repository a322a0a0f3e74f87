"""How each entrant stands, and what a set-up will mean for them, in words."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.club.character import Character
from engine.club.tournaments.bracket import Bracket, bracket_of
from engine.club.tournaments.duels import setup_for
from engine.club.tournaments.edits import with_latecomer
from engine.club.tournaments.match import Match
from engine.club.tournaments.models import FEWEST_ENTRANTS, Entrant, Tournament
from engine.club.tournaments.places import numbered
from engine.errors import DuelSheetError
from engine.games import game_for, game_type_of
from engine.report.tournament.wording import match_name, points_text, side_text
from engine.rules.tables import Tables
from engine.words import counted, ordinal, sentence


@dataclass(frozen=True)
class EntrantStanding:
    who: int
    entrant: Entrant
    seed: int
    won: int
    lost: int
    state: str
    detail: str
    withdrawn: bool
    still_in: bool


def entrant_standings(bracket: Bracket) -> list[EntrantStanding]:
    """In seed order, or by place once it is over."""
    tournament, coming = bracket.tournament, dict[int, Match]()
    for match in reversed(bracket.matches.values()):
        if not match.decided:
            coming |= dict.fromkeys(match.entrants, match)
    places = {who: (number, len(sharing)) for number, sharing in numbered(bracket.places or ()) for who in sharing}
    rows = []
    for who, (entrant, seed, row) in enumerate(zip(tournament.entrants, tournament.seeds, bracket.table, strict=True)):
        withdrawn, league = who in bracket.withdrawn, tournament.system == "round_robin"
        state, detail = "Withdrew" if withdrawn else "Has fought everyone" if league else "Out", ""
        if places:
            state = f"{ordinal(places[who][0])}{', shared' if places[who][1] > 1 else ''}"
            detail = "Withdrew" if withdrawn else f"Points: {points_text(row.points)}" if league else ""
        elif who in coming and not withdrawn:
            match = coming[who]
            state = match_name(tournament, match.id)
            detail = f"v {side_text(bracket, match, 1 - match.pair.index(who)).name}"
        rows.append(EntrantStanding(who, entrant, seed, row.won, row.lost, state, detail, withdrawn, who in coming))
    return sorted(rows, key=lambda each: (places.get(each.who), each.seed) if places else (0, each.seed))


def bye_text(bracket: Bracket, seed: int) -> str:
    """The bye that has this seed."""
    if bracket.tournament.system == "round_robin":
        return "The round that each entrant sits out"
    latecomer = len(bracket.tournament.entrants)
    matches = bracket_of(with_latecomer(bracket, Entrant("?"), seed)).matches.values()
    opponents = [who for who in next(each for each in matches if latecomer in each.pair).entrants if who != latecomer]
    return f"The bye of {bracket.tournament.entrants[opponents[0]].name}" if opponents else f"Seed {seed}"


def no_room_text(bracket: Bracket) -> str:
    """Why no latecomer can join."""
    tournament = bracket.tournament
    if bracket.is_over:
        return "the tournament is over, so nobody can join it"
    if len(tournament.entrants) < tournament.field_size:
        return "everyone who had a bye has begun their next match, so a latecomer cannot take a bye's place"
    redraw = (
        ""
        if tournament.results
        else ". Nothing has been fought yet, so you can click “Edit set-up…” to add them and redraw the bracket"
    )
    return f"this tournament has no bye whose place a latecomer could take{redraw}"


def length_text(tournament: Tournament) -> str:
    """How long it will be. It may have too few entrants as yet."""
    count = len(tournament.entrants)
    if count < FEWEST_ENTRANTS:
        return ""
    byes = tournament.field_size - count
    if tournament.system == "round_robin":
        rounds = counted(tournament.field_size - 1, "round")
        return f"{counted(count * (count - 1) // 2, 'match', 'matches')} in {rounds}. Everyone meets everyone."
    if tournament.system == "double_knockout":
        matches = f"{2 * count - 2} or {2 * count - 1} matches. A second loss puts an entrant out."
    else:
        matches = f"{counted(count - 1 + (tournament.third_place and count > 3), 'match', 'matches')}."
    return matches + (
        "" if not byes else " The top seed has a bye." if byes == 1 else f" The top {byes} seeds have a bye."
    )


def lethal_warning(tournament: Tournament) -> str:
    """Empty unless a loser can die, and must then fight again."""
    if not game_type_of(tournament.terms).metadata.stakes_named(tournament.terms.stakes).kills:
        return ""
    if tournament.system == "double_knockout":
        why = "in a double knockout a loser must fight again"
    elif tournament.system == "round_robin" and len(tournament.entrants) != FEWEST_ENTRANTS:
        why = "in a round robin a loser must fight again"
    elif tournament.best_of > 1:
        why = f"in a best of {tournament.best_of} the loser of a duel must fight again"
    elif tournament.third_place and len(tournament.entrants) not in (2, 3):
        why = "those who lose the semi-finals must fight for third place"
    else:
        return ""
    return f"With these stakes the loser of a duel dies, but {why}. Choose other stakes, or resurrect them each time."


def unfit_warning(tournament: Tournament, roster: Mapping[str, Character], tables: Tables) -> str:
    """Of characters whose sheets would bar their duels, so that the GM hears of it before the night begins."""
    causes = []
    for who in (who for who, entrant in enumerate(tournament.entrants) if entrant.character in roster):
        try:
            game_for(setup_for(tournament, (who, who), roster, tables, {}))
        except DuelSheetError as error:
            causes.append(sentence(error.cause))
    others = f" {counted(len(causes) - 1, 'other entrant')} cannot fight either." if len(causes) > 1 else ""
    return f"{causes[0]}{others} Fix that on the Roster page. What you have typed here is kept." if causes else ""
