import json
from dataclasses import replace as changed
from datetime import date, timedelta
from random import Random

import pytest
from msgspec.structs import astuple, replace

from engine.club.character import Character, LedgerEntry
from engine.club.duel_filter import DuelFilter, Period
from engine.club.house_rules import HouseRules
from engine.club.matching import Deleted, Matcher
from engine.club.standings import standings
from engine.club.summary import summary_of
from engine.duel.corrections import correct_entry
from engine.formats.roster.import_plan import plan_import
from engine.rules.entries import Call, Choose, Concede
from engine.rules.tables import Tables
from engine.storage.data_store import DataStore
from tests.duels import NOW, fighter
from tests.stores import JON, JON_YIELDS, SALLY, SALLY_STAYS_DEAD, SALLY_YIELDS, bout, club, totals

VOID = Call("void", "a mistake")


def test_a_reward_counts_once_through_undo_redo_correction_and_void(store):
    duel = bout("a", ())
    for step, expected in [
        (lambda duel: duel, (10, 20)),
        (lambda duel: duel.enter(*SALLY_YIELDS, NOW), (110, 120)),
        (lambda duel: duel, (110, 120)),
        (lambda duel: duel.undo(NOW), (10, 20)),
        (lambda duel: duel.redo(NOW), (110, 120)),
        (lambda duel: correct_entry(duel, 0, *JON_YIELDS).applied("wrong side", NOW), (35, 45)),
        (lambda duel: duel.enter(VOID, NOW), (10, 20)),
        (lambda duel: duel.undo(NOW), (35, 45)),
    ]:
        duel = store.duels.save(step(duel))
        assert store.duels.import_duel(duel) == "same"
        assert totals(store) == totals(DataStore.open(store.folder.path, write=False)) == expected


def test_the_running_ledger_always_equals_one_worked_out_afresh(store):
    source = Random(5)
    for _ in range(120):
        duel_id, chance = source.choice("abcd"), source.random()
        if chance < 0.2 and store.duels.has(duel_id):
            store.duels.delete(duel_id)
        elif chance < 0.4 and (binned := store.duels.deleted()):
            store.duels.restore(binned[0].id)
        else:
            entries = source.choice([(), SALLY_YIELDS, JON_YIELDS, SALLY_STAYS_DEAD, (*SALLY_YIELDS, VOID)])
            store.duels.import_duel(bout(duel_id, entries), replace=True)
        afresh = DataStore.open(store.folder.path, write=False).roster.ledger()
        assert store.roster.ledger().account(SALLY).lines == afresh.account(SALLY).lines


def test_every_line_is_traced_and_they_add_up(store):
    fee = LedgerEntry(NOW - timedelta(days=1), "Resurrection fee", money=-500, id="fee")
    jon = replace(JON, entries=(fee,))
    store.roster.save(jon)
    store.duels.save(bout("a"))
    account = store.roster.ledger().account(jon)
    assert [(line.text, line.exp, line.money, line.duel_id, line.entry_id) for line in account.lines] == [
        ("Starting amounts", 10, 20, "", ""),
        ("Resurrection fee", 0, -500, "", "fee"),
        ("Defeated Sally (Vega duel, Lethal)", 100, 100, "a", ""),
    ]
    assert (account.exp, account.money) == (110, -380)


def test_the_declared_result_is_the_one_that_pays(store):
    store.duels.import_duel(changed(bout("a", JON_YIELDS), declared=bout("a").result))
    [record] = store.duels.records()
    assert (record.disputed, record.headline, totals(store)) == (True, "Recorded as a win for Jon", (110, 120))


def test_a_fighter_is_matched_by_id_and_else_by_name_and_player(store):
    store.duels.import_duel(bout("id", fighters=[fighter("Sally", player="Sam", id="jon"), fighter("X")]))
    store.duels.import_duel(bout("name", fighters=[fighter(" JON ", player="alex", id="foreign"), fighter("X")]))
    store.duels.import_duel(bout("other player", fighters=[fighter("Jon", player="Kim"), fighter("X")]))
    assert (totals(store), totals(store, SALLY)) == ((210, 220), (0, 0))


