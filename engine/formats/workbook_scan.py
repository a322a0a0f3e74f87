"""A look through the XML of an .xlsx or .ods workbook, for what its reader does not tell in time, or at all."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath
from xml.parsers import expat
from zipfile import ZipFile

from engine.formats.spreadsheet import NO_RESULT

Place = tuple[int, int]  # a row and a column, counted from 1

_REFERENCE = re.compile(r"([A-Za-z]{1,7})(\d{1,10})")


class WorkbookScan:
    def __init__(self, archive: ZipFile) -> None:
        self.extents: list[Place] = []
        # By sheet: the cells whose formula failed or was never worked out, which the reader gives as empty.
        self.failed: dict[str, dict[Place, str]] = {}
        parts = {name: _Part(archive.read(name)) for name in archive.namelist() if _is_scanned(name)}
        targets = {key: target for part in parts.values() for key, target in part.targets.items()}
        by_file = {PurePosixPath(name).name: part for name, part in parts.items()}
        for part in parts.values():
            self.extents += part.extents
            self.failed |= part.failed_by_table
            for name, key in part.sheets.items():
                if sheet := by_file.get(targets.get(key, "")):
                    self.failed[name] = sheet.failed


def _is_scanned(name: str) -> bool:
    name = name.lower()
    return (
        name == "content.xml"
        or name.endswith(("workbook.xml", "workbook.xml.rels"))
        or ("sheet" in name and name.endswith(".xml") and not name.endswith("stylesheet.xml"))
    )


class _Part:
    def __init__(self, xml: bytes) -> None:
        self.sheets: dict[str, str] = {}  # each name, with the id of the link to its file
        self.targets: dict[str, str] = {}
        self.extents: list[Place] = [(0, 0)]
        self.failed: dict[Place, str] = {}
        self.failed_by_table: dict[str, dict[Place, str]] = {}
        self._row = self._column = 0
        self._is_error = self._has_formula = self._is_text = False
        self._value = ""
        self._parser = expat.ParserCreate()
        self._starts: dict[str, Callable[[dict[str, str]], None]] = {
            "sheet": self._sheet,
            "Relationship": self._link,
            "row": self._xlsx_row,
            "c": self._xlsx_cell,
            "f": self._xlsx_formula,
            "v": self._xlsx_value,
            "is": self._xlsx_value,
            "table": self._ods_table,
            "table-row": self._ods_row,
            "table-cell": self._ods_cell,
            "covered-table-cell": self._ods_cell,
        }
        self._parser.StartElementHandler, self._parser.EndElementHandler = self._start, self._end
        self._parser.Parse(xml, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if handler := self._starts.get(tag.rpartition(":")[2]):
            handler(attributes)

    def _end(self, tag: str) -> None:
        if tag == "c" or tag.endswith(":c"):
            self._parser.CharacterDataHandler = None
            if self._is_error or (self._has_formula and not self._value and not self._is_text):
                self.failed[self._row, self._column] = self._value.strip() or NO_RESULT

    def _use_cell(self) -> None:
        rows, columns = self.extents[-1]
        self.extents[-1] = max(rows, self._row), max(columns, self._column)

    def _sheet(self, attributes: dict[str, str]) -> None:
        link = next((value for key, value in attributes.items() if key.endswith(":id")), "")
        self.sheets[attributes.get("name", "")] = link

    def _link(self, attributes: dict[str, str]) -> None:
        self.targets[attributes.get("Id", "")] = PurePosixPath(attributes.get("Target", "")).name

    def _xlsx_row(self, attributes: dict[str, str]) -> None:
        self._row, self._column = int(attributes.get("r", self._row + 1)), 0

    def _xlsx_cell(self, attributes: dict[str, str]) -> None:
        self._column += 1
        if reference := _REFERENCE.fullmatch(attributes.get("r", "")):
            self._row, self._column = int(reference[2]), 0
            for letter in reference[1].upper():
                self._column = self._column * 26 + ord(letter) - ord("A") + 1
        self._is_error, self._is_text = attributes.get("t") == "e", attributes.get("t") == "str"
        self._has_formula, self._value = False, ""

    def _xlsx_formula(self, _: dict[str, str]) -> None:
        self._has_formula = True

    def _xlsx_value(self, _: dict[str, str]) -> None:
        self._use_cell()
        if self._is_error or self._has_formula:
            self._parser.CharacterDataHandler = self._add_to_value

    def _add_to_value(self, text: str) -> None:
        self._value += text

    def _ods_table(self, attributes: dict[str, str]) -> None:
        self._row = 0
        self.extents.append((0, 0))
        self.failed = self.failed_by_table[attributes.get("table:name", "")] = {}

    def _ods_row(self, attributes: dict[str, str]) -> None:
        self._row, self._column = self._row + int(attributes.get("table:number-rows-repeated", 1)), 0

    def _ods_cell(self, attributes: dict[str, str]) -> None:
        self._column += int(attributes.get("table:number-columns-repeated", 1))
        if "table:formula" in attributes or any(key.startswith("office:") for key in attributes):
            self._use_cell()
        if attributes.get("calcext:value-type") == "error":
            self.failed[self._row, self._column] = "#ERROR!"
