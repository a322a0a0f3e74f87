"""Ranks, streaks, filters and head-to-head."""

from dataclasses import replace

import pytest

from engine.club.duel_filter import DuelFilter
from engine.club.history import Streak, Tally, head_to_head_text, key_of, meetings, tally_of
from engine.club.standings import Standing, standings
from engine.club.summary import summary_of
from engine.duel.corrections import correct_entry, undo_last
from engine.rules.entries import Call, Concede
from engine.rules.setup import Fighter
from tests.duels import NOW, fighter, roll, sample_duel
from tests.parties import goblin, hero, party_of
from tests.stores import JON_YIELDS, SALLY_YIELDS, bout

PLAYERS = {"Jon": "Alex", "Sally": "Sam"}


def fought(store, *results, **keys):
    """Each is "Jon>Pip" or "Jon=Pip", a day after the last. They are saved last first."""
    before = len(store.duels.records())
    for day, result in reversed(list(enumerate(results, before + 1))):
        fighters = [fighter(name, player=PLAYERS.get(name, "")) for name in result.replace("=", ">").split(">")]
        entries = (Call("draw", "late"),) if "=" in result else (Concede(1, "yield"),)
        store.duels.save(bout(f"d{day}", entries, fighters=fighters, started=f"2026-03-{day:02}T20:00", **keys))
    return store.roster.ledger()


def test_those_level_in_wins_and_losses_share_a_rank_and_the_next_is_skipped(store):
    ledger = fought(store, "Jon>Pip", "Jon>Wren", "Sally>Pip", "Ash>Wren", "Wren>Pip")
    ranks = [(row.rank, row.name) for row in standings(ledger)]
    assert ranks == [(1, "Jon"), (2, "Ash"), (2, "Sally"), (4, "Wren"), (5, "Pip")]


def test_a_streak_follows_the_dates_and_a_draw_ends_it(store):
    ledger = fought(store, "Pip>Jon", "Jon>Sally", "Jon>Sally", "Pip>Wren", "Pip=Wren")
    rows = {row.name: (str(row.streak), row.win_percent) for row in standings(ledger)}
    assert rows == {"Jon": ("Won 2", 67), "Sally": ("Lost 2", 0), "Pip": ("Drew 1", 67), "Wren": ("Drew 1", 0)}


@pytest.mark.parametrize(("wins", "duels", "percent"), [(1, 8, 13), (1, 500, 1), (499, 500, 99), (3, 3, 100)])
def test_a_share_is_never_rounded_to_all_or_nothing(wins, duels, percent):
    assert Standing("", "", duels, wins, duels - wins, 0, 0, 0, 0, 0, Streak("Won", 1)).win_percent == percent


@pytest.mark.parametrize(
    ("wanted", "winners"),
    [
        (DuelFilter(), ["Jon", "Sally", "Pip"]),
        (DuelFilter(gm="odo "), ["Sally"]),
        (DuelFilter(game=("bolsar", "Bolsar duel")), ["Pip"]),
        (DuelFilter(tournament_duels=frozenset({"d1"})), ["Jon"]),
        (DuelFilter(tournament_duels=frozenset()), []),
    ],
)
def test_standings_follow_each_filter(store, wanted, winners):
    fought(store, "Jon>Wren")
    fought(store, "Sally>Wren", gm="Odo")
    ledger = fought(store, "Pip>Wren", game="bolsar")
    assert [row.name for row in standings(ledger, wanted) if row.wins] == winners


def test_head_to_head_finds_a_pair_on_either_side_and_guests_by_name(store):
    ledger = fought(store, "Jon>Sally", "Sally>Jon", "Jon>Sally", "Sally=Jon", "PIP>Jon", "Pip>Sally")
    assert tally_of(meetings(ledger, "jon", "sally")) == (2, 1, 1)
    assert tally_of(meetings(ledger, "sally", "jon")) == (1, 2, 1)
    assert key_of(ledger, Fighter("jon ", "ALEX")) == "jon"
    assert tally_of(meetings(ledger, key_of(ledger, Fighter("pip")), "jon")) == (1, 0, 0)


def test_a_party_fight_counts_for_each_character_but_is_no_meeting(store):
    team = [hero("Jon", player="Alex"), hero("Sally", player="Sam"), goblin("Grub")]
    store.duels.save(party_of(Concede(2, "yield"), fighters=team))
    ledger = store.roster.ledger()
    assert [(row.rank, row.name, row.wins) for row in standings(ledger)] == [(1, "Jon", 1), (1, "Sally", 1)]
    assert meetings(ledger, "jon", "sally") == []


def test_head_to_head_leaves_out_what_is_void_or_unfinished(store):
    for name, entries in {"a": SALLY_YIELDS, "b": JON_YIELDS, "c": (Call("void", "no"),), "d": ()}.items():
        store.duels.save(bout(name, entries))
    assert tally_of(meetings(store.roster.ledger(), "jon", "sally")) == (1, 1, 0)


@pytest.mark.parametrize(
    ("tally", "words"),
    [
        ((0, 0, 0), "Jon and Sally have not met."),
        ((1, 3, 0), "Sally leads Jon 3–1."),
        ((2, 2, 1), "Jon and Sally are tied at 2–2, with 1 draw."),
    ],
)
def test_head_to_head_in_words(tally, words):
    assert head_to_head_text("Jon", "Sally", Tally(*tally)) == words


def test_a_duel_is_marked_as_corrected_until_the_correction_is_taken_back():
    duel = replace(sample_duel(), amendments=())
    corrected = correct_entry(duel, 0, roll([16], [2])).applied("misread", NOW)
    marks = [summary_of(each).corrected for each in (duel, duel.undo(NOW), corrected, undo_last(corrected, NOW))]
    assert marks == [False, False, True, False]


@pytest.mark.parametrize(
    ("pairs", "rows"),
    [
        ([("Pip/Max", "Wren/"), ("pip/", "Wren/")], [("Max", 2)]),
        ([("Pip/Max", "Wren/"), ("Pip/", "Wren/"), ("Pip/Ola", "Wren/")], [("", 1), ("Max", 1), ("Ola", 1)]),
        ([("Pip/Max", "Pip/")], [("", 1), ("Max", 1)]),
    ],
)
def test_a_guest_without_a_player_is_their_only_namesake_with_one_unless_they_have_met(store, pairs, rows):
    for number, pair in enumerate(pairs):
        fighters = [fighter(name, player=player) for name, player in (each.split("/") for each in pair)]
        store.duels.save(bout(f"d{number}", fighters=fighters))
        ledger = store.roster.ledger()
        pips = [row for row in standings(ledger) if row.name.lower() == "pip"]
    assert sorted((row.player, row.duels) for row in pips) == rows
    if len(rows) == 1:
        assert len(meetings(ledger, key_of(ledger, Fighter("Wren")), key_of(ledger, Fighter("Pip")))) == 2
