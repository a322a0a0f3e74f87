"""Sends a file to the page or the dialog that its content belongs to."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.errors import CancelledError, DuelSheetError, MalformedError
from engine.formats.file_kinds import FileKind, kind_of_file
from engine.formats.parsing import marked_encoding, read_bytes, read_start
from engine.words import quoted_whole, sentence
from gui.duel_controller import DuelController
from gui.records.opening import open_file
from gui.roster.pictures import is_picture
from gui.shell.commands import CommandTarget
from gui.widgets.progress import in_background

_ENOUGH_TO_TELL = 256


def route_file(
    window: QWidget, pages: CommandTarget, controller: DuelController, path: Path, *, take_up: bool, for_rules: bool
) -> None:
    """`for_rules`: a duel that was fought under guild rules gives those rules, and is not opened."""
    session = controller.session
    try:
        kind = in_background("Opening the file", lambda _: _kind(path, for_rules))
    except CancelledError:
        return
    except DuelSheetError as error:
        session.warn(sentence(f"{quoted_whole(path.name or path)} cannot be opened: {error}"))
        return
    match kind:
        case FileKind.DUEL:
            open_file(window, session, controller, path, take_up=take_up)
        case FileKind.TOURNAMENT:
            pages.tournament_page().open_file(path)
        case FileKind.RULE_SET:
            pages.guild_rules_page().import_file(path)
        case FileKind.HOUSE_RULES:
            pages.house_rules_page().import_file(path)
        case FileKind.ROSTER:
            pages.roster_page().import_file(path)
        case FileKind.BACKUP:
            from gui.records.backups import BackupsDialog

            dialog = BackupsDialog(window, session)
            dialog.open()
            dialog.offer_file(path)


def _kind(path: Path, for_rules: bool) -> FileKind:
    kind = kind_of_file(path)
    if kind is FileKind.DUEL and for_rules and _holds_rule_set(path):
        return FileKind.RULE_SET
    if kind:
        _check_readable(path, kind)
        return kind
    start = read_start(path, _ENOUGH_TO_TELL)
    text = start.decode(marked_encoding(start) or "utf-8", "replace").lstrip()
    if not text or text.startswith("%PDF-"):
        return FileKind.DUEL  # whose reader says what is wrong with it
    if is_picture(path):
        raise MalformedError("it is a picture. To make it a portrait, drop it on a character on the Roster page")
    if not text.startswith("{") and _is_roster_table(path):
        return FileKind.ROSTER
    raise MalformedError("it is not a duel, a tournament, a set of rules, a roster or a backup")


def _check_readable(path: Path, kind: FileKind) -> None:
    """Before its page is turned to, so that a damaged file does not take the GM away from a duel."""
    match kind:
        case FileKind.TOURNAMENT:
            from engine.formats.tournament_file import open_tournament

            open_tournament(path)
        case FileKind.RULE_SET:
            from engine.formats.rule_set_file import open_rule_set

            open_rule_set(path)
        case FileKind.HOUSE_RULES:
            from engine.formats.house_rules import read_house_rules
            from engine.formats.toml_text import MOST_BYTES

            read_house_rules(read_bytes(path, MOST_BYTES))


def _holds_rule_set(path: Path) -> bool:
    from engine.formats.rule_set_file import open_rule_set

    with suppress(DuelSheetError):
        return bool(open_rule_set(path))
    return False


def _is_roster_table(path: Path) -> bool:
    """A spreadsheet or a CSV file with a column of names."""
    from engine.formats.roster.roster_file import ImportOptions, RosterFile

    with suppress(MalformedError):
        file = RosterFile(read_bytes(path), ImportOptions())
        file.read()
        return bool(file.table and any(column.used_as == "name" for column in file.table.columns))
    return False
