"""Tabs, Simple and Advanced, the free roll, figures left at 0, and the round that Records gives."""

import pytest

from engine.rules.entries import Choose
from gui.widgets.controls import Button
from tests import quests
from tests.characters import vega_character
from tests.duels import JON_FIRST, duel_of, swings
from tests.gui.play import read_through, type_dice

OPTIONS = ("Counter Penalty", "Safe Casting", "Self Hit", "Graded Damage")


def marked(gm, names):
    buttons = [gm.find(name, Button) for name in names]
    return [each.accessibleName() for each in buttons if each.isChecked() or each.hasFocus()]


def test_a_click_on_a_tab_or_a_choice_leaves_no_mark_on_the_one_before(gm):
    gm.find("Lethal").setFocus()
    gm.click("Non-lethal")
    assert marked(gm, ("Lethal", "Non-lethal")) == ["Non-lethal"]
    gm.press("Ctrl+4")
    gm.click("Bolsar duel")
    assert marked(gm, ("Vega duel", "Bolsar duel")) == ["Bolsar duel"]


@pytest.mark.parametrize("keys", [[], ["Ctrl+E"], ["Enter", "Shift+F2"]], ids=["duel", "tournament", "correction"])
def test_simple_and_advanced_are_one_click_each(gm, keys):
    gm.press(*keys)
    for preset, ticked in (("Advanced", True), ("Advanced", True), ("Simple", False)):
        gm.click(preset)
        assert {gm.find(name).isChecked() for name in OPTIONS} == {ticked}
        assert marked(gm, ("Simple", "Advanced")) == [preset]
    gm.click("Self Hit")
    assert not marked(gm, ("Simple", "Advanced"))
    gm.press("Escape")


def test_advanced_and_enter_start_a_duel_with_every_optional_rule(gm):
    gm.click("Advanced")
    gm.press("Enter")
    assert len(gm.duel.setup.options) == len(OPTIONS)


def test_the_rounds_keys_work_straight_after_a_free_roll(gm):
    gm.take_up(duel_of(JON_FIRST))
    for notation in ("2d6", "3d8"):
        gm.press("Ctrl+D")
        type_dice(gm, notation)
        assert f"\n{notation}: " in gm.sees()
    gm.press("W")
    assert gm.duel.log[-1] == Choose(0, "wait")


def test_a_weapon_at_0_damage_is_pointed_out_until_it_has_some(gm):
    warning = "Weapon has 0 damage, so its hits will do no harm."
    gm.store.roster.save(vega_character("Ysolde Vane", "y", hp=50))
    gm.press("Ctrl+2")
    gm.click("Add weapon")
    assert warning in gm.sees()
    gm.press("Ctrl+1")
    gm.select("Fighter 1", "Ysolde")
    assert warning in gm.sees() and gm.find("Start the duel").isEnabled()
    gm.press("Shift+F3")
    ysolde = quests.character(gm.store.roster.characters["y"])
    gm.window.duel_page().quest.offer(quests.against([ysolde], []))
    gm.settle()
    assert warning in gm.sees()
    gm.press("Ctrl+2")
    gm.fill("Attack 1 damage", 12)
    assert warning not in gm.sees()
    gm.click("Add spell")
    assert "Spell heals 0 HP" in gm.sees()


def test_records_gives_the_round_that_the_table_shows(gm):
    gm.take_up(duel_of(JON_FIRST, swings(0, 1), Choose(1, "wait")))
    type_dice(gm, "18")
    assert gm.duel.state.round == 2 and "Round 1" in gm.sees() and gm.store.duels.records()[0].round == 1
    read_through(gm)
    assert gm.store.duels.records()[0].round == 2
