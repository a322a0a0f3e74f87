"""Walks every step of every game, and looks at what is drawn on the window and on the players' screen."""

import dataclasses

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QScrollArea

from engine.club.tournaments.models import Entrant, Tournament
from engine.duel.wizard_state import wizard_state
from engine.rules.entries import Adjust, Choose
from gui.duel.next_match import fight_next
from gui.duel.scenes.view import SceneView
from gui.tournament_controller import TournamentController
from tests import parties
from tests.duels import JON_FIRST, custom_duel, duel_of, fighter, roll, swings
from tests.gui.cut_names import LONG, ORDINARY, WIDE, cut_names, drawn_text
from tests.gui.play import step, throw, type_dice
from tests.gui.tournament_steps import give_up, open_page
from tests.quests import played_on
from tests.rule_sets import sample_set


def vega(gm, names):
    fighters = [fighter(names[0], hp=120), fighter(names[1], hp=70, mp=40, spells=parties.SPELLS)]
    gm.take_up(duel_of(fighters=fighters, rewards=parties.PAY))
    yield
    yield type_dice(gm, "15", "7")
    for key in ("Enter", "A", "D"):
        yield gm.press(key)
    yield type_dice(gm, "15 11 20 18", "12 4 5 6")
    for keys in (["Enter"], ["Enter"], ["Enter", "S", "1", "1", "Enter", "A"]):
        yield gm.press(*keys)
    yield type_dice(gm, "3 3", "2 18 17 2")
    for key in ("Enter", "Y"):
        yield gm.press(key)
    assert gm.duel.result
    gm.press("Ctrl+T")
    yield gm.select("Who the emote or note is from", names[1])


def by_any_keys(gm, duel):
    """Each step that has not been seen yet, to the verdict."""
    gm.take_up(duel)
    seen = set()
    while offered := [button for button in gm.window.play().wizard.offered() if button.isEnabled()]:
        if (spot := (step(gm), offered[0].key)) not in seen:
            seen.add(spot)
            yield
        gm.press(offered[0].key)
    assert gm.duel.result
    yield


def emote_game(game):
    def walk(gm, names):
        return by_any_keys(gm, duel_of(game=game, fighters=[{"name": name} for name in names], rulings={"rounds": 1}))

    return walk


def rule_set(gm, names):
    return by_any_keys(gm, custom_duel(sample_set("tavern-brawl", hp=6), fighters=[{"name": name} for name in names]))


def party(each_side):
    def walk(gm, names):
        fighters, count = parties.line_up(each_side, each_side, hp=60), 2 * each_side
        for who, each in enumerate(fighters[2:each_side], 2):
            each["name"] = f"Squire {who}"
        fighters[0]["name"], fighters[1]["name"] = names
        gm.take_up(parties.party_of(fighters=fighters))
        yield
        yield gm.press("Space")
        gm.press("Enter")
        while step(gm) < 4:
            who = gm.duel.prompt.who
            if who in (0, each_side):
                yield
                yield gm.press("A")
            gm.window.controller.enter(parties.attack(who, who % 2 if who >= each_side else count - 1, 4))
        yield gm.settle()
        for key in ("Space", "Enter", "Enter", "Enter"):
            yield gm.press(key)
        yield gm.take_up(dataclasses.replace(played_on(gm.duel, seed=3), revision=999).with_draft(stop=None))

    return walk


WALKS = {
    "vega": vega,
    "bolsar": emote_game("bolsar"),
    "free fight": emote_game("free_fight"),
    "rule set": rule_set,
    "party": party(3),
    "party of 24": party(12),
}


def clipped(gm):
    """Buttons and scenes that are squeezed, or reach out of what holds them."""
    play = gm.window.play()
    found = ["sideways" for area in play.findChildren(QScrollArea) if area.horizontalScrollBar().maximum()]
    for widget in (*play.findChildren(QAbstractButton), *play.findChildren(SceneView)):
        holder, is_whole = widget.parentWidget(), widget.width() >= widget.minimumSizeHint().width()
        is_whole |= widget.sizePolicy().horizontalPolicy() == widget.sizePolicy().Policy.Ignored
        while is_whole and not isinstance(holder.parentWidget(), QScrollArea) and holder is not play:
            is_whole = holder.rect().contains(widget.rect().translated(widget.mapTo(holder, QPoint())))
            holder = holder.parentWidget()
        if widget.isVisible() and not is_whole:
            found.append(f"{widget.accessibleName() or type(widget).__name__} is clipped")
    return found


