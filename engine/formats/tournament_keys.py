"""The keys of a tournament file that mean nothing. The file opens all the same, and its reader is told."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Any

from engine.club.tournaments.models import Entrant, MatchResult, Tournament
from engine.duel.unknown_keys import known_keys
from engine.rules.setup import Setup
from engine.words import listed, quoted

_MOST_NAMED = 5
_LONGEST_COMPARED = 40


def unknown_keys_warning(document: dict[str, Any]) -> str:
    """Empty if there are none. `document` has been read as a tournament without fault."""
    found: dict[tuple[str, str], frozenset[str]] = {}
    for place, raw, known in _parts(document):
        found |= {(place, key): known for key in raw if key not in known}
    if not found:
        return ""
    named = [_named(place, key, known) for (place, key), known in list(found.items())[:_MOST_NAMED]]
    more = [f"{len(found) - _MOST_NAMED:,} more"] * (len(found) > _MOST_NAMED)
    these = "this key in the file, and left it" if len(found) == 1 else "these keys in the file, and left them"
    return f"Duel Sheet does not know {these} out: {listed([*named, *more])}."


def _parts(document: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any], frozenset[str]]]:
    yield "", document, known_keys(Tournament) | {"format", "version"}
    yield "terms", document.get("terms") or {}, known_keys(Setup)
    for key, shape in (("entrants", Entrant), ("results", MatchResult)):
        for item in document.get(key) or ():
            yield key, item, known_keys(shape)


def _named(place: str, key: str, known: Collection[str]) -> str:
    meant = get_close_matches(key[:_LONGEST_COMPARED].lower(), sorted(known), 1)
    return quoted(key) + f" under “{place}”" * bool(place) + (f" (did you mean “{meant[0]}”?)" if meant else "")
