import random

import pytest
from msgspec.structs import replace

from engine.club.tournaments.models import Entrant, MatchResult
from engine.errors import ConflictError, DamagedError, MalformedError
from engine.formats.tournament_file import decode_tournament, encode_tournament
from engine.storage.data_store import DataStore
from engine.storage.folder import Data
from tests.duels import fighter
from tests.stores import JON_YIELDS, bout, club, killed_while
from tests.tournaments import played, tournament, with_results

FOUGHT = tournament(2, id="cup", results=(MatchResult("W1-1", (1, 0), duel="d"),))


def champion(store):
    return store.tournaments.bracket(store.tournaments.current["cup"]).champion


def test_a_result_follows_its_duel(store):
    store.tournaments.save(FOUGHT)
    store.duels.save(bout("d", ()))
    assert store.tournaments.bracket(FOUGHT).ready[0].open_duel == "d"
    store.duels.save(bout("d"))
    assert champion(store) == 1
    store.tournaments.save(store.tournaments.bracket(FOUGHT).tournament)
    store.duels.save(bout("d", JON_YIELDS))
    assert champion(store) == 0
    store.duels.delete("d")
    assert champion(store) is None
    store.duels.restore("d")
    assert champion(store) == 0
    assert (store.tournaments.by_duel()["d"].id, store.tournaments.names()) == ("cup", {"cup": "Midwinter cup"})


@pytest.mark.parametrize(
    ("fighters", "winner", "set_aside"),
    [
        ([("Ann", ""), ("Di", "di")], 0, ()),
        ([("Di", "di"), ("Ann", "")], 3, ()),
        ([("Anne", ""), ("Di", "di")], 0, ()),
        ([("Diana", "di"), ("Anne", "")], 3, ()),
        ([("Diana", "di"), ("ann", "")], 3, ()),
        ([("Bo", ""), ("Di", "di")], None, (0,)),
    ],
)
def test_a_duel_whose_fighters_were_corrected_counts_for_those_who_fought_it(store, fighters, winner, set_aside):
    entrants = Entrant("Ann"), Entrant("Bo"), Entrant("Cy"), Entrant("Di", character="di")
    cup = replace(FOUGHT, entrants=entrants, results=(MatchResult("W1-1", (0, 3), 0, duel="d"),))
    store.duels.save(bout("d", fighters=[fighter(name, id=key) for name, key in fighters]))
    bracket = store.tournaments.bracket(cup)
    assert (bracket.matches["W1-1"].winner, bracket.set_aside) == (winner, set_aside)


def test_a_copy_made_in_the_middle_of_a_duel_gives_way_to_one_with_its_end(store):
    ended = replace(FOUGHT, results=(replace(FOUGHT.results[0], winner=0),))
    outcomes = [store.tournaments.import_tournament(each) for each in (FOUGHT, ended, FOUGHT)]
    assert (outcomes, champion(store)) == (["added", "replaced", "kept"], 0)


def test_an_exported_file_needs_no_duel_beside_it(store, tmp_path_factory):
    store.duels.save(bout("d"))
    exported = encode_tournament(store.tournaments.bracket(FOUGHT).tournament)
    with club(tmp_path_factory.mktemp("other")) as other:
        assert other.tournaments.import_tournament(decode_tournament(exported)) == "added"
        assert champion(other) == 1


def test_the_copy_that_gives_way_to_an_import_can_be_brought_back(store):
    start, tournaments = tournament(4, id="cup"), store.tournaments
    further = played(start, waves=1)
    tournaments.save(start)
    assert [tournaments.import_tournament(each) for each in (start, further, start)] == ["same", "replaced", "kept"]
    other = with_results(start, MatchResult(withdraw=1))
    with pytest.raises(ConflictError):
        tournaments.import_tournament(other)
    assert tournaments.import_tournament(other, take=True) == "replaced"
    assert [each.tournament for each in tournaments.deleted] == [further, start]
    tournaments.restore(tournaments.deleted[0])
    assert (tournaments.current, tournaments.deleted[0].tournament) == ({"cup": further}, other)


