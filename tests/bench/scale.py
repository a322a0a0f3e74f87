"""The PDF record in a new process, and how replay and the PDF grow."""

from functools import partial

import resources
from engine.formats.duel_file import decode_duel, encode_duel
from engine.report.pdf.record import record_pdf
from engine.rules.entries import Concede
from tests.bench.material import long_duel, medians, output_of, report, seconds

ONE_LINE_PDF = """
import sys
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
registerFont(TTFont("Sans", sys.argv[1]))
canvas = Canvas(sys.argv[2])
canvas.setFont("Sans", 12)
canvas.drawString(72, 720, "One line")
canvas.save()
"""


def finished(rounds):
    return encode_duel(long_duel(rounds).played([Concede(1, "yield")]).declaring())


def measure(scratch):
    (scratch / "ten.json").write_bytes(finished(10))
    ours, one_line = medians(
        11,
        partial(
            seconds, partial(output_of, "-m", "engine.cli", "pdf", scratch / "ten.json", "-o", scratch / "ten.pdf")
        ),
        partial(seconds, partial(output_of, "-c", ONE_LINE_PDF, resources.FONTS / "DejaVuSans.ttf", scratch / "1.pdf")),
    )
    report("10-round record, new process / one-line PDF", ours, one_line, 3)
    contents = finished(1000), finished(100)
    report(
        "Replay, 1,000 rounds / 100", *medians(15, *(partial(seconds, partial(decode_duel, c)) for c in contents)), 12
    )
    report("PDF, 1,000 rounds / 100", *medians(3, *(partial(_printing, content) for content in contents)), 12)


def _printing(content):
    return seconds(partial(record_pdf, decode_duel(content), "A4"))
