"""What the GM sees when a file cannot simply be opened."""

import pytest

from engine.club.house_rules import HouseRules
from engine.formats.duel_file import encode_duel
from engine.formats.house_rules import house_rules_toml
from engine.formats.rule_set_file import rule_set_toml
from engine.formats.tournament_file import encode_tournament
from gui.widgets.text import Text
from tests.duels import NOW, swings
from tests.gui.stored import as_file, banner, bout
from tests.gui.test_file_drops import drop, until, written
from tests.gui.test_guild_rules_sharing import MINE
from tests.tournaments import tournament


def in_dialog(gm):
    return " ".join(text.text().replace("\u200b", "") for text in gm.front.findChildren(Text) if text.isVisible())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: encode_duel(bout())[:200], "the file is damaged: its end is missing"),
        (lambda: encode_tournament(tournament(4))[:200], "the file is damaged: its end is missing"),
        (lambda: rule_set_toml(MINE) + b"\nhp", "at line"),
        (lambda: house_rules_toml(HouseRules()) + b"\nhp", "at line"),
        (lambda: b'{"name": "another program"}', "it is not a duel, a tournament"),
    ],
)
def test_a_file_that_is_refused_leaves_the_duel_in_sight(gm, tmp_path, content, cause):
    gm.take_up(bout(finished=False))
    page = gm.window.duel_page()
    drop(gm, written(tmp_path, content()))
    until(gm, "cannot be opened")
    assert cause in banner(gm)
    assert page.isVisible()


def test_a_folder_and_a_missing_file_are_called_so(gm, tmp_path):
    drop(gm, tmp_path)
    until(gm, "it is a folder")
    drop(gm, tmp_path / "gone.duelsheet")
    until(gm, "it has been moved or deleted")


def test_a_dialog_that_may_cover_the_banner_says_that_a_file_is_waiting(gm, tmp_path):
    drop(gm, as_file(bout(), tmp_path))
    until(gm, "This duel is not in your records")
    gm.window.open_files([tmp_path / "one"])
    assert "“one” will open when you close the dialog." in in_dialog(gm)
    gm.window.open_files([tmp_path / "two"])
    assert "2 files will open" in in_dialog(gm) and "“one”" not in in_dialog(gm)
    gm.press("Esc")
    until(gm, "“two” cannot be opened")


@pytest.mark.parametrize("whose", ["your copy", "the file's copy"])
def test_another_copy_of_a_stored_duel_opens_the_copy_that_stands(gm, tmp_path, whose):
    early = bout(finished=False)
    late = early.enter(swings(0), NOW)
    stored, sent = (late, early) if whose == "your copy" else (early, late)
    gm.store.duels.save(stored)
    drop(gm, as_file(sent, tmp_path))
    gm.qtbot.waitUntil(lambda: bool(gm.dialogs()))
    gm.settle()
    assert whose in in_dialog(gm) and "Entry 2 of 2" in gm.sees()
    gm.click("Resume")
    assert gm.duel.log == late.log
