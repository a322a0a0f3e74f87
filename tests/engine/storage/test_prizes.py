import os
import subprocess
import sys
from datetime import datetime

import pytest
from msgspec.structs import replace

from engine.club.earnings import Earnings
from engine.club.payments import all_rewards
from engine.club.tournaments.bracket import bracket_of
from engine.club.tournaments.models import Entrant, MatchResult, Tournament
from engine.club.tournaments.prizes import prizes_won
from engine.formats.tournament_file import decode_tournament, encode_tournament
from engine.storage.data_store import DataStore
from engine.storage.folder import Data
from engine.storage.layout import TOURNAMENTS_FILE
from tests.characters import vega_character
from tests.stores import JON, JON_YIELDS, SALLY, bout, club, totals
from tests.tournaments import played, tournament, with_results, won

PRIZES = ((500, 300), (200, 100), (101, 50))
PAIR = Entrant("Jon", "Alex", "jon"), Entrant("Sally", "Sam", "sally")
CUP = Tournament("Midwinter cup", "knockout", PAIR, id="cup", prizes=PRIZES)
JON_WON = with_results(CUP, MatchResult("W1-1", (0, 1), 0))
NO_PRIZE, FIRST, SECOND = (10, 20), (510, 320), (210, 120)  # with Jon's starting figures


def prizes(store):
    rewards = all_rewards(store.roster.ledger(), store.payments.by_source(), store.duels.records())
    return [reward for reward in rewards if reward.tournament_id]


def owed(store):
    return {reward.name: tuple(reward.owed) for reward in prizes(store)}


def test_a_shared_place_splits_the_prizes_that_it_covers():
    cup = played(tournament(8, prizes=PRIZES))
    assert prizes_won(bracket_of(cup)) == {0: (500, 300), 1: (200, 100), 2: (50, 25), 3: (50, 25)}
    assert prizes_won(bracket_of(replace(cup, results=cup.results[:-1]))) == {}
    all_drawn = played(tournament(3, "round_robin", prizes=PRIZES), lambda m: MatchResult(m.id, m.pair, draw=True))
    assert prizes_won(bracket_of(all_drawn)) == dict.fromkeys(range(3), (267, 150))


def test_one_who_withdraws_keeps_their_prize_only_if_they_fought():
    cup = tournament(4, prizes=PRIZES)
    never_came = played(with_results(cup, MatchResult(withdraw=3)))
    assert prizes_won(bracket_of(never_came)) == {0: (500, 300), 1: (200, 100), 2: (101, 50)}
    left_before_the_final = with_results(played(cup, waves=1), MatchResult(withdraw=0))
    assert prizes_won(bracket_of(left_before_the_final))[0] == (200, 100)


@pytest.mark.parametrize("system", ["knockout", "double_knockout", "round_robin"])
def test_never_more_is_paid_than_was_offered(system):
    for size in range(2, 14):
        cup = played(
            tournament(size, system, prizes=PRIZES),
            lambda m: MatchResult(m.id, m.pair, absent=m.pair) if sum(m.pair) % 5 == 0 else won(m),
        )
        assert sum(exp for exp, _ in prizes_won(bracket_of(cup)).values()) <= sum(exp for exp, _ in PRIZES[:size])


def test_a_prize_follows_the_duel_that_decided_it(store):
    store.tournaments.save(with_results(CUP, MatchResult("W1-1", (0, 1), duel="d")))
    store.duels.save(bout("d", ()))
    assert owed(store) == {}
    store.duels.save(bout("d"))
    *_, duel, prize = store.roster.ledger().account(JON).lines
    assert (prize.text, prize.at, prize.exp) == ("Prize for 1st place in Midwinter cup", duel.at, 500)
    assert totals(store) == (510 + duel.exp, 320 + duel.money)
    store.payments.mark_paid(prizes(store), datetime.now().astimezone())
    assert owed(store) == {"Jon": (0, 0), "Sally": (0, 0)}
    store.duels.save(bout("d", JON_YIELDS))
    assert owed(store) == {"Jon": (-300, -200), "Sally": (300, 200)}
    store.duels.delete("d")
    assert totals(store) == NO_PRIZE
    assert {reward.gone for reward in prizes(store)} == {"The tournament was changed or deleted"}


def test_a_prize_counts_once_and_goes_with_its_tournament(store):
    assert totals(store) == NO_PRIZE
    for _ in range(2):
        store.tournaments.import_tournament(decode_tournament(encode_tournament(JON_WON)))
    assert totals(store) == FIRST
    store.tournaments.import_tournament(with_results(CUP, MatchResult("W1-1", (0, 1), 1)), take=True)
    assert totals(store) == SECOND
    store.tournaments.delete("cup")
    assert totals(store) == NO_PRIZE
    store.tournaments.restore(store.tournaments.deleted[0])
    assert totals(store) == SECOND
    assert store.roster.ledger() is store.roster.ledger()


