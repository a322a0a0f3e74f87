"""How a roster file is read with some options, and either what it would change or why it cannot be imported."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from engine.club.character import Character
from engine.club.earnings import Earnings
from engine.errors import MalformedError
from engine.formats.roster.import_plan import ImportPlan, plan_for
from engine.formats.roster.roster_file import ImportOptions, RosterFile


@dataclass(frozen=True)
class ImportPreview:
    file: RosterFile
    plan: ImportPlan | None = None
    problem: str = ""

    @property
    def hopeless(self) -> bool:
        """Whether it has a problem that no choice of encoding, sheet or columns could put right."""
        return bool(self.problem and (self.file.json or not (self.file.encoding or self.file.sheets)))


def preview_import(
    content: bytes,
    options: ImportOptions,
    roster: Mapping[str, Character],
    deleted: Iterable[Character],
    earnings: Earnings,
) -> ImportPreview:
    file = RosterFile(content, options)
    try:
        return ImportPreview(file, plan_for(file, roster, deleted, earnings))
    except MalformedError as error:
        return ImportPreview(file, problem=error.cause)
