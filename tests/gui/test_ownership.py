"""Who owns each Qt object. A mistake ends the process, so the steps that once did so run in a process of their own."""

import ast
import os
import subprocess
import sys

import pytest
from PySide6.QtGui import QTextTable
from shiboken6 import isValid

from tests.gui.monkey.supervisor import CHECKOUT, SPOIL_FREED_MEMORY

START = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from tests.characters import vega_character
from engine.games.vega.sheet import Attack, Spell
from tests.gui.gm import GM
from tests.gui.ownership import untracked_wrappers

app = QApplication([])
gm = GM(None, Path(sys.argv[1]))
spells = tuple(Spell(name, "heal") for name in "XYZ")
gm.store.roster.save(
    vega_character("Ash", attacks=(Attack("Axe", 5),)),
    vega_character("Bryn", attacks=(Attack("Bow", 5), Attack("Club", 5)), spells=spells),
)
"""
REPEATED = {
    "walking the roster": ('gm.press("Ctrl+2", "Down")', 'gm.press("Down", "Up")'),
    "removing a spell": ('gm.press("Ctrl+2")', 'gm.click("Add spell"); gm.click("Remove spell 1")'),
    "removing a row": (
        'gm.press("Ctrl+4"); gm.click("Bonus tables")',
        '[gm.click(name) for name in ["Remove Level row 1"] * 3 + ["Add a Level row"] * 3]',
    ),
    "removing a level": (
        'gm.press("Ctrl+4"); gm.click("Experience")',
        'gm.click("Add a level"); gm.click("Remove the last level")',
    ),
}


@pytest.mark.parametrize("name", REPEATED)
def test_rows_may_come_and_go_any_number_of_times(tmp_path, name):
    first, again = REPEATED[name]
    script = f"{START}\n{first}\nfor _ in range(40): {again}\nprint(untracked_wrappers())\ngm.quit()"
    ran = subprocess.run(
        [sys.executable, "-X", "faulthandler", "-c", script, tmp_path / "data"],
        cwd=CHECKOUT,
        env=os.environ | SPOIL_FREED_MEMORY,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert (ran.returncode, ran.stdout) == (0, "[]\n"), ran.stderr
    assert "Traceback" not in ran.stderr


def test_the_app_never_asks_qt_for_an_item_that_qt_may_delete():
    barred = {"itemAt", "itemAtPosition", "takeAt", "removeWidget", "removeItem", "replaceWidget", "headerItem"}
    barred |= {"invisibleRootItem", "currentItem", "itemClicked", "itemDoubleClicked"}
    used = [
        f"{path.relative_to(CHECKOUT)}:{node.lineno} {node.attr}"
        for path in (CHECKOUT / "gui").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Attribute) and node.attr in barred
    ]
    assert not used


def test_the_tables_of_a_manual_page_are_let_go_with_it(gm):
    gm.press("F1")
    (manual,) = gm.dialogs()
    manual.reader.turn_to("games.md")
    tables = manual.reader.document().findChildren(QTextTable)
    assert tables
    manual.reader.turn_to("reference/developing.md")
    assert not any(map(isValid, tables))
    manual.reject()


def test_the_players_screen_goes_with_the_window(gm):
    gm.press("F5")
    screen = gm.window.players_screen
    gm.restart()
    assert not isValid(screen)
