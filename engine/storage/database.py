"""TinyDB databases that carry their format and version, and whose changes are written whole and atomically."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from tinydb import TinyDB
from tinydb.middlewares import Middleware
from tinydb.storages import Storage
from tinydb.table import Table

from engine.conversion import convert
from engine.errors import DamagedError, DuelSheetError, MalformedError, NewerVersionError
from engine.formats.parsing import check_format, parse_json, read_bytes, whole_characters
from engine.storage.atomic import failing_as, write_atomically
from engine.storage.layout import LAST_GOOD, Progress, conflict_name, fingerprint
from engine.words import quoted

T = TypeVar("T")

VERSION = 1
MOST_BYTES = 200 * 1024 * 1024

Documents = dict[str, dict[str, Any]]  # TinyDB's own form: by table, then by document number


def documents_of(kind: str, tables: Mapping[str, list[Any]]) -> Documents:
    about = [{"format": f"duelsheet-{kind}", "version": VERSION}]
    return {name: {str(n): row for n, row in enumerate(rows, 1)} for name, rows in {"about": about, **tables}.items()}


def encoded(documents: Documents) -> bytes:
    with whole_characters():
        return msgspec.json.encode(documents)


class AtomicStorage(Storage):
    """TinyDB's own storage rewrites its file in place, which a kill or a full disk leaves unreadable.

    It reads the file once. `content` is the file as it was then, or as last written; it is `blank` if there is none.
    """

    def __init__(self, path: Path, blank: bytes | None = None) -> None:
        self.path, self._fingerprint = path, fingerprint(path)
        self.content = blank if blank and self._fingerprint is None else read_bytes(path, MOST_BYTES)

    def read(self) -> Documents:
        return convert(parse_json(self.content), Documents)

    def write(self, data: Documents) -> None:
        self.write_encoded(encoded(data))

    def write_encoded(self, content: bytes) -> None:
        write_atomically(self.path, content)
        self.content, self._fingerprint = content, fingerprint(self.path)

    def changed_outside(self) -> bytes | None:
        """What another program has put in the file's place."""
        if fingerprint(self.path) in (None, self._fingerprint):
            return None
        content = self.path.read_bytes()
        return None if content == self.content else content


class Transactions(Middleware):
    """Holds TinyDB's changes until they are committed as one write, or rolled back."""

    storage: AtomicStorage
    _documents: Documents | None = None

    def read(self) -> Documents:
        if self._documents is None:
            self._documents = self.storage.read()
        return self._documents

    def write(self, data: Documents) -> None:
        self._documents = data

    def roll_back(self) -> None:
        self._documents = None


@dataclass(frozen=True)
class Schema(Generic[T]):
    """One database file: its name, its tables when new, and how its tables are read as a checked value."""

    file: str
    blank: Mapping[str, list[Any]]
    read: Callable[["Database[T]"], T]
    newest_version: int = VERSION

    @property
    def kind(self) -> str:
        return self.file.removesuffix(".json")

    @property
    def what(self) -> str:
        return self.kind.replace("-", " ")


class Database(Generic[T]):
    """Opening one reads and checks it. `value` is what its tables hold, as last committed."""

    def __init__(self, schema: Schema[T], path: Path, *, may_be_new: bool = False) -> None:
        self.schema, self.path = schema, path
        self._transactions = Transactions(AtomicStorage)
        blank = encoded(documents_of(schema.kind, schema.blank)) if may_be_new else None
        self._tinydb = TinyDB(path, blank, storage=self._transactions)
        self._file = self._transactions.storage
        tables = self._transactions.read()
        check_format(
            tables.get("about", {}).get("1"), f"duelsheet-{schema.kind}", schema.newest_version, f"{schema.what} file"
        )
        for name, documents in tables.items():
            if not all(number.isdecimal() and isinstance(each, dict) for number, each in documents.items()):
                raise MalformedError(f"{quoted(name)} is not a table of numbered entries")
        self.value = schema.read(self)

    @property
    def content(self) -> bytes:
        """From memory, so that a file that was damaged since it was read never gets into a backup."""
        return self._file.content

    def table(self, name: str) -> Table:
        """A new one each time: a table remembers results and its next document number, which a rollback outdates."""
        return Table(self._tinydb.storage, name, cache_size=0)

    def documents(self, name: str) -> Mapping[str, Any]:
        """By number, and only for reading. For a long table: TinyDB would copy each of them."""
        return self._transactions.read().get(name, {})

    def table_names(self) -> set[str]:
        return self._tinydb.tables()

    def only_document(self, name: str) -> dict[str, Any]:
        documents = self.table(name).all()
        if len(documents) != 1:
            raise MalformedError(f"“{name}” must hold one entry")
        return dict(documents[0])

    @contextmanager
    def transaction(self, before_commit: Callable[[], object], progress: Progress | None = None) -> Iterator[None]:
        """Changes to the tables become one write, if they change `value`. What could not be read back is refused."""
        report = progress or (lambda *_: None)  # never once the write has begun, as it may cancel
        try:
            yield
            report(0, 0)
            value = self.schema.read(self)
            if value != self.value:
                report(0, 0)
                content = encoded(self._transactions.read())
                report(0, 0)
                before_commit()
                self._write(content)
                self.value = value
        except BaseException:
            self._transactions.roll_back()
            raise

    def commit(self) -> None:
        self._write(encoded(self._transactions.read()))

    def _write(self, content: bytes) -> None:
        with failing_as(f"{quoted(self.path.name)} could not be saved"):
            self._file.write_encoded(content)
        self.save_spare()

    def save_spare(self) -> None:
        with suppress(DuelSheetError):  # the save itself is safe, and an older spare is still a good one
            write_atomically(spare_of(self.path), self.content)

    def keep_outside_change(self) -> bool:
        """If another program has replaced the file, its copy is kept beside it, to be settled."""
        with failing_as(f"{quoted(self.path.name)} could not be saved"):
            content = self._file.changed_outside()
        if content is not None:
            write_atomically(conflict_name(self.path), content)
        return content is not None


def spare_of(path: Path) -> Path:
    return path.parent / LAST_GOOD / path.name


def open_database(schema: Schema[T], root: Path) -> Database[T]:
    """The one in a data folder. It raises DamagedError if that cannot be read, or has gone missing."""
    path = root / schema.file
    try:
        # The spare is written second, so it is looked for first: a first save may be under way beside us.
        saved_before = spare_of(path).exists()
        if path.exists() or not saved_before:
            return Database(schema, path, may_be_new=True)
        fault = "is missing"
    except NewerVersionError as error:
        raise NewerVersionError(f"{path}: {error}") from None
    except MalformedError as error:
        fault = f"is damaged ({error})"
    raise DamagedError(f"the {schema.what} file {path} {fault}", path, schema.what, last_good(schema, path))


def last_good(schema: Schema[Any], path: Path) -> datetime | None:
    """When the spare was saved, if it can be read."""
    try:
        return datetime.fromtimestamp(Database(schema, spare_of(path)).path.stat().st_mtime).astimezone()
    except (DuelSheetError, OSError):
        return None
