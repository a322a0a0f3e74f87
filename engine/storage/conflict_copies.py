"""The second copies that sync programs leave beside a file. Each names them in its own way, so any odd name counts."""

import filecmp
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from engine.duel.duel import Duel
from engine.formats.duel_file import decode_duel
from engine.formats.parsing import read_bytes
from engine.storage import layout
from engine.storage.atomic import copy_atomically, failing_as, write_atomically
from engine.storage.database import Database
from engine.storage.duel_store import DuelStore, Imported
from engine.storage.folder import Data, DataFolder
from engine.storage.house_rules_store import HOUSE_RULES, HouseRulesStore, StoredHouseRules
from engine.storage.layout import (
    DATABASES,
    DUELS,
    PAYMENTS_FILE,
    REPLACED,
    RULE_SETS_FILE,
    STORED_NAME,
    TOURNAMENTS_FILE,
    Progress,
    names_in,
)
from engine.storage.portrait_store import PortraitStore
from engine.storage.roster_store import ROSTER, Roster, RosterStore

if TYPE_CHECKING:
    from engine.formats.roster.import_plan import ImportPlan
    from engine.storage.payment_store import PaymentStore, StoredPayments
    from engine.storage.rule_set_store import OwnSets, RuleSetStore
    from engine.storage.tournament_store import StoredTournaments, TournamentStore

_PARTIAL = (".tmp", ".part", ".partial", ".!sync", ".crdownload")
_PAYMENTS = PAYMENTS_FILE.removesuffix(".json")
_RULE_SETS = RULE_SETS_FILE.removesuffix(".json")
_TOURNAMENTS = TOURNAMENTS_FILE.removesuffix(".json")
# The databases whose second copies matter.
_COPIED = ROSTER.file, HOUSE_RULES.file, PAYMENTS_FILE, RULE_SETS_FILE, TOURNAMENTS_FILE


