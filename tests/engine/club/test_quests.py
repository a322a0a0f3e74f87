"""From a line-up to a fight, and from a fight to the ledger and the next one."""

import pytest
from msgspec.structs import replace

from engine.club import line_up_editing as editing
from engine.club.history import by_opponent, everyone, history_of
from engine.club.line_up import LineUp, Member, Team
from engine.club.next_fight import needs_quest_setup, next_fight, same_again
from engine.club.quest_plan import Lists, plan_quest
from engine.club.standings import standings
from engine.club.summary import summary_of
from engine.duel.sides import versus
from engine.errors import MalformedError
from engine.formats.duel_file import decode_duel, encode_duel
from engine.report.file_names import default_name
from engine.rules.entries import Adjust, Call, Choose, Concede, Join, Roll
from engine.storage.data_store import DataStore
from tests.characters import edited
from tests.duels import duel_of, roll
from tests.quests import (
    BRANNOC,
    CAST,
    GOBLIN,
    JON,
    LISTS,
    MAELIS,
    MONSTERS,
    PAY,
    SALLY,
    TROLL,
    WOLF,
    against,
    character,
    fight,
    monsters,
)
from tests.stores import totals

PAIR = (character(JON), character(SALLY))


def fells(*who):
    return [Adjust(each, "hp", -1000, "a rockfall") for each in who]


@pytest.fixture
def guild(tmp_path):
    with DataStore.open(tmp_path) as store:
        store.roster.save(*(edited(each, exp=0, money=0) for each in CAST))
        store.roster.monsters.save(*MONSTERS)
        yield store


def stored(store, duel):
    return store.duels.save(duel.declaring())


def account(store, who):
    return store.roster.ledger().account(store.roster.characters[who.id])


def earned(store, *everybody):
    return [totals(store, store.roster.characters[who.id]) for who in everybody]


def test_monsters_are_numbered_on_from_team_to_team():
    teams = (
        Team("A", (character(JON), monsters(WOLF))),
        Team("B", (monsters(GOBLIN, 2), monsters(TROLL))),
        Team("C", (monsters(WOLF), monsters(GOBLIN))),
    )
    game = plan_quest(LineUp(teams), LISTS).duel.game
    assert game.names == ("Jon", "Wolf 1", "Goblin 1", "Goblin 2", "Troll", "Wolf 2", "Goblin 3")
    assert versus(game) == "Jon, Wolf 1 v Goblin × 2, Troll v Wolf 2, Goblin 3"


def test_wounds_become_opening_adjustments_that_a_file_replays():
    duel = fight([character(SALLY, hp=61, mp=0)], [monsters(GOBLIN, 2, hp=7)])
    assert [(each.who, each.stat, each.by) for each in duel.log] == [
        (0, "hp", -39),
        (0, "mp", -40),
        (1, "hp", -23),
        (2, "hp", -23),
    ]
    assert duel.game.scores(decode_duel(encode_duel(duel)).state) == (61, 7, 7)


def test_each_fault_is_given_with_its_cause():
    alone = plan_quest(against(PAIR, []), LISTS)
    assert (alone.duel, alone.team_problems) == (None, {1: "Add someone to “Foes”: a fight needs at least two teams."})
    assert plan_quest(against(PAIR, [monsters(GOBLIN, 22)]), LISTS).duel
    crowd = plan_quest(against(PAIR, [monsters(GOBLIN, 23)]), LISTS)
    assert crowd.team_problems == {1: "That makes 25 fighters, and the limit is 24. Remove 1."}
    options = ("safe_casting", "self_hit")
    assert list(plan_quest(against(PAIR, [monsters(GOBLIN)], options=options), LISTS).option_problems) == [
        "safe_casting"
    ]
    assert plan_quest(against(PAIR[:1], [monsters(GOBLIN)], options=options), LISTS).duel
    twins = LineUp((Team("Red", PAIR), Team("red ", (monsters(GOBLIN),))))
    assert "Another team is named" in plan_quest(twins, LISTS).team_problems[1]
    lists = Lists({JON.id: edited(JON, attacks=())}, {}, LISTS.house_rules)
    problems = [each.problem for each in plan_quest(against(PAIR, [monsters(GOBLIN)]), lists).members.values()]
    assert [text.partition(" ")[2][:16] for text in problems] == [
        "needs an attack ",
        "has been deleted",
        "has been deleted",
    ]