def test_a_name_that_could_be_either_of_two_pays_neither(store):
    store.duels.import_duel(bout("both sides", fighters=[fighter("Sally", player="Sam")] * 2))
    store.roster.save(twin := replace(JON, id="twin"))
    store.duels.import_duel(bout("twins", fighters=[fighter("Jon", player="Alex"), fighter("X")]))
    assert (totals(store), totals(store, twin), totals(store, SALLY)) == ((10, 20), (10, 20), (0, 0))


@pytest.mark.parametrize("roster_first", [True, False])
@pytest.mark.parametrize("change", [[replace(JON, name="Jonathan", player="Kim")], []], ids=["renamed", "as before"])
def test_history_stays_with_a_character_when_another_takes_their_name(tmp_path, roster_first, change):
    namesake = Character("Jon", "namesake", "Alex")
    with DataStore.open(tmp_path) as store:
        store.roster.save(*[JON] * roster_first)
        for duel_id in ("kept", "binned"):
            store.duels.import_duel(bout(duel_id))
        store.duels.delete("binned")
        store.roster.save(JON)
        store.roster.save(*change, namesake)
    with DataStore.open(tmp_path) as store:
        store.duels.restore("binned")
        store.duels.import_duel(bout("kept", room="another"), replace=True)
        assert (totals(store), totals(store, namesake)) == ((210, 220), (0, 0))


def test_one_who_stayed_dead_is_marked_until_resurrected(store):
    def deaths(character=SALLY):
        return store.roster.ledger().account(character).deaths_unresolved

    store.duels.save(bout("revived", (SALLY_STAYS_DEAD[0], Choose(1, "revive"))))
    store.duels.save(bout("void", (*SALLY_STAYS_DEAD, VOID)))
    store.duels.save(bout("undone", SALLY_STAYS_DEAD).undo(NOW))
    assert deaths() == ()
    store.duels.save(bout("a", SALLY_STAYS_DEAD))
    assert (deaths(), deaths(JON)) == (("a",), ())
    raised = replace(SALLY, entries=(LedgerEntry(NOW, "Raised", resurrects=("a",)),))
    assert deaths(raised) == ()
    store.duels.save(bout("b", SALLY_STAYS_DEAD))
    assert deaths(raised) == ("b",)


@pytest.mark.parametrize(("exp", "level", "due"), [(899, 1, None), (900, 1, 2), (900, 2, None), (2900, 1, 4)])
def test_passing_a_threshold_makes_a_level_due_and_changes_no_stat(store, exp, level, due):
    store.roster.save(jon := replace(JON, exp=exp, level=level))
    store.duels.save(bout("a"))
    assert (store.roster.ledger().account(jon).level_due, store.roster.characters["jon"]) == (due, jon)


def test_standings_count_a_period_with_both_its_ends_and_guests_too(store):
    guest = [fighter("Jon", player="Alex"), {"name": "Pip", "registered": False}]
    store.duels.save(bout("yield", started="2026-03-01T00:10+05:00"))
    store.duels.save(bout("death", SALLY_STAYS_DEAD, started="2026-03-31T23:50-05:00"))
    store.duels.save(bout("draw", (Call("draw", "late"),)))
    store.duels.save(bout("guest", (Concede(0, "flee"),), fighters=guest))
    store.duels.save(bout("void", (VOID,)))
    store.duels.save(bout("unfinished", ()))
    store.duels.save(bout("later", started="2026-04-01T00:00+00:00"))
    store.duels.save(bout("undated", started=None))
    ledger, march = store.roster.ledger(), DuelFilter(period=Period(date(2026, 3, 1), date(2026, 3, 31)))
    assert [(*astuple(row)[:10], row.character_id) for row in standings(ledger, march)] == [
        ("Jon", "Alex", 4, 2, 1, 1, 0, 0, 200, 200, "jon"),
        ("Pip", "", 1, 1, 0, 0, 0, 0, 100, 100, ""),
        ("Sally", "Sam", 3, 0, 2, 1, 1, 1, 25, 25, "sally"),
    ]
    assert standings(ledger)[0].wins == 4
    assert standings(ledger, DuelFilter(period=Period(date(2026, 4, 1))))[0].wins == 1