def test_another_gms_entrant_is_found_by_name_and_keeps_the_prize_when_renamed(store):
    store.tournaments.save(replace(JON_WON, entrants=(Entrant("jon", "ALEX", "theirs"), Entrant("Sally", "Kim"))))
    assert (totals(store), totals(store, SALLY)) == (FIRST, (0, 0))
    namesake = vega_character("Jon", "new", "Alex", hp=100)
    store.roster.save(replace(JON, name="Jonathan"))
    store.roster.save(namesake)
    assert (totals(store), totals(store, namesake)) == (FIRST, (0, 0))


def test_a_guest_is_owed_the_prize_and_brings_it_to_the_roster(store):
    store.tournaments.save(replace(JON_WON, entrants=(Entrant("Pip"), PAIR[1])))
    assert owed(store) == {"Pip": (500, 300), "Sally": (200, 100)}
    store.payments.mark_paid(prizes(store), datetime.now().astimezone())
    pip = vega_character("Pip", "pip", "", hp=100)
    assert Earnings(store.roster.ledger()).of(pip) == {"exp": 500, "money": 300}
    store.roster.save(pip)
    store.roster.delete("sally")
    assert (totals(store, pip), owed(store)) == ((500, 300), {"Pip": (0, 0), "Sally": (0, 0)})


def test_a_guest_with_a_characters_name_is_not_paid_to_that_character(store):
    store.tournaments.save(replace(JON_WON, entrants=(Entrant("Jon", "Alex"), PAIR[0])))
    assert totals(store) == SECOND


def test_damaged_tournaments_are_told_of_and_make_nobody_overpaid(tmp_path):
    with club(tmp_path) as store:
        store.tournaments.save(JON_WON)
        store.payments.mark_paid(prizes(store), datetime.now().astimezone())
    (store.folder.root / TOURNAMENTS_FILE).write_text("{")
    with DataStore.open(tmp_path) as store:
        assert store.roster.ledger().trouble.startswith("tournament prizes are left out: the tournaments file")
        assert (totals(store), owed(store)) == (NO_PRIZE, {})
        store.recover(Data.TOURNAMENTS)
        assert (totals(store), store.roster.ledger().trouble) == (FIRST, "")


def test_a_club_without_tournaments_does_not_load_their_code(tmp_path):
    script = (
        "import sys, pathlib; from engine.storage.data_store import DataStore;"
        "DataStore.open(pathlib.Path(sys.argv[1])).roster.ledger(); print([m for m in sys.modules if 'tourn' in m])"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).strip() == "[]"


@pytest.mark.parametrize("cup", [JON_WON, with_results(CUP, MatchResult("W1-1", (0, 1), duel="d"))])
def test_a_prize_that_was_paid_is_neither_owed_nor_overpaid_in_a_new_folder(store, tmp_path_factory, cup):
    store.tournaments.save(cup)
    store.duels.save(bout("d"))
    store.payments.mark_paid(all_rewards(store.roster.ledger(), {}, ()), datetime.now().astimezone())
    new = tmp_path_factory.mktemp("new")
    if os.name == "posix":  # Windows does not let a folder go while its lock is open
        store.folder.path.rename(new.with_name(f"{new.name} unplugged"))
    store.move_to(new)
    assert owed(store) == {"Jon": (0, 0), "Sally": (0, 0)}
    assert list(store.payments.by_source()) == ["prize:cup"]


def guests_cup(*names, winner=0):
    return replace(CUP, entrants=tuple(map(Entrant, names)), results=(MatchResult("W1-1", (0, 1), winner),))


@pytest.mark.parametrize("as_released", [False, True])
def test_a_paid_guest_who_is_renamed_stays_paid(store, as_released):
    store.tournaments.save(guests_cup("Pipp", "Wren"))
    due = [replace(each, position=None) if as_released else each for each in prizes(store)]
    store.payments.mark_paid(due, datetime.now().astimezone())
    for names in (("Pip", "Wren"), ("Pip", "Wren Ashby"), ("Pipp", "Wren")):
        store.tournaments.save(guests_cup(*names))
        assert owed(store) == dict.fromkeys(names, (0, 0))


def test_a_renamed_guest_whose_result_is_corrected_owes_the_difference(store):
    store.tournaments.save(guests_cup("Pipp", "Wren"))
    store.payments.mark_paid(prizes(store), datetime.now().astimezone())
    store.tournaments.save(guests_cup("Pip", "Wren", winner=1))
    assert owed(store) == {"Pip": (-300, -200), "Wren": (300, 200)}
