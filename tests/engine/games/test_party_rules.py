import json

import pytest

from engine.cli.duel_text import duel_lines
from engine.club.summary import summary_of
from engine.errors import DuelSheetError
from engine.formats.duel_file import decode_duel, encode_duel, replay_summary
from engine.report.chat.messages import step_lines
from engine.rules.entries import Adjust, Call, Choose, Concede, Join
from tests.duels import JON_FIRST, NOW, duel_of, fighter, roll, swings
from tests.parties import IN_ORDER, PAY, arrival, attack, cast, dice, goblin, hero, line_up, party_of, waits


def summary(*entries, **keys):
    return replay_summary(party_of(*entries, **keys))


def felled(who):
    return Adjust(who, "hp", -999, "a rockfall")


def test_a_swing_at_one_who_is_out_is_lost_with_no_self_hit():
    entries = attack(0, 2, 3), *waits(1, 2, 3), dice([15, 1, 15], [], [], [])
    assert summary(IN_ORDER, *entries, options=["self_hit"])["hp"] == [50, 50, 0, 20]


def test_the_later_dice_of_the_fallen_count_for_nothing():
    entries = attack(0, 2), *waits(1), attack(2, 0, 2), *waits(3), dice([15], [], [15, 15], [])
    assert summary(IN_ORDER, *entries)["hp"] == [30, 50, 0, 20]


def test_an_escape_spell_takes_its_caster_though_its_target_has_fallen():
    after = summary(IN_ORDER, cast(0, "Blink", 1), felled(1), *waits(2, 3), dice([15], [], [], []))
    assert (after["mp"][0], after["result"]["winners"]) == (8, [2, 3])
    assert after["result"]["rewards"] == [[5, 3], [40, 30], [0, 0], [0, 0]]


def test_of_two_wards_of_one_name_the_later_fighters_stands_whatever_the_order():
    strong = [{"name": "Shell", "effect": "ward", "amount": 9}]
    fighters = [hero("Ash"), hero("Bryn", spells=strong), goblin("Gob")]
    entries = dice([10], [20], [5]), cast(1, "Shell", 0), cast(0, "Shell"), attack(2, 0, 3)
    assert summary(*entries, dice([15], [15], [4, 4, 15]), fighters=fighters)["hp"][0] == 39


def test_when_the_head_of_the_order_goes_out_nobody_else_goes_to_its_end():
    assert summary(IN_ORDER, Concede(0, "yield"), *waits(1, 2, 3))["order"] == [1, 2, 3]


def test_a_round_passes_when_the_only_one_with_dice_gives_up():
    duel = party_of(IN_ORDER, attack(0, 2), *waits(1, 2, 3), Concede(0, "forfeit"))
    assert duel.state.round == 2
    assert "Nobody needs to roll" in duel.moves[-1].passage.lines[-1]


def test_one_who_gives_up_before_initiative_rolls_none():
    assert summary(Concede(1, "flee"))["waiting"]["dice"] == [1, 0, 1, 1]


@pytest.mark.parametrize("entry", [Concede(2, "yield"), Adjust(2, "hp", 5, "a potion"), attack(0, 2)])
def test_one_who_is_out_is_left_alone(entry):
    with pytest.raises(DuelSheetError, match=r"Gob is out|must be Hob"):
        party_of(IN_ORDER, felled(2), entry)


def test_a_newcomer_takes_the_end_of_the_order_and_the_head_goes_behind_them():
    assert summary(IN_ORDER, arrival("Nob"))["order"] == [0, 1, 2, 3, 4]
    after = summary(IN_ORDER, arrival("Nob"), *waits(0, 1, 2, 3), attack(4, 1), dice([], [], [], [], [15]))
    assert (after["order"], after["hp"]) == ([1, 2, 3, 4, 0], [50, 30, 20, 20, 20])


@pytest.mark.parametrize(
    ("entries", "keys", "cause"),
    [
        ([arrival("Nob")], {}, "only after initiative"),
        ([IN_ORDER, *waits(0), arrival("Nob")], {}, "before anyone has declared"),
        ([IN_ORDER, Join({"name": "Nob"})], {}, "Nob needs hit points"),
        ([IN_ORDER, Join({"hp": 3})], {}, "fighter 5: “name” is missing"),
        ([dice(*[[9]] * 24), arrival("Nob")], {"fighters": line_up(12, 12)}, "24 fighters already"),
        ([JON_FIRST, arrival("Nob")], {"fighters": line_up(1, 1)}, "more than two"),
        ([IN_ORDER, Choose(0, "wait", (), 1)], {}, "takes no “target”"),
        ([IN_ORDER, cast(0, "Cure", 2)], {}, "must be Ash or Bryn"),
        ([], {"fighters": line_up(3, 0)}, "at least two teams"),
        ([], {"fighters": line_up(13, 12)}, "25 fighters, and the limit is 24"),
        ([], {"options": ["safe_casting"]}, "Safe Casting cannot be used"),
        ([], {"stakes": "lethal"}, "only a quest can have more than 2"),
        ([], {"stakes": "lethal", "fighters": line_up(1, 1)}, "only a quest can have a monster"),
        ([], {"stakes": "lethal", "fighters": [fighter("A"), fighter("B")], "deadly": True}, "can be deadly"),
        ([], {"version": 1}, "version 2"),
    ],
)
def test_refusals_name_their_cause(entries, keys, cause):
    with pytest.raises(DuelSheetError, match=cause):
        party_of(*entries, **keys)


