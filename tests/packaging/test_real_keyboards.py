"""Real keys on real X11 layouts, pressed by their places."""

import subprocess
import sys

import pytest

from engine.formats.duel_file import encode_duel
from runner.display import virtual_display
from runner.shell import CHECKOUT
from tests.duels import JON_FIRST, duel_of
from tests.gui.keyboards import x11_keycode
from tests.packaging.desktop import Desktop, on_x11

pytestmark = [pytest.mark.smoke, on_x11]

CTRL, SLASH = 37, 61


@pytest.fixture
def desktop(tmp_path):
    """The app on a duel's first declaration. The screen is its own, as a layout would outlast the test."""
    (tmp_path / "duel.json").write_bytes(encode_duel(duel_of(JON_FIRST)))
    with virtual_display() as display:
        desktop = Desktop(display, tmp_path)
        command = [sys.executable, "-m", "gui", tmp_path / "duel.json"]
        with subprocess.Popen(command, cwd=CHECKOUT, env=desktop.variables) as app:
            try:
                desktop.focus("^Duel Sheet$")
                desktop.until("the duel", desktop.duel)
                yield desktop
            finally:
                app.kill()


@pytest.mark.parametrize(
    ("layout", "places"),
    [("ru", "adz"), ("gr", "adz"), ("il", "adz"), ("fr", "qdw"), ("de", "ady"), ("us(dvorak)", "ah/")],
)
def test_a_round_is_declared_typed_and_undone(desktop, layout, places):
    attack, dodge, undo = (str(SLASH if place == "/" else x11_keycode(place)) for place in places)
    desktop.press("shift")  # xdotool's keyboard brings its own layout with its first key
    subprocess.run(["setxkbmap", "-display", desktop.variables["DISPLAY"], layout], check=True)
    desktop.play(attack)
    assert [entry.action for entry in desktop.play(dodge).log[1:]] == ["attack", "defend"]
    desktop.press(*(str(x11_keycode(place)) for place in "16"))
    desktop.until("the typing to be saved", lambda: "16" in desktop.duel().draft.typing)
    assert len(desktop.play(f"{CTRL}+{undo}").log) == 2
