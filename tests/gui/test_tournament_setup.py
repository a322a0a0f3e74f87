import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent

from engine.club.house_rules import HouseRules
from engine.club.tournaments.entrants import read_entrants
from engine.club.tournaments.models import Entrant
from engine.games.vega.sheet import Attack
from tests.characters import edited
from tests.gui.tournament_steps import bracket, open_page, type_result
from tests.stores import JON, SALLY, bout
from tests.tournaments import tournament


def seeds(gm):
    return [entrant.name for entrant in gm.window.tournament_page().setup.tournament().entrants]


def begin(gm, names="Ash, Bryn, Cy, Di"):
    gm.press("Ctrl+E", "Enter")
    gm.type(names)
    gm.press("Enter")


def test_entrants_are_ticked_typed_and_seeded(gm):
    gm.store.roster.save(JON, SALLY)
    gm.store.duels.save(bout("jon wins"))
    begin(gm, "Pip")
    gm.find("Characters on the roster").setFocus()
    gm.press("End", "Space", "Home", "Space")
    assert seeds(gm) == ["Pip", "Sally", "Jon"]
    gm.click("Seed by standings")
    assert seeds(gm) == ["Jon", "Sally", "Pip"]
    gm.find("Entrants in seed order").setFocus()
    gm.press("Alt+Down", "Alt+Down", "Alt+Down", "Up", "Alt+Up")
    assert seeds(gm) == ["Pip", "Sally", "Jon"]
    gm.press("Delete", "Delete", "Ctrl+Z", "Ctrl+Z")
    assert seeds(gm) == ["Pip", "Sally", "Jon"]
    gm.press("Home", "Down", "Delete")
    gm.click("Add a prize for 1st place")
    gm.type("500")
    assert "Fix that on the Roster page" in gm.sees()
    gm.store.roster.save(edited(JON, attacks=(Attack("Axe", 20),)))
    gm.press("Ctrl+2", "Ctrl+6")
    assert "Fix that" not in gm.sees()
    gm.click("Start the tournament")
    cup = bracket(gm).tournament
    assert (cup.entrants, cup.prizes) == ((Entrant("Pip"), Entrant("Jon", "Alex", "jon")), ((500, 0),))
    gm.press("Enter")
    assert gm.duel.setup.fighters[1].id == "jon"


def test_seeds_are_dragged_and_drawn_at_random(gm):
    begin(gm)
    listed, data = gm.find("Entrants in seed order"), QMimeData()
    listed.setCurrentRow(0)
    below_third = QPointF(listed.visualItemRect(listed.item(2)).bottomLeft())
    left, plain = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    listed.dropEvent(QDropEvent(below_third, Qt.DropAction.MoveAction, data, left, plain))
    assert seeds(gm) == ["Bryn", "Cy", "Ash", "Di"] and listed.item(2).text() == "3.  Ash (guest)"
    orders = set()
    for _ in range(5):
        gm.click("Seed at random")
        orders.add(tuple(seeds(gm)))
    assert len(orders) > 1 and {frozenset(order) for order in orders} == {frozenset(["Ash", "Bryn", "Cy", "Di"])}


@pytest.mark.parametrize(
    ("text", "names", "refusal"),
    [
        ("1. Ash\n2) Bryn\r\n\n- @Cy\n• Di", ["Ash", "Bryn", "Cy", "Di"], ""),
        ("Brannoc, the Bold", ["Brannoc, the Bold"], ""),
        ("7 of Nine\n3\tAsh\tSam\textra", ["7 of Nine", "Ash"], ""),
        ("JON\nJon (Alex)\nJon (Bo)", ["Jon", "Jon"], "Jon is already entered."),
        ("W" * 81, [], "over the limit of 80 characters"),
        ("\n".join(f"Guest {n}" for n in range(130)), [f"Guest {n}" for n in range(128)], "stops before “Guest 128”"),
    ],
)
def test_a_pasted_list(text, names, refusal):
    joining = read_entrants(text, {JON.id: JON}, [])
    assert [entrant.name for entrant in joining.entrants] == names
    assert [refusal in each for each in joining.refusals] == [True] * bool(refusal)


def test_lethal_stakes_are_warned_of_only_where_a_loser_must_fight_again(gm):
    begin(gm)
    gm.click("Double knockout")
    assert "must fight again" not in gm.sees()
    gm.click("Lethal")
    assert "in a double knockout a loser must fight again" in gm.sees()
    gm.click("Knockout")
    assert "the loser of a duel dies" not in gm.sees()
    gm.click("Add a third-place match")
    assert "must fight for third place" in gm.sees()


def test_a_set_up_outlives_a_restart_and_needs_two_entrants(gm):
    begin(gm, "Ash")
    gm.click("Round robin")
    gm.press("Ctrl+Return")
    assert "A tournament needs at least 2 entrants." in gm.sees()
    gm.restart()
    gm.press("Ctrl+E", "Enter")
    gm.type("Bryn")
    gm.press("Ctrl+Return")
    assert (bracket(gm).tournament.system, len(bracket(gm).tournament.entrants)) == ("round_robin", 2)
    gm.press("Ctrl+E")
    assert seeds(gm) == []


def test_a_tournament_keeps_its_own_copy_of_a_rule_set(gm):
    begin(gm)
    gm.click("Guild duel")
    gm.select("Rule set", "Tavern")
    gm.fill("HP for each fighter", 7)
    gm.click("Start the tournament")
    gm.restart()
    gm.press("F12")
    assert (gm.duel.setup.rule_set.hp, gm.duel.game.scores(gm.duel.state)) == (7, (7, 7))


def test_an_edit_keeps_the_results_and_the_rewards_that_the_tournament_began_with(gm):
    begin(gm)
    gm.press("Ctrl+Return")
    type_result(gm, "1")
    before = bracket(gm).tournament
    gm.store.house_rules.save(HouseRules(rewards={"vega": {"non_lethal": {"win": (9, 9)}}}))
    gm.click("Edit set-up…")
    assert not gm.find("Round robin").isEnabled()
    gm.fill("Tournament's name", "Spring cup")
    gm.click("Save the changes")
    after = bracket(gm).tournament
    assert (after.name, after.results, after.terms) == ("Spring cup", before.results, before.terms)
    gm.press("Ctrl+Z")
    assert bracket(gm).tournament == before


def test_before_any_result_an_edit_can_draw_again(gm):
    open_page(gm, tournament(8, "double_knockout"))
    gm.press("End", "Ctrl+F2")
    gm.click("Round robin")
    gm.click("Remove")
    gm.click("Save the changes")
    assert "Round robin, 7 entrants" in gm.sees()


def test_the_gm_and_room_of_a_new_tournament_are_offered_for_the_next_duel(gm):
    begin(gm)
    gm.fill("GM", "Morgan")
    gm.fill("Room", "The Pit")
    gm.press("Ctrl+Enter", "Ctrl+1")
    assert (gm.find("GM").text(), gm.find("Room").text()) == ("Morgan", "The Pit")