@pytest.mark.parametrize(
    ("typed", "member"),
    [
        ("goblin*4", monsters(GOBLIN, 4)),
        ("3 wolves", monsters(WOLF, 3)),
        ("tr", monsters(TROLL)),
        ("ironjaw", character(BRANNOC)),
        ("Gobblin x 2", "Did you mean Goblin"),
        ("Dragon", "no monster or character is named “Dragon”"),
        ("s", "could be Shaman or Sally"),
        ("Jon x 2", "only one of them"),
        ("Goblin x 0", "at least 1"),
    ],
)
def test_a_typed_name_is_found_or_refused_with_advice(typed, member):
    if isinstance(member, str):
        with pytest.raises(MalformedError, match=member):
            editing.member_named(typed, LISTS)
    else:
        assert editing.member_named(typed, LISTS) == member


def test_a_character_is_on_one_team_and_monsters_add_up():
    line_up = against([character(JON, hp=5)], [monsters(GOBLIN, 2)])
    for member in (character(JON), monsters(GOBLIN, 3)):
        line_up = editing.added(line_up, 1, member)
    assert line_up == against([], [monsters(GOBLIN, 5), character(JON, hp=5)])


def test_the_pay_reaches_each_player_once_by_their_own_fate(guild):
    duel = fight(map(character, CAST), [monsters(GOBLIN, 2)])
    duel = stored(guild, duel.played([*fells(0), Concede(2, "yield"), Concede(3, "flee"), *fells(4, 5)]))
    guild.duels.import_duel(decode_duel(encode_duel(duel)))
    assert earned(guild, *CAST) == [PAY["win"], PAY["win"], PAY["yield"], PAY["flee"]]
    assert [account(guild, who).lines[-1].text for who in (SALLY, BRANNOC, MAELIS)] == [
        f"{outcome} Goblin × 2 (Vega duel, Quest)" for outcome in ("Defeated", "Yielded to", "Fled from")
    ]
    rows = {row.name: (row.wins, row.losses, row.yields, row.deaths) for row in standings(guild.roster.ledger())}
    assert rows == {"Jon": (1, 0, 0, 1), "Sally": (1, 0, 0, 0), BRANNOC.name: (0, 1, 1, 0), MAELIS.name: (0, 1, 0, 0)}
    assert not account(guild, JON).deaths_unresolved
    stored(guild, duel.played([Call("void", "a dream")]))
    assert earned(guild, *CAST) == [(0, 0)] * 4


def test_a_character_who_joins_is_paid_too(guild):
    late = replace(fight([character(BRANNOC)], [monsters(WOLF, 2)]).fighters[0])
    stored(guild, fight(PAIR, [monsters(TROLL)]).played([Roll(((9,), (8,), (7,))), Join.of(late), *fells(2)]))
    guild.close()
    with DataStore.open(guild.folder.path) as store:
        assert earned(store, JON, BRANNOC) == [PAY["win"]] * 2


@pytest.mark.parametrize("party", [PAIR, PAIR[:1]])
@pytest.mark.parametrize("deadly", [True, False])
def test_only_a_deadly_quest_kills(guild, party, deadly):
    stored(guild, fight(party, [monsters(TROLL)], deadly=deadly).played(fells(*range(len(party)))))
    assert account(guild, JON).deaths_unresolved == (("quest",) if deadly else ())
    assert account(guild, JON).lines[-1].text == f"Lost to Troll{' and died' * deadly} (Vega duel, Quest)"


def test_one_who_fell_in_a_deadly_quest_is_dead_after_a_draw_too(guild):
    stored(guild, fight(PAIR, [monsters(TROLL)], deadly=True).played([*fells(0), Call("draw", "dawn")]))
    assert [bool(account(guild, who).deaths_unresolved) for who in (JON, SALLY)] == [True, False]