def test_a_bad_tournament_is_refused_and_changes_nothing(store):
    store.tournaments.save(FOUGHT)
    with pytest.raises(MalformedError, match=r"^the tournament's name is empty"):
        store.tournaments.save(replace(FOUGHT, name=""))
    assert store.tournaments.current == {"cup": FOUGHT}


def test_backups_hold_tournaments_and_one_from_before_them_restores(store, tmp_path):
    store.backups.save_to(tmp_path / "before.zip")
    store.tournaments.save(FOUGHT)
    store.backups.save_to(tmp_path / "after.zip")
    store.backups.restore(tmp_path / "before.zip")
    assert store.tournaments.current == {}
    store.backups.restore(tmp_path / "after.zip")
    assert store.tournaments.current == {"cup": FOUGHT}


def test_a_damaged_file_bars_no_duel_and_gives_way_to_the_last_good_copy(tmp_path):
    with club(tmp_path) as store:
        store.tournaments.save(FOUGHT)
    (tmp_path / "books" / "tournaments.json").write_text("{")
    with DataStore.open(tmp_path) as store:
        with pytest.raises(DamagedError):
            store.tournaments.names()
        assert store.recover(Data.TOURNAMENTS).read_text() == "{"
        assert store.tournaments.current == {"cup": FOUGHT}


def enter_results(tell, folder, whole):
    with DataStore.open(folder) as store:
        while True:
            for count in range(len(whole.results)):
                store.tournaments.save(replace(whole, results=whole.results[:count]))
                tell(count)


def test_a_kill_at_any_moment_loses_no_result_that_was_saved(tmp_path):
    whole, dice = played(tournament(128, "double_knockout", id="cup")), random.Random(1)
    for _ in range(8):
        told = int(killed_while(dice.uniform(0, 0.04), enter_results, tmp_path, whole)[-1])
        with DataStore.open(tmp_path) as store:
            assert store.tournaments.current["cup"].results in (whole.results[:told], whole.results[: told + 1])


def test_a_second_copy_of_the_database_loses_nothing_of_either(store, tmp_path_factory):
    begun, rival = played(tournament(4, id="a", name="A"), waves=1), tournament(4, id="b", name="B")
    mine = [replace(begun, results=()), with_results(rival, MatchResult(withdraw=0)), tournament(2, id="c", name="C")]
    theirs = [begun, with_results(rival, MatchResult(withdraw=1)), mine[2], tournament(2, id="d", name="D")]
    with club(tmp_path_factory.mktemp("laptop")) as laptop:
        for holder, tournaments in ((store, mine), (laptop, theirs)):
            for each in tournaments:
                holder.tournaments.save(each)
        (store.folder.root / "tournaments (1).json").write_bytes(laptop.tournaments.database.content)
    store.tournaments.delete("c")
    [path] = store.conflict_copies.paths()
    outcomes = store.conflict_copies.settle_tournaments(path, store.conflict_copies.read(path))
    assert (outcomes, store.conflict_copies.paths()) == ({"A": "replaced", "B": "kept", "D": "added"}, [])
    assert store.tournaments.current == {"a": begun, "b": mine[1], "d": theirs[3]}
    assert sorted(each.tournament.name for each in store.tournaments.deleted) == ["A", "B", "C"]


def test_a_set_up_that_is_not_finished_is_kept_until_it_starts(tmp_path):
    draft = tournament(1, name="")
    with club(tmp_path) as store:
        store.tournaments.save_draft(draft)
    with DataStore.open(tmp_path) as store:
        assert (store.tournaments.draft, store.tournaments.current) == (draft, {})
        store.tournaments.save(FOUGHT, clear_draft=True)
        assert store.tournaments.draft is None
