"""The GM's own rule sets, beside the bundled ones. Their database is read when they are first asked for."""

from collections.abc import Collection, Iterable

from msgspec import to_builtins
from msgspec.structs import replace

from engine import limits
from engine.club.names import numbered
from engine.conversion import convert
from engine.errors import DuelSheetError, MalformedError
from engine.formats.rule_set_file import bundled_rule_sets
from engine.rule_sets.checks import faults
from engine.rules.rule_set import RuleSet
from engine.storage.database import Database, Schema, open_database
from engine.storage.database_store import DatabaseStore
from engine.storage.folder import Data, DataFolder
from engine.storage.layout import RULE_SETS_FILE
from engine.words import folded, quoted

_TABLE, _DELETED = "rule_sets", "deleted"

OwnSets = tuple[RuleSet, ...]


def _sets_in(database: Database[OwnSets], table: str) -> OwnSets:
    return tuple(convert(dict(each), RuleSet, f"“{table}” {each.doc_id}") for each in database.table(table))


def _read(database: Database[OwnSets]) -> OwnSets:
    """Only the form is checked: a set is kept with its mistakes, to be finished later."""
    sets = _sets_in(database, _TABLE)
    _sets_in(database, _DELETED)  # so that damage there is found now, while the last good copy can help
    names: set[str] = set()
    for rules in sets:
        check_set_name(rules.name, names)
        names.add(folded(rules.name))
    return sets


def check_set_name(name: str, taken: Collection[str]) -> None:
    """`taken` holds folded names."""
    limits.check_text(name, "the name", required=True)
    if folded(name) in taken:
        raise MalformedError(f"there is already a rule set named {quoted(name.strip())}")


RULE_SETS = Schema(RULE_SETS_FILE, {_TABLE: []}, _read)


class RuleSetStore(DatabaseStore[OwnSets]):
    """If their file cannot be read, `trouble` says why: the bundled sets still play, and nothing can be saved."""

    schema, data = RULE_SETS, Data.RULE_SETS

    def __init__(self, folder: DataFolder) -> None:
        super().__init__(folder)
        self.trouble: DuelSheetError | None = None
        try:
            folder.check()
            self.database = open_database(RULE_SETS, folder.root)
        except DuelSheetError as error:
            self.trouble = error

    @property
    def own(self) -> OwnSets:
        """With those that have mistakes."""
        return () if self.trouble else self.database.value

    @property
    def deleted(self) -> OwnSets:
        """The oldest first. Several may have one name."""
        return () if self.trouble else _sets_in(self.database, _DELETED)

    @property
    def bundled(self) -> tuple[RuleSet, ...]:
        """A later release may bundle a name that the GM has used already. The GM's set then stands."""
        own = {folded(each.name) for each in self.own}
        return tuple(each for each in bundled_rule_sets() if folded(each.name) not in own)

    def playable(self) -> list[RuleSet]:
        """The GM's own sets that have no fault, then the bundled ones."""
        return [*(each for each in self.own if next(faults(each), None) is None), *self.bundled]

    def named(self, name: str) -> RuleSet | None:
        return next((each for each in (*self.own, *self.bundled) if folded(each.name) == folded(name)), None)

    def free_name(self, wanted: str) -> str:
        wanted = wanted.strip()[: limits.NAME_LENGTH]
        return numbered(wanted, 1, [each.name for each in (*self.own, *self.bundled)])[0]

    def save(self, rules: RuleSet) -> None:
        """As a new set."""
        check_set_name(rules.name, {folded(each.name) for each in (*self.own, *self.bundled)})
        self.save_all((*self.own, rules))

    def save_all(self, sets: Iterable[RuleSet], deleted: OwnSets | None = None) -> None:
        """`deleted` is written only along with a change to the sets, which is how one gets there or leaves."""
        if self.trouble:
            raise self.trouble
        documents = [to_builtins(each) for each in sets]
        with self._changing() as database:
            database.table(_TABLE).truncate()
            database.table(_TABLE).insert_multiple(documents)
            if deleted is not None and deleted != self.deleted:
                database.table(_DELETED).truncate()
                database.table(_DELETED).insert_multiple(map(to_builtins, deleted))

    def merge(self, other: OwnSets) -> list[RuleSet]:
        """Adds the sets of a second copy that are not here, and gives them as they were saved.

        One that differs only in its name is added too, as characters may have their stats under that name.
        """
        added = []
        with self._folder.batch():
            for rules in other:
                if not any(_is_copy(each, rules) for each in self.own):
                    added.append(replace(rules, name=self.free_name(rules.name)))
                    self.save(added[-1])
        return added


def _is_copy(mine: RuleSet, other: RuleSet) -> bool:
    """An earlier merge may have put a number after its name."""
    name = folded(mine.name)
    stem, _, number = name.rpartition(" ")
    is_namesake = folded(other.name) in (name, stem if number.isdecimal() else name)
    return is_namesake and replace(other, name=mine.name) == mine
