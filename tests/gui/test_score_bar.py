"""Each bar is measured from its pixels."""

import pytest

from engine.rules.entries import Choose
from gui.duel.cards import CardView
from gui.widgets import theme
from tests import parties
from tests.duels import JON_FIRST, duel_of, fighter, roll, swings

CURE = {"name": "Cure", "effect": "heal", "amount": 50}


def longest_run(widget, colour):
    picture, wanted, best = widget.grab().toImage(), theme.colour(colour).rgb(), 0
    for y in range(4, picture.height() - 3):
        row = "".join("#" if picture.pixel(x, y) == wanted else " " for x in range(0, picture.width(), 2))
        best = max([best, *map(len, row.split())])
    return 2 * best


def sally(gm):
    return gm.window.play().findChildren(CardView)[1]


def test_a_dead_fighters_bar_is_empty(gm):
    fighters = [fighter("Jon", attacks=[{"name": "Sword", "damage": 100}]), fighter("Sally", hp=90)]
    gm.take_up(duel_of(JON_FIRST, swings(0, 1), Choose(1, "wait"), roll([20]), fighters=fighters))
    gm.press("F5")
    assert "−10" in sally(gm).accessibleName()
    assert longest_run(sally(gm), "loss") == longest_run(gm.window.players_screen, "loss") == 0


@pytest.mark.parametrize("dice", [[20, 20, 20, 2], [2, 20, 20, 20]])
def test_after_healing_the_bar_shows_only_what_the_round_cost(gm, dice):
    fighters = [fighter("Jon"), fighter("Sally", hp=120, spells=[CURE])]
    hurt = swings(0, 2), Choose(1, "wait"), roll([20, 20]), Choose(1, "cast", ("Cure",)), swings(0)
    gm.take_up(duel_of(JON_FIRST, *hurt, roll(dice, [20]), fighters=fighters))
    card, view = gm.duel.game.card(gm.duel.state, 1), sally(gm)
    assert (card.score, card.loss) == (70, 10)
    assert longest_run(view, "loss") / longest_run(view, "side1") == pytest.approx(10 / 70, abs=0.02)


def test_in_a_party_healing_by_a_friend_counts_too():
    actions = parties.cast(0, "Cure", 1), *parties.waits(1), parties.attack(2, 1, 2), *parties.waits(3)
    fight = parties.party_of(parties.IN_ORDER, *actions, parties.dice([20], [], [20, 20], []))
    card = fight.game.card(fight.state, 1)
    assert (card.score, card.loss) == (25, 25)
