"""Correcting the set-up of a duel that has begun."""

from random import Random

import pytest

from engine.club.house_rules import HouseRules
from engine.games import GAMES
from engine.rules.entries import Choose, Concede
from tests.duels import JON_FIRST, duel_of, fighter, random_start, roll, sample_duel, swings
from tests.gui.forms import faults_of_fit, unnamed_controls

ONE_HIT = JON_FIRST, swings(0), Choose(1, "wait"), roll([20, 5, 5, 5])


def correct(gm, duel):
    gm.take_up(duel)
    gm.press("Shift+F2")


def apply(gm):
    gm.fill("Reason", "a slip")
    gm.press("Enter")
    assert not gm.dialogs()
    return gm.store.duels.load(gm.duel.id)


def unusual():
    attacks = [{"name": "Fire ", "kind": "spell", "damage": 0}, {"name": "Axe", "damage": 9, "quest_only": True}]
    spells = [{"name": "Blink", "effect": "escape", "amount": 3, "rounds": 2}]
    odd = fighter(" A\nB ", level=0, mp=0, attacks=attacks, spells=spells, assumed=["dodge"], bonus={"run": -50})
    rewards = {"win": [7, 7]}
    return duel_of(fighters=[odd, fighter("😀" * 80)], gm=" Mira ", rewards=rewards, limit_override="finals")


def test_changing_nothing_gives_an_equal_setup(gm):
    for duel in (sample_duel(), unusual(), *(random_start(game, Random(seed)) for game in GAMES for seed in (1, 2))):
        correct(gm, duel)
        assert gm.front.setup() == duel.setup
        assert "Nothing in the set-up was changed." in gm.sees()
        assert not gm.find("Apply").isEnabled()
        gm.press("Esc")


def test_a_corrected_starting_hp_undoes_a_death_after_showing_so(gm):
    correct(gm, duel_of(*ONE_HIT, Choose(1, "stay_dead"), fighters=[fighter("Jon"), fighter("Sally", hp=10)]))
    gm.click("Fighter 2: Sally")
    gm.fill("Starting HP", 100)
    assert "Jon's reward: 100 Exp and $100 → none" in gm.sees()
    assert "will be set aside" in gm.sees()
    duel = apply(gm)
    assert (duel.result, duel.game.card(duel.state, 1).score, duel.amendments[-1].reason) == (None, 80, "a slip")


def test_a_corrected_weapon_keeps_the_swings_made_with_it(gm):
    correct(gm, duel_of(*ONE_HIT))
    gm.click("Fighter 1: Jon")
    gm.fill("Attack 1 name", "Axe")
    gm.fill("Attack 1 damage", 45)
    duel = apply(gm)
    assert (duel.log[1], duel.game.card(duel.state, 1).score) == (swings(0, name="Axe"), 55)


def test_rewards_follow_the_house_rules_only_if_the_stakes_change(gm):
    gm.store.house_rules.save(HouseRules(rewards={"vega": {"lethal": {"win": (1, 1)}, "non_lethal": {"win": (2, 2)}}}))
    correct(gm, duel_of(Concede(1, "yield")))
    gm.fill("Room", "#Vega")
    gm.click("Self Hit")
    assert "only if the duel was set up with different rules" in gm.sees()
    duel = apply(gm)
    assert (duel.setup.room, duel.setup.options, duel.result.rewards[0]) == ("#Vega", ("self_hit",), (100, 100))
    gm.press("Shift+F2")
    gm.select("Stakes", "Non-lethal")
    assert apply(gm).result.rewards[0] == (2, 2)


def test_a_bonus_that_the_gm_types_is_no_longer_assumed(gm):
    correct(gm, duel_of(fighters=[fighter("Jon", assumed=["dodge", "resist"]), fighter("Sally")]))
    gm.click("Fighter 1: Jon")
    gm.fill("Dodge bonus", 4)
    jon = apply(gm).setup.fighters[0]
    assert (jon.bonus.dodge, jon.assumed) == (4, ("resist",))


def test_a_setup_that_the_rules_bar_cannot_be_applied(gm):
    correct(gm, duel_of())
    gm.click("Fighter 1: Jon")
    gm.click("Remove attack 1")
    assert "Jon needs an attack to fight a Vega duel." in gm.sees()
    assert not gm.find("Apply").isEnabled()
    gm.click("Add weapon")
    gm.click("Add attack spell")
    assert not gm.find("Add weapon").isEnabled()
    assert [attack.kind for attack in apply(gm).setup.fighters[0].attacks] == ["weapon", "spell"]


@pytest.mark.parametrize(
    "keys", [{"game": "bolsar"}, {"fighters": [{"name": "Ash", "registered": False}, fighter("Bryn")]}]
)
def test_a_fighter_without_stats_has_only_names_to_correct(gm, keys):
    correct(gm, duel_of(**keys))
    gm.click("Fighter 1: Ash")
    assert "Starting HP" not in gm.sees()
    gm.fill("Name", "<b>AT&T")
    assert apply(gm).game.names == ("<b>AT&T", "Bryn")


def test_it_fits_a_narrow_screen_and_names_its_controls(gm):
    correct(gm, sample_duel())
    gm.front.resize(680, 640)
    for tab in ("The duel", "Fighter 2: Sally"):
        gm.click(tab)
        assert not faults_of_fit(gm, 680)
        assert not unnamed_controls(gm)
    gm.press("Esc")


def test_a_quest_of_one_against_one_can_have_its_pay_and_deadly_corrected(gm):
    correct(gm, duel_of(JON_FIRST, Concede(1, "yield"), stakes="quest", options=["safe_casting"]))
    gm.fill("Each winner: Exp", 150)
    gm.click("Deadly")
    duel = apply(gm)
    assert duel.setup.deadly and duel.setup.options == ("safe_casting",) and duel.result.rewards[0] == (150, 0)
    gm.press("Ctrl+Z")
    assert not gm.duel.setup.deadly and gm.duel.result.rewards[0] == (0, 0)
    gm.press("Shift+F2")
    gm.select("Stakes", "Lethal")
    assert "Deadly" not in gm.sees() and apply(gm).result.rewards[0] == (100, 100)