def test_fighters_without_a_team_each_stand_alone_and_all_may_fall_at_once():
    fighters = [fighter(name, hp=20) for name in "ABC"]
    entries = dice([3], [2], [1]), attack(0, 1), attack(1, 2), attack(2, 0), dice([15], [15], [15])
    result = summary(*entries, fighters=fighters, rulings={"double_fall": "first_wins"})["result"]
    assert (result["winner"], result["winners"], result["ending"]) == (None, [], "last_team")
    assert result["rewards"] == [PAY["lose"]] * 3


@pytest.mark.parametrize(
    ("ending", "deadly", "dead"),
    [
        ([felled(3)], True, True),
        ([felled(3)], False, False),
        ([Call("draw", "late")], True, True),
        ([felled(3), Call("void", "a test")], True, False),
        ([], True, False),
    ],
)
def test_only_a_character_who_falls_in_a_deadly_quest_is_dead(ending, deadly, dead):
    duel = party_of(IN_ORDER, felled(0), felled(2), *ending, deadly=deadly)
    assert summary_of(duel).stayed_dead == (dead, False, False, False)


def test_a_deadly_quest_of_two_kills_and_pays_no_monster():
    duel = party_of(JON_FIRST, felled(0), fighters=[hero("Ash"), goblin("Gob")], deadly=True)
    assert summary_of(duel).stayed_dead == (True, False)
    assert (duel.result.ending, duel.result.winners, duel.result.rewards) == ("death", (1,), ((40, 30), (0, 0)))
    assert json.loads(encode_duel(duel))["version"] == 2


def test_version_1_passes_over_the_new_keys_and_writes_them_back():
    fighters = [fighter("Jon", monster=True, team="A"), fighter("Sally", hp=1, team="A")]
    entries = JON_FIRST, swings(0, 1), Choose(1, "wait"), roll([15])
    duel = duel_of(*entries, stakes="quest", deadly=True, fighters=fighters, rewards=PAY)
    assert replay_summary(duel)["result"] == {
        "winner": 0,
        "ending": "death",
        "rewards": [[150, 80], [40, 30]],
        "finisher": None,
    }
    assert not any(summary_of(duel).stayed_dead)
    written = json.loads(encode_duel(duel))
    assert (written["version"], written["deadly"], written["fighters"][0]["monster"]) == (1, True, True)


def test_the_chat_hears_what_was_declared_and_only_the_players_are_asked():
    duel = party_of(IN_ORDER, attack(0, 2, 2), *waits(1))
    assert step_lines(duel) == ["Ash attacks Gob with Sword ×2. Bryn waits.", "Gob is next to declare."]
    lines = step_lines(duel.played([attack(2, 1), *waits(3)]))
    assert lines[1:] == ["Roll for round 1.", "Ash: roll 2d20 (Sword +0, needs 15+)"]


def test_the_chat_hears_the_terms_though_someone_arrives_wounded():
    lines = step_lines(party_of(Adjust(0, "hp", -5, "Arrives wounded"), deadly=True))
    assert lines[0] == "Party against Goblins: Vega duel, Quest, Simple, Deadly."
    assert lines.count("Ash: 45 HP · Bryn: 50 HP · Gob: 20 HP · Hob: 20 HP") == 1


def test_a_fight_is_told_with_its_targets():
    entries = attack(0, 2, 2), cast(1, "Cure", 0), attack(2, 0), *waits(3)
    duel = party_of(IN_ORDER, *entries).enter(dice([15, 15], [15], [15], []), NOW)
    assert step_lines(duel)[:2] == [
        "Round 1: Ash hits Gob for 20. Bryn's Cure heals 15 on Ash. Gob hits Ash for 20. Gob falls.",
        "Ash: 45 HP · Bryn: 50 HP · Hob: 20 HP · Out: Gob",
    ]
    text = "\n".join(duel_lines(decode_duel(encode_duel(duel))))
    assert text.startswith("Party v Goblins")
    assert "Ash → Gob: Target is out · The die is lost (ruling)" in text


def test_any_bonus_may_be_adjusted_as_in_a_duel():
    assert party_of(Adjust(0, "dodge", 2, "a charm")).moves[0].passage.tally == "Ash's dodge bonus: +0 → +2"


def test_a_die_that_does_not_count_says_why():
    entries = attack(0, 2, 2), attack(1, 3, 2), attack(2, 0, 2), *waits(3)
    duel = party_of(IN_ORDER, *entries, dice([15, 15], [15, 15], [2, 15], []))
    second_swings = duel.moves[-1].passage.beats[1].findings
    assert {each.who: each.text for each in second_swings} == {0: "Fight is over", 1: "Fight is over", 2: "Already out"}
