"""The paid marks. Their database is opened on first use, so that a start does not read it."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from operator import is_
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from engine.club.payments import Payment, PaymentsBySource, Reward
from engine.conversion import convert
from engine.storage.database import Database, Schema, documents_of, encoded, open_database
from engine.storage.database_store import DatabaseStore
from engine.storage.folder import Data, DataFolder
from engine.storage.layout import PAYMENTS_FILE, Progress, reporting

_TABLE = "payments"


class StoredPayments(Struct, frozen=True):
    payments: tuple[Payment, ...]  # oldest first


_last_read: WeakKeyDictionary[Database[Any], tuple[list[Any], tuple[Payment, ...]]] = WeakKeyDictionary()


def _read(database: Database[StoredPayments]) -> StoredPayments:
    """Every save reads the table back. It only ever adds documents or takes some back, so only those are converted."""
    documents, (known, payments) = list(database.documents(_TABLE).values()), _last_read.get(database, ([], ()))
    if len(documents) < len(known) or not all(map(is_, documents, known)):  # read afresh, after a failed save
        payments = ()
    kept = [
        replace(payment, taken_back=True) if document.get("taken_back") and not payment.taken_back else payment
        for document, payment in zip(documents, payments, strict=False)
    ]
    payments = (*kept, *convert({_TABLE: documents[len(kept) :]}, StoredPayments).payments)
    _last_read[database] = documents, payments
    return StoredPayments(payments)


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
        """It may be read on another thread."""
        stored, known = self.database.value, self._by_source
        if known is None or known[0] is not stored:
            found: dict[str, list[Payment]] = {}
            for payment in stored.payments:
                if not payment.taken_back:
                    found.setdefault(payment.source, []).append(payment)
            known = self._by_source = stored, found
        return known[1]

    def content_without_duels(self) -> bytes:
        """For a folder that gets the prizes and the ledger entries but no duel, so that none of those is owed twice."""
        kept = [each for each in self.database.value.payments if not each.is_for_duel]
        return encoded(documents_of(PAYMENTS.kind, {_TABLE: to_builtins(kept)}))

    def mark_paid(self, rewards: Iterable[Reward], at: datetime, progress: Progress | None = None) -> None:
        """Settles each, whether something is owed or too much was paid."""
        self._change([reward.payment(at) for reward in reporting(rewards, progress) if reward.owed], set(), progress)

    def take_back(self, rewards: Iterable[Reward], progress: Progress | None = None) -> None:
        """The last payment for each."""
        self._change([], {reward.payments[-1].id for reward in rewards if reward.payments}, progress)

    def merge(self, other: StoredPayments) -> bool:
        """Adds what a second copy has marked or taken back, and says whether there was any."""
        before = self.database.value
        known = {payment.id for payment in before.payments}
        new = {payment.id: payment for payment in other.payments if payment.id not in known}
        self._change(list(new.values()), {payment.id for payment in other.payments if payment.taken_back})
        return self.database.value is not before

    def _change(self, new: Sequence[Payment], taken_back: set[str], progress: Progress | None = None) -> None:
        with self._changing(progress) as database:
            table = database.table(_TABLE)
            if taken_back:
                # By place, since a document that another program added may have no id but the one it was read with.
                stored = zip(database.documents(_TABLE), database.value.payments, strict=True)
                table.update({"taken_back": True}, doc_ids=[int(at) for at, each in stored if each.id in taken_back])
            if new:
                table.insert_multiple(map(to_builtins, reporting(new, progress)))
