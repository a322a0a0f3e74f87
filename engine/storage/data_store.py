"""The one door to the data folder. It holds a store for each kind of data."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from engine.errors import StorageError
from engine.storage import layout, location
from engine.storage.atomic import write_atomically
from engine.storage.backup_store import BackupStore
from engine.storage.conflict_copies import ConflictCopies
from engine.storage.database_store import DatabaseStore
from engine.storage.duel_store import DuelStore
from engine.storage.folder import Data, DataFolder, opening
from engine.storage.house_rules_store import HouseRulesStore
from engine.storage.portrait_store import PortraitStore
from engine.storage.prize_cache import PrizeCache
from engine.storage.roster_store import RosterStore
from engine.storage.schemas import open_databases, put_aside
from engine.storage.settings_store import SettingsStore

if TYPE_CHECKING:
    from engine.storage.payment_store import PaymentStore
    from engine.storage.rule_set_store import RuleSetStore
    from engine.storage.tournament_store import TournamentStore

Store = TypeVar("Store", bound=DatabaseStore[Any])


class DataStore:
    def __init__(self, folder: DataFolder) -> None:
        self.folder = folder
        self.settings, self.house_rules, self.duels = SettingsStore(folder), HouseRulesStore(folder), DuelStore(folder)
        prizes = PrizeCache(folder, self.duels, lambda: self.tournaments)
        self.roster = RosterStore(folder, self.duels, self.house_rules, prizes)
        self.portraits = PortraitStore(folder, self.roster)
        self.conflict_copies = ConflictCopies(
            folder,
            self.duels,
            self.roster,
            self.portraits,
            self.house_rules,
            lambda: self.payments,
            lambda: self.rule_sets,
            lambda: self.tournaments,
        )
        self.backups = BackupStore(folder, self._database_contents, self._reopen)
        self.duels.matcher, folder.on_return = self.roster.matcher, self.duels.look_again
        self._in_databases: tuple[DatabaseStore[Any], ...] = self.settings, self.roster, self.house_rules
        self._opened_late: dict[Data, Any] = {}  # the stores that a start can do without
        self._open_databases()

    @property
    def rule_sets(self) -> "RuleSetStore":
        """Opened on first use, and tried again for as long as their file cannot be read."""
        from engine.storage.rule_set_store import RuleSetStore

        if (known := self._opened_late.get(Data.RULE_SETS)) and known.trouble:
            self._opened_late.pop(Data.RULE_SETS, None)
        return self._late(RuleSetStore)

    @property
    def tournaments(self) -> "TournamentStore":
        """Opened on first use, which raises DamagedError if their file cannot be read."""
        from engine.storage.tournament_store import TournamentStore

        return self._late(TournamentStore, self.duels)

    @property
    def payments(self) -> "PaymentStore":
        """As `tournaments`."""
        from engine.storage.payment_store import PaymentStore

        return self._late(PaymentStore)

    @property
    def payments_are_open(self) -> bool:
        return Data.PAYMENTS in self._opened_late

    def _late(self, kind: type[Store], *needs: object) -> Store:
        """Two threads that open it at once both get the quicker one's."""
        opened = self._opened_late
        store: Store = opened.get(kind.data) or opened.setdefault(kind.data, kind(self.folder, *needs))
        return store

    def recover(self, data: Data) -> Path:
        """Keeps a late store's damaged file aside, and says where. The last good copy, if any, takes its place."""
        from engine.storage.payment_store import PaymentStore
        from engine.storage.rule_set_store import RuleSetStore
        from engine.storage.tournament_store import TournamentStore

        schema = {kind.data: kind.schema for kind in (RuleSetStore, TournamentStore, PaymentStore)}[data]
        with self.folder.writing() as changes:
            changes.data |= data
            self._opened_late.pop(data, None)
            return put_aside(schema, self.folder.root / schema.file, use_last_good=True)

    @classmethod
    def open(cls, path: Path | None = None, *, write: bool = True) -> Self:
        path = path or location.folder_to_open()
        with opening(path):
            folder = DataFolder(path, write=write)
            try:
                store = cls(folder)
                if write:
                    store._create_layout()
            except BaseException:
                folder.close()
                raise
        return store

    def move_to(self, path: Path) -> None:
        """Goes on in another folder. A new one is given all that is in memory, which leaves out the duels."""
        pictures = self.portraits.pictures_of(self.roster.current.everyone)  # none, if this folder is gone
        carried = {} if layout.holds_data(path) else self._database_contents()
        outdated = []
        if carried and Data.TOURNAMENTS in self._opened_late:
            outdated = self.tournaments.outdated()
            carried[layout.TOURNAMENTS_FILE] = self.tournaments.database.content
        if carried and self.payments_are_open:
            carried[layout.PAYMENTS_FILE] = self.payments.content_without_duels()
        if carried and not self.rule_sets.trouble:
            carried[layout.RULE_SETS_FILE] = self.rule_sets.database.content

        def prepare(root: Path) -> None:
            layout.create_folders(root)
            for name, content in carried.items():
                write_atomically(root / name, content)
            open_databases(root)

        with self.folder.batch() as changes, self.backups.paused():
            self.folder.move_to(path, prepare)
            self._reopen()
            changes.data = Data.ALL
            for picture in pictures.values() if carried else ():
                self.portraits.add(picture)
            for tournament in outdated:  # its duels stay behind, so their winners can no longer be read from them
                self.tournaments.save(tournament)

    def close(self) -> None:
        with self.backups.paused():
            try:
                if self.folder.is_locked:
                    self.duels.close()
            finally:
                self.folder.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _create_layout(self) -> None:
        layout.create_folders(self.folder.root)
        if not self.settings.database.path.exists():
            with suppress(StorageError):  # it only marks the folder with its version, for an older app to see
                self.settings.database.commit()

    def _open_databases(self) -> None:
        databases = open_databases(self.folder.root)
        for store in self._in_databases:
            store.database = databases[store.schema.file]

    def _reopen(self) -> None:
        self._open_databases()
        self.duels.open()
        self._opened_late.clear()

    def _database_contents(self) -> dict[str, bytes]:
        return {store.schema.file: store.database.content for store in self._in_databases}
