"""The paid marks. Their database is opened on first use, so that a start does not read it."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from msgspec import Struct, to_builtins

from engine.club.payments import Payment, PaymentsBySource, Reward
from engine.conversion import convert
from engine.storage.database import Database, Schema, documents_of, encoded, open_database
from engine.storage.database_store import DatabaseStore
from engine.storage.folder import Data, DataFolder
from engine.storage.layout import PAYMENTS_FILE, Progress, reporting

_TABLE = "payments"


class StoredPayments(Struct, frozen=True):
    payments: tuple[Payment, ...]  # oldest first


def _read(database: Database[StoredPayments]) -> StoredPayments:
    return convert({_TABLE: list(database.documents(_TABLE).values())}, StoredPayments)


PAYMENTS = Schema(PAYMENTS_FILE, {_TABLE: []}, _read)


class PaymentStore(DatabaseStore[StoredPayments]):
    """Making one raises DamagedError if its file cannot be read."""

    schema, data = PAYMENTS, Data.PAYMENTS

    def __init__(self, folder: DataFolder) -> None:
        super().__init__(folder)
        folder.check()
        self.database = open_database(PAYMENTS, folder.root)
        self._by_source: tuple[StoredPayments, PaymentsBySource] | None = None

    def by_source(self) -> PaymentsBySource:
        if self._by_source is None or self._by_source[0] is not self.database.value:
            found: dict[str, list[Payment]] = {}
            for payment in self.database.value.payments:
                if not payment.taken_back:
                    found.setdefault(payment.source, []).append(payment)
            self._by_source = self.database.value, found
        return self._by_source[1]

    def content_without_duels(self) -> bytes:
        """For a folder that gets the prizes and the ledger entries but no duel, so that none of those is owed twice."""
        kept = [each for each in self.database.value.payments if not each.is_for_duel]
        return encoded(documents_of(PAYMENTS.kind, {_TABLE: to_builtins(kept)}))

    def mark_paid(self, rewards: Iterable[Reward], at: datetime, progress: Progress | None = None) -> None:
        """Settles each, whether something is owed or too much was paid."""
        self._change([reward.payment(at) for reward in reporting(rewards, progress) if reward.owed], set())

    def take_back(self, rewards: Iterable[Reward]) -> None:
        """The last payment for each."""
        self._change([], {reward.payments[-1].id for reward in rewards if reward.payments})

    def merge(self, other: StoredPayments) -> bool:
        """Adds what a second copy has marked or taken back, and says whether there was any."""
        before = self.database.value
        known = {payment.id for payment in before.payments}
        new = {payment.id: payment for payment in other.payments if payment.id not in known}
        self._change(list(new.values()), {payment.id for payment in other.payments if payment.taken_back})
        return self.database.value is not before

    def _change(self, new: Sequence[Payment], taken_back: set[str]) -> None:
        with self._changing() as database:
            table = database.table(_TABLE)
            if taken_back:
                # By place, since a document that another program added may have no id but the one it was read with.
                stored = zip(database.documents(_TABLE), database.value.payments, strict=True)
                table.update({"taken_back": True}, doc_ids=[int(at) for at, each in stored if each.id in taken_back])
            if new:
                table.insert_multiple(to_builtins(new))
