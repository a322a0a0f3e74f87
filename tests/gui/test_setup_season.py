"""What set-up takes from the records: the daily limit and head-to-head."""

import pytest

from engine.club.house_rules import HouseRules
from engine.club.tournaments.models import Entrant, MatchResult, Tournament
from engine.games.vega.sheet import Attack
from gui.session import now
from tests.characters import edited
from tests.stores import JON, JON_YIELDS, SALLY, SALLY_YIELDS, bout


@pytest.fixture
def three_today(gm):
    gm.store.roster.save(*(edited(each, attacks=(Attack("Sword", 20),)) for each in (JON, SALLY)))
    for number, entries in enumerate((SALLY_YIELDS, SALLY_YIELDS, JON_YIELDS)):
        gm.store.duels.save(bout(f"d{number}", entries, gm="", started=f"{now().date()}T00:0{number}"))
    gm.select("Fighter 1", "Jon")
    gm.select("Fighter 2", "Sally")


def test_past_the_limit_the_cards_stay_and_the_count_reads_plainly(gm, three_today):
    assert "Alex has had 3 duels today with this GM. The limit is 2." in gm.sees()
    assert "Jon: 100 / 100 HP" in gm.sees() and not gm.find("Start the duel").isEnabled()


def test_set_up_follows_the_house_rule(gm, three_today):
    gm.store.house_rules.save(HouseRules(daily_limit=4))
    assert "Alex: 3 of 4 duels today with this GM (house rule)." in gm.sees()
    gm.store.house_rules.save(HouseRules(daily_limit=0))
    assert "today" not in gm.sees()
    gm.click("Start the duel")
    assert gm.duel.setup.limit_override == ""


@pytest.mark.parametrize(("counts", "words"), [(False, "Alex: 1 of 2 duels today"), (True, "Alex has had 3 duels")])
def test_a_tournaments_duels_count_only_if_it_says_so(gm, three_today, counts, words):
    results = tuple(MatchResult("W1-1", (0, 1), duel=duel) for duel in ("d0", "d1"))
    entrants = Entrant("Jon"), Entrant("Sally")
    gm.store.tournaments.save(Tournament("Cup", "knockout", entrants, results, best_of=3, counts_daily=counts))
    assert words in gm.sees()


def test_set_up_says_how_a_pair_stand_if_they_have_met(gm, three_today):
    assert f"Head-to-head: Jon leads Sally 2–1. Sally won their last duel, on {now().date()}." in gm.sees()
    gm.select("Fighter 2", "Guest (unregistered)")
    assert "Head-to-head" not in gm.sees()


def test_a_duel_between_guests_reads_neither_records_nor_paid_marks(gm, three_today, monkeypatch):
    gm.restart()
    monkeypatch.setattr("engine.storage.index.Index._checked", lambda *_: pytest.fail("the records were read"))
    gm.fill("Fighter 1's name", "Jon")
    gm.click("Start the duel")
    assert gm.duel and not gm.store.payments_are_open
