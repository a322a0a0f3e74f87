"""Arabic, Hebrew, Thai, Devanagari and pictographs on paper. Qt, which lays text out by itself, is the measure."""

import json
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageChops, ImageFilter
from pypdf import PdfReader
from PySide6.QtCore import QBuffer, QPointF, QSize, Qt
from PySide6.QtGui import QFont, QImage, QPainter, QTextLayout
from PySide6.QtPdf import QPdfDocument

from engine.presentation.direction import isolated
from engine.presentation.graphemes import graphemes
from engine.report.pdf.bidi import in_visual_order, levels_of
from engine.report.pdf.blocks import text
from engine.report.pdf.fonts import BOLD, SANS
from engine.report.pdf.pages import MARGIN, Pages
from engine.report.pdf.text_layout import Style, shortened, wrapped
from engine.report.pdf.visible_text import visible
from gui.widgets import theme
from tests.papers import PAPERS_WITH
from tests.pdfs import assert_inside_margins, pdf_text

NAMES = ("محمد بن علي", "שרה כהן", "สมชาย น้ำผึ้ง", "अर्जुन क्षत्रिय", "پژمان ٹیپو بڑے", "Jon 🐉🔥🛡️🧙🏽‍♀️")
SIZE, SCALE = 24, 3
STYLE = Style(SANS, 10)


def printed(words, face=SANS):
    pages = Pages("A4")
    pages.flow([text(words, Style(face, SIZE), pages.width)])
    return pages.printed("Title", "footer")


def ink(image):
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
    picture = Image.frombytes("L", grey.size().toTuple(), bytes(grey.constBits()), "raw", "L", grey.bytesPerLine())
    return picture.point(lambda shade: 255 * (shade < 128))


def drawn(draw):
    image = QImage(595 * SCALE, 110 * SCALE, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        draw(painter)
    return ink(image)


def on_paper(words, face):
    data, document = QBuffer(), QPdfDocument()
    data.setData(printed(words, face).content)
    data.open(QBuffer.OpenModeFlag.ReadOnly)
    document.load(data)
    page = document.render(0, QSize(round(595.28 * SCALE), round(841.89 * SCALE)))
    document.close()
    return drawn(lambda painter: painter.drawImage(0, 0, page))


def by_qt(words, family, face):
    theme.choose("light", 100)
    font = QFont(family)
    font.setPixelSize(round(SIZE * SCALE * (1.15 if "Arabic" in family else 1)))
    font.setBold(face == BOLD)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)

    def draw(painter):
        painter.setFont(font)
        painter.drawText(QPointF(MARGIN * SCALE, (MARGIN + 1.02 * SIZE) * SCALE), words)

    return drawn(draw)


def stray_ink(one, other):
    """The share of either picture's ink that is more than two pixels from any of the other's."""
    return max(
        ImageChops.subtract(a, b.filter(ImageFilter.MaxFilter(5))).histogram()[255] / a.histogram()[255]
        for a, b in ((one, other), (other, one))
    )


@pytest.mark.parametrize("face", [SANS, BOLD])
@pytest.mark.parametrize(
    ("word", "family"),
    [
        *((word, "Noto Naskh Arabic") for word in ("مُحَمَّد", "السلام", "پژمان", "می‌خواهد", "ٹیپو", "بڑے", "علي٢٥")),
        *((word, "DejaVu Sans") for word in ("אברהם", "שָׂרָה")),
        *((word, "Noto Sans Thai") for word in ("น้ำผึ้ง", "ผู้ใหญ่ปี่")),
        *((word, "Noto Sans Devanagari") for word in ("अर्जुन", "क्षत्रिय", "द्विवेदी")),
    ],
)
def test_a_word_is_printed_as_qt_draws_it(qapp, word, family, face):
    paper = on_paper(word, face)
    assert stray_ink(paper, by_qt(word, family, face)) < 0.005
    assert stray_ink(paper, by_qt(word[::-1], family, face)) > 0.05  # so the measure can tell


@pytest.mark.parametrize(
    "sentence", ["שרה כהן hits דן for 25.", "שרה 15, דן 12, Bob 3", "דן פגע ב-Bob (15 נזק), וברח!", "זאב (2)"]
)
def test_a_sentence_is_printed_as_the_window_draws_it(qapp, sentence):
    assert stray_ink(on_paper(sentence, SANS), by_qt(isolated(sentence), "DejaVu Sans", SANS)) < 0.03


def test_pictographs_are_printed_as_qt_draws_their_outlines(qapp):
    assert stray_ink(on_paper("🐉🔥🛡️", SANS), by_qt("🐉︎🔥︎🛡︎", "Symbola", SANS)) < 0.005


