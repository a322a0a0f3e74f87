"""Works out what a roster file would add to the roster and change in it. It writes nothing."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.club.character import Character, check_character, new_id
from engine.club.earnings import Earnings
from engine.club.monsters import as_monster
from engine.conversion import convert
from engine.errors import MalformedError
from engine.formats.parsing import check_format, parse_json
from engine.formats.roster.changes import Change
from engine.formats.roster.columns import FORMAT, VERSION, check_row_count, roster_columns
from engine.formats.roster.matching_rows import match_rows
from engine.formats.roster.pictures import whole_pictures
from engine.formats.roster.roster_file import ImportOptions, RosterFile
from engine.formats.roster.row_faults import RowFaults
from engine.formats.roster.rows import JsonRow, Row, SpreadsheetRow
from engine.words import figure, listed, quoted

__all__ = ["Change", "ImportPlan", "plan_for", "plan_import"]

_MOST_LISTED = 12
_EARNED = {"exp": "Exp", "money": "money"}


class ImportPlan(Struct, frozen=True):
    added: tuple[Character, ...]
    changed: tuple[Change, ...]
    unchanged: int
    notes: tuple[str, ...]
    # The names of those whose rewards would count twice, if an unclear column held totals and was not read so.
    with_rewards: tuple[str, ...] = ()
    unclear_figures: str = ""  # those columns, for a sentence: "Exp", "money" or "Exp and money"
    pictures: dict[str, bytes] = {}  # by name; they are to be stored before the characters who have them

    @property
    def characters(self) -> tuple[Character, ...]:
        """All that must be saved."""
        return (*self.added, *(change.after for change in self.changed))


class _Document(Struct):
    characters: list[Any]
    pictures: Any = None


def plan_import(
    content: bytes,
    roster: Mapping[str, Character],
    deleted: Iterable[Character] = (),
    options: ImportOptions | None = None,
    earnings: Earnings | None = None,
) -> ImportPlan:
    return plan_for(RosterFile(content, options or ImportOptions()), roster, deleted, earnings)


def plan_for(
    file: RosterFile,
    roster: Mapping[str, Character],
    deleted: Iterable[Character],
    earnings: Earnings | None,
    faults: RowFaults | None = None,
) -> ImportPlan:
    """Reads the file. `roster` holds the present characters by id. One fault refuses it, unless `faults` collects.

    A row with the id of one who is `deleted` brings them back, with their ledger.
    """
    gone = {character.id: character for character in deleted}
    faults = faults or RowFaults(collecting=False)
    rows, passed_over, pictures = _read(file, faults)
    for row in rows if file.options.monsters else ():
        row.player = None
    added, changed, with_rewards = [], [], []
    unclear = file.unclear_figures
    unchanged = 0
    for row, before in match_rows(rows, roster, faults):
        with faults.of_one_row():
            start = before or gone.get(row.id) or Character(row.name, row.id or new_id())
            after = as_monster(row.applied_to(start)) if file.options.monsters else row.applied_to(start)
            if earnings and isinstance(row, SpreadsheetRow):
                earned = earnings.of(after)
                changed_keys = (key for key in unclear if row.gives(key) and getattr(after, key) != getattr(start, key))
                if any(earned[key] for key in changed_keys):
                    with_rewards.append(after.name)
                after = _with_starting_figures(file, row, start, after, earned)
            if before is None:
                added.append(after)
            elif after != before:
                changed.append(Change(before, after))
            else:
                unchanged += 1
    if len(passed_over) > _MOST_LISTED:
        passed_over[_MOST_LISTED:] = [f"{len(passed_over) - _MOST_LISTED:,} more"]
    notes = [f"Skipped: {listed(passed_over)}."] if passed_over else []
    notes += [] if rows else ["The file holds no characters."]
    figures = " and ".join(label for key, label in _EARNED.items() if key in unclear)
    plan = ImportPlan(tuple(added), tuple(changed), unchanged, tuple(notes), tuple(with_rewards), figures)
    return replace(
        plan, pictures={name: pictures[name] for name in {each.portrait for each in plan.characters} & pictures.keys()}
    )


def _with_starting_figures(
    file: RosterFile, row: SpreadsheetRow, start: Character, after: Character, earned: dict[str, int]
) -> Character:
    """Where a column holds totals, the starting figure is set so that the total comes to what the row says."""
    for key, amount in earned.items():
        is_total, total = file.holds_totals(key), getattr(after, key)
        # An empty cell means 0 only as a starting figure. Among what may be totals it means "not filled in".
        if not row.gives(key) and (is_total or (is_total is None and amount)):
            after = replace(after, **{key: getattr(start, key)})
        if not (is_total and amount and row.gives(key)):
            continue
        after = replace(after, **{key: total - amount})
        try:
            check_character(after)
        except MalformedError:
            raise MalformedError(
                f"{row.place_of(key)}: {figure(total)} cannot be the total {_EARNED[key]} of {quoted(after.name)}, "
                f"who has earned {figure(amount)} in the ledger; correct the cell, or leave the column out"
            ) from None
    return after


def _read(file: RosterFile, faults: RowFaults) -> tuple[Sequence[Row], list[str], dict[str, bytes]]:
    """The rows, the columns or keys that are passed over, and the pictures."""
    file.read()
    if table := file.table:
        used = {each.used_as for each in table.columns}
        columns = [column for key, column in roster_columns().items() if key in used]
        readable = []
        for cells in table.checked_rows(without_stats=file.options.without_stats):
            with faults.of_one_row():
                readable.append(SpreadsheetRow(cells, columns))
        failed = (
            f"the notes of {quoted(row.name)} (the cell holds a failed formula)" for row in readable if row.lacks_notes
        )
        return readable, [*table.passed_over, *failed], {}
    raw = parse_json(file.json.encode())
    check_format(raw, FORMAT, VERSION, "roster file")
    document = convert(raw, _Document)
    characters, pictures = document.characters, whole_pictures(document.pictures)
    check_row_count(len(characters))
    rows = [JsonRow(number, character, pictures) for number, character in enumerate(characters, 1)]
    unknown = dict.fromkeys(quoted(key) for row in rows for key in row.unknown_keys)
    lost = (
        f"the portrait of {quoted(row.name)} (its picture is missing or damaged)" for row in rows if row.lacks_picture
    )
    return rows, [*unknown, *lost], pictures
