"""The PDF record in a new process, and how replay, PDF and import grow."""

import tempfile
from functools import partial
from pathlib import Path

import resources
from engine.formats.duel_file import decode_duel, encode_duel
from engine.report.pdf.record import record_pdf
from engine.rules.entries import Concede
from tests.bench.material import finished_duels, long_duel, medians, output_of, report, seconds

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
# Python lists the files itself, as 10,000 names are too long for a command line on some systems.
IMPORT = """
import pathlib, sys
from engine.cli import main
sys.exit(main(["import", *map(str, sorted(pathlib.Path(sys.argv[1]).iterdir())[: int(sys.argv[2])])]))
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
    files = scratch / "files"
    files.mkdir()
    for duel in finished_duels(10_000):
        (files / f"{duel.id}.duel.json").write_bytes(encode_duel(duel))
    report(
        "Import, 10,000 duels / 1,000", *medians(3, *(partial(_importing, files, n) for n in (10_000, 1000))), 12, "s"
    )


def _printing(content):
    return seconds(partial(record_pdf, decode_duel(content), "A4"))


def _importing(files, count):
    folder = Path(tempfile.mkdtemp(dir=files.parent))
    return seconds(partial(output_of, "-c", IMPORT, files, count, data=folder))
