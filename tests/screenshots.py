"""Retakes the manual's pictures from the real window."""

import dataclasses
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

import resources
from engine.report.pdf.record import record_pdf
from gui.printing.pages import Pages
from tests.duels import sample_duel
from tests.gui.gm import GM
from tests.gui.play import type_dice

PICTURES = resources.MANUAL / "pictures"


def snap(gm, name):
    gm.settle()
    assert gm.front.grab().save(str(PICTURES / f"{name}.png"))


def retake(gm):
    gm.session.change_settings(theme="dark", tumble=False)
    gm.fill("GM", "Mira")
    for name in ("Use sample characters", "Graded Damage"):
        gm.click(name)
    gm.press("Ctrl+2")
    snap(gm, "roster")
    gm.press("Ctrl+1")
    snap(gm, "set-up")
    duel = sample_duel()
    gm.take_up(duel.cut_to(8).declaring())
    snap(gm, "declaring")
    gm.press("D")
    type_dice(gm, "15 11 20 18", "12 4 18 6")
    snap(gm, "results")
    gm.take_up(dataclasses.replace(duel, revision=99))
    gm.press("F2", "Up")
    gm.fill("Sally's dice", "17 6")
    snap(gm, "correcting")
    assert Pages(record_pdf(duel, "A4").content).picture(0, 1.2).save(str(PICTURES / "record.png"))


if __name__ == "__main__":
    app = QApplication(["screenshots", "-platform", "offscreen"])
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        player = GM(None, Path(folder), (1280, 760))
        retake(player)
        player.quit()
