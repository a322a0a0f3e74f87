"""What a second copy of the roster would change. Nobody, and no ledger entry, is lost by taking it."""

from datetime import datetime

from msgspec.structs import replace

from engine.club.character import Character, new_id
from engine.club.line_up import LineUp
from engine.club.matching import Deleted
from engine.club.names import free_name
from engine.formats.roster.changes import Change
from engine.formats.roster.import_plan import ImportPlan
from engine.storage.roster_store import Roster, RosterStore


def plan_merge(mine: Roster, other: Roster) -> ImportPlan:
    """One who is deleted here stays deleted."""
    present = {character.id: character for character in mine.characters}
    deleted = {item.character.id for item in mine.deleted}
    added = tuple(each for each in other.characters if each.id not in present and each.id not in deleted)
    theirs = {each.id: each for each in other.characters}
    gone = {item.character.id: item.character for item in other.deleted}
    merged = (
        Change(each, _with_entries_of(each, theirs[key]) if key in theirs else _with_new_entries(each, gone.get(key)))
        for key, each in present.items()
    )
    changed = tuple(change for change in merged if change.before != change.after)
    return ImportPlan(added, changed, len(present) - len(changed), ())


def merged_deleted(mine: Roster, other: Roster, *, take: bool) -> tuple[Deleted, ...]:
    """Those deleted here, then those whom only the other copy knows."""
    theirs = {each.id: each for each in (*other.characters, *(item.character for item in other.deleted)) if take}
    known = {each.id for each in (*mine.characters, *(item.character for item in mine.deleted))}
    return (
        *(Deleted(_with_new_entries(item.character, theirs.get(item.character.id)), item.at) for item in mine.deleted),
        *(item for item in other.deleted if item.character.id not in known),
    )


def plan_monster_merge(mine: Roster, other: Roster) -> ImportPlan:
    return plan_merge(_monsters_of(mine), _monsters_of(other))


def merge_monsters_and_line_ups(store: RosterStore, other: Roster, *, take: bool) -> None:
    """A monster that gives way joins the deleted ones. Where two line-ups of one name differ, both are kept."""
    mine, at = store.current, datetime.now().astimezone()
    plan = plan_monster_merge(mine, other)
    gave_way = [replace(change.before if take else change.after, id=new_id()) for change in plan.changed]
    gave_way += () if take else plan.added
    deleted = merged_deleted(_monsters_of(mine), _monsters_of(other), take=take)
    store.monsters.replace_deleted([*(Deleted(monster, at) for monster in gave_way), *deleted])
    if take:
        store.monsters.save(*plan.characters)
    for line_up in new_line_ups(mine, other):
        store.line_ups.save(replace(line_up, name=free_name(line_up.name, store.line_ups.saved)))


def new_line_ups(mine: Roster, other: Roster) -> list[LineUp]:
    known = [replace(line_up, name="") for line_up in mine.line_ups]
    return [line_up for line_up in other.line_ups if line_up.name.strip() and replace(line_up, name="") not in known]


def _monsters_of(roster: Roster) -> Roster:
    return Roster(roster.monsters, roster.deleted_monsters, ())


def _with_new_entries(mine: Character, other: Character | None) -> Character:
    known = {entry.id for entry in mine.entries}
    new = [entry for entry in other.entries if entry.id not in known] if other else []
    other = other or mine
    return replace(
        mine, entries=(*mine.entries, *new), portrait=mine.portrait or other.portrait, notes=mine.notes or other.notes
    )


def _with_entries_of(mine: Character, other: Character) -> Character:
    """The other copy may be from an app that knows no portraits or notes, so it takes none away."""
    entries = tuple({entry.id: entry for entry in (*mine.entries, *other.entries)}.values())
    return replace(other, entries=entries, portrait=other.portrait or mine.portrait, notes=other.notes or mine.notes)
