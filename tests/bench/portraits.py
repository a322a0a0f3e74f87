"""What portraits add to a key, a repaint and a record, and how long a photograph takes to become one."""

import tempfile
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from engine.report.pdf.record import record_pdf
from gui.roster.pictures import read_picture, stored_copy
from tests.bench.material import long_duel, medians, report, seconds
from tests.bench.window import one_round
from tests.characters import vega_character
from tests.duels import sample_duel
from tests.gui.gm import GM
from tests.gui.tournament_steps import open_page
from tests.pictures import bust, encoded, portrayed, red_over_blue
from tests.tournaments import tournament


def main():
    QApplication.instance() or QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        both = pictured, plain = GM(None, Path(folder, "pictured")), GM(None, Path(folder, "plain"))
        cup, duel = tournament(64), long_duel(0)
        cast = [vega_character(entrant.name) for entrant in cup.entrants]
        plain.store.roster.save(*cast)
        pictured.store.roster.save(*(portrayed(pictured.store, each, bust(n)) for n, each in enumerate(cast)))
        rounds = (lambda gm=gm: sum(one_round(gm, duel)) for gm in both)
        report("A round's keys: with pictures / with initials", *medians(25, *rounds), 1.1)
        for gm in both:
            open_page(gm, cup)
        repaints = (partial(seconds, gm.window.repaint) for gm in both)
        report("Repaint of a bracket of 64: pictures / initials", *medians(25, *repaints), 1.2)
        sample = sample_duel()
        record = partial(record_pdf, sample, portraits=pictured.store.portraits.of_entrants(cup)[:2])
        report(
            "A record: with pictures / with initials",
            *medians(9, partial(seconds, record), partial(seconds, partial(record_pdf, sample))),
            1.5,
        )
        for gm in both:
            gm.quit()
    photograph = encoded(red_over_blue((4000, 3000)), "JPEG")
    works = (
        lambda: stored_copy(read_picture(photograph), QRect(0, 0, 2048, 2048)),
        lambda: QImage.fromData(photograph),
    )
    report(
        "A 12-megapixel photograph made a portrait / decoding it",
        *medians(5, *(partial(seconds, each) for each in works)),
        5,
    )
