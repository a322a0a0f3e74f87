"""What each entrant wins by their final place. Like the bracket, it is worked out and never stored."""

from collections.abc import Iterable, Mapping, Sequence

from engine.club.matching import Claim, Identity, Matcher, identity
from engine.club.prize import Prize, prize_source
from engine.club.summary import Summary
from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.models import Tournament
from engine.club.tournaments.places import numbered
from engine.words import ordinal

SHARING_RULE = "Those who share a place split the prizes of the places that they fill, rounded down (ruling)."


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
    at, owners = (last.started if last else None) or tournament.started, _owners(tournament, matcher)
    prizes = []
    for number, sharing in numbered(bracket.places or ()):
        text = f"Prize for {'shared ' * (len(sharing) > 1)}{ordinal(number)} place in {tournament.name}"
        for who in filter(won.__contains__, sharing):
            entrant = tournament.entrants[who]
            prizes.append(Prize(tournament.id, at, text, won[who], entrant.name, entrant.player, owners[who]))
    return prizes


def entrant_claims(tournaments: Iterable[Tournament], at_risk: Mapping[Identity, str], matcher: Matcher) -> list[Claim]:
    """What lets the characters in `at_risk` keep the prizes that are theirs by name alone, once that name changes."""
    found: dict[Identity, dict[str, None]] = {}
    for tournament in tournaments:
        source = prize_source(tournament.id)
        for entrant in tournament.entrants:
            known_as = identity(entrant.name, entrant.player)
            by_name_alone = not (matcher.knows(entrant.character) or matcher.claimant(source, known_as))
            if by_name_alone and at_risk.get(known_as) == matcher.character_named(known_as):
                found.setdefault(known_as, {})[source] = None
    return [Claim(at_risk[known_as], known_as, tuple(sources)) for known_as, sources in found.items()]


def _owners(tournament: Tournament, matcher: Matcher) -> list[str]:
    """As for a duel's fighters: by id, or else by name and player. No character is two entrants."""
    by_id = [entrant.character if matcher.knows(entrant.character) else "" for entrant in tournament.entrants]
    names, source = (identity(each.name, each.player) for each in tournament.entrants), prize_source(tournament.id)
    found = [
        key or matcher.claimant(source, known_as) or matcher.character_named(known_as)
        for key, known_as in zip(by_id, names, strict=True)
    ]
    return [key or (owner if found.count(owner) == 1 else "") for key, owner in zip(by_id, found, strict=True)]


def _stayed_away(bracket: Bracket) -> set[int]:
    """Those who missed a match or withdrew, and fought no duel at all."""
    matches, results = bracket.matches.values(), bracket.tournament.results
    entries = (results[place] for match in matches for place in match.results)
    fought = {who for entry in entries if entry.winner is not None or entry.draw for who in entry.pair}
    return {who for match in matches for who in match.absent} - fought