@pytest.mark.parametrize("game", WALKS)
@pytest.mark.parametrize(
    ("names", "size", "percent", "players_size"),
    [
        (ORDINARY, (1366, 768), 100, (1920, 1080)),
        (LONG, (1366, 700), 200, (960, 540)),
        (WIDE, (700, 700), 100, (640, 480)),
    ],
    ids=["ordinary", "long at 200%", "wide in small windows"],
)
def test_no_name_is_cut_and_nothing_is_clipped(gm, game, names, size, percent, players_size):
    gm.session.change_settings(text_percent=percent, tumble=False)
    gm.window.resize(*size)
    gm.press("F5")
    screen, faults = gm.window.players_screen, []
    screen.resize(*(max(players_size, (1280, 720)) if game == "party of 24" else players_size))
    for _ in WALKS[game](gm, names):
        gm.settle()
        gm.settle()  # a page that scrolls takes two turns to find its height
        faults += [f"#{step(gm)}: {fault}" for fault in (*cut_names(gm.window, names), *clipped(gm))]
        faults += [f"#{step(gm)}, players: {fault}" for fault in cut_names(screen, names)]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(("size", "percent"), [((700, 700), 100), ((1366, 700), 200), ((700, 700), 200)])
@pytest.mark.parametrize("others", [0, 1], ids=["duel", "party"])
def test_a_finished_fights_buttons_are_all_in_sight(gm, size, percent, others):
    gm.session.change_settings(text_percent=percent)
    gm.window.resize(*size)
    fighters = [parties.hero(LONG[0]), parties.goblin(LONG[1]), *[parties.hero("Pip")] * others]
    gm.take_up(parties.party_of(Adjust(1, "hp", -99, "a rockfall"), fighters=fighters))
    gm.settle()
    assert not clipped(gm)
    for name in ("Save PDF…", "Print…", "Preview…", "Rematch", "Next fight", "Copy for chat"):
        assert gm.find(name).visibleRegion().boundingRect() == gm.find(name).rect(), name


def to_the_results(gm):
    fighters = [fighter(name) for name in ORDINARY]
    gm.take_up(duel_of(JON_FIRST, swings(0), Choose(1, "defend"), fighters=fighters))
    type_dice(gm, "15 11 20 18", "17 4 5 6")


def run_of(widget, text):
    return next(run for run in drawn_text(widget) if run.text == text)


@pytest.mark.parametrize("width", [700, 1366, 1920])
def test_each_heading_stands_over_its_own_dice(gm, width):
    gm.window.resize(width, 768)
    to_the_results(gm)
    attacks, attack, dodges, dodge, verdict = (
        run_of(gm.find("Results"), text).box for text in ("attacks with Sword ×4", "20", "dodges", "17", "Dodged")
    )
    assert attacks.left() < attack.left() < attacks.right() < dodges.left() < dodge.left() < dodges.right()
    assert dodges.right() < verdict.left()


def test_the_dice_grow_with_the_window(gm):
    to_the_results(gm)
    small = run_of(gm.find("Results"), "20").pixels
    gm.window.resize(1920, 1080)
    gm.settle()
    assert run_of(gm.find("Results"), "20").pixels > 1.8 * small


def test_a_free_fights_hit_is_shown_under_the_dice_that_it_settles(gm):
    gm.take_up(duel_of(JON_FIRST, game="free_fight"))
    type_dice(gm, "14", "3")
    gm.press("H")
    assert {"14", "3", "Hit"} <= {run.text for run in drawn_text(gm.find("Results"))}


def test_a_heal_is_told_once_to_the_players_beside_the_healers_portrait(gm):
    gm.take_up(custom_duel(sample_set("tavern-brawl"), JON_FIRST))
    gm.press("F5", "N")
    throw(gm, "14", "13")
    gm.press("1")
    screen = gm.window.players_screen
    assert screen.accessibleDescription().count("Bryn uses Second wind, and heals 1.") == 1
    assert wizard_state(gm.duel).stop.about == 1


