"""Names in other scripts, in the window."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QFont, QImage, QPainter, QTextLayout
from PySide6.QtWidgets import QLabel

from gui.duel.log_view import LogView
from gui.widgets import screen_text, theme
from gui.widgets.drawing import TextStyle, write, write_label
from gui.widgets.text import ElidedLabel, Text, breakable, caption_text
from tests.duels import JON_FIRST, duel_of, fighter, roll, swings

SARAH, DAN = "שרה", "דן"


def seen(text):
    """The characters from left to right, as Qt lays them out."""
    layout = QTextLayout(text, QFont("DejaVu Sans", 20))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    places = [place for place, char in enumerate(text) if char.isprintable()]
    return "".join(text[at] for at in sorted(places, key=lambda at: layout.glyphRuns(at, 1)[0].positions()[0].x()))


def in_place(text):
    """The same, if only each name's own letters are turned round."""
    return "".join(filter(str.isprintable, text)).replace(SARAH, SARAH[::-1]).replace(DAN, DAN[::-1])


def test_a_name_pulls_no_figure_out_of_place_in_a_label_or_a_button(qapp):
    sentence = f"{SARAH} 100 → 75; {DAN}: 20 HP"
    assert seen(sentence) != in_place(sentence)
    for shown in (Text(sentence).text(), ElidedLabel(sentence).text(), caption_text(sentence)):
        assert seen(shown) == in_place(sentence)


@pytest.mark.parametrize("draw", [write, write_label])
def test_nor_in_a_painted_line(qapp, draw):
    def painted(text):
        image = QImage(300, 30, QImage.Format.Format_RGB32)
        image.fill(0)
        with QPainter(image) as painter:
            draw(painter, QRectF(image.rect()), text, TextStyle())
        return image

    theme.choose("dark", 100)
    name = QRect(0, 0, TextStyle().width(SARAH), 30)
    assert painted(f"{SARAH} 100 → 75").copy(name) == painted(SARAH).copy(name) != painted("100").copy(name)


def test_the_sentences_of_a_duel_keep_their_order(gm):
    entries = JON_FIRST, swings(0), swings(1), roll([15, 2, 9, 3], [4, 16, 8, 1])
    gm.take_up(duel_of(*entries, fighters=[fighter(SARAH), fighter(DAN)]))
    log = next(view for view in gm.window.findChildren(LogView) if view.toPlainText())
    texts = [log.toPlainText(), *(label.text() for label in gm.window.findChildren(QLabel) if label.isVisible())]
    lines = [line for text in texts for line in text.splitlines() if SARAH in line]
    assert len(lines) >= 3
    assert [seen(line) for line in lines] == [in_place(line) for line in lines]


def test_a_long_word_may_break_only_between_letters():
    assert breakable("น้ำ" * 10) == "\u200b".join(["น้ำ"] * 10)


@pytest.mark.parametrize(("colour", "shown"), [(True, "🧙🏽"), (False, "🧙")])
def test_a_skin_tone_is_shown_only_in_colour(monkeypatch, colour, shown):
    monkeypatch.setattr(screen_text, "_has_colour_emoji", lambda: colour)
    assert screen_text.for_screen("🧙🏽") == shown


NO_BOXES = """
from PySide6.QtGui import QTextLayout
from PySide6.QtWidgets import QApplication
from gui.widgets import theme
app = QApplication([])
theme.choose("light", 100)
for font in (theme.font(), theme.font(bold=True), theme.font(bold=True, serif=True)):
    for name in names:
        layout = QTextLayout(name, font)
        layout.beginLayout(), layout.createLine(), layout.endLayout()
        assert all(all(run.glyphIndexes()) for run in layout.glyphRuns()), ascii(name)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only fontconfig can be told to hide the computer's own fonts")
def test_a_computer_with_no_fonts_shows_no_boxes(tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig/>", encoding="utf-8")
    names = ["محمد", "ٹیپو بڑے ہیں", "שָׂרָה", "น้ำผึ้ง", "क्षत्रिय", "🐉🔥🛡️🧙"]
    variables = os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf"), "QT_QPA_PLATFORM": "offscreen"}
    command = [sys.executable, "-c", f"names = {names!a}{NO_BOXES}"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], env=variables, capture_output=True)
    assert done.returncode == 0, done.stderr
