"""A party fight, played in the real window."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QScrollArea

from engine.club.monsters import sample_monsters
from engine.duel.pending_roll import hold
from engine.rules.entries import Adjust, Choose
from gui.widgets.drawing import TextStyle
from gui.widgets.key_button import KeyButton
from tests.characters import SAMPLE_CHARACTERS
from tests.duels import NOW, fighter
from tests.gui.play import read_through, scores, step, type_dice
from tests.gui.tabbing import missed_by_tab
from tests.parties import HEROES, IN_ORDER, attack, cast, dice, goblin, hero, line_up, party_of, waits

MIXED_ORDER = dice([20], [16], [12], [8], [18], [14], [10], [6])  # a hero, a goblin, and so on


def take_up(gm, *entries, **keys):
    gm.take_up(party_of(*entries, **keys))


def card(gm, name):
    return gm.find(f"{name}'s card").accessibleDescription()


def click_card(gm, name):
    QTest.mouseClick(gm.find(f"{name}'s card"), Qt.MouseButton.LeftButton)
    gm.settle()


def declared(gm, round_):
    moves = (move for move in gm.duel.moves if move.before.round == round_ and isinstance(move.entry, Choose))
    return {move.entry.who: move.entry for move in moves}


def scrolls(gm):
    areas = (area for area in gm.window.play().findChildren(QScrollArea) if area.isVisible())
    return any(area.verticalScrollBar().maximum() or area.horizontalScrollBar().maximum() for area in areas)


def test_four_against_four_fit_the_screen_and_a_round_as_before_takes_five_keys(gm):
    take_up(gm, fighters=line_up(4, 4))
    for key in ("Space", "Enter"):
        assert not scrolls(gm)
        gm.press(key)
    while step(gm) < 4:
        assert not scrolls(gm)
        gm.press("5" if gm.duel.game.monsters[gm.duel.prompt.who] else "2")
    gm.press("Space")
    read_through(gm)
    for key in ("E", "Space", "Enter", "Enter", "Enter"):
        assert not scrolls(gm)
        gm.press(key)
    assert (gm.duel.state.round, step(gm)) == (3, 2)
    assert declared(gm, 2) == declared(gm, 1) == {who: attack(who, 5 if who < 4 else 0, 4) for who in range(8)}


def test_the_cards_show_the_order_the_aim_the_wards_and_who_is_out(gm):
    shielding = cast(0, "Shell", 1), attack(1, 2), *waits(2, 3), dice([15], [15], [], [])
    take_up(gm, IN_ORDER, *shielding)
    click_card(gm, "Ash")  # an ally is no target
    click_card(gm, "Hob")
    assert card(gm, "Bryn") == "50 / 50 HP, 1st in the turn order, Sword ×4 → Hob, Shell −3, through round 3, key 4"
    assert "2nd in the turn order, declares now" in card(gm, "Hob")
    assert card(gm, "Gob").startswith("Fell in round 1")
    assert not missed_by_tab(gm.window)


def test_a_spell_is_aimed_at_an_ally_by_key_or_by_click(gm):
    take_up(gm, IN_ORDER)
    gm.press("S", "1", "Enter", "1")  # that is Gob's key
    assert "Who is the target?" in gm.sees()
    gm.press("4", "S", "2", "Enter")
    click_card(gm, "Ash")
    assert gm.duel.log[1:] == (cast(0, "Cure", 1), cast(1, "Shell", 0))


def test_one_key_gives_an_action_to_the_monsters_left_each_in_its_turn_even_after_a_restart(gm):
    fighters = line_up(4, 4)
    fighters[6] = goblin("Wolf", attacks=[{"name": "Bite", "damage": 5}])
    take_up(gm, MIXED_ORDER, fighters=fighters)
    gm.press("W", "7", "M")
    assert "3 fighters have an action ready" in gm.sees()
    gm.restart()
    gm.press("W", "W", "W")
    monsters = [declared(gm, 1)[who] for who in range(4, 8)]
    assert monsters == [attack(4, 2, 4), attack(5, 2, 4), Choose(6, "attack", ("Bite",) * 4, 2), attack(7, 2, 4)]


def test_as_before_asks_for_a_target_when_the_last_one_is_out(gm):
    fighters = [hero("Ash"), hero("Bryn"), goblin("Gob"), goblin("Hob"), goblin("Nob")]
    first = attack(0, 2), attack(1, 2, 2), *waits(2, 3, 4), dice([15], [4, 4], [], [], [])
    take_up(gm, dice([20], [15], [10], [5], [1]), *first, fighters=fighters)
    gm.press("E")
    assert (gm.duel.prompt.who, declared(gm, 2)) == (1, {})
    assert "Gob is out, so Bryn needs a new target" in gm.sees()
    gm.press("Enter", "3")
    assert gm.duel.prompt.who == 0 and declared(gm, 2)[1] == attack(1, 4, 2)


def all_attack(gm):
    take_up(gm, IN_ORDER, attack(0, 2, 2), attack(1, 3, 2), attack(2, 0), attack(3, 1))


def test_the_app_rolls_for_the_monsters_while_the_players_dice_are_typed(gm):
    all_attack(gm)
    type_dice(gm, "4 21")
    assert "Ash: " in gm.sees() and gm.find("Ash's dice").text() == "4 21"
    gm.press("Backspace", "Enter", "M")
    held = gm.duel.draft.held
    gm.type("7 1")
    gm.restart()
    type_dice(gm, "9")
    assert gm.duel.log[-1].dice == ((4, 2), (7, 19), held[2], held[3])
    assert gm.duel.log[-1].typed == (True, True, False, False)
    assert "Swing 2: 19 +0 = 19. Hits for 20. Sword's full damage" in gm.sees()


def test_and_between_typed_dice_is_no_name(gm):
    all_attack(gm)
    type_dice(gm, "3 and 8 Bryn")
    type_dice(gm, "4 and 5")
    gm.press("M")
    assert gm.duel.log[-1].dice[:2] == ((4, 5), (3, 8))


def test_pasted_dice_go_to_their_rollers_by_name(gm):
    all_attack(gm)
    gm.paste("Bryn rolls 3 (1-20)\nAsh rolls 17 (1-20)\nAsh rolls 5 (1-20)\nBryn rolls 8 (1-20)")
    gm.press("Enter", "Space")
    assert gm.duel.log[-1].dice[:2] == ((17, 5), (3, 8))
    assert gm.duel.log[-1].typed == (True, True, False, False)


def test_one_gives_up_and_another_is_adjusted_out_and_the_rest_fight_on(gm):
    all_attack(gm)
    gm.press("F4")
    gm.select("Who gives up", "Bryn")
    assert "The others fight on." in gm.sees()
    gm.click("Remove from the fight")
    gm.press("Ctrl+J")
    assert gm.find("Fighter").count() == 3
    gm.select("Fighter", "Gob")
    gm.fill("Amount", -20)
    assert "Gob falls." in gm.sees()
    gm.fill("Reason", "A trap")
    gm.press("Enter")
    assert gm.duel.prompt.counts == (2, 0, 0, 1) and "Yielded in round 1" in card(gm, "Bryn")
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert gm.duel.prompt.counts == (2, 2, 1, 1)


def test_reinforcements_come_from_the_monsters_the_roster_or_the_keyboard(gm):
    gm.store.roster.monsters.save(*sample_monsters())
    gm.store.roster.save(*SAMPLE_CHARACTERS)
    take_up(gm, IN_ORDER)
    gm.press("Ctrl+Shift+J")
    gm.select("Who joins", "Wolf")
    gm.fill("How many", 21)
    assert "There is room for only 20 more" in gm.sees()
    gm.fill("How many", 2)
    gm.click("Join the fight")
    gm.click("Reinforcements…")
    gm.select("Who joins", "Sally")
    gm.press("Enter", "Ctrl+Shift+J")
    gm.select("Who joins", "Someone else")
    gm.fill("Name", "Ogre")
    gm.fill("HP", 90)
    gm.press("Enter")
    assert [(each.name, each.team, each.monster) for each in gm.duel.fighters[4:]] == [
        ("Wolf 1", "Goblins", True),
        ("Wolf 2", "Goblins", True),
        ("Sally", "Party", False),
        ("Ogre", "Goblins", True),
    ]
    assert card(gm, "Ogre").startswith("90 / 90 HP, 8th in the turn order")
    assert gm.store.roster.characters_in(gm.duel)[6] == SAMPLE_CHARACTERS[1].id
    gm.press("Ctrl+Z")
    assert "Ogre's card" not in gm.sees()
    gm.press("W", "Ctrl+Shift+J")
    assert gm.front is gm.window and "before anyone has declared" in gm.sees()


def test_a_corrected_die_asks_again_for_a_target_who_is_now_out(gm):
    first = attack(0, 2), *waits(1, 2, 3), dice([4], [], [], [])
    take_up(gm, IN_ORDER, *first, attack(1, 2), *waits(2, 3))
    gm.press("F2", "Up", "Up", "Up")
    gm.fill("Ash's dice", 15)
    assert "Round 2: Bryn attacks Gob with Sword" in gm.sees()
    gm.fill("Reason", "Misread")
    gm.press("Enter")
    assert "What does Bryn do?" in gm.sees() and scores(gm)[2] == 0
    gm.press("2")
    gm.click("Restore…")
    gm.press("Enter")
    assert gm.duel.log[-2:] == (attack(1, 3, 4), *waits(3))


def test_the_verdict_gives_each_characters_fate_and_the_records_step_through_it(gm):
    ending = (Adjust(who, "hp", -99, "a rockfall") for who in (1, 2, 3))
    take_up(gm, IN_ORDER, *ending, deadly=True)
    assert "Victory for Party over Goblins" in gm.sees()
    assert "Bryn\n150 Exp and $80\nFell in round 1, and is dead; wins with the team (ruling)" in gm.sees()
    assert "in the turn order" not in card(gm, "Ash")  # it would read as a ranking
    gm.press("Ctrl+3", "Down", "Enter", "Home", "Right")
    assert "Gob:" in gm.find("Results").accessibleDescription() and "3rd in the turn order" in card(gm, "Gob")


@pytest.mark.parametrize("fighters", [line_up(2, 2, 77), line_up(1, 1, 77)], ids=["party", "two"])
def test_the_monsters_figures_can_be_kept_from_the_players(gm, fighters):
    def shown(hp):
        fighters[-1]["hp"] = hp
        duel = party_of(fighters=fighters, id=f"hp {hp}")
        gm.take_up(duel.played([Adjust(len(fighters) - 1, "hp", -9, "a trap")]))
        gm.press("Ctrl+C")
        screen = next(each for each in QApplication.topLevelWidgets() if each.isVisible() and each is not gm.window)
        return screen.grab().toImage(), QApplication.clipboard().text()

    gm.press("F5")
    assert all(one != other for one, other in zip(shown(30), shown(40), strict=True))
    gm.press("Ctrl+F5")
    assert shown(50) == shown(60)


def test_twenty_four_each_have_a_key_and_a_duel_follows_on_the_same_page(gm):
    gm.take_up(party_of(fighters=line_up(1, 23)).enter(dice([20], *[[5]] * 23), NOW))
    gm.press("Enter")
    gm.press(card(gm, "Goblin 23")[-1], "A", "M", "Space")
    assert gm.duel.log[1] == attack(0, 23, 4) and len(gm.duel.log) == 26
    take_up(gm, fighters=[fighter("Jon"), fighter("Sally")])
    gm.press("Space")
    assert len(gm.duel.log) == 1 and "Goblin" not in gm.sees()


@pytest.mark.parametrize(("size", "percent"), [((700, 700), 100), ((1366, 700), 150), ((1000, 560), 100)])
def test_long_names_and_large_text_never_push_the_window_wider(gm, size, percent):
    gm.session.change_settings(text_percent=percent)
    gm.window.resize(*size)
    name = "<b>AT&T " + "W" * 70
    take_up(gm, fighters=[hero(name, team=name), hero("Ash", team=name), goblin(name[::-1]), goblin(name)])
    for key in ("Space", "Enter", "A", "Escape", *"WWWR", "Space", *["Enter"] * 3, "F4", "Enter", "F4", "Enter"):
        gm.press(key)
        areas = (area for area in gm.window.findChildren(QScrollArea) if area.isVisible())
        assert gm.window.width() == size[0] and not any(area.horizontalScrollBar().maximum() for area in areas), key


@pytest.mark.parametrize("each_side", [4, 12])
def test_drawing_only_what_changed_leaves_nothing_stale(gm, each_side):
    take_up(gm, fighters=line_up(each_side, each_side, 60))
    gm.press("Space", "Enter")
    while step(gm) < 4:
        gm.press("A", gm.window.play().wizard.offered()[0].key)
    for key in ("M", "Space", "Enter", "Enter", "Enter", "Enter", "E"):
        gm.press(key)
        board = gm.window.play().board
        area = board.rect().translated(board.mapTo(gm.window, QPoint()))
        on_screen = gm.window.screen().grabWindow(gm.window.winId()).copy(area).toImage()
        assert on_screen == gm.window.grab(area).toImage().convertToFormat(on_screen.format()), key


@pytest.mark.parametrize(("size", "percent"), [(4, 100), (12, 100), (4, 150)])
def test_a_card_that_is_redrawn_in_part_looks_as_if_drawn_whole(gm, size, percent):
    gm.window.session.change_settings(text_percent=percent)
    duel = party_of(dice(*([20 - who % size] for who in range(2 * size))), fighters=line_up(size, size))
    declarations = (attack(who, (who + size) % (2 * size), 4) if who else cast(0, "Shell") for who in duel.state.order)
    gm.take_up(duel.played(declarations).played([dice([20], *[[3, 9, 15, 20]] * (2 * size - 1))]))
    for key in ("Enter", "E", "Space", "Enter", "Enter", "Enter"):
        gm.press(key)
        on_screen = gm.window.screen().grabWindow(gm.window.winId()).toImage()
        board = gm.window.play().board
        box = board.visibleRegion().boundingRect().translated(board.mapTo(gm.window, QPoint()))
        assert box.isValid()
        assert on_screen.copy(box) == gm.window.grab(box).toImage().convertToFormat(on_screen.format())


def test_typing_after_a_paste_goes_to_one_who_still_owes_dice_or_whose_card_is_clicked(gm):
    take_up(gm, fighters=line_up(4, 2))
    type_dice(gm, "18")
    gm.paste("Ysolde rolls 12 (1-20)")
    gm.press("Enter")
    type_dice(gm, "9")
    click_card(gm, "Goblin 2")
    type_dice(gm, "3")
    type_dice(gm, "7")
    type_dice(gm, "5")
    assert gm.duel.log[-1].dice == ((18,), (12,), (9,), (7,), (5,), (3,))


def test_in_a_paste_each_of_twenty_four_has_their_cards_key_and_their_whole_name(gm):
    take_up(gm, fighters=line_up(4, 20))
    keys = {name: card(gm, name)[-1] for name in gm.duel.game.names}
    gm.paste("Zed rolls 12 (1-20)")
    assert {name: gm.find(name).key for name in keys} == keys
    shown = [button.key for button in gm.front.findChildren(KeyButton) if button.isVisible()]
    assert len(set(shown)) == len(shown)
    gm.press(keys[HEROES[0]])
    assert gm.front.list.columnWidth(0) > TextStyle(bold=True).width(HEROES[0]) + 16
    gm.press("Enter")
    assert gm.duel.draft.held[0] == (12,)


def test_what_one_key_entered_is_undone_and_redone_by_one_key(gm):
    first = attack(0, 2), attack(1, 3), attack(2, 0), attack(3, 1), dice([4], [4], [4], [4])
    take_up(gm, IN_ORDER, *first)
    gm.press("Enter", "E", "Space")
    gm.restart()
    whole = gm.duel.log
    gm.press("Ctrl+Z")
    gm.click("Undo 3 declarations")
    assert gm.duel.log == whole[:7]
    gm.press("Ctrl+Z", "Ctrl+Y")
    assert gm.duel.log == whole[:7]
    gm.press("Ctrl+Y")
    assert gm.duel.log == whole[:-1]
    gm.press("Ctrl+Z", "Enter", "Enter", "Ctrl+Z")  # declared singly this time
    assert gm.duel.log == whole[:8]


def test_monsters_found_by_typing_their_name_arrive_together_and_are_undone_together(gm):
    gm.store.roster.monsters.save(*sample_monsters())
    take_up(gm, IN_ORDER)
    gm.press("Ctrl+Shift+J")
    gm.type("Wo")
    gm.fill("How many", 3)
    gm.press("Enter")
    gm.click("Undo 3 arrivals")
    assert gm.duel.log == (IN_ORDER,)
    gm.press("Ctrl+Y")
    assert gm.duel.game.names[4:] == ("Wolf 1", "Wolf 2", "Wolf 3")


@pytest.mark.parametrize("key", ["Ctrl+J", "F4", "Ctrl+Shift+J", "F2", "Shift+F2"])
def test_the_gms_dialogs_have_room_for_long_names(gm, key):
    take_up(gm, MIXED_ORDER, fighters=line_up(4, 4))
    gm.press(key)
    assert not any(area.horizontalScrollBar().maximum() for area in gm.front.findChildren(QScrollArea))
    for box in gm.front.findChildren(QComboBox):
        assert box.width() > box.fontMetrics().horizontalAdvance(box.currentText()) + 30
    gm.press("Escape")


def test_the_players_see_the_dice_as_they_come(gm):
    def shown(natural):
        duel = party_of(IN_ORDER, attack(0, 2), attack(1, 3), *waits(2, 3), id=f"die {natural}")
        gm.take_up(hold(duel, 0, (natural,), typed=False))
        screen = next(each for each in QApplication.topLevelWidgets() if each.isVisible() and each is not gm.window)
        owed = screen.grab().toImage()
        type_dice(gm, "4")
        return owed, screen.grab().toImage()

    gm.press("F5")
    assert all(one != other for one, other in zip(shown(5), shown(6), strict=True))  # both miss
    gm.press("Ctrl+Shift+J")
    gm.fill("Name", "Ogre")  # who has no dice in the round on show
    gm.press("Enter")
    assert gm.duel.game.names[-1] == "Ogre"


def test_typed_dice_go_to_the_fighter_or_player_named_after_them(gm):
    take_up(gm, fighters=[hero("Ash"), hero("Bryn Emmet", player="Mia"), goblin("Goblin 1"), goblin("Goblin 2")])
    type_dice(gm, "9 Mia")
    for typed, refusal in (("4 Zed", "“Zed” is not the name"), ("4 bryn", "Bryn Emmet has dice already")):
        type_dice(gm, typed)
        assert refusal in gm.sees() and gm.find("Ash's dice").text() == typed
        gm.press("Ctrl+A", "Delete")
    type_dice(gm, "3 goblin 2")
    assert not any(gm.duel.draft.held)
    gm.type("12")
    gm.press("M")
    (roll,) = gm.duel.log
    assert [roll.dice[who] for who in (0, 1, 3)] == [(12,), (9,), (3,)] and roll.typed == (True, True, False, True)