def test_a_new_namesake_does_not_inherit_a_deleted_characters_duels(tmp_path):
    with club(tmp_path) as store:
        store.duels.import_duel(bout("one"))
        earned = totals(store)
        store.roster.delete(JON.id)
        namesake = Character(JON.name, "another", JON.player)
        store.roster.save(namesake)
        assert totals(store, namesake) == (0, 0)
        store.roster.save(JON)
        assert (totals(store), totals(store, namesake)) == (earned, (0, 0))


@pytest.mark.parametrize("noted_at_deletion", [True, False], ids=["now", "as version 1.0 left it"])
def test_a_deleted_character_comes_back_with_the_duels_that_were_theirs_by_name_alone(tmp_path, noted_at_deletion):
    with DataStore.open(tmp_path) as store:
        store.duels.import_duel(bout("before the roster"))
        store.roster.save(JON)
        store.duels.import_duel(bout("one"))
        store.duels.import_duel(bout("two"))
        store.roster.delete(JON.id)
    if not noted_at_deletion:
        path = tmp_path / "books" / "roster.json"
        path.write_text(json.dumps(json.loads(path.read_bytes()) | {"claims": {}}), encoding="utf-8")
    with DataStore.open(tmp_path) as store:
        store.duels.save(bout("as a guest, since", started="2999-01-01"))
        store.roster.save(namesake := Character("Jon", "another", "Alex"))
        store.duels.import_duel(bout("one", room="another copy"), replace=True)
        assert totals(store, namesake) == (100, 100)
        store.roster.save(JON)
        assert (totals(store), totals(store, namesake)) == ((310, 320), (100, 100))


def test_a_file_that_brings_back_a_deleted_character_leaves_their_ledger_whole(store):
    store.roster.save(jon := replace(JON, entries=(LedgerEntry(NOW, "Quest", 70),)))
    store.roster.delete(JON.id)
    store.roster.save(*plan_import(b"name,hp,id\nJon,90,jon", store.roster.characters, [jon]).characters)
    assert totals(store, store.roster.characters["jon"]) == (80, 20)


def rewards(win=(0, 0), lose=(0, 0)):
    return {"win": win, "lose": lose, "yield": lose, "flee": lose}


def lines_of(store, character):
    return [(line.text, line.exp, line.money) for line in store.roster.ledger().account(character).lines[1:]]


def test_exp_and_money_are_paid_apart(store):
    store.duels.save(bout("a", (Concede(1, "flee"),), rewards=rewards(win=(7, 300), lose=(0, 4))))
    assert totals(store) == (17, 320)
    assert lines_of(store, SALLY) == [("Fled from Jon (Vega duel, Lethal)", 0, 4)]


def test_a_duel_that_pays_nothing_has_a_line_only_for_one_who_stayed_dead(store):
    store.duels.save(bout("a", SALLY_STAYS_DEAD, rewards=rewards()))
    assert lines_of(store, JON) == []
    assert lines_of(store, SALLY) == [("Lost to Jon and stayed dead (Vega duel, Lethal)", 0, 0)]


def test_a_lower_level_is_never_due(store):
    assert store.roster.ledger().account(replace(JON, level=5)).level_due is None


def test_a_change_to_the_experience_chart_is_followed_at_once(store):
    assert store.roster.ledger().account(JON).level_due is None
    store.house_rules.save(HouseRules(tables=Tables(experience=(5, *Tables().experience[1:]))))
    assert store.roster.ledger().account(JON).level_due == 2


def test_a_ledger_in_hand_does_not_change_under_its_reader(store):
    before = store.roster.ledger()
    store.duels.save(bout("a"))
    assert (totals(store), before.account(JON).exp) == ((110, 120), 10)


def test_the_link_made_at_import_outweighs_the_id_in_the_file():
    duel = changed(bout("a", fighters=[fighter("X", id="sally"), fighter("Y")]), characters=("jon", ""))
    assert Matcher({"jon": JON, "sally": SALLY}).characters_in(summary_of(duel)) == ("jon", "")


def test_a_name_is_at_risk_for_the_last_of_its_bearers_to_be_deleted():
    deleted = [Deleted(replace(JON, id="second"), NOW), Deleted(JON, NOW - timedelta(days=1))]
    at_risk = Matcher({}, (), deleted).names_at_risk({"third": replace(JON, id="third")})
    assert at_risk == {("jon", "alex"): "second"}
