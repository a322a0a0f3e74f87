"""Portraits on paper."""

from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader

from engine.club.tournaments.bracket import bracket_of
from engine.report.pdf.character_sheet import character_sheet_pdf
from engine.report.pdf.record import record_pdf
from engine.report.pdf.tournament.document import tournament_pdf
from engine.rules.tables import Tables
from tests import quests
from tests.characters import vega_character
from tests.pdfs import assert_inside_margins, pdf_text
from tests.pictures import GREEN, RED, encoded, is_near, plain, portrayed
from tests.stores import JON, bout, club
from tests.tournaments import NAMES, tournament


@pytest.fixture
def store(tmp_path):
    with club(tmp_path / "data") as opened:
        opened.roster.save(portrayed(opened, JON, plain(RED, (512, 512)), notes="Secretly a dragon"))
        yield opened


def pictures_in(printed):
    return [each.image for each in PdfReader(BytesIO(printed.content)).pages[0].images]


def record(store, duel):
    return record_pdf(duel, "A4", portraits=store.portraits.of_duel(duel))


def test_a_record_has_a_small_copy_of_the_picture_and_initials_for_the_other(store):
    printed = record(store, bout("one"))
    (picture,) = pictures_in(printed)
    assert is_near(picture.getpixel((9, 9)), RED) and picture.size == (158, 158)
    assert " S Sally" in pdf_text(printed.content) and " J Jon" not in pdf_text(printed.content)


@pytest.mark.parametrize("damage", [None, b"", b"\xff\xd8\xff"])
def test_a_record_still_prints_when_the_picture_is_lost(store, damage):
    file = store.portraits.of(store.roster.characters["jon"]).file
    file.unlink() if damage is None else file.write_bytes(damage)
    printed = record(store, bout("one"))
    assert not pictures_in(printed) and " J Jon" in pdf_text(printed.content)


def test_monsters_of_a_kind_share_one_picture_in_a_quest_record(store):
    store.roster.monsters.save(portrayed(store, quests.GOBLIN, plain(GREEN)))
    fight = quests.fight([quests.character(quests.BRANNOC)], [quests.monsters(quests.GOBLIN, 3)])
    (picture,) = pictures_in(record(store, quests.played_on(fight)))
    assert is_near(picture.getpixel((9, 9)), GREEN)


def test_what_is_transparent_prints_light_grey_and_not_black(store):
    jon = portrayed(store, JON, encoded(Image.new("RGBA", (32, 32))))
    (picture,) = pictures_in(character_sheet_pdf(jon, Tables(), (0, 0), "A4", store.portraits.of(jon)))
    assert is_near(picture.getpixel((9, 9)), (224, 224, 224))


def test_the_notes_are_on_neither_the_sheet_nor_the_record_nor_the_file_in_it(store):
    jon, printed = store.roster.characters["jon"], record(store, bout("one"))
    sheet = character_sheet_pdf(jon, Tables(), (0, 0), "A4", store.portraits.of(jon))
    ((attached,),) = PdfReader(BytesIO(printed.content)).attachments.values()
    assert "dragon" not in pdf_text(sheet.content) + pdf_text(printed.content) + attached.decode()


@pytest.mark.parametrize(
    ("size", "system"), [(2, "knockout"), (64, "double_knockout"), (5, "round_robin"), (30, "round_robin")]
)
def test_a_bracket_has_the_pictures_and_whole_names(store, size, system):
    store.roster.save(portrayed(store, vega_character(NAMES[0]), plain(GREEN)))
    cup = tournament(size, system)
    printed = tournament_pdf(bracket_of(cup), "Letter", portraits=store.portraits.of_entrants(cup))
    assert is_near(pictures_in(printed)[0].getpixel((9, 9)), GREEN)
    assert NAMES[0] in pdf_text(printed.content)
    assert_inside_margins(printed.content)