def test_steps_6_and_7_tell_what_the_round_did_and_how_near_the_end_is(gm):
    to_the_results(gm)
    gm.press("F5", "Enter")
    for words in ("No HP lost", "−40 HP\n60 of 100 HP left", "Ysolde Vane dodges 1 of 3 blows on target."):
        assert words in gm.sees()
    gm.press("Enter")
    threat, screen = "Sword hits for up to 20. Ysolde Vane would fall after 3 such hits.", gm.window.players_screen
    assert threat in gm.sees() and threat in screen.accessibleDescription()
    gm.press("Shift+F5")
    assert threat in gm.sees() and "would fall" not in screen.accessibleDescription()


def test_step_7_counts_armor():
    fighters = [fighter("Jon", armor=20), fighter("Sally", armor=5)]
    duel = duel_of(JON_FIRST, swings(0, 1), Choose(1, "wait"), roll([2]), fighters=fighters)
    notes = "Sword hits for up to 15. Sally would fall after 7 such hits.", "Sword cannot hurt Jon now."
    assert duel.moves[-1].passage.stops[-1].notes == notes


def test_quick_pace_is_offered_at_the_steps_that_it_skips_and_can_be_turned_off_again(gm):
    offer = "Quick pace: skip steps #6 and #7"
    to_the_results(gm)
    assert offer not in gm.sees()
    gm.press("Enter")
    gm.click(offer)
    gm.press("Enter")
    assert step(gm) == 2 and gm.session.settings.quick_pace
    gm.click(offer)
    assert not gm.session.settings.quick_pace and offer not in gm.sees()


def test_a_queued_action_is_on_its_fighters_card(gm):
    gm.take_up(parties.party_of(parties.dice([10], [5], [20], [1])))
    gm.press(gm.find("Ash's card").accessibleDescription()[-1], "M")
    assert gm.duel.prompt.who == 0
    hob = gm.find("Hob's card")
    assert "ready: Sword ×4 → Ash" in hob.accessibleDescription() and run_of(hob, "Ready: Sword ×4 → Ash")


def test_a_partys_step_6_lists_the_hurt_with_the_worst_first(gm):
    actions = parties.attack(0, 2), *parties.waits(1, 2), parties.attack(3, 1, 2)
    gm.take_up(parties.party_of(parties.IN_ORDER, Adjust(0, "hp", -5, "a trap"), *actions))
    type_dice(gm, "20", "20 20")
    gm.press("Enter")
    assert "is over.\nBryn\n−40 HP\n10 of 50 HP left\nGob\n−20 HP\nFell in round 1" in gm.sees()


@pytest.mark.parametrize("names", [LONG, WIDE], ids=["long", "wide"])
def test_no_name_is_cut_in_the_dialogs_of_a_duel(gm, names):
    gm.window.resize(700, 700)
    gm.take_up(duel_of(JON_FIRST, swings(0), fighters=[fighter(name) for name in names]))
    for key in ("F2", "Shift+F2", "F4", "Ctrl+J"):
        gm.press(key)
        faults = cut_names(gm.front, names)
        assert gm.dialogs()
        gm.press("Escape")
        assert not faults, key


@pytest.mark.parametrize(("names", "width"), [(LONG, 1366), (WIDE, 700)], ids=["long", "wide"])
def test_no_name_is_cut_between_a_tournaments_duels(gm, names, width):
    gm.window.resize(width, 700)
    open_page(gm, Tournament("Cup", "knockout", tuple(map(Entrant, (names[0], "Pip", "Wren", names[1])))))
    gm.press("F5")
    screen = gm.window.players_screen
    gm.qtbot.waitUntil(lambda: "Next up" in screen.accessibleDescription())
    assert not cut_names(screen, names)
    fight_next(gm.window, TournamentController.of(gm.window.controller))
    gm.press("Ctrl+1")
    give_up(gm, 1)
    gm.settle()
    assert "Next in Cup" in gm.sees()
    assert not cut_names(gm.window, names) and not clipped(gm)


def test_a_large_partys_order_is_begun_in_the_wizard_and_whole_on_the_players_screen(gm):
    fight = parties.party_of(parties.dice(*([20 - who] for who in range(14))), fighters=parties.line_up(7, 7))
    gm.take_up(fight.played(parties.waits(*range(13))).declaring())
    gm.press("F5", "W", "Enter", "Enter")
    assert "1st\nYsolde\n" in gm.sees() and "The cards show the other 8." in gm.sees()
    assert "14th" in gm.window.players_screen.accessibleDescription()