@pytest.mark.parametrize("party", [PAIR, PAIR[:1]])
def test_a_monster_is_never_a_character_nor_ranked(guild, party):
    namesake = edited(JON, id=TROLL.id, name="Troll", exp=0, money=0)
    guild.roster.save(namesake)
    duel = stored(guild, fight(party, [monsters(TROLL)]).played(fells(*range(len(party)))))
    guild.roster.save(edited(namesake, name="Renamed"))
    ledger = guild.roster.ledger()
    assert guild.roster.characters_in(duel)[-1] == "" and not guild.roster.current.claims
    assert len(account(guild, namesake).lines) == 1
    assert len(standings(ledger)) == len(party) and len(everyone(ledger)) == 5
    assert not by_opponent(ledger, history_of(ledger, JON.id))


def test_the_next_fight_starts_from_what_is_left(guild):
    duel = fight([*PAIR, character(BRANNOC), Member("guest", "Pip", player="Kim")], [monsters(GOBLIN, 2)], deadly=True)
    hurts = [Adjust(1, "hp", -30, "a trap"), Adjust(1, "mp", -12, "a drain"), Adjust(3, "hp", -5, "a trap")]
    duel = stored(guild, duel.played([*hurts, *fells(2, 4), Concede(5, "flee")]))
    line_up, news = next_fight(duel, guild.roster.characters_in(duel), LISTS)
    assert f"{BRANNOC.name} fell, and is left out." in news and "starts with no rewards" in news
    assert line_up.deadly and not line_up.teams[1].members
    following = plan_quest(editing.added(line_up, 1, monsters(TROLL)), LISTS).duel
    assert following.game.names == ("Jon", "Sally", "Pip", "Troll")
    figures = following.game.figures(following.state)
    assert (figures["hp"], figures["mp"][1]) == ([120, 70, 70, 160], 28)
    assert not any(map(any, following.setup.rewards.values()))


def test_a_monster_that_won_keeps_its_wounds(guild):
    duel = stored(
        guild, fight(PAIR[:1], [monsters(TROLL)]).played([Adjust(1, "hp", -100, "a trap"), Concede(0, "flee")])
    )
    following = plan_quest(next_fight(duel, guild.roster.characters_in(duel), LISTS)[0], LISTS).duel
    assert following.game.scores(following.state) == (120, 60)


@pytest.mark.parametrize("lists", [LISTS, Lists({}, {}, LISTS.house_rules)])
def test_a_rematch_is_the_same_fight_even_on_a_computer_that_has_none_of_the_fighters(lists):
    duel = fight(
        [character(JON, hp=50), character(SALLY)], [monsters(GOBLIN, 3), monsters(TROLL)], options=("self_hit",)
    )
    over = duel.played([Roll(((1,),) * 6), *fells(0, 1)])
    line_up = same_again(over, (JON.id, SALLY.id, "", "", "", ""), lists)
    again = plan_quest(line_up, lists).duel
    assert (again.setup, again.log) == (duel.setup, duel.log)
    assert [member.count for member in line_up.teams[1].members] == [3, 1]
    assert needs_quest_setup(duel, lists) and not needs_quest_setup(duel_of(stakes="quest"), lists)


def test_a_fight_of_24_has_a_short_title_and_file_name():
    party = [Member("guest", f"{'Ö' * 70} {number}") for number in range(12)]
    duel = fight(party, [monsters(GOBLIN, 11), monsters(TROLL)])
    assert versus(duel.game).endswith("and 11 more v Goblin × 11, Troll")
    assert len(default_name(duel).encode()) <= 200


def test_a_fatality_is_no_death_in_the_standings():
    exchange = roll([20], [1]), roll([], [5]), Choose(0, "ask_fatality"), Choose(1, "consent")
    duel = duel_of(roll([15], [7]), *exchange, game="bolsar", rulings={"rounds": 1, "attacks_per_round": 1})
    assert (duel.result.finisher, summary_of(duel).died) == ("fatality", (False, False))


def test_all_that_a_character_lacks_is_said_at_once_with_where_to_add_it():
    lists = Lists({JON.id: edited(JON, hp=None, attacks=())}, LISTS.monsters, LISTS.house_rules)
    problem = plan_quest(against([character(JON)], [monsters(GOBLIN)]), lists).problem
    assert problem.startswith("Jon needs HP and an attack for a quest fight. Fix that on the Roster page.")