def test_the_order_of_any_mixture_is_the_order_that_qt_gives(qapp):
    source = Random(1)
    words = ["שרה", "דן", "دور", "ورد", "٢٥", "Bob", "Axe 2", "hits", "15", "1,200", "50%", "−3", "(דן)", "(7)", "ב-5"]
    for _ in range(400):
        sentence = "".join(source.choice(words) + source.choice([" ", " ", " ", ", ", ": ", ". "]) for _ in range(5))
        sentence += source.choice(words)
        marked = isolated(sentence)
        layout = QTextLayout(marked, QFont("DejaVu Sans", 20))
        layout.beginLayout()
        line = layout.createLine()
        layout.endLayout()
        places = [place for place, char in enumerate(marked) if char not in "\u200e\u2067\u2069"]
        lefts = [layout.glyphRuns(place, 1)[0].positions()[0].x() for place in places]
        assert line.textLength() == len(marked)
        order = sorted(range(len(sentence)), key=lefts.__getitem__)
        assert in_visual_order(range(len(sentence)), levels_of(sentence)) == order, sentence


@pytest.mark.parametrize("first", [0, 3])
@pytest.mark.parametrize("paper", PAPERS_WITH)
def test_every_paper_prints_every_script(paper, first):
    names = NAMES[first:] + NAMES[:first]
    done = PAPERS_WITH[paper](names)
    words = pdf_text(done.content)
    assert done.warnings == ()
    assert names[0].split()[0] in words
    assert "\ufffd" not in words
    assert_inside_margins(done.content)


@pytest.mark.parametrize("word", ["محمد", "שרה", "น้ำผึ้ง", "क्षत्रिय", "🐉🔥😀"])
def test_a_word_can_be_copied_from_the_pdf(word):
    assert word in pdf_text(printed(word).content)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("🛡️", "🛡"),
        ("🧙🏽‍♀️", "🧙♀"),
        ("👨‍👩‍👧", "👨👩👧"),
        ("👩‍🦰", "👩"),
        ("🇬🇧", "GB"),
        ("1️⃣", "1"),
        ("a\u202eb\u200d", "ab"),
    ],
)
def test_what_an_outline_cannot_show_is_left_out(typed, shown):
    assert visible(typed) == shown
    assert printed(typed).warnings == ()


def test_a_wrapped_note_begins_on_its_first_line_at_the_right():
    words = [f"מילה{letter}" for letter in "אבגדהוזחטיכלמנסעפצקרשת"]
    lines = wrapped([(" ".join(words), STYLE)], 120)
    assert len(lines) > 3
    assert [word for line in lines for word in "".join(run.text for run in line.runs)[::-1].split()] == words
    assert all(line.flush_right and line.width <= 120 for line in lines)


@pytest.mark.parametrize("word", ["ผู้ใหญ่น้ำผึ้ง" * 40, "क्षत्रिय" * 40, "مُحَمَّد" * 40], ids=range(3))
def test_a_word_longer_than_its_line_is_split_between_letters(word):
    word = visible(word)
    lines = wrapped([(word, STYLE)], 100)
    parts = ["".join(run.text for run in line.runs) for line in lines]
    assert [letter for part in parts for letter in graphemes(part)] == graphemes(word)
    assert all(80 < line.width <= 100 for line in lines[:-1])
    assert shortened(word, STYLE, 50)[:-1] in {"".join(graphemes(word)[:count]) for count in range(30)}


def test_a_font_is_in_the_pdf_only_if_it_is_used():
    fonts = PdfReader(BytesIO(printed("สมชาย", BOLD).content)).pages[0]["/Resources"]["/Font"].values()
    assert {font.get_object()["/BaseFont"].partition("+")[2] for font in fonts} == {"DejaVuSans", "NotoSansThai-Bold"}


IN_A_NEW_PROCESS = """
import json, sys
name, hide = json.loads(sys.argv[1])
if hide:
    sys.modules["uharfbuzz"] = None
opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(str(details[0])))
from tests.duels import duel_of, fighter
from engine.report.pdf.record import record_pdf
printed = record_pdf(duel_of(fighters=[fighter(name), fighter("Sally")]), "A4")
fonts = sorted({path.replace("\\\\", "/").split("/")[-1] for path in opened if path.endswith((".ttf", ".ttc"))})
print(json.dumps([bool(sys.modules.get("uharfbuzz")), [f for f in fonts if "DejaVu" not in f], printed.warnings]))
"""


def record_in_a_new_process(name, hide_library=False):
    command = [sys.executable, "-c", IN_A_NEW_PROCESS, json.dumps([name, hide_library])]
    return json.loads(subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, check=True).stdout)


@pytest.mark.parametrize(
    ("name", "library", "fonts"),
    [
        ("Łucja Ярослав שרה", False, []),
        ("Jon 🐉", False, ["Symbola.ttf"]),
        ("علي", True, ["NotoNaskhArabic-Bold.ttf", "NotoNaskhArabic-Regular.ttf"]),
    ],
)
def test_the_library_and_each_font_load_only_for_a_text_that_needs_them(name, library, fonts):
    assert record_in_a_new_process(name) == [library, fonts, []]


def test_without_the_library_a_record_is_still_made_and_says_what_is_wrong():
    *_, (warning,) = record_in_a_new_process("علي שרה 🐉", hide_library=True)
    assert warning.startswith("“علي שרה 🐉” cannot be drawn properly: its letters are not joined")
    assert "Windows on ARM" in warning
