"""The roster's list and editor."""

import errno
import os

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from engine.club.character import Character
from engine.club.house_rules import HouseRules
from engine.games.vega.sheet import Attack, Spell
from engine.rules.entries import Concede
from engine.rules.tables import Tables
from engine.storage.data_store import DataStore
from tests.characters import SAMPLE_CHARACTERS, edited, vega, vega_character
from tests.duels import duel_of
from tests.gui.forms import faults_of_fit, tab_stops, unnamed_controls

JON, SALLY = SAMPLE_CHARACTERS


def open_roster(gm, *characters):
    gm.store.roster.save(*characters)
    gm.press("Ctrl+2")


def on_disk(gm):
    """What a kill at this moment would leave, by name."""
    return {each.name: each for each in DataStore.open(gm.folder, write=False).roster.characters.values()}


def saved(gm):
    gm.press("Ctrl+1", "Ctrl+2")
    return on_disk(gm)


def listed(gm):
    model = gm.find("Characters").model()
    return [model.index(row).data() for row in range(model.rowCount())]


def test_an_empty_roster_offers_samples_that_are_marked_until_renamed(gm):
    gm.press("Ctrl+2")
    assert "Nobody is on the roster yet" in gm.sees()
    gm.press("Enter")
    assert listed(gm) == ["Jon", "Sally"]
    assert "A sample character" in gm.sees()
    gm.fill("Name", "Jonas")
    assert {name: each.sample for name, each in saved(gm).items()} == {"Jonas": False, "Sally": True}


def test_a_whole_character_is_typed_in_by_keyboard_alone(gm):
    gm.press("Ctrl+Shift+N")
    for text in ("<b>AT&T", "Zoë", "6", "51", "52", "22", "100", "40", "3", "6200", "-50"):
        gm.type(text)
        gm.press("Tab")
    while QApplication.focusWidget().accessibleName() != "Add attack spell":
        gm.press("Tab")
    gm.press("Enter")
    gm.type("Fire\t35\t\t-1\t8\t \t\t\t\t ")
    gm.type("Protect\tW\t5\t25\tW\t3\t4")
    gm.restart()
    (character,) = gm.store.roster.characters.values()
    fire, protect = Attack("Fire", 35, "spell", -1, 8, True), Spell("Protect", "ward", 5, 25, "physical", 3, 4)
    assert character == vega_character(
        "<b>AT&T", character.id, "Zoë", 6, 51, 52, 22, 100, 40, 3, 6200, -50, (fire,), (protect,)
    )


def test_an_edit_reaches_the_disk_with_no_further_key(gm, qtbot):
    open_roster(gm, JON)
    gm.fill("HP", 77)
    qtbot.waitUntil(lambda: vega(on_disk(gm)["Jon"]).hp == 77)


def test_switching_character_loses_no_edit_and_mixes_none_up(gm):
    open_roster(gm, JON, SALLY)
    gm.fill("Armor", 9)
    gm.find("Characters").setFocus()
    gm.press("Down")
    gm.fill("MP", "")
    assert saved(gm) == {"Jon": edited(JON, armor=9), "Sally": edited(SALLY, mp=None)}


def test_looking_through_the_roster_changes_nobody(gm):
    odd = vega_character(
        " Odd\n", attacks=(Attack("Axe ", 3, quest_only=True),), spells=(Spell("Blink", "escape", 4, 9),)
    )
    open_roster(gm, JON, SALLY, odd)
    gm.press("Down", "Down", "Down", "Up")
    gm.fill("Luck", 1)
    assert saved(gm) == {"Jon": JON, "Sally": SALLY, odd.name: edited(odd, luck=1)}


@pytest.mark.parametrize(
    ("field", "text", "words", "names"),
    [
        ("Name", "", "The name is empty", ("Jon", "Sword", "Dagger")),
        ("Name", "x" * 81, "the limit is 80", ("x" * 80, "Sword", "Dagger")),
        ("Attack 1 name", " ", "The name is empty", ("Jon", "Sword", "Dagger")),
        ("Attack 2 name", "Sword", "saved as “Sword 2”", ("Jon", "Sword", "Sword 2")),
    ],
)
def test_a_bad_name_is_explained_in_place_and_holds_up_no_other_edit(gm, field, text, words, names):
    open_roster(gm, JON)
    gm.fill(field, text)
    gm.fill("HP", 5)
    assert words in gm.sees()
    (character,) = saved(gm).values()
    assert (character.name, *(attack.name for attack in vega(character).attacks), vega(character).hp) == (*names, 5)
    assert gm.find(field).text() == text


