"""Puts lines of text on reportlab's canvas."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.report.pdf.text_layout import Run, TextLine
from engine.report.pdf.truetype import Canvas

if TYPE_CHECKING:
    from reportlab.pdfgen.textobject import PDFTextObject


def draw_lines(canvas: Canvas, lines: Sequence[tuple[float, float, TextLine]]) -> None:
    """Each is given with its top left corner."""
    pen, last = canvas.beginText(), None
    for x, y, line in lines:
        baseline = y - line.size * 1.02
        pen.setTextOrigin(x, baseline)
        for run in line.runs:
            if (run.font, run.style) != last:
                pen.setFont(run.font.fontName, run.style.size)
                pen.setFillGray(run.style.grey)
                last = run.font, run.style
            if run.glyphs:
                pen.setTextOrigin(x + run.left + run.glyphs[0].right * run.style.size, baseline)
                _draw_glyphs(pen, run)
            else:
                pen.textOut(run.text)
    canvas.drawText(pen)


def _draw_glyphs(pen: "PDFTextObject", run: Run) -> None:
    """The space after each glyph takes the pen to the next, and so the run stays one word to a PDF's reader."""
    size, waiting, setting = run.style.size, "", (0.0, 0.0)
    for glyph, next_right in zip(run.glyphs, [*(each.right for each in run.glyphs[1:]), 0], strict=True):
        wanted = (glyph.advance - glyph.width - glyph.right + next_right) * size, glyph.up * size
        if wanted != setting:
            _write(pen, waiting, then=wanted)
            waiting, setting = "", wanted
        waiting += run.font.character_for(glyph.number, glyph.width, glyph.text)
    _write(pen, waiting, then=(0, 0))


def _write(pen: "PDFTextObject", text: str, then: tuple[float, float]) -> None:
    if text:
        pen.textOut(text)
    pen.setCharSpace(then[0])
    pen.setRise(then[1])
