"""How a roster file is read with some options, and either what it would change or why it cannot be imported."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from engine.club.character import Character
from engine.club.earnings import Earnings
from engine.errors import MalformedError
from engine.formats.roster.import_plan import ImportPlan, plan_for
from engine.formats.roster.roster_file import ImportOptions, RosterFile
from engine.formats.roster.row_faults import RowFaults


@dataclass(frozen=True)
class ImportPreview:
    file: RosterFile
    plan: ImportPlan | None = None
    problem: str = ""
    faulty_rows: tuple[str, ...] = ()  # the fault of each; the GM may leave them out

    @property
    def hopeless(self) -> bool:
        """Whether it has a problem that no choice of encoding, sheet or columns could put right."""
        return bool(self.problem and (self.file.json or not (self.file.encoding or self.file.sheets)))


def preview_import(
    content: bytes,
    options: ImportOptions,
    roster: Mapping[str, Character],
    deleted: Iterable[Character],
    earnings: Earnings | None,
) -> ImportPreview:
    file, faults = RosterFile(content, options), RowFaults(collecting=True)
    try:
        plan = plan_for(file, roster, deleted, earnings, faults)
    except MalformedError as error:
        return ImportPreview(file, problem=error.cause)
    if faults.causes and not options.skip_faulty_rows:
        return ImportPreview(file, None, faults.causes[0], tuple(faults.causes))
    return ImportPreview(file, plan, "", tuple(faults.causes))
