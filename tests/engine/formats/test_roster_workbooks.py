import struct

import pytest
from msgspec.structs import replace

from engine.errors import MalformedError
from engine.formats.roster.import_plan import plan_import
from engine.formats.roster.roster_file import ImportOptions
from engine.formats.workbook_limits import UNPACKED_BYTES
from engine.games.vega.sheet import Attack
from tests.characters import vega_character
from tests.duels import SAMPLES
from tests.mangling import mangled
from tests.workbooks import parts_of, xlsx, zipped

CLUB = {kind: (SAMPLES / f"club.{kind}").read_bytes() for kind in ("xlsx", "xls", "ods")}
HEADER = ["name", "hp", "money"]


def read(content, **options):
    return [replace(each, id="") for each in plan_import(content, {}, options=ImportOptions(**options)).added]


def test_the_sample_workbook_gives_what_its_csv_does():
    assert read((SAMPLES / "roster.xlsx").read_bytes()) == read((SAMPLES / "roster.csv").read_bytes())


@pytest.mark.parametrize("kind", CLUB)
def test_a_roster_is_found_on_a_later_sheet_under_a_title(kind):
    assert read(CLUB[kind]) == [
        vega_character("Sally", "", "Sam", 6, hp=100, money=1250, attacks=(Attack("Rapier", 25),)),
        vega_character("Łucja", "", "Zoë", 12, hp=1200, attacks=(Attack("Staff", 48),)),
    ]
    assert read(CLUB[kind], sheet="retired") == [vega_character("Old Tom", "", hp=40)]


def test_a_hidden_sheet_and_a_blank_form_give_way_to_the_roster():
    content = xlsx({"Old": [HEADER, ["Tom", 1]], "Form": [HEADER], "Now": [HEADER, ["Ash", 2]]}, hidden=["Old"])
    assert [each.name for each in read(content)] == ["Ash"]


def test_cells_are_read_as_the_spreadsheet_shows_them():
    content = xlsx(
        {"A": [HEADER, [47, 99.99999999999999999, b"<c><f>1+1</f><v>2</v></c>"], ["B", "1,200", 0.1 * 3 * 10]]}
    )
    assert read(content) == [vega_character("47", "", hp=100, money=2), vega_character("B", "", hp=1200, money=3)]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (12.5, "row 4, column “money”: “12.5” is not a whole number"),
        (b'<c t="e"><f>A0</f><v>#REF!</v></c>', "row 4, column “money”: its formula has failed with #REF!"),
        (b"<c><f>1+1</f><v/></c>", "row 4, column “money”: it holds a formula with no saved result"),
        (b'<c r="XFD5000"><v>1</v></c>', "limit of 4,000,000 cells, as a sheet reaches to row 5,000 and column 16,384"),
    ],
)
def test_a_bad_cell_is_refused_by_the_row_that_the_spreadsheet_shows(cell, message):
    with pytest.raises(MalformedError, match=message):
        read(xlsx({"A": [[], HEADER, [], ["Ash", 5, cell]]}))


def test_a_failed_formula_in_an_ods_file_is_refused():
    parts = parts_of(CLUB["ods"])
    money = b'office:value-type="float" office:value="1250"><text:p>1250'
    failed = (  # marked as LibreOffice marks it
        b'xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0" table:formula="of:=1/0" '
        b'office:value-type="string" office:string-value="" calcext:value-type="error"><text:p>#DIV/0!'
    )
    with pytest.raises(MalformedError, match="row 5, column “Gold”: its formula has failed"):
        read(zipped(parts | {"content.xml": parts["content.xml"].replace(money, failed)}))


def test_a_failed_formula_in_an_xls_file_reads_as_an_empty_cell():
    # The records of G7 and H7, a weapon and its damage, give way to one as long: a formula in G7 that gave #REF!.
    start = CLUB["xls"].index(struct.pack("<4H", 0xFD, 10, 6, 6))
    formula = struct.pack("<5H", 0x06, 24, 6, 6, 17) + bytes.fromhex("020017000000ffff 0000 00000000 0200 1c17")
    content = CLUB["xls"][:start] + formula + CLUB["xls"][start + len(formula) :]
    assert read(content)[1] == vega_character("Łucja", "", "Zoë", 12, hp=1200)


def test_a_far_cell_is_refused_in_the_other_two_formats():
    parts = parts_of(CLUB["ods"])
    far = b'<table:table-row><table:table-cell table:number-columns-repeated="90"/>'
    far += b'<table:table-cell office:value-type="float" office:value="1"/></table:table-row></table:table>'
    ods = zipped(parts | {"content.xml": parts["content.xml"].replace(b"</table:table>", far, 1)})
    for content in (ods, (SAMPLES / "far-cell.xls").read_bytes()):
        with pytest.raises(MalformedError, match="limit of 4,000,000 cells"):
            read(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: zipped(parts_of(CLUB["xlsx"]) | {"xl/more.xml": b" " * UNPACKED_BYTES}), "unpacks to over .* 50 MB"),
        (lambda: zipped({"word/document.xml": "<a/>"}), "not a workbook that can be read"),
        (lambda: CLUB["xls"][:8] + "EncryptedPackage".encode("utf-16-le"), "has a password"),
        (lambda: xlsx({"Blank": []}), "the sheet “Blank” is empty"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(content, message):
    with pytest.raises(MalformedError, match=message):
        read(content())


def test_an_unknown_sheet_is_refused_with_those_there_are():
    with pytest.raises(MalformedError, match="no sheet named “X”; it has “Read me”, “Roster” and “Retired”"):
        read(CLUB["ods"], sheet="X")


@pytest.mark.parametrize("kind", CLUB)
def test_a_damaged_workbook_is_read_or_refused_in_one_line(kind):
    refusals = []
    for seed in range(100):
        try:
            read(mangled(CLUB[kind], seed))
        except MalformedError as error:
            refusals.append(str(error))
    assert {len(refusal.splitlines()) for refusal in refusals} == {1}
