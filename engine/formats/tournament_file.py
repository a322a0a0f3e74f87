"""A tournament to and from JSON. The format is in the manual."""

import uuid
from datetime import MAXYEAR, MINYEAR
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.models import DEFAULT_TERMS, SYSTEMS, Tournament, check_tournament
from engine.club.tournaments.pairing import fixtures_of
from engine.conversion import convert
from engine.errors import DuelSheetError, MalformedError
from engine.formats.file_kinds import FileKind, naming_other_kinds
from engine.formats.parsing import check_format, check_size, parse_json, read_start, whole_characters
from engine.formats.pdf_attachment import MOST_PDF_BYTES, file_in
from engine.games import game_type_of
from engine.rules.rule_set import CUSTOM
from engine.rules.setup import Fighter, Setup
from engine.words import listed, quoted

FORMAT = "duelsheet-tournament"
VERSION = 1
SUFFIX = ".tournament.json"

_CONTENT_IDS = uuid.UUID("7b1f6c52-3c0e-4d56-8a41-0d20d20d20d2")
_LISTS = ("entrants", "results")


def open_tournament(path: Path) -> Tournament:
    """From a tournament file, or a PDF with one inside."""
    content = read_start(path, MOST_PDF_BYTES + 1)
    with naming_other_kinds(content, FileKind.TOURNAMENT):
        return decode_tournament(_unwrapped(content))


def tournament_file_warning(path: Path) -> str:
    """For a file that opens: what in it was passed over, if anything."""
    from engine.formats.tournament_keys import unknown_keys_warning

    return unknown_keys_warning(parse_json(_unwrapped(read_start(path, MOST_PDF_BYTES + 1))))


def decode_tournament(content: bytes) -> Tournament:
    """One without an id gets one made from its content."""
    check_size(content)
    raw = parse_json(content)
    check_format(raw, FORMAT, VERSION, "tournament file")
    tournament = tournament_from_document(raw)
    return replace(tournament, id=tournament.id or str(uuid.uuid5(_CONTENT_IDS, encode_tournament(tournament).hex())))


def encode_tournament(tournament: Tournament) -> bytes:
    """Give it one whose winners are written out, such as a bracket's, so that the file needs no duel beside it."""
    document = {"format": FORMAT, "version": VERSION} | tournament_to_document(tournament)
    with whole_characters():
        lines = [b'  "%s": %s' % (key.encode(), _value(key, value)) for key, value in document.items()]
    content = b"{\n" + b",\n".join(lines) + b"\n}\n"
    check_size(content)
    return content


def tournament_to_document(tournament: Tournament) -> dict[str, Any]:
    terms = {key: value for key, value in asdict(tournament.terms).items() if value}
    document = asdict(tournament) | {"terms": terms}
    lists = {key: document.pop(key) for key in _LISTS}
    plain: dict[str, Any] = msgspec.to_builtins({key: value for key, value in document.items() if value} | lists)
    return plain


def tournament_from_document(document: dict[str, Any]) -> Tournament:
    tournament = unchecked_tournament(document)
    check_tournament(tournament)
    known = {fixture.id for fixture in fixtures_of(tournament)}
    for number, result in enumerate(tournament.results, 1):
        if result.match and result.match not in known:
            raise MalformedError(f"“results” {number}: this tournament has no match {quoted(result.match)}")
    return tournament


def unchecked_tournament(document: dict[str, Any]) -> Tournament:
    """It may be a set-up that is not finished."""
    given = {key: value for key, value in document.items() if value is not None}
    terms = given.pop("terms", None)
    if isinstance(system := given.get("system"), str) and system not in SYSTEMS:
        raise MalformedError(f"“system” must be {listed(SYSTEMS, 'or')}, not {quoted(system)}")
    if isinstance(given.get("results"), list):
        given["results"] = [_with_absent_listed(result) for result in given["results"]]
    tournament = replace(convert(given, Tournament), terms=DEFAULT_TERMS if terms is None else _terms(terms))
    if tournament.started and tournament.started.year in (MINYEAR, MAXYEAR):  # these overflow in another time zone
        raise MalformedError("“started” must be a time like 2026-03-14T20:05:00+01:00")
    return tournament


def bracket_summary(bracket: Bracket) -> dict[str, Any]:
    """A line of `tournament --json`."""
    matches = [
        {"id": each.id, "round": each.fixture.round, "pair": each.pair, "winner": each.winner, "state": each.state}
        for each in bracket.matches.values()
    ]
    return {"matches": matches, "places": bracket.places, "set_aside": bracket.set_aside}


def _unwrapped(content: bytes) -> bytes:
    inside = file_in(content, SUFFIX) if content.startswith(b"%PDF-") else content
    if inside is None:
        raise MalformedError("the PDF has no tournament inside; only a bracket saved by Duel Sheet has one")
    return inside


def _with_absent_listed(result: Any) -> Any:
    """One who is absent may be written without the brackets."""
    lone = isinstance(result, dict) and type(result.get("absent")) is int
    return result | {"absent": [result["absent"]]} if lone else result


def _terms(raw: Any) -> Setup:
    given = {key: value for key, value in convert(raw, dict[str, Any], "“terms”").items() if value is not None}
    terms = convert(given | {"fighters": (), "started": None, "rule_set": None}, Setup, "“terms”")
    if terms.game == CUSTOM and "rule_set" in given:
        from engine.rule_sets.checks import read_rule_set

        terms = replace(terms, rule_set=read_rule_set(given["rule_set"], "“terms” “rule_set”"))
    try:
        game_type_of(terms).metadata.completed(replace(terms, fighters=(Fighter("One"), Fighter("Two"))))
    except DuelSheetError as error:
        raise MalformedError(f"“terms”: {error.cause}") from None
    return terms


def _value(key: str, value: Any) -> bytes:
    if key in _LISTS and value:  # one item a line, for people who open the file
        return b"[\n    " + b",\n    ".join(map(msgspec.json.encode, value)) + b"\n  ]"
    return msgspec.json.encode(value)
