"""Which character on the roster each row of a file is."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from engine import limits
from engine.club.character import Character
from engine.errors import MalformedError
from engine.formats.roster.cells import composed
from engine.formats.roster.row_faults import RowFaults
from engine.formats.roster.rows import Row
from engine.words import folded, quoted

_Key = tuple[str, str | None]


def _key(name: str, player: str | None) -> _Key:
    return folded(composed(name)), None if player is None else folded(composed(player))


def match_rows(
    rows: Sequence[Row], roster: Mapping[str, Character], faults: RowFaults
) -> list[tuple[Row, Character | None]]:
    """Each row with its character: the one with its id, else the one left with its name and player, else None."""
    rows = _with_sound_ids(rows, faults)
    ids = {row.id for row in rows}
    namesakes: dict[_Key, list[Character]] = defaultdict(list)
    for character in roster.values():
        if character.id not in ids:
            for player in (character.player, None):
                namesakes[_key(character.name, player)].append(character)
    claims: dict[object, Row] = {}
    names_only = {_key(row.name, None) for row in rows if row.player is None}
    matches = []
    for row in rows:
        with faults.of_one_row():
            match = roster.get(row.id)
            if match is None and row.name.strip():
                key = _key(row.name, row.player)
                if len(namesakes[key]) > 1:
                    raise _ambiguous(row, len(namesakes[key]))
                match = next(iter(namesakes[key]), None)
                if match or not row.id:
                    name = _key(row.name, None)
                    _claim(claims, match.id if match else name if name in names_only else key, row)
            matches.append((row, match))
    return matches


def _with_sound_ids(rows: Sequence[Row], faults: RowFaults) -> list[Row]:
    by_id: dict[str, Row] = {}
    sound = []
    for row in rows:
        with faults.of_one_row():
            if row.id:
                limits.check_text(row.id, f"{row.place_of('id')}: the id", required=True)
                if (earlier := by_id.setdefault(row.id, row)) is not row:
                    raise MalformedError(
                        f"{row.place_of('id')}: {earlier.place} has the same id; a new character needs none"
                    )
            sound.append(row)
    return sound


def _claim(claims: dict[object, Row], character: object, row: Row) -> None:
    if (earlier := claims.setdefault(character, row)) is not row:
        raise MalformedError(
            f"{row.place_of('name')}: {quoted(row.name)} is also in {earlier.place}; "
            "remove one, or tell them apart by player or id"
        )


def _ambiguous(row: Row, count: int) -> MalformedError:
    remedy = "add a “player” column" if row.player is None else "start from an export, whose ids tell them apart"
    whose = f" played by {quoted(row.player)}" if row.player else ""
    return MalformedError(
        f"{row.place_of('name')}: the roster has {count:,} characters named {quoted(row.name)}{whose}; {remedy}"
    )
