"""Setting up a quest fight, and what follows from one."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from engine.odds import trials
from engine.rules.entries import Adjust, Concede, Join, Roll
from tests.characters import edited, vega
from tests.gui.forms import faults_of_fit, unnamed_controls
from tests.gui.stored import cells, open_records
from tests.gui.tabbing import missed_by_tab
from tests.quests import (
    BRANNOC,
    CAST,
    GOBLIN,
    JON,
    MONSTERS,
    PAY,
    SALLY,
    TROLL,
    WOLF,
    character,
    fight,
    monsters,
    played_on,
)
from tests.stores import totals

PAIR = (character(JON), character(SALLY))


@pytest.fixture
def gm(gm):
    gm.store.roster.save(*CAST)
    gm.store.roster.monsters.save(*MONSTERS)
    return gm


def add(gm, team, *names):
    for name in names:
        gm.fill(f"Add to team {team}", name)
        gm.press("Enter")


def pick(gm, title, row):
    view = gm.find(title)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(view.model().index(row)).center())
    gm.settle()


def set_up(gm, *foes):
    gm.press("Shift+F3")
    add(gm, 1, "Jon", "Sally")
    add(gm, 2, *foes)


def can_start(gm):
    return gm.find("Start the fight").isEnabled()


def test_a_party_is_ticked_goblins_are_typed_and_enter_starts(gm):
    gm.click("Quest fight…")
    assert not can_start(gm)
    for row in (0, 1, 2, 2, 3):
        pick(gm, "Characters", row)
    gm.click("Add a guest to team 1")
    gm.type("Pip")
    add(gm, 2, "Goblin × 2", "goblin*1")
    for _ in range(2):
        pick(gm, "Monsters", 3)
    gm.fill("Each winner: Exp", 150)
    gm.fill("Each winner: money", 80)
    gm.fill("GM", "Mira")
    for name in ("Deadly", "Self Hit"):
        gm.click(name)
    gm.press("Enter")
    setup = gm.duel.setup
    assert gm.duel.game.names == (
        BRANNOC.name,
        "Jon",
        "Sally",
        "Pip",
        "Goblin 1",
        "Goblin 2",
        "Goblin 3",
        "Wolf 1",
        "Wolf 2",
    )
    assert [(each.team, each.monster) for each in setup.fighters] == [("Party", False)] * 4 + [("Foes", True)] * 5
    assert (setup.deadly, setup.options, setup.gm, setup.rewards["win"], setup.rewards["lose"]) == (
        True,
        ("self_hit",),
        "Mira",
        (150, 80),
        (0, 0),
    )
    gm.restart()
    assert gm.duel.setup == setup
    gm.press("Ctrl+N")
    assert "Start the duel" in gm.sees()


def test_a_bad_set_up_says_why_beside_the_cause(gm):
    set_up(gm)
    panels = gm.window.duel_page().quest._teams.panels

    def said_in(panel):
        return " ".join(label.text() for label in panel.findChildren(type(panel.refusal)) if label.isVisible())

    assert "at least two teams" in said_in(panels[1]) and not can_start(gm)
    add(gm, 2, "Gobblin x 3")
    assert "Did you mean Goblin?" in said_in(panels[1])
    add(gm, 2, "Goblin x 23")
    assert "That makes 25 fighters, and the limit is 24. Remove 1." in said_in(panels[1]) and not can_start(gm)
    gm.fill("Number of Goblin", 1)
    assert "Safe Casting" not in gm.sees()
    gm.click("Remove Sally")
    gm.click("Safe Casting")
    assert can_start(gm)
    add(gm, 2, "Wolf")
    assert "Safe Casting is only for a fight of two (ruling). Untick it." in gm.sees() and not can_start(gm)
    gm.click("Safe Casting")
    gm.store.roster.monsters.delete(WOLF.id)
    assert "Wolf has been deleted." in said_in(panels[1]) and not can_start(gm)


def test_one_on_one_with_a_monster_made_on_the_spot(gm):
    gm.press("Shift+F3")
    add(gm, 1, "Jon")
    gm.fill("Add to team 2", "Cave Bear")
    gm.click("New monster for team 2…")
    gm.fill("HP", 140)
    gm.press("Enter")
    gm.click("Start the fight")
    assert not gm.duel.game.is_party
    assert [(each.name, each.hp, each.monster) for each in gm.duel.fighters] == [
        ("Jon", 120, False),
        ("Cave Bear", 140, True),
    ]
    assert len(gm.store.roster.monsters.characters) == 5


def test_a_third_team_and_a_choice_of_attacks(gm):
    gm.store.roster.save(edited(JON, attacks=(*vega(JON).attacks, *vega(TROLL).attacks)))
    set_up(gm, "Wolf")
    gm.click("Add a team")
    gm.type("Rivals")
    add(gm, 3, "Sally")
    gm.click("Jon brings Club")
    assert "Jon brings 3 attacks; the limit is 2." in gm.sees()
    gm.click("Jon brings Dagger")
    gm.click("Start the fight")
    assert gm.duel.game.team_names == ("Party", "Foes", "Rivals")
    assert [attack.name for attack in gm.duel.fighters[0].attacks] == ["Sword", "Club"]


def test_a_line_up_is_saved_and_used_another_evening(gm):
    set_up(gm, "4 goblins")
    gm.fill("Each winner: Exp", 120)
    gm.fill("Jon's HP", 7)
    gm.click("Save line-up…")
    gm.type("Ambush")
    gm.press("Enter")
    gm.store.roster.monsters.save(edited(GOBLIN, hp=33))
    gm.restart()
    gm.press("Shift+F3")
    gm.click("Saved line-ups…")
    gm.press("Enter", "Enter")
    assert (gm.duel.game.scores(gm.duel.state), gm.duel.setup.rewards["win"]) == ((120, 100, 33, 33, 33, 33), (120, 0))
    gm.press("Shift+F3")
    gm.click("Saved line-ups…")
    gm.click("Delete…")
    gm.click("Delete")
    assert "No line-up is saved." in gm.sees() and not gm.store.roster.line_ups.saved
    gm.press("Escape")


@pytest.mark.parametrize("from_records", [False, True])
def test_the_next_fight_starts_from_what_the_party_has_left_and_pays_nothing_twice(gm, from_records):
    hurts = [Adjust(0, "hp", -45, "a trap"), Adjust(1, "mp", -13, "a drain"), Concede(2, "flee")]
    gm.take_up(fight(PAIR, [monsters(WOLF)]).played(hurts).declaring())
    if from_records:
        gm.press("Ctrl+3", "Down", "Enter")
    gm.click("Next fight")
    assert "starts with no rewards" in gm.sees()
    gm.type("Troll")
    gm.press("Enter", "Enter")
    figures = gm.duel.game.figures(gm.duel.state)
    assert (figures["hp"], figures["mp"]) == ([75, 100, 160], [None, 27, None])
    gm.window.controller.enter(Concede(2, "yield"))
    assert totals(gm.store, JON) == (JON.exp + PAY["win"][0], JON.money + PAY["win"][1])


@pytest.mark.parametrize("party", [PAIR, PAIR[:1]])
def test_a_rematch_offers_the_same_fight_and_warns_of_the_dead(gm, party):
    first = fight(party, [monsters(TROLL)], deadly=True)
    gm.take_up(first.played([Adjust(who, "hp", -999, "a rockfall") for who in range(len(party))]).declaring())
    gm.press("Ctrl+Shift+R")
    assert "Jon is dead. You can resurrect them on the Roster page." in gm.sees()
    gm.press("Enter")
    assert (gm.duel.fighters, gm.duel.setup.rewards, gm.duel.log) == (first.fighters, PAY, ())


def test_the_estimate_follows_the_set_up_and_not_the_pay(gm, monkeypatch):
    monkeypatch.setattr(trials, "MOST_TRIALS", 50)
    set_up(gm, "Goblin")
    panel = gm.window.duel_page().quest.estimate
    gm.qtbot.waitUntil(lambda: not panel.working, timeout=30_000)
    assert "Estimated chance to win: Party over 99%" in gm.sees() and "Based on 50 simulated fights" in gm.sees()
    gm.fill("Each winner: Exp", 150)
    assert not panel.working
    add(gm, 2, "Troll x 9")
    assert "over 99%" not in gm.sees()
    gm.qtbot.waitUntil(lambda: not panel.working, timeout=30_000)
    assert "Party under 1%" in gm.sees()
    gm.click("Clear")
    assert "Estimat" not in gm.sees()


def test_the_set_up_of_a_fight_with_a_newcomer_is_corrected(gm):
    duel = fight(PAIR, [monsters(TROLL)]).played([Roll(((9,), (8,), (7,)))])
    gm.take_up(played_on(duel.played([Join.of(fight(PAIR, [monsters(WOLF)]).fighters[-1])])))
    gm.press("Shift+F2")
    assert "Safe Casting" not in gm.sees()
    gm.fill("Each winner: Exp", 200)
    gm.click("Deadly")
    gm.select("What to correct", "Troll")
    assert "Rewards go to" not in gm.sees()
    gm.fill("Name", "Ogre")
    log = gm.duel.log
    gm.fill("Reason", "misheard")
    gm.press("Enter")
    assert (gm.duel.setup.rewards["win"], gm.duel.setup.deadly, gm.duel.game.names[2], gm.duel.log) == (
        (200, 80),
        True,
        "Ogre",
        log,
    )


def test_a_newcomer_is_corrected_like_any_other_fighter(gm):
    duel = fight(PAIR, [monsters(TROLL)]).played([Roll(((9,), (8,), (7,)))])
    gm.take_up(played_on(duel.played([Join.of(fight(PAIR, [monsters(WOLF)]).fighters[-1])]), until_round=2))
    log = gm.duel.log
    gm.press("Shift+F2")
    gm.select("What to correct", "Wolf")
    gm.fill("Starting HP", 333)
    gm.fill("Reason", "misheard")
    gm.press("Enter")
    assert gm.duel.fighters[3].hp == 333 and gm.duel.log[2:] == log[2:]
    gm.press("Ctrl+Z")
    assert gm.duel.log == log


def test_records_list_find_and_step_through_a_party_fight(gm):
    duel = played_on(fight(map(character, CAST), [monsters(GOBLIN, 18), monsters(TROLL)]), until_round=2)
    open_records(gm, duel.played([Join.of(fight(PAIR, [monsters(WOLF)]).fighters[-1])]))
    assert cells(gm, column=2) == ["Goblin × 18, Troll, Wolf"]
    gm.type("foes wolf")
    gm.press("Enter", "Enter")
    assert not faults_of_fit(gm, 1366)
    gm.press("Left", "Home", "Right", "End")
    assert "Wolf joins the fight" in gm.sees()


def test_the_paper_sheet_is_offered_for_the_party(gm):
    set_up(gm, "Troll")
    gm.press("Ctrl+B")
    assert "Jon, Sally v Troll" in gm.sees()
    gm.press("Enter")
    gm.qtbot.waitUntil(lambda: "Quest fight sheet" in gm.front.windowTitle())
    gm.press("Escape")


@pytest.mark.parametrize(("size", "percent"), [((1366, 700), 100), ((600, 400), 100), ((700, 700), 150)])
def test_it_fits_and_the_keyboard_reaches_everything(gm, size, percent):
    gm.session.change_settings(text_percent=percent)
    gm.window.resize(*size)
    set_up(gm, "Shaman x 2", "Brannoc")
    gm.click("Add a guest to team 1")
    assert not faults_of_fit(gm, size[0]) and not missed_by_tab(gm.window) and not unnamed_controls(gm)


def test_an_unfinished_set_up_outlives_a_restart_until_its_fight_starts(gm):
    gm.press("Shift+F3")
    add(gm, 1, "Jon")
    add(gm, 2, "Goblin x 3")
    gm.fill("Each winner: Exp", 120)
    gm.click("Deadly")
    gm.restart()
    assert "Start the duel" in gm.sees()
    gm.press("Shift+F3")
    assert "as you left it" in gm.sees()
    gm.press("Enter")
    assert gm.duel.game.names == ("Jon", "Goblin 1", "Goblin 2", "Goblin 3")
    assert gm.duel.setup.deadly and gm.duel.setup.rewards["win"][0] == 120
    gm.restart()
    gm.press("Shift+F3")
    assert "To start, put at least one fighter" in gm.sees()


@pytest.mark.parametrize(
    "stored", [{"teams": 7}, {"teams": [{"name": "A", "members": [{"kind": "monster", "name": "Gone", "count": -1}]}]}]
)
def test_an_unfinished_set_up_that_makes_no_sense_bars_nothing(gm, stored):
    gm.session.change_settings(quest_set_up=stored)
    gm.press("Shift+F3")
    gm.click("Clear")
    assert "To start, put at least one fighter" in gm.sees() and not gm.session.settings.quest_set_up
