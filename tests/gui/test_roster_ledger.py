"""A character's ledger, their printed sheet, and roster files."""

import pytest

from engine.rules.entries import Choose, Concede
from tests.characters import SAMPLE_CHARACTERS, edited
from tests.duels import JON_FIRST, SAMPLES, duel_of, fighter, roll, swings
from tests.pdfs import pdf_text

JON, SALLY = SAMPLE_CHARACTERS


@pytest.fixture
def jon(gm):
    """Jon alone on the roster, with a win behind him."""
    gm.store.roster.save(JON)
    won = gm.store.duels.save(duel_of(Concede(1, "yield"), started="2020-03-01T20:00:00"))
    gm.press("Ctrl+2")
    return won


def lines(gm):
    ledger = gm.find("Ledger lines")
    return [[ledger.topLevelItem(row).text(cell) for cell in range(4)] for row in range(ledger.topLevelItemCount())]


def test_a_reward_is_traced_to_its_duel_which_enter_opens(gm, jon):
    gm.click("Ledger")
    assert "4,050 Exp · $400" in gm.sees()
    assert lines(gm) == [
        ["2020-03-01", "Defeated Sally (Vega duel, Lethal)", "+100", "+100"],
        ["", "Starting amounts", "3,950", "300"],
    ]
    gm.find("Ledger lines").setFocus()
    gm.press("Enter")
    assert gm.duel.id == jon.id


def test_a_duel_fought_meanwhile_shows_on_coming_back(gm, jon):
    gm.press("Ctrl+1")
    gm.store.duels.save(duel_of(Concede(1, "yield")))
    gm.press("Ctrl+2")
    assert "4,150 Exp · $500" in gm.sees()


def test_the_gms_entry_is_dated_needs_a_reason_and_can_make_a_level_due(gm, jon):
    gm.click("Ledger")
    gm.click("Add an entry…")
    gm.type("\t450\t-500\t20210704")
    gm.press("Enter")
    assert "The reason for a ledger entry is empty." in gm.sees()
    gm.fill("Reason", "<b>Quest pay")
    gm.press("Enter")
    assert lines(gm)[0] == ["2021-07-04", "<b>Quest pay", "+450", "−500"]
    assert "4,500 Exp · −$100" in gm.sees()
    assert "Has enough Exp for level 5" in gm.sees()
    assert gm.store.roster.characters[JON.id].level == 4
    gm.click("Remove entry…")
    gm.click("Remove")
    assert gm.store.roster.characters[JON.id] == JON
    assert "Has enough Exp" not in gm.sees()


def test_one_who_stayed_dead_is_marked_until_resurrected(gm):
    gm.store.roster.save(SALLY)
    killing = JON_FIRST, swings(0), Choose(1, "wait"), roll([20] * 4), Choose(1, "stay_dead")
    gm.store.duels.save(duel_of(*killing, fighters=[fighter("Jon"), fighter("Sally", hp=5)]))
    gm.press("Ctrl+2")
    assert "died in a duel" in gm.sees()
    gm.click("Resurrect…")
    gm.type("250")
    gm.press("Enter")
    gm.restart()
    gm.press("Ctrl+2")
    assert "died in a duel" not in gm.sees()
    assert "6,200 Exp · $1,000" in gm.sees()


def test_the_character_sheet_holds_the_last_edit_and_the_rewards(gm, jon, tmp_path):
    gm.fill("Attack 1 name", "Halberd")
    gm.click("Print…")
    gm.click("Save PDF…")
    gm.choose_file(tmp_path / "jon.pdf")
    gm.click("Close")
    text = pdf_text((tmp_path / "jon.pdf").read_bytes())
    assert "Halberd" in text
    assert "4,050" in text


def test_an_import_is_previewed_and_applied_only_when_confirmed(gm):
    before = edited(JON, player="Alex", hp=3)
    gm.store.roster.save(before)
    for key, count in (("Esc", 1), ("Enter", 3)):
        gm.press("Ctrl+I")
        gm.choose_file(SAMPLES / "roster.csv")
        assert "2 to add, 1 to change, 0 unchanged." in gm.sees()
        details = gm.find("What is added and changed").toPlainText()
        assert "HP: 3 → 120" in details
        assert "Add Łucja the Grey" in details
        gm.press(key)
        assert len(gm.store.roster.characters) == count
    gm.fill("Search the roster", "jon")
    assert gm.find("HP").text() == "120"


def test_a_bad_roster_file_is_refused_by_name_and_place(gm, tmp_path):
    (tmp_path / "club.csv").write_text("name,hp\nAsh,10\nBryn,lots\n", encoding="utf-8")
    gm.press("Ctrl+I")
    gm.choose_file(tmp_path / "club.csv")
    assert "“club.csv” was not imported: row 3" in gm.sees()
    gm.press("Enter", "Esc")
    assert not gm.store.roster.characters


@pytest.mark.parametrize(("kind", "holds"), [("CSV", "4050,400"), ("JSON", '"damage":12')])
def test_an_export_holds_the_last_edit_and_importing_it_changes_nothing(gm, jon, tmp_path, kind, holds):
    path = tmp_path / f"out.{kind.lower()}"
    gm.fill("Attack 1 name", "Halberd")
    gm.press("Ctrl+Shift+I")
    gm.select("Format", kind)
    gm.press("Enter")
    gm.choose_file(path)
    assert all(words in path.read_text(encoding="utf-8") for words in ("Halberd", holds))
    gm.press("Ctrl+I")
    gm.choose_file(path)
    assert "This file changes nothing." in gm.sees()
    gm.press("Esc")
