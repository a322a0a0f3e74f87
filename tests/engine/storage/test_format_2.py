"""A data folder with version 2 duels, as it was written. Every later release must open it, so never regenerate it."""

from pathlib import Path

import pytest

from engine.club.payments import all_rewards
from engine.club.rule_set_stats import stats_in
from engine.formats.duel_file import replay_summary
from engine.formats.house_rules import read_house_rules
from engine.formats.rule_set_file import open_rule_set
from engine.formats.tournament_file import open_tournament
from engine.games import game_named
from tests.stores import saved_data, totals

SAVED = Path(__file__).parents[2] / "data" / "v2"


@pytest.fixture(params=["folder", "backup"])
def saved(request, tmp_path):
    with saved_data(SAVED, request.param, tmp_path / "data") as store:
        yield store


def test_its_rule_sets_and_their_duels_open(saved):
    wolves, unfinished = saved.rule_sets.own
    assert (wolves, unfinished.hp) == (open_rule_set(SAVED / "wolves.rules.toml"), None)
    stats = stats_in(saved.roster.characters["jon"], game_named("custom", wolves).metadata)
    assert (stats.hp, stats.attack) == (4, 2)
    final = saved.duels.load("final")
    assert (final.setup.rule_set, replay_summary(final)["hp"], final.disputed) == (wolves, [4, 0], False)
    on_the_table = saved.duels.load(saved.settings.current.current_duel)
    assert (on_the_table.prompt.die.sides, on_the_table.draft.typing) == (57, ("", "1"))


def test_its_monsters_and_its_quest_open(saved):
    monsters = saved.roster.monsters
    assert [each.name for each in monsters.characters.values()] == ["Goblin", "Troll"]
    assert [each.name for each, _ in monsters.deleted()] == ["Wolf"]
    (line_up,) = saved.roster.line_ups.saved.values()
    assert (line_up.name, line_up.deadly, line_up.teams[1].members[0].count) == ("The bridge", True, 4)
    quest = saved.duels.load("quest")
    assert (quest.game.names[-1], replay_summary(quest)["result"]["winners"]) == ("Goblin 2", [0, 1])
    assert saved.roster.ledger().account(saved.roster.characters["sally"]).deaths_unresolved == ("quest",)
    assert saved.settings.current.hide_monsters and not quest.disputed


def test_its_tournaments_prizes_and_paid_marks_open(saved):
    tournaments = saved.tournaments
    cup = tournaments.current[saved.settings.current.current_tournament]
    assert cup == open_tournament(SAVED / "midwinter.tournament.json")
    assert [list(place) for place in tournaments.bracket(cup).places] == [[0], [1], [2]]
    assert ([each.tournament.name for each in tournaments.deleted], tournaments.draft.name) == (
        ["Rained off"],
        "Spring cup",
    )
    assert [totals(saved, each) for each in saved.roster.characters.values()] == [(290, 157), (190, 100)]
    rewards = all_rewards(saved.roster.ledger(), saved.payments.by_source(), saved.duels.records())
    assert {each.source for each in rewards if not each.owed} == {"duel:final", "prize:cup"}


def test_its_daily_limit_opens(saved):
    assert saved.house_rules.current == read_house_rules((SAVED / "house-rules.toml").read_bytes())
    assert (saved.house_rules.current.daily_limit, saved.duels.unreadable) == (3, [])
