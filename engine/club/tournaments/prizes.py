"""What each entrant wins by their final place. Like the bracket, it is worked out and never stored."""

from collections.abc import Sequence

from engine.club.matching import Matcher
from engine.club.prize import Prize
from engine.club.summary import Summary
from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.owners import owners_of
from engine.club.tournaments.places import numbered
from engine.words import ordinal

SHARING_RULE = "Entrants who tie split the prizes for the places that they cover, rounded down (ruling)."


def prizes_won(bracket: Bracket) -> dict[int, tuple[int, int]]:
    """Exp and money by entrant, for those who win any. Nobody does until it is over."""
    won: dict[int, tuple[int, int]] = {}
    stayed_away = _stayed_away(bracket)
    for number, sharing in numbered(bracket.places or ()):
        paid = [who for who in sharing if who not in stayed_away]
        pool = bracket.tournament.prizes[number - 1 : number - 1 + len(paid)]
        if pool:
            share = sum(exp for exp, _ in pool) // len(paid), sum(money for _, money in pool) // len(paid)
            won |= dict.fromkeys(paid if any(share) else (), share)
    return won


def ledger_prizes(bracket: Bracket, duels: Sequence[Summary], matcher: Matcher) -> list[Prize]:
    """They are dated by the last of its `duels`, so that they follow those in a ledger."""
    tournament, won = bracket.tournament, prizes_won(bracket)
    if not won:
        return []
    last = max(duels, key=lambda duel: duel.order, default=None)
    at, owners = (last.started if last else None) or tournament.started, owners_of(tournament, matcher)
    prizes, entrants = [], tuple((each.name, each.player) for each in tournament.entrants)
    for number, sharing in numbered(bracket.places or ()):
        text = f"Prize for {'shared ' * (len(sharing) > 1)}{ordinal(number)} place in {tournament.name}"
        for who in filter(won.__contains__, sharing):
            prizes.append(Prize(tournament.id, at, text, won[who], *entrants[who], owners[who], who, entrants))
    return prizes


def _stayed_away(bracket: Bracket) -> set[int]:
    """Those who missed a match or withdrew, and fought no duel at all."""
    matches, results = bracket.matches.values(), bracket.tournament.results
    entries = (results[place] for match in matches for place in match.results)
    fought = {who for entry in entries if entry.winner is not None or entry.draw for who in entry.pair}
    return {who for match in matches for who in match.absent} - fought
