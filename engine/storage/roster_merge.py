"""What a second copy of the roster would change. Nobody, and no ledger entry, is lost by taking it."""

from msgspec.structs import replace

from engine.club.character import Character
from engine.storage.kept_files import Roster
from engine.storage.roster_changes import Change
from engine.storage.roster_import import ImportPlan


def plan_merge(mine: Roster, other: Roster) -> ImportPlan:
    """One who is deleted here stays deleted."""
    present = {character.id: character for character in mine.characters}
    deleted = {item.character.id for item in mine.deleted}
    added = tuple(each for each in other.characters if each.id not in present and each.id not in deleted)
    merged = (
        Change(present[each.id], _with_entries_of(present[each.id], each))
        for each in other.characters
        if each.id in present
    )
    changed = tuple(change for change in merged if change.before != change.after)
    return ImportPlan(added, changed, len(present) - len(changed), ())


def _with_entries_of(mine: Character, other: Character) -> Character:
    return replace(other, entries=tuple({entry.id: entry for entry in (*mine.entries, *other.entries)}.values()))
