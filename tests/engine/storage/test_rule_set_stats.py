"""A character's stats for a rule set, through new names, tournaments and roster files."""

import json

import pytest
from msgspec.structs import replace

from engine.club.character import Character
from engine.club.rule_set_stats import stats_by_set, with_stats_for
from engine.club.tournaments.duels import setup_for
from engine.club.tournaments.models import Entrant
from engine.errors import MalformedError
from engine.formats.roster.changes import Change
from engine.formats.roster.export import roster_json
from engine.formats.roster.rows import JsonRow
from engine.formats.rule_set_file import bundled_rule_sets
from engine.rules.rule_set import CUSTOM
from engine.rules.setup import Setup
from engine.storage.rule_set_renaming import Renaming
from tests.tournaments import tournament

STRONG, HARDY = {"attack": 2}, {"hp": 9}


def character(name, **by_set):
    made = Character(name, name)
    for rule_set, stats in by_set.items():
        made = with_stats_for(made, rule_set, stats)
    return made


def stats(store):
    return {key: stats_by_set(each) for key, each in store.roster.characters.items() if stats_by_set(each)}


def test_undoing_a_new_name_gives_back_the_stats_of_a_deleted_set_that_had_it(store):
    store.roster.save(character("Ash", Old=STRONG, New=HARDY), character("Bryn", New=HARDY), character("Cy", Old=HARDY))
    before, renaming = stats(store), Renaming(store, "Old", "New")
    for _ in range(2):
        renaming.apply()
        assert stats(store) == {"Ash": {"new": STRONG}, "Bryn": {"new": HARDY}, "Cy": {"new": HARDY}}
        renaming.undo()
        assert stats(store) == before


def test_a_name_that_changes_only_in_case_moves_nothing(store):
    store.roster.save(character("Ash", Old=STRONG))
    renaming = Renaming(store, "Old", "OLD")
    for step in (renaming.apply, renaming.undo):
        step()
        assert stats(store) == {"Ash": {"old": STRONG}}


def test_a_deleted_characters_stats_follow_too(store):
    store.roster.save(character("Ash", Old=STRONG))
    store.roster.delete("Ash")
    Renaming(store, "Old", "New").apply()
    store.roster.save(store.roster.deleted()[0][0])
    assert stats(store) == {"Ash": {"new": STRONG}}


def test_a_tournament_under_the_old_name_still_finds_them(store):
    store.roster.save(character("Ash", Old=STRONG))
    terms = Setup(CUSTOM, (), rule_set=replace(bundled_rule_sets()[0], name="Old"))
    cup = replace(tournament(2, terms=terms), entrants=(Entrant("Ash", character="Ash"), Entrant("Bryn")))
    store.tournaments.save(cup)
    Renaming(store, "Old", "New").apply()
    setup = setup_for(cup, (0, 1), store.roster.characters, store.house_rules.current.tables, {})
    assert setup.fighters[0].bonus.attack == 2
    assert stats(store)["Ash"]["new"] == STRONG


def test_an_exported_roster_brings_them_back_and_the_import_tells_what_changes():
    [exported] = json.loads(roster_json([character("Ash", Wolves=STRONG)]))["characters"]
    before = character("Ash", Wolves=HARDY, Bears=HARDY)
    after = JsonRow(1, exported, ()).applied_to(before)
    assert stats_by_set(after) == {"wolves": STRONG, "bears": HARDY}
    assert Change(before, after).differences == ("HP under “wolves”: 9 → none", "Attack bonus under “wolves”: none → 2")


def test_a_set_may_be_named_in_any_case_in_a_roster_file():
    row = JsonRow(1, {"name": "Ash", "stats": {"rule set: Wolves": STRONG}}, ())
    assert row.applied_to(character("Ash", Wolves=HARDY)) == character("Ash", Wolves=STRONG)


@pytest.mark.parametrize(
    ("given", "cause"),
    [({"hp": 0}, "the HP is 0"), ({"armor": -1}, "the armor is"), ({"attack": "2"}, "must be a whole number")],
)
def test_stats_that_no_duel_could_use_are_refused(given, cause):
    with pytest.raises(MalformedError, match=f"character 1 “stats” for “wolves”.*{cause}"):
        JsonRow(1, {"name": "Ash", "stats": {"rule set: wolves": given}}, ()).applied_to(character("Ash"))
