"""The preview of a roster's import."""

import pytest

from engine.rules.entries import Concede
from tests.characters import vega, vega_character
from tests.duels import SAMPLES, duel_of
from tests.gui.forms import faults_of_fit, unnamed_controls


@pytest.fixture
def preview(gm, tmp_path):
    def preview(content, name="club.csv"):
        (tmp_path / name).write_bytes(content)
        gm.press("Ctrl+I")
        gm.choose_file(tmp_path / name)

    return preview


def details(gm):
    return gm.find("What is added and changed").toPlainText()


def roster(gm):
    return [(each.name, each.player, vega(each).hp) for each in gm.store.roster.characters.values()]


def test_a_wrong_guess_at_the_encoding_is_put_right(gm, preview):
    preview("name;hp\nJędrzej;90".encode("cp1250"))
    assert gm.find("Encoding").currentText() == "Western (Windows-1252)"
    assert "The encoding is a guess" in gm.sees()
    gm.select("Encoding", "UTF-8")
    assert "line 2 is not Unicode (UTF-8) text" in gm.sees()
    assert not gm.find("Import").isEnabled()
    gm.select("Encoding", "Windows-1250")
    assert "Add Jędrzej" in details(gm)
    gm.press("Enter")
    assert roster(gm) == [("Jędrzej", "", 90)]


def test_columns_with_unknown_headings_are_chosen_by_key(gm, preview):
    preview("Имя;Игрок;Жизнь\nВасилиса Премудрая;Ольга;90".encode("cp1251"))
    assert gm.find("Encoding").currentText() == "Cyrillic (Windows-1251)"
    assert "choose above which columns hold the Name and HP" in gm.sees()
    assert not gm.find("Import").isEnabled()
    for column, read_as in (("Column 1: Имя", "Name"), ("Column 2: Игрок", "Player"), ("Column 3: Жизнь", "HP")):
        gm.select(column, read_as)
    assert gm.find("Column 3: Жизнь").hasFocus()
    gm.press("Enter")
    assert roster(gm) == [("Василиса Премудрая", "Ольга", 90)]


def test_it_shows_where_each_column_went_and_one_with_a_fault_can_be_left_out(gm, preview):
    preview(b"Timestamp,Name,Character Name,HP,Gold\n3/1/2026,Sam,Sally,100,lots")
    went = [
        gm.find(name).currentText() for name in ("Column 1: Timestamp", "Column 2: Name", "Column 3: Character Name")
    ]
    assert went == ["Left out", "Player", "Name"]
    assert "“lots” is not a whole number" in gm.sees()
    gm.select("Column 5: Gold", "Left out")
    assert "Skipped: “Timestamp” and “Gold”." in gm.sees()
    gm.click("Import")
    assert roster(gm) == [("Sally", "Sam", 100)]


def test_another_sheet_is_chosen(gm, preview):
    preview((SAMPLES / "club.ods").read_bytes(), "club.ods")
    assert gm.find("Sheet").currentText() == "Roster"
    assert "Other sheets hold rosters too" in gm.sees()
    gm.select("Sheet", "Retired")
    gm.press("Enter")
    assert roster(gm) == [("Old Tom", "", 40)]


@pytest.mark.parametrize(("answer", "shown"), [("Today's totals", "500 Exp"), ("Starting amounts", "600 Exp")])
def test_it_waits_to_be_told_what_exp_is_for_one_with_rewards(gm, preview, answer, shown):
    gm.store.roster.save(vega_character("Jon", hp=5))
    gm.store.duels.save(duel_of(Concede(1, "yield")))
    preview(b"name,hp,xp\nJon,5,500")
    gm.press("Enter")
    assert "“Jon” already has rewards" in gm.sees()
    gm.select("Exp and money in the file", answer)
    gm.press("Enter")
    assert shown in gm.sees()


def test_it_asks_only_about_the_column_whose_heading_does_not_say(gm, preview):
    gm.store.roster.save(vega_character("Jon", hp=5, exp=1000, money=200))
    gm.store.duels.save(duel_of(Concede(1, "yield")))
    preview(b"name,hp,XP,Total XP,Gold\nJon,5,1000,1100,350")
    assert "choose how to read the file's money." in gm.sees()
    assert not gm.find("Import").isEnabled()
    gm.select("Exp and money in the file", "Today's totals")
    gm.press("Enter")
    assert [(each.exp, each.money) for each in gm.store.roster.characters.values()] == [(1000, 250)]


@pytest.mark.parametrize("key", ["Enter", "Esc"])
def test_a_refusal_leaves_the_banner_once_another_file_is_read(gm, preview, key):
    preview(b"PK\x03\x04", "torn.xlsx")
    assert "“torn.xlsx” was not imported" in gm.sees()
    preview(b"name,hp\nAsh,5")
    gm.press(key)
    assert "was not imported" not in gm.sees()
    assert ("The import added 1 character" in gm.sees()) == (key == "Enter")


def test_the_template_is_saved_filled_in_and_imported(gm, preview, tmp_path):
    gm.press("Ctrl+2")
    gm.click("Template…")
    gm.choose_file(tmp_path / "template.csv")
    preview((tmp_path / "template.csv").read_bytes() + b"Ash,Kim,,,,,30")
    gm.press("Enter")
    assert roster(gm) == [("Ash", "Kim", 30)]


@pytest.mark.parametrize("percent", [100, 150])
def test_long_names_fit_a_narrow_screen(gm, preview, percent):
    gm.session.change_settings(text_percent=percent)
    preview(f"name,hp,<b>{'W' * 300}\n{'W' * 80},5,{'W' * 300}".encode(), f"{'W' * 100}.csv")
    gm.front.resize(680, 640)
    assert not faults_of_fit(gm, 680)
    assert not unnamed_controls(gm)
    gm.press("Esc")


def test_every_faulty_row_is_listed_and_all_can_be_left_out(gm, preview):
    preview(b"Name,Health,Gold\nSally,100,5\nRetired members,,\nJon,90,lots\nSally,80,1\nPip,70,2")
    assert [f"row {number}," in details(gm) for number in range(2, 7)] == [False, True, True, True, False]
    assert not gm.find("Import").isEnabled()
    gm.click("Leave out the rows that have an error, and import the rest")
    assert "2 to add, 0 to change, 0 unchanged. 3 rows are left out." in gm.sees()
    gm.click("Import")
    assert roster(gm) == [("Sally", "", 100), ("Pip", "", 70)]


def test_a_list_of_names_can_be_imported_for_the_emote_games(gm, preview):
    gm.store.roster.save(vega_character("Jon", "jon", player="Alex", hp=90))
    preview(b"Character Name,Player\nKorrin,Dave\nJon,Alex")
    gm.click("Import without HP, for the games that need only a name")
    gm.click("Import")
    assert roster(gm) == [("Jon", "Alex", 90), ("Korrin", "Dave", None)]


def test_a_stray_key_after_the_first_import_changes_nobody(gm, preview):
    preview(b"name,hp,weapon,weapon damage\nSally,90,Rapier,25")
    gm.press("Enter")
    assert "The import added 1 character." in gm.sees()
    gm.type("x")
    assert gm.window.focusWidget().placeholderText() == "Search by name or player"
    assert [each.name for each in vega(*gm.store.roster.characters.values()).attacks] == ["Rapier"]
