from msgspec.structs import replace

from engine.club.house_rules import HouseRules
from engine.games.vega.sheet import Attack
from tests.characters import edited, vega_character
from tests.duels import JON_FIRST, duel_of, sample_duel
from tests.gui.play import saved_record, start, step, throw

JON = vega_character("Jon", player="Alex", hp=50, attacks=(Attack("Sword", 30), Attack("Axe", 25), Attack("Knife", 5)))
SALLY = vega_character("Sally", player="Sam", hp=40, attacks=(Attack("Rapier", 25),))


def pick(gm, *characters):
    gm.store.roster.save(*characters)
    for number, character in enumerate(characters, 1):
        gm.select(f"Fighter {number}", f"{character.name} ({character.player})")


def test_one_key_starts_two_unregistered_fighters(gm):
    gm.press("Enter")
    assert step(gm) == 1 and "Blue: 75 / 75 HP" in gm.sees()


def test_the_samples_are_one_click_away_and_marked(gm):
    gm.click("Use sample characters")
    assert gm.find("Fighter 2").currentText() == "Sally (sample)"
    gm.click("Start the duel")
    assert "Dodge +6 needs 9+\n" in gm.sees() and "Dodge +2 needs 13+ (a guess)" in gm.sees()
    assert gm.sees().count("Enter the real one under House rules › Bonus tables.") == 1


def test_the_label_and_what_is_at_stake_follow_the_choices(gm):
    assert "\nSimple\n" in gm.sees() and "The winner gets 100 Exp and $100" in gm.sees()
    for name in ("Graded Damage", "Safe Casting", "Non-lethal"):
        gm.click(name)
    assert "Simple With (Safe Casting, Graded Damage)" in gm.sees() and "The winner gets 50 Exp" in gm.sees()
    for name in ("Self Hit", "Counter Penalty", "Quest"):
        gm.click(name)
    assert all(words in gm.sees() for words in ("Advanced", "Nobody dodges or resists", "There are no rewards."))


def test_a_third_attack_bars_the_duel_in_place(gm):
    pick(gm, JON, SALLY)
    gm.click("Fighter 1 brings Knife")
    assert "Jon brings 3 attacks; the limit is 2." in gm.sees() and not gm.find("Start the duel").isEnabled()
    gm.click("Fighter 1 brings Sword")
    gm.click("Start the duel")
    assert [attack.name for attack in gm.duel.setup.fighters[0].attacks] == ["Axe", "Knife"]


def test_no_stats_no_duel_but_a_name_is_enough_for_an_emote_game(gm):
    pick(gm, edited(JON, hp=None), SALLY)
    assert "Jon needs hit points to fight a Vega duel." in gm.sees()
    gm.click("Free fight")
    gm.click("Start the duel")
    assert gm.duel.setup.fighters[0].id == JON.id


def test_nobody_duels_themselves_but_two_may_share_a_name(gm):
    pick(gm, JON, JON)
    assert "A character cannot duel themselves" in gm.sees() and not gm.find("Start the duel").isEnabled()
    pick(gm, JON, replace(SALLY, name="Jon"))
    gm.click("Start the duel")
    assert gm.duel.game.names == ("Jon (1)", "Jon (2)")


def test_a_third_duel_in_a_day_needs_a_reason_which_the_record_prints(gm):
    gm.fill("GM", "Mira")
    pick(gm, JON, SALLY)
    for count in range(2):
        assert f"Alex: {count} of 2 duels today" in gm.sees()
        gm.click("Start the duel")
        gm.click("Pause")
    gm.press("Enter")
    assert gm.duel is None and "The limit is 2." in gm.sees()
    gm.fill("Reason to allow it", "Tournament final")
    gm.press("Enter")
    assert "Tournament final" in saved_record(gm)


def test_a_character_who_stayed_dead_is_warned_of(gm):
    pick(gm, JON, SALLY)
    gm.click("Start the duel")
    throw(gm, "20", "1")
    gm.press("A", "W")
    throw(gm, "20 20 2 2")
    gm.press("N")
    gm.click("Rematch")
    assert "Sally died in an earlier duel" in gm.sees()


def test_the_gms_name_is_remembered(gm):
    gm.fill("GM", "Mira")
    start(gm)
    gm.press("Ctrl+N")
    gm.restart()
    assert gm.find("GM").text() == "Mira"


def test_a_duel_keeps_the_house_rules_that_it_began_with(gm):
    gm.store.house_rules.save(HouseRules({"vega": {"tie": "attacker"}}))
    start(gm)
    gm.store.house_rules.save(HouseRules())
    gm.restart()
    assert gm.duel.setup.rulings["tie"] == "attacker"


def test_a_rematch_offers_fighters_who_are_not_on_the_roster_with_their_stats(gm):
    gm.take_up(first := sample_duel())
    gm.click("Rematch")
    gm.press("Enter")
    assert (gm.duel.setup.fighters, gm.duel.setup.options) == (first.setup.fighters, ("graded_damage",))
    assert gm.duel.id != first.id and not gm.duel.log


def test_a_duel_put_aside_is_resumed_from_a_list(gm):
    gm.take_up(duel_of(JON_FIRST))
    gm.press("A", "Ctrl+N")
    start(gm, "Bolsar duel")
    gm.press("Ctrl+R", "Enter")
    assert "How does Sally answer?" in gm.sees()
    gm.press("D")
    assert step(gm) == 4


def test_a_typed_name_that_is_on_the_roster_is_pointed_out(gm):
    gm.store.roster.save(replace(JON, player=""))
    gm.fill("Fighter 1's name", "jon")
    assert "jon is on the roster, so their rewards go to that character." in gm.sees()


def test_the_wrong_character_picked_can_be_corrected_and_the_right_one_is_paid(gm):
    cy = replace(JON, name="Cy", id="cy")
    gm.store.roster.save(cy)
    pick(gm, JON, SALLY)
    gm.click("Start the duel")
    gm.press("F4", "Down", "Enter", "Shift+F2")
    gm.click("Fighter 1: Jon")
    gm.fill("Name", "Cy")
    gm.select("Rewards go to", "Cy")
    assert "Cy's rewards go to a different character" in gm.sees()
    gm.fill("Reason", "Wrong character")
    gm.press("Enter")
    assert [gm.store.roster.ledger().account(character).exp for character in (JON, cy)] == [0, 100]
