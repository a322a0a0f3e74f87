"""Steps of a duel, by the keys that a GM would press."""

from engine.duel.wizard_state import wizard_state
from tests.pdfs import pdf_text


def type_dice(gm, *sides):
    for dice in sides:
        gm.type(dice)
        gm.press("Enter")


def read_through(gm):
    while wizard_state(gm.duel).stop:
        gm.press("Enter")


def throw(gm, *sides):
    type_dice(gm, *sides)
    read_through(gm)


def step(gm):
    """The number that the rail marks."""
    return gm.window.play().wizard.step_bar.step + 1


def scores(gm):
    return gm.duel.game.scores(gm.duel.state)


def name_fighters(gm, first="Ash", second="Bryn"):
    gm.fill("Fighter 1's name", first)
    gm.fill("Fighter 2's name", second)


def start(gm, *clicks):
    name_fighters(gm)
    for name in (*clicks, "Start the duel"):
        gm.click(name)


def saved_record(gm):
    path = gm.folder.parent / "record.pdf"
    path.unlink(missing_ok=True)
    gm.press("Ctrl+S")
    gm.choose_file(path)
    return pdf_text(path.read_bytes())
