"""The duels of a tournament: the set-up of a match's next one, and which match another's duel fits."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.club.character import Character
from engine.club.fighters import fighter_in, guest_in
from engine.club.rule_set_stats import stats_in
from engine.club.summary import Summary
from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.match import Match
from engine.club.tournaments.models import Entrant, MatchResult, Tournament
from engine.games import game_type_of
from engine.rules.metadata import GameMetadata
from engine.rules.setup import Fighter, Setup
from engine.rules.tables import Tables
from engine.words import folded


def setup_for(
    tournament: Tournament,
    pair: Sequence[int],
    roster: Mapping[str, Character],
    tables: Tables,
    earlier: Mapping[int, Fighter],
) -> Setup:
    """`earlier` has an entrant's fighter from their last duel, so that what the GM put right there is kept."""
    game = game_type_of(tournament.terms).metadata
    fighters = (_fighter(tournament.entrants[who], roster, game, tables, earlier.get(who)) for who in pair)
    return replace(tournament.terms, fighters=tuple(fighters))


def _fighter(
    entrant: Entrant, roster: Mapping[str, Character], game: GameMetadata, tables: Tables, earlier: Fighter | None
) -> Fighter:
    character, sheet = roster.get(entrant.character), game.character_sheet
    if character is None:
        if earlier and sheet and sheet.has_own_stats(earlier):
            return replace(earlier, name=entrant.name, player=entrant.player)
        return guest_in(entrant.name, entrant.player, game)
    owned = [each.name for each in sheet.bringable(stats_in(character, game))] if sheet else []
    brought = [name for name in sheet.brought(earlier) if name in owned] if sheet and earlier else []
    return fighter_in(character, game, tables, brought or owned[: sheet.most_brought if sheet else 0])


def last_duel_of(tournament: Tournament, who: int) -> MatchResult | None:
    return next(
        (each for each in reversed(tournament.results) if each.duel and not each.void and who in each.pair), None
    )


def result_from(
    entrants: Sequence[Entrant], match: Match, duel: Summary, characters: Sequence[str]
) -> MatchResult | None:
    """The entry that makes a duel count for a match, if it is between that pair.

    `characters` are its fighters' ids. They and the entrants' must be this roster's.
    """
    if duel.void or not len(duel.names) == len(match.entrants) == 2:
        return None
    for pair in (match.entrants, match.entrants[::-1]):
        if all(_is(entrants[who], duel, side, characters[side]) for side, who in enumerate(pair)):
            return MatchResult(match.id, pair, duel=duel.id)
    return None


class Fit(NamedTuple):
    """A way in which a duel from elsewhere could count."""

    result: MatchResult
    typed: int | None = None  # the place of the typed result that it would stand in for


def fits_of(bracket: Bracket, entrants: Sequence[Entrant], duel: Summary, characters: Sequence[str]) -> Iterator[Fit]:
    """First each result that was typed for this pair and ended the same way, and then each match that is ready."""
    if duel.result and _may_be_typed_in(bracket, duel):
        side = duel.result.winner
        for match in bracket.matches.values():
            if match.results and (result := result_from(entrants, match, duel, characters)):
                outcome = ("", side is None, None if side is None else result.pair[side])
                entries = ((place, bracket.tournament.results[place]) for place in match.results)
                typed = [place for place, each in entries if (each.duel, each.draw, each.winner) == outcome]
                yield from (Fit(result, place) for place in typed[:1])
    for match in bracket.ready:
        if result := result_from(entrants, match, duel, characters):
            yield Fit(result)


def _may_be_typed_in(bracket: Bracket, duel: Summary) -> bool:
    """The same two will meet on other nights. A day either way allows for midnight, and for time zones."""
    started = bracket.tournament.started
    if started is None or duel.day is None:
        return not bracket.is_over
    days = (duel.day - started.date()).days
    return days >= -1 and (days <= 1 or not bracket.is_over)


def _is(entrant: Entrant, duel: Summary, side: int, character: str) -> bool:
    if entrant.character and character:
        return entrant.character == character
    players = folded(entrant.player), folded(duel.players[side])
    return folded(entrant.name) == folded(duel.names[side]) and (players[0] == players[1] or not all(players))