class ConflictCopies:
    def __init__(
        self,
        folder: DataFolder,
        duels: DuelStore,
        roster: RosterStore,
        portraits: PortraitStore,
        house_rules: HouseRulesStore,
        payments: Callable[[], "PaymentStore"],
        rule_sets: Callable[[], "RuleSetStore"],
        tournaments: Callable[[], "TournamentStore"],
    ) -> None:
        self._folder, self._duels, self._roster, self._house_rules = folder, duels, roster, house_rules
        self._payments, self._rule_sets, self._tournaments = payments, rule_sets, tournaments
        self._portraits = portraits
        self._usual_names: set[str] = set()

    def paths(self) -> list[Path]:
        root = self._folder.root
        files = (
            path for path in _candidates(root, self._usual_names) if ".json" in path.name.lower() and path.is_file()
        )
        return sorted(path for path in files if not _is_the_original(root, path))

    def read(self, path: Path) -> "Duel | Roster | StoredHouseRules | StoredPayments | OwnSets | StoredTournaments":
        if path.parent != self._folder.root:
            return decode_duel(read_bytes(path))
        if _PAYMENTS in path.name.lower():
            from engine.storage.payment_store import PAYMENTS

            return Database(PAYMENTS, path).value
        if _RULE_SETS in path.name.lower():
            from engine.storage.rule_set_store import RULE_SETS

            return Database(RULE_SETS, path).value
        if _TOURNAMENTS in path.name.lower():
            from engine.storage.tournament_store import TOURNAMENTS

            return Database(TOURNAMENTS, path).value
        return Database(ROSTER, path).value if ROSTER.kind in path.name.lower() else Database(HOUSE_RULES, path).value

    def settle_duel(self, path: Path, duel: Duel, *, replace: bool | None = None) -> Imported:
        """As an import, but a duel that has been deleted stays so."""
        with self._folder.writing():
            if self._duels.has(duel.id) or not self._duels.deleted_copies(duel.id):
                outcome = self._duels.import_duel(duel, replace=replace)
            else:
                outcome = "kept"
                self._duels.add_to_deleted(duel)
            self.discard(path)
        return outcome

    def roster_merge(self, other: Roster) -> "ImportPlan":
        from engine.storage.roster_merge import plan_merge

        return plan_merge(self._roster.current, other)

    def monster_merge(self, other: Roster) -> "ImportPlan":
        from engine.storage.roster_merge import plan_monster_merge

        return plan_monster_merge(self._roster.current, other)

    def settle_roster(self, path: Path, other: Roster, *, take: bool) -> Path:
        """Gives the file that holds the copy which gave way."""
        from engine.formats.roster.export import roster_json
        from engine.storage.roster_merge import merge_monsters_and_line_ups, merged_deleted

        with self._folder.writing():
            gave_way = (self._roster.current if take else other).characters
            kept = self._keep("roster.json", roster_json(gave_way, self._portraits.pictures_of(gave_way), notes=True))
            if take:
                self._roster.save(*self.roster_merge(other).characters)
            mine = self._roster.current
            claims = dict.fromkeys((*other.claims, *mine.claims)) if take else mine.claims
            self._roster.save_history(merged_deleted(mine, other, take=take), claims)
            merge_monsters_and_line_ups(self._roster, other, take=take)
            self.discard(path)
        return kept

    def settle_house_rules(self, path: Path, other: StoredHouseRules, *, take: bool) -> Path:
        """Gives the file that holds the copy which gave way."""
        from engine.formats.house_rules import house_rules_toml

        with self._folder.writing():
            mine = self._house_rules.current
            kept = self._keep("house-rules.toml", house_rules_toml(mine if take else other.rules))
            self._house_rules.save(other.rules if take else mine, other)
            self.discard(path)
        return kept

    def settle_payments(self, path: Path, other: "StoredPayments") -> bool:
        """Both copies' marks stand, so nothing gives way. Says whether the other had anything new."""
        with self._folder.writing():
            new = self._payments().merge(other)
            self.discard(path)
        return new

    def settle_rule_sets(self, path: Path, other: "OwnSets") -> list[str]:
        """A set that differs is kept beside the GM's, so nothing gives way. Gives the names of those added."""
        with self._folder.writing():
            added = self._rule_sets().merge(other)
            self.discard(path)
        return [rules.name for rules in added]

    def settle_tournaments(self, path: Path, other: "StoredTournaments") -> dict[str, Imported]:
        """A copy that gives way is kept among the deleted. Gives what became of each that differed, by name."""
        with self._folder.writing():
            outcomes = self._tournaments().merge(other)
            self.discard(path)
        return outcomes

    def discard(self, path: Path) -> None:
        """For a copy whose content is now kept elsewhere."""
        with self._folder.writing() as changes, failing_as(f"{path} could not be removed"):
            path.unlink(missing_ok=True)
            changes.data |= Data.CONFLICT_COPIES

    def put_aside(self, path: Path) -> Path:
        """For one that cannot be read. Gives where it went."""
        with self._folder.writing() as changes, failing_as(f"{path} could not be moved out of the way"):
            changes.data |= Data.CONFLICT_COPIES
            return layout.keep_aside(path, self._folder.path)

    def fetch_from(self, folder: Path, progress: Progress) -> None:
        """Each duel, roster or set of house rules that differs in another data folder becomes a copy to settle."""
        source = layout.content_folder(folder)
        names = [f"{DUELS}/{name}" for name in names_in(source / DUELS) if STORED_NAME.fullmatch(name)]
        names += _COPIED
        with self._folder.writing() as changes, failing_as(f"the data in {folder} cannot be read"):
            self._portraits.add_from(source)
            for done, name in enumerate(names):
                progress(done, len(names))
                theirs, mine = source / name, self._folder.root / name
                if theirs.exists() and not (mine.exists() and filecmp.cmp(theirs, mine)):
                    copy_atomically(theirs, layout.conflict_name(mine, "saved elsewhere"))
                    changes.data |= Data.CONFLICT_COPIES

    def _keep(self, name: str, content: bytes) -> Path:
        """The roster or the house rules that gave way, as a file that Import takes."""
        with failing_as("the copy being replaced could not be saved"):
            (self._folder.root / REPLACED).mkdir(exist_ok=True)
        path = self._folder.root / REPLACED / f"{layout.time_in_name(datetime.now(UTC))} {name}"
        write_atomically(path, content)
        return path


def _candidates(root: Path, usual: set[str]) -> Iterator[Path]:
    """`usual` gathers the names that are a duel's own, as this runs often and there may be 10,000."""
    for name in _visible(names_in(root)):
        if name == DUELS:
            unknown = set(names_in(root / name)).difference(usual)
            usual.update(filter(STORED_NAME.fullmatch, unknown))
            yield from (root / name / each for each in _visible(unknown - usual))
        elif name.lower().startswith(DUELS):  # the whole folder was doubled, as "duels 2"
            yield from (root / name / each for each in _visible(names_in(root / name)))
        elif name not in _COPIED and any(file.removesuffix(".json") in name.lower() for file in _COPIED):
            yield root / name


def _is_the_original(root: Path, path: Path) -> bool:
    """A link, or a disk that ignores case, shows the one file under a second name. Discarding that would delete it."""
    name = path.name.lower()
    is_database = name in (*DATABASES, *_COPIED)
    if not is_database and not STORED_NAME.fullmatch(name):
        return False
    try:
        return path.samefile(root / name if is_database else root / DUELS / name)
    except OSError:
        return False


def _visible(names: Iterable[str]) -> Iterator[str]:
    """Not the files that a sync program is still writing, nor a system's own."""
    return (name for name in names if not name.startswith((".", "~")) and not name.lower().endswith(_PARTIAL))
