"""`roster import` and `roster template`. With no preview to show, an import says what it had to guess."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from engine.cli.terminal import DONE, concerning, progress_line, say
from engine.words import counted, listed, quoted

if TYPE_CHECKING:
    from engine.formats.roster.import_plan import ImportPlan
    from engine.formats.roster.roster_file import RosterFile

_MOST_NAMED = 5


def import_roster(path: Path, *, encoding: str, sheet: str, figures: str | None, monsters: bool) -> int:
    from engine.club.earnings import Earnings
    from engine.formats.parsing import read_start
    from engine.formats.roster.import_plan import plan_for
    from engine.formats.roster.pictures import MOST_BYTES
    from engine.formats.roster.roster_file import ImportOptions, RosterFile
    from engine.storage.data_store import DataStore

    options = ImportOptions(encoding, sheet, totals=None if figures is None else figures == "totals", monsters=monsters)
    with DataStore.open() as store, concerning(path):
        stored = store.roster.monsters if monsters else store.roster
        file, deleted = RosterFile(read_start(path, MOST_BYTES + 1), options), (each for each, _ in stored.deleted())
        with progress_line("Reading duels") as progress:
            earnings = None if monsters else Earnings(store.roster.ledger(progress))
        plan = plan_for(file, stored.characters, deleted, earnings)
        for picture in plan.pictures.values():
            store.portraits.add(picture)
        stored.save(*plan.characters)
    added = counted(len(plan.added), "monster" if monsters else "character")
    say(f"{added} added, {len(plan.changed):,} changed, {plan.unchanged:,} unchanged.")
    for note in (*plan.notes, *_guesses(file, plan, figures)):
        say(note)
    return DONE


def save_template(path: Path) -> int:
    from engine.formats.roster.export import template_csv
    from engine.storage.atomic import write_atomically

    with concerning(path):
        write_atomically(path, template_csv())
    say(f"The template is saved in {path}.")
    return DONE


def _guesses(file: "RosterFile", plan: "ImportPlan", figures: str | None) -> Iterator[str]:
    from engine.formats.code_pages import encoding_label

    if file.encoding_guessed:
        yield (
            f"The text was read as {encoding_label(file.encoding)}, which is a guess; use --encoding to choose another."
        )
    if file.other_rosters:
        others = listed(map(quoted, file.other_rosters[:_MOST_NAMED]), "or")
        yield f"The sheet {quoted(file.sheet)} was read; --sheet reads {others}."
    if plan.with_rewards and figures is None:
        rewarded = counted(len(plan.with_rewards), "character has", "characters have")
        yield (
            f"The file's {plan.unclear_figures} were imported as starting amounts, and {rewarded} "
            "rewards on top of them. If the file holds today's totals, import it again with --figures totals."
        )
