"""`duelsheet-cli`: a thin front on the engine."""

import argparse
import errno
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from engine.cli import (
    data_commands,
    duel_commands,
    importing,
    owed_command,
    pdf_command,
    roster_import,
    rule_set_commands,
    tournament_commands,
)
from engine.cli.terminal import PROGRAM, REFUSED, complain, use_utf8
from engine.errors import DamagedError, DuelSheetError
from engine.version import __version__

_FAILED = 1
_INTERRUPTED = 130
_READER_GONE = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise DuelSheetError(f"{message}; see {self.prog} --help")


def main(arguments: Sequence[str] | None = None) -> int:
    use_utf8()
    try:
        try:
            options = vars(_parser().parse_args(arguments))
            status: int = options.pop("run")(**options)
            return status
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except DamagedError as error:
        complain(f"{error}; start the Duel Sheet window, which offers to fix it")
    except DuelSheetError as error:
        complain(str(error))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        _drop_output()
        # Windows says "invalid argument" of a pipe whose reader has gone.
        if isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL):
            return _READER_GONE
        complain(f"the input or output failed: {str(error.strerror or error).lower()}")
    except Exception as error:
        complain(f"something unexpected went wrong, which is a bug in Duel Sheet: {error!r}")
        return _FAILED
    return REFUSED


def _drop_output() -> None:
    """Or Python would try again to write what is left as it exits, and print the failure."""
    with suppress(OSError, AttributeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog=PROGRAM,
        description="Replays, prints and stores duels from the command line.",
        epilog="The records and the roster are in the folder named by DUELSHEET_DATA, or else in your data folder.",
    )
    parser.add_argument("--version", action="version", version=f"Duel Sheet {__version__}")
    top = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, purpose: str, run: object, *, json: bool = False) -> argparse.ArgumentParser:
        group, _, word = name.rpartition(" ")
        added = (roster if group else top).add_parser(word, help=purpose, description=purpose)
        added.set_defaults(run=run)
        if json:
            added.add_argument("--json", dest="as_json", action="store_true", help="print JSON, for programs")
        return added

    def files(added: argparse.ArgumentParser) -> None:
        added.add_argument("paths", nargs="+", type=Path, metavar="FILE", help="a duel file or a PDF record")

    def file(added: argparse.ArgumentParser, what: str = "a duel file or a PDF record") -> argparse.ArgumentParser:
        added.add_argument("path", type=Path, metavar="FILE", help=what)
        return added

    files(command("replay", "replay duels and show their results", duel_commands.replay, json=True))
    pdf = command("pdf", "save a duel's printable record, or a tournament's bracket", pdf_command.pdf)
    file(pdf, "a duel file, a tournament file, or a PDF of either")
    filled = pdf.add_mutually_exclusive_group()
    filled.add_argument(
        "--blank", action="store_true", help="leave a tournament's results blank, to be filled in by hand"
    )
    filled.add_argument("--records", action="store_true", help="add the stored records of a tournament's duels")
    pdf.add_argument("-o", "--output", required=True, type=Path, metavar="OUT.pdf", help="where to save it")
    pdf.add_argument("--paper", type=str.title, choices=("A4", "Letter"), help="by default, your locale's")
    odds = file(command("odds", "work out each fighter's chance to win", duel_commands.odds, json=True))
    odds.add_argument(
        "--tactics",
        choices=("trade", "guard"),
        default="trade",
        help="the tactics that both fighters are assumed to use",
    )
    dice = command("dice", "read the dice in chat pasted on standard input", duel_commands.dice, json=True)
    dice.add_argument("--sides", type=int, default=20, metavar="N", help="the die's highest face; by default 20")
    dice.add_argument("--lowest", type=int, choices=(0, 1), default=1, help="its lowest face; by default 1")
    checked = command(
        "rules", "check a rule set, and explain it in words, with its odds", rule_set_commands.rules, json=True
    )
    file(checked, "a rule-set file, or a duel file or PDF record of a duel under one")
    told = command("tournament", "show the results of tournaments so far", tournament_commands.tournament, json=True)
    told.add_argument("paths", nargs="+", type=Path, metavar="FILE", help="a tournament file, or its PDF")
    files(command("import", "add duels and tournaments to the records", importing.import_duels))
    command("records", "list the stored duels", data_commands.records, json=True)
    command("owed", "list the rewards that are not marked as paid", owed_command.owed, json=True)
    roster_parser = top.add_parser("roster", help="list, import or export the characters")
    roster = roster_parser.add_subparsers(required=True, metavar="COMMAND")
    command("roster list", "list the characters, with their rewards counted", data_commands.list_roster, json=True)
    taking = command("roster import", "add and update characters", roster_import.import_roster)
    file(taking, "an .xlsx, .xls or .ods workbook, or a CSV or JSON file")
    taking.add_argument("--encoding", default="", help="of a CSV file, such as cp1251; by default it is detected")
    taking.add_argument("--sheet", default="", help="of a workbook; by default the first that holds a roster")
    taking.add_argument(
        "--figures", choices=("starting", "totals"), help="whether Exp and money are starting amounts or today's totals"
    )
    file(command("roster template", "save a CSV file to fill in", roster_import.save_template), "where to save it")
    giving = command("roster export", "save the roster", data_commands.export_roster)
    file(giving, "JSON if it ends in .json, else CSV")
    giving.add_argument("--notes", action="store_true", help="with the GM's notes, which are otherwise left out")
    for each in (taking, giving):
        each.add_argument("--monsters", action="store_true", help="the list of monsters, in place of the characters")
    return parser
