"""Which character on the roster an entrant is. A tournament from another GM has their roster's ids, not this one's."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from engine.club.matching import Claim, Identity, Matcher, identity
from engine.club.prize import prize_source
from engine.club.summary import Summary
from engine.club.tournaments.models import MatchResult, Tournament


def owners_of(tournament: Tournament, matcher: Matcher) -> list[str]:
    """As for a duel's fighters: by id, or else by name and player. No character is two entrants."""
    by_id = [entrant.character if matcher.knows(entrant.character) else "" for entrant in tournament.entrants]
    names, source = (identity(each.name, each.player) for each in tournament.entrants), prize_source(tournament.id)
    found = [
        key or matcher.claimant(source, known_as) or matcher.character_named(known_as)
        for key, known_as in zip(by_id, names, strict=True)
    ]
    return [key or (owner if found.count(owner) == 1 else "") for key, owner in zip(by_id, found, strict=True)]


def with_local_characters(tournament: Tournament, matcher: Matcher) -> Tournament:
    """For setting up and recognising its duels. A guest stays a guest. It is not to be saved."""
    owned = zip(tournament.entrants, owners_of(tournament, matcher), strict=True)
    entrants = (
        replace(each, character=owner if each.character and owner in matcher.roster else "") for each, owner in owned
    )
    return replace(tournament, entrants=tuple(entrants))


def fighter_claims(tournament: Tournament, result: MatchResult, duel: Summary, matcher: Matcher) -> list[Claim]:
    """What makes a duel that counts for a match the entrants' own, where its GM typed their names without players."""
    entrants, owners = with_local_characters(tournament, matcher).entrants, matcher.owners_of(duel)
    return [
        Claim(entrants[who].character, identity(duel.names[side], duel.players[side]), (duel.id,))
        for side, who in enumerate(result.pair)
        if entrants[who].character and not owners[side]
    ]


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
