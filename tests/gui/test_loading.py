"""What the start and each first opening may load and build. These count, where the benchmark times."""

import json
import os
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QWidget

from gui.rules.game_rules import GameRules
from gui.rules.tables import BonusTable

LOADING = """
import builtins, json, os, sys
from tests.bench.probe import open_app, painted_window

def report(*_):
    window = painted_window()
    eval(sys.argv[1])
    print(json.dumps([builtins.__import__.__name__, *sys.modules]), flush=True)
    os._exit(0)

import gui.shell.app
load_qt = gui.shell.app._load_qt
def load_qt_and_put_off_nothing():
    load_qt()
    import PySide6.QtWidgets, gui.shell.startup
    gui.shell.startup.PREPARE_MS = gui.shell.startup.FOLDER_CHECK_MS = 600_000
gui.shell.app._load_qt = load_qt_and_put_off_nothing
open_app(report)
"""
NEVER_UNASKED = (
    "reportlab",
    "pypdf",
    "PIL",
    "uharfbuzz",
    "chardet",
    "python_calamine",
    "PySide6.QtPdf",
    "PySide6.QtPrintSupport",
    "engine.dice.chat",
    "engine.formats.roster",
)
PAGES = ("gui.roster", "gui.records", "gui.rules", "gui.rule_sets", "gui.tournament")
NOT_AT_START = (*PAGES, "gui.duel.play", "gui.duel.party", "gui.duel.quest", "gui.printing", "engine.rule_sets")


@pytest.mark.parametrize(
    ("step", "unwanted"),
    [
        ("None", NOT_AT_START),
        ("window.duel_page().play", PAGES),
        ("window.roster_page()", ("gui.printing", "gui.roster.import_dialog", "gui.roster.portrait_dialog")),
    ],
)
def test_nothing_is_loaded_before_it_is_needed(tmp_path, step, unwanted):
    variables = {"DUELSHEET_DATA": str(tmp_path / "data"), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    command = [sys.executable, "-c", LOADING, step]
    ran = subprocess.run(command, env=os.environ | variables, capture_output=True, encoding="utf-8", timeout=60)
    assert ran.stdout, ran.stderr
    importer, *loaded = json.loads(ran.stdout)
    assert importer == "__import__"
    assert "gui.duel.setup_view" in loaded
    assert [name for name in (*NEVER_UNASKED, *unwanted) if name in loaded] == []


def test_a_tab_of_the_house_rules_is_built_when_it_is_first_shown(gm):
    page = gm.window.house_rules_page()
    assert (len(page.findChildren(GameRules)), page.findChildren(BonusTable)) == (1, [])
    gm.click("Bonus tables")
    built = len(page.findChildren(QWidget))
    assert page.findChildren(BonusTable) and all(each.isVisible() for each in page.findChildren(BonusTable))
    gm.click("Vega duel")
    gm.click("Bonus tables")
    assert len(page.findChildren(QWidget)) == built
