"""Which folder the data is in, and the note of where the GM has put it instead."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec

from engine.conversion import convert
from engine.errors import DuelSheetError, MalformedError
from engine.formats.parsing import check_format, parse_json, read_bytes
from engine.storage.atomic import failing_as, write_atomically
from engine.storage.layout import BOOKS, content_folder

FORMAT = "duelsheet-location"
VERSION = 1
NEW_FOLDER = "Duel Sheet data"


class _Locations(msgspec.Struct):
    moved: dict[str, str] = {}  # from a usual folder to the one that is used while it is gone


def usual_folder() -> Path:
    if named := os.environ.get("DUELSHEET_DATA"):
        return Path(named).expanduser()
    from platformdirs import user_data_path

    return user_data_path("DuelSheet", appauthor=False)


def data_folder() -> Path:
    usual = usual_folder()
    return usual if holds_data(usual) else substitute_for(usual) or usual


def holds_data(folder: Path) -> bool:
    return os.path.isdir(content_folder(folder))  # noqa: PTH112 (this one does not raise where permission is refused)


def data_folder_at(picked: Path) -> Path:
    """The data folder that the GM means by picking this one: itself, its parent, or the only one inside it."""
    if holds_data(picked):
        return picked
    if picked.name == BOOKS:
        return picked.parent
    with failing_as(f"{picked} cannot be read"):
        inside = [child for child in picked.iterdir() if os.path.isdir(child / BOOKS / "duels")]  # noqa: PTH112
    if len(inside) != 1:
        raise MalformedError(f"{picked} is not a Duel Sheet data folder, which has a folder named “{BOOKS}” in it")
    return inside[0]


def new_folder_at(picked: Path) -> Path:
    """`picked` if it is empty, and else a folder inside it."""
    with failing_as(f"{picked} cannot be read"):
        return picked / NEW_FOLDER if any(picked.iterdir()) else picked


def substitute_for(usual: Path) -> Path | None:
    moved = _read().moved.get(str(usual.absolute()))
    return Path(moved) if moved else None


def remember_substitute(usual: Path, folder: Path | None) -> None:
    """From now on `folder` is opened whenever `usual` is gone. None forgets that."""
    key, moved = str(usual.absolute()), _read().moved
    moved.pop(key, None)
    if folder and folder.absolute() != usual.absolute():
        moved[key] = str(folder.absolute())
    with failing_as("the new place of the data folder could not be remembered"):
        _note().parent.mkdir(parents=True, exist_ok=True)
    write_atomically(_note(), msgspec.json.encode({"format": FORMAT, "version": VERSION, "moved": moved}))


def _note() -> Path:
    # Not in a folder named DuelSheet, which on Windows and macOS is the data folder itself.
    from platformdirs import user_config_path

    return user_config_path() / "duelsheet-location.json"


def _read() -> _Locations:
    with suppress(DuelSheetError):
        raw = parse_json(read_bytes(_note()))
        check_format(raw, FORMAT, VERSION, "note of the data folder")
        return convert(raw, _Locations)
    return _Locations()