def test_edits_outlast_a_full_disk(gm, monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    open_roster(gm, JON, SALLY)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", refuse)
        gm.fill("HP", 7)
        gm.find("Characters").setFocus()
        gm.press("Down")
        assert saved(gm)["Jon"] == JON
        assert "the disk is full" in gm.sees()
    assert vega(saved(gm)["Jon"]).hp == 7
    assert "Not saved" not in gm.sees()


def test_a_half_typed_name_does_not_take_over_a_guests_duels(gm, qtbot):
    gm.store.duels.save(duel_of(Concede(1, "yield")))
    gm.press("Ctrl+Shift+N")
    gm.fill("HP", 9)
    gm.fill("Name", "Jon")
    qtbot.waitUntil(lambda: any(vega(each).hp == 9 for each in on_disk(gm).values()))
    qtbot.wait(300)
    gm.type("as")
    assert gm.store.roster.ledger().account(saved(gm)["Jonas"]).exp == 0


def test_a_guests_name_typed_in_full_is_kept_when_the_window_closes(gm):
    gm.store.duels.save(duel_of(Concede(1, "yield")))
    gm.press("Ctrl+Shift+N")
    gm.type("Jon")
    gm.restart()
    assert gm.store.roster.ledger().account(on_disk(gm)["Jon"]).exp == 100


def test_bonuses_are_summed_live_and_can_be_added_to_or_typed_outright(gm):
    open_roster(gm, SALLY)
    assert "+3 for level, +2 for Dexterity, +1 for Luck: needs 9+" in gm.sees()
    gm.fill("Add to dodge", -1)
    gm.fill("Set hit to", 0)
    assert "+3 for level, +2 for Dexterity, +1 for Luck, −1 added by you: needs 10+" in gm.sees()
    assert "No bonus: needs 15+" in gm.sees()
    assert saved(gm)["Sally"] == edited(SALLY, added={"dodge": -1}, outright={"hit": 0})
    gm.fill("Set hit to", "")
    assert vega(saved(gm)["Sally"]).outright == {}


def test_a_guessed_bonus_is_marked_assumed_until_the_table_is_entered(gm):
    open_roster(gm, SALLY)
    assert "a guess" not in gm.sees().lower()
    gm.fill("Dexterity", 80)
    assert gm.sees().splitlines().count("a guess") == 1
    gm.store.house_rules.save(HouseRules(tables=Tables(assumed=())))
    assert "a guess" not in gm.sees().lower()


def test_a_spell_shows_and_keeps_only_the_figures_that_its_effect_uses(gm):
    open_roster(gm, SALLY)
    assert "Spell 2 percent off" in gm.sees()
    gm.select("Spell 2 effect", "Escapes")
    assert "Spell 2 percent off" not in gm.sees()
    gm.select("Attack 2 kind", "Weapon")
    gm.click("Remove spell 1")
    assert vega(saved(gm)["Sally"]).spells == (Spell("Protect", "escape", cost=5),)
    assert vega(on_disk(gm)["Sally"]).attacks[1] == Attack("Fire", 35)


def test_search_finds_one_in_a_thousand_by_name_or_player(gm):
    open_roster(gm, *(Character(f"Hero {number}", player=f"Player {number % 7}") for number in range(999)), JON)
    gm.type("JON")
    assert (listed(gm), gm.find("Name").text()) == (["Jon"], "Jon")
    gm.fill("Search the roster", "player 998")
    assert (listed(gm), gm.find("Player").text()) == (["Hero 998"], "Player 4")
    gm.type("x")
    assert "No character matches." in gm.sees()
    gm.click("New character")
    assert len(listed(gm)) == 1001


def test_a_new_row_is_scrolled_into_sight_to_be_named(gm):
    open_roster(gm, SALLY)
    for number in (3, 4):
        gm.click("Add spell")
        name = gm.find(f"Spell {number} name")
        assert name.hasFocus()
        assert name.visibleRegion().boundingRect() == name.rect()


def test_a_duplicate_is_another_character(gm):
    open_roster(gm, SALLY)
    gm.click("Duplicate")
    gm.type("Twin")
    twin = saved(gm)["Twin"]
    assert on_disk(gm) == {"Sally": SALLY, "Twin": replace(SALLY, name="Twin", id=twin.id, sample=False)}


def test_a_deleted_character_comes_back_with_their_last_edit(gm):
    open_roster(gm, JON)
    gm.fill("HP", 3)
    gm.click("Delete")
    gm.restart()
    gm.press("Ctrl+2")
    gm.click("Add sample characters")
    gm.click("Deleted…")
    gm.press("Enter")
    assert gm.store.roster.characters[JON.id] == edited(JON, hp=3)
    assert listed(gm) == ["Jon", "Jon", "Sally"]


def test_tab_goes_down_the_page_and_every_control_has_a_name(gm):
    open_roster(gm, SALLY)
    stops = tab_stops(gm)
    order = ["Search the roster", "Characters", "Delete", "Ledger", "Name", "HP", "Attack 1 name"]
    order += ["Attack 2 MP cost", "Add weapon", "Spell 2 against", "Add spell", "Add to hit", "New character"]
    assert [stop for stop in stops if stop in order] == order
    assert not unnamed_controls(gm)


@pytest.mark.parametrize("percent", [100, 150])
def test_long_names_fit_a_narrow_window(gm, percent):
    gm.session.change_settings(text_percent=percent)
    open_roster(gm, replace(SALLY, name="W" * 80, player="W" * 80, exp=10**9))
    gm.window.resize(700, 700)
    for tab in ("Sheet", "Ledger"):
        gm.click(tab)
        assert not faults_of_fit(gm, 700)


def test_a_name_with_an_accent_is_listed_under_its_letter(gm):
    names = ["Dara", "Émile", "Jon", "Łucja", "Sally"]
    open_roster(gm, *(vega_character(name, f"id{place}", hp=50) for place, name in enumerate(reversed(names))))
    assert listed(gm) == names
    gm.press("Ctrl+1")
    fighters = gm.find("Fighter 1")
    assert [fighters.itemText(place) for place in range(1, fighters.count())] == names
