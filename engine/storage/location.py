"""Which folder the data is in. A note outside it lists the folders that have been used, so that none is lost."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec

from engine.conversion import convert
from engine.errors import DuelSheetError, FolderGoneError, MalformedError
from engine.formats.parsing import check_format, parse_json, read_bytes, whole_characters
from engine.storage.atomic import failing_as, write_atomically
from engine.storage.layout import CONTENT, DUELS, holds_data

FORMAT = "duelsheet-location"
VERSION = 1
NEW_FOLDER = "Duel Sheet data"
_USUAL_FOLDERS_KEPT = 20


class _Note(msgspec.Struct):
    folders: dict[str, list[str]] = {}  # by usual folder: the main one, then those that stood in while it was gone


def usual_folder() -> Path:
    if named := os.environ.get("DUELSHEET_DATA"):
        return Path(named).expanduser()
    from platformdirs import user_data_path

    return user_data_path("DuelSheet", appauthor=False)


def known_folders() -> list[Path]:
    """Empty until the window has been opened once."""
    return list(map(Path, _read().folders.get(str(usual_folder().absolute()), ())))


def data_folder() -> Path:
    """The first that holds data, or else the main one."""
    usual, known = usual_folder(), known_folders()
    return next((folder for folder in (*known, usual) if holds_data(folder)), next(iter(known), usual))


def folder_to_open() -> Path:
    """Only the usual folder is made anew. One that the GM chose is on some disk that may be unplugged."""
    folder = data_folder()
    if not holds_data(folder) and folder.absolute() != usual_folder().absolute():
        raise FolderGoneError(folder)
    return folder


def remember(folders: list[Path]) -> None:
    """In place of `known_folders`."""
    key, paths = str(usual_folder().absolute()), list(dict.fromkeys(str(folder.absolute()) for folder in folders))
    noted = _read().folders
    if noted.pop(key, []) == paths:
        return
    kept = dict([*noted.items(), (key, paths)][-_USUAL_FOLDERS_KEPT:])
    with failing_as("the place of the data folder could not be remembered"), whole_characters():
        _note().parent.mkdir(parents=True, exist_ok=True)
        write_atomically(_note(), msgspec.json.encode({"format": FORMAT, "version": VERSION, "folders": kept}))


def data_folder_at(picked: Path) -> Path:
    """The data folder that the GM means by picking this one: itself, its parent, or the only one inside it."""
    if holds_data(picked):
        return picked
    if picked.name == CONTENT:
        return picked.parent
    with failing_as(f"{picked} cannot be read"):
        inside = [child for child in picked.iterdir() if os.path.isdir(child / CONTENT / DUELS)]  # noqa: PTH112
    if len(inside) != 1:
        raise MalformedError(f"{picked} is not a Duel Sheet data folder. Pick the one that has “{CONTENT}” inside it")
    return inside[0]


def new_folder_at(picked: Path) -> Path:
    """`picked` if it is empty, and else a folder inside it."""
    with failing_as(f"{picked} cannot be read"):
        return picked / NEW_FOLDER if any(picked.iterdir()) else picked


def _note() -> Path:
    # Not in a folder named DuelSheet, which on Windows and macOS is the data folder itself.
    from platformdirs import user_config_path

    return user_config_path() / "duelsheet-location.json"


def _read() -> _Note:
    with suppress(DuelSheetError):
        raw = parse_json(read_bytes(_note()))
        check_format(raw, FORMAT, VERSION, "note of the data folder")
        return convert(raw, _Note)
    return _Note()
