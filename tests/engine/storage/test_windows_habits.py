"""What Windows does differently: it limits a path's length, and does not replace or delete a file that is open."""

import os
import subprocess
import sys
import threading
from datetime import timedelta
from pathlib import Path

import pytest

from engine.errors import InUseError, StorageError
from engine.formats.file_kinds import FileKind, kind_of_file
from engine.formats.parsing import read_bytes
from engine.long_paths import extended, usable
from engine.storage.atomic import write_atomically
from engine.storage.data_store import DataStore
from engine.storage.lock import take_lock
from tests.duels import NOW
from tests.stores import bout, club, state_of, totals

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows has this limit")


@pytest.mark.parametrize(
    ("plain", "long"),
    [
        (r"C:\Users\Mira\duel.pdf", r"\\?\C:\Users\Mira\duel.pdf"),
        (r"\\club\games\duel.pdf", r"\\?\UNC\club\games\duel.pdf"),
        (r"\\?\C:\duel.pdf", r"\\?\C:\duel.pdf"),
        (r"\\.\NUL", r"\\.\NUL"),
    ],
)
def test_the_extended_form_of_a_path(plain, long):
    assert extended(plain) == long


def test_a_short_path_stays_as_it_was_given():
    assert usable(Path("duel.pdf")) == Path("duel.pdf")


def refuse_long_paths(event, arguments):
    """As Windows does unless an administrator has lifted the limit. Wine never does."""
    if event in ("open", "os.rename", "os.mkdir", "os.remove", "os.rmdir", "os.listdir", "os.scandir"):
        for path in (os.fspath(each) for each in arguments if isinstance(each, str | Path)):
            if len(path) >= (248 if event == "os.mkdir" else 260) and not path.startswith("\\\\?\\"):
                raise SystemExit(f"{event} was given {len(path)} characters: {path}")


def use_a_deep_folder(folder):
    sys.addaudithook(refuse_long_paths)
    export, backup = folder / f"{'A long name ' * 8}.pdf", folder / f"{'A long name ' * 8}.zip"
    with club(folder / "data") as store:
        store.duels.save(bout("a"))
        before = state_of(store)
        store.backups.make_if_due(NOW)
        store.backups.save_to(backup)
        assert kind_of_file(backup) is FileKind.BACKUP
        with pytest.raises(InUseError):  # as a second start asks
            take_lock(folder / "data" / "lock")
        store.duels.delete("a")
        store.backups.restore(backup)
        assert state_of(store) == before
        store.backups.restore(store.backups.automatic()[-1][0])
        assert store.folder.path == folder / "data"
    with DataStore.open(folder / "data") as store:
        assert totals(store) == (110, 120)
    write_atomically(export, b"%PDF")
    assert read_bytes(export) == b"%PDF"


@on_windows
@pytest.mark.parametrize("length", [200, 300])
def test_a_folder_with_a_long_path_takes_data_backups_and_exports(tmp_path, length):
    folder = tmp_path / ("d" * max(1, length - len(str(tmp_path))))
    # In a process of its own, as an audit hook cannot be taken off again.
    script = f"import sys; from {__name__} import *; use_a_deep_folder(Path(sys.argv[1]))"
    done = subprocess.run([sys.executable, "-c", script, folder], capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode(errors="replace")


@on_windows
def test_a_file_that_is_open_for_a_moment_is_replaced_once_it_is_closed(tmp_path):
    path = tmp_path / "duel.pdf"
    path.write_bytes(b"old")
    threading.Timer(0.1, path.open("rb").close).start()
    write_atomically(path, b"new")
    assert path.read_bytes() == b"new"


@on_windows
def test_a_file_that_stays_open_is_kept_and_the_cause_is_named(tmp_path):
    path = tmp_path / "duel.pdf"
    path.write_bytes(b"old")
    with path.open("rb"), pytest.raises(StorageError, match="another program has it open"):
        write_atomically(path, b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


def test_an_old_backup_that_another_program_has_open_stops_no_new_one(tmp_path):
    with club(tmp_path) as store:
        store.backups.make_if_due(NOW)
        store.duels.save(bout("a"))
        held = store.backups.make_if_due(NOW + timedelta(hours=1))
        with held.open("rb"):
            for days in range(400, 420):
                store.duels.save(bout("a", room=str(days)))
                assert store.backups.make_if_due(NOW + timedelta(days=days))
        store.duels.save(bout("b"))
        store.backups.make_if_due(NOW + timedelta(days=420))
        assert not held.exists()
