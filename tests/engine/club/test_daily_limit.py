from datetime import date

import pytest

from engine.club.daily_limit import duels_today
from engine.club.summary import summary_of
from engine.games.vega.sheet import unregistered
from engine.rules.entries import Call
from engine.rules.setup import Fighter
from tests.duels import fighter
from tests.stores import SALLY_YIELDS, bout

DAY = date(2026, 3, 14)


def count(who, *duels):
    return duels_today([summary_of(duel) for duel in duels], who, "Mira", DAY)


@pytest.mark.parametrize(
    ("keys", "counts"),
    [
        ({}, 1),
        ({"stakes": "non_lethal"}, 1),
        ({"entries": ()}, 1),
        ({"gm": " MIRA "}, 1),
        ({"started": "2026-03-14T23:59-11:00"}, 1),
        ({"started": "2026-03-15T00:01+11:00"}, 0),
        ({"started": None}, 0),
        ({"gm": "Other"}, 0),
        ({"stakes": "quest"}, 0),
        ({"game": "bolsar"}, 0),
        ({"game": "free_fight"}, 0),
        ({"entries": (*SALLY_YIELDS, Call("void", "no"))}, 0),
        ({"fighters": [fighter("A", player="Alex"), fighter("B", player="alex")]}, 1),
        ({"fighters": [fighter("A"), {"name": "B", "player": "Alex", "registered": False}]}, 1),
        ({"fighters": [fighter("Alex"), fighter("Another")]}, 0),
    ],
    ids=str,
)
def test_which_duels_count_for_a_player_whatever_their_character(keys, counts):
    assert count(Fighter("Another", " aLEX "), bout("a", **keys), bout("b")) == counts + 1


def test_a_character_without_a_player_is_their_own_player():
    duel = bout("a", fighters=[fighter("Jon", id="jon"), fighter("Sally")])
    assert count(Fighter("Renamed", id="jon"), duel) == 1
    assert count(Fighter("Jon", id="namesake"), duel) == 0
    assert count(Fighter("sally", id="sally"), duel) == 1
    assert count(Fighter("Jon"), bout("played by Alex")) == 0


def test_an_unregistered_fighter_is_counted_only_with_a_player():
    duel = bout("a", fighters=[{"name": "Pip", "registered": False}, fighter("Sally", player="Sam")])
    assert count(unregistered("Pip"), duel) is None
    assert count(Fighter("Pip", id="pip"), duel) == 0
    assert count(unregistered("Pip", "Sam"), duel) == 1
