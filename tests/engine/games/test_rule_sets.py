"""The rules of the game that a rule set makes, beyond the worked cases."""

import json

import pytest

from engine.duel.corrections import correct_entry
from engine.errors import DuelSheetError, MalformedError
from engine.formats.duel_file import decode_duel, encode_duel, replay_summary
from engine.report.chat.messages import step_lines
from engine.rule_sets.checks import read_rule_set
from engine.rule_sets.wording import outcome_sentence
from engine.rules.entries import Adjust, Choose, Concede
from tests.duels import NOW, custom_duel, duel_of, roll
from tests.rule_sets import HIT, plain_set, sample_set

LISTED = {"first": "listed"}


def figures(duel, *keys):
    summary = replay_summary(duel)
    return tuple(summary[key] for key in keys)


def move(who, name):
    return Choose(who, "move", (name,))


def test_the_opening_sums_the_dice_with_no_bonus_and_a_tie_is_rolled_again():
    fighters = [{"name": "Ash", "bonus": {"attack": 9}}, {"name": "Bryn"}]
    tied = custom_duel(plain_set(dice=2, sides=6, better="low"), roll([1, 4], [2, 3]), fighters=fighters)
    assert figures(tied, "first", "waiting") == (None, {"for": "roll", "dice": [2, 2], "sides": 6, "lowest": 1})
    assert figures(tied.played([roll([3, 3], [1, 4])]), "first") == (1,)


def test_the_opening_roll_does_not_shrink_the_die():
    duel = custom_duel(sample_set("deathroll", first="roll"), roll([3], [40]))
    assert replay_summary(duel)["waiting"] == {"for": "roll", "dice": [0, 1], "sides": 100, "lowest": 1}


def test_moves_stand_through_a_tie_that_is_rolled_again():
    rules = sample_set("hundred", reroll_ties=True, **LISTED)
    duel = custom_duel(rules, move(0, "Great effort"), Choose(1, "plain"), roll([10], [60]), roll([11], [60]))
    assert figures(duel, "hp") == ([5, 4],)


def test_a_level_clash_uses_up_the_round_and_its_moves():
    rules = plain_set(contest="clash", outcomes=[{"damage": 1}], moves=[{"name": "Feint", "bonus": 2}])
    duel = custom_duel(rules, move(0, "Feint"), Choose(1, "plain"), roll([3], [5]))
    assert figures(duel, "hp", "round") == ([5, 5], 2)
    assert duel.prompt.who == 1


def test_in_a_clash_both_use_their_attack_bonus_and_the_loser_makes_the_defence_roll():
    rules = plain_set(contest="clash", outcomes=[{"defence_roll": {"min": 9}, "damage": "margin"}])
    fighters = [{"name": "Ash", "bonus": {"defence": 50}}, {"name": "Bryn", "bonus": {"attack": 5}}]
    assert figures(custom_duel(rules, roll([9], [7]), fighters=fighters), "hp") == ([2, 5],)


@pytest.mark.parametrize(("on", "asked"), [("attack", [0]), ("defence", [1]), ("any", [0, 1])])
def test_only_those_whom_a_move_fits_are_asked(on, asked):
    duel, seen = custom_duel(plain_set(moves=[{"name": "Feint", "bonus": 2, "on": on}], **LISTED)), []
    while replay_summary(duel)["waiting"]["for"] == "choose":
        seen.append(duel.prompt.who)
        duel = duel.played([Choose(duel.prompt.who, "plain")])
    assert seen == asked


def test_another_attack_begins_with_the_moves_again_and_healing_then_ends_the_turn():
    rules = plain_set(outcomes=[{"backlash": 3, "again": True}], moves=[{"name": "Rest", "heal": 2}], **LISTED)
    duel = custom_duel(rules, Choose(0, "plain"), roll([1], [1]), move(0, "Rest"))
    assert figures(duel, "hp", "round") == ([4, 5], 1)
    assert duel.prompt.who == 1


def test_damage_and_backlash_are_rolled_in_turn_by_their_dealers_and_land_at_once():
    rules = plain_set(outcomes=[{"damage": "1d8", "backlash": "2d4-1"}], **LISTED)
    duel = custom_duel(rules, roll([1], [1]), roll([8], []))
    assert figures(duel, "hp", "waiting") == ([5, 5], {"for": "roll", "dice": [0, 2], "sides": 4, "lowest": 1})
    duel = duel.played([roll([], [2, 4])])
    assert (figures(duel, "hp"), duel.result.winner, duel.result.ending) == (([0, -3],), None, "knockout")


def test_backlash_by_weapon_is_the_defenders_and_by_roll_the_attackers():
    fighters = [{"name": "Ash", "damage": 9, "armor": 1}, {"name": "Bryn", "damage": 2}]
    for amount, taken in (("weapon", 5), ("roll", 11), ("margin", 8)):
        rules = plain_set(hp=50, outcomes=[{"backlash": amount, "times": 3}], **LISTED)
        assert figures(custom_duel(rules, roll([4], [7]), fighters=fighters), "taken") == ([taken, 0],)


def test_level_scores_add_whole_rounds_or_draw():
    rules, level = {"name": "Points", "rounds": 1, "outcomes": [HIT]} | LISTED, [roll([1], [1])] * 2
    assert custom_duel(rules | {"level_score": "draw"}, *level).result.ending == "draw"
    ahead = custom_duel(rules, *level, roll([9], [1]))
    assert ahead.result is None
    done = ahead.played([roll([1], [1])])
    assert (done.result.winner, done.result.ending, figures(done, "hp", "round")) == (0, "points", (None, 2))


def test_a_fighters_hp_counts_only_if_the_set_has_hp():
    rules = {"name": "Points", "rounds": 2, "outcomes": [HIT]} | LISTED
    duel = custom_duel(rules, roll([9], [1]), fighters=[{"name": "Ash"}, {"name": "Bryn", "hp": 1}])
    assert (figures(duel, "hp", "taken"), duel.result) == ((None, [0, 1]), None)


def test_an_adjustment_stops_at_nothing_taken_and_can_knock_out():
    duel = custom_duel(plain_set(), Adjust(0, "taken", -4, "a blessing"))
    assert figures(duel, "taken") == ([0, 0],)
    duel = duel.played([Adjust(0, "taken", 5, "a falling rock")])
    assert (duel.result.winner, duel.result.ending) == (1, "knockout")


def test_a_forfeit_pays_as_a_yield_and_the_duels_own_rewards_replace_the_sets():
    rules = plain_set(rewards={"win": [9, 8], "yield": [1, 2]})
    assert custom_duel(rules, Concede(1, "forfeit")).result.rewards == ((9, 8), (1, 2))
    own = custom_duel(rules, Concede(1, "forfeit"), rewards={"win": [5, 5], "yield": [0, 0]})
    assert own.result.rewards == ((5, 5), (0, 0))


def test_a_die_corrected_into_a_tie_sets_later_dice_aside_rather_than_sliding_them_forward():
    duel = custom_duel(sample_set("first-to-three", **LISTED), roll([9], [3]), roll([4], [8]))
    corrected = correct_entry(duel, 0, roll([3], [3])).applied("misread", NOW)
    assert corrected.log == (roll([3], [3]),)
    assert [item.entry for item in corrected.set_aside] == [roll([4], [8])]


def test_only_a_rule_set_needs_version_2_and_the_file_holds_the_whole_set():
    written = json.loads(encode_duel(custom_duel(sample_set("tavern-brawl"))))
    assert (written["version"], written["rule_set"]) == (2, sample_set("tavern-brawl"))
    other = json.loads(encode_duel(duel_of(game="bolsar", rule_set="not one")))
    assert (other["version"], other["rule_set"]) == (1, "not one")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 1}, "needs “version” 2"),
        ({"rule_set": None}, "“rule_set” is missing"),
        ({"rule_set": plain_set(colour="red")}, "“rule_set”: “colour” is not known"),
        ({"rule_set": plain_set(format="duelsheet-rule-set")}, "“format” is not known"),
        ({"fighters": [{"name": "Ash", "hp": 0}, {"name": "Bryn"}]}, "Ash's HP is 0"),
        ({"fighters": [{"name": "Ash", "bonus": {"attack": 10**6 + 1}}, {"name": "Bryn"}]}, "Ash's attack bonus"),
        ({"options": ["self_hit"]}, "no optional rule"),
    ],
)
def test_a_bad_duel_file_names_its_fault(change, cause):
    raw = json.loads(encode_duel(custom_duel(plain_set()))) | change
    with pytest.raises(DuelSheetError, match=cause):
        decode_duel(json.dumps(raw).encode())


def _row(**keys):
    return {"outcomes": [HIT, keys]}


ONE_LOSES = {"roll": {"max": 1}, "wins": "defender"}
SHRINKS = {"contest": "solo", "shrink": True}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"name": " "}, "“name”: the name is empty"),
        ({"dice": 11}, "“dice”: the number of dice is 11"),
        ({"sides": 1}, "“sides”"),
        ({"lowest": 2}, "“lowest”"),
        ({"rounds": 101}, "“rounds”"),
        ({"hp": True}, "“hp”: must be a whole number"),
        ({"hp": None}, "could never end"),
        ({"outcomes": [{"again": True}]}, "could never end"),
        ({"outcomes": []}, "the number of outcomes is 0"),
        ({"outcomes": [HIT] * 51}, "the number of outcomes is 51"),
        ({"target": 0}, "“target”: there is a target only"),
        ({"level_score": "draw"}, "“level_score”"),
        ({"contest": "clash", "first": "roll"}, "“first”"),
        ({"contest": "solo", "reroll_ties": True}, "“reroll_ties”"),
        ({"shrink": True, "outcomes": [ONE_LOSES]}, "“shrink”: .* rolls alone"),
        (SHRINKS | {"dice": 2, "outcomes": [ONE_LOSES]}, "“shrink”: .* one die"),
        (SHRINKS | {"outcomes": [{"damage": 1}, ONE_LOSES]}, "“shrink”: .* outcome 1 matches it first"),
        (SHRINKS, "“shrink”: .* any roll of 1 or less"),
        (SHRINKS | {"lowest": 0, "outcomes": [ONE_LOSES | {"roll": {"min": 1, "max": 1}}]}, "any roll of 1 or less"),
        (SHRINKS | {"outcomes": [{"total": {"max": 1}, "wins": "defender"}]}, "any roll of 1 or less"),
        ({"contest": "solo"} | _row(defence_roll={"min": 2}), "“outcomes” 2 “defence_roll”"),
        ({"contest": "clash"} | _row(again=True), "“outcomes” 2 “again”"),
        (_row(wins="attacker", damage=0), "“outcomes” 2 “damage”: .* no other effect"),
        (_row(times=2), "“times”"),
        (_row(margin={}), "“margin”: a condition needs"),
        (_row(margin={"min": 5, "max": 4}), "5, is above the highest, 4"),
        (_row(damage=-1), "the damage is -1"),
        (_row(damage="lots"), "not “lots”"),
        (_row(damage="0d6"), "the number of dice is 0"),
        ({"moves": [{"name": "Idle"}]}, "“moves” 1: a move must either"),
        ({"moves": [{"name": "Both", "bonus": 1, "heal": 1}]}, "cannot do both"),
        ({"moves": [{"name": "A", "bonus": 1}, {"name": "A", "heal": 1}]}, "already a move named"),
        ({"moves": [{"name": "Rest", "heal": 1, "on": "attack"}]}, "“moves” 1 “on”"),
        ({"contest": "clash", "moves": [{"name": "Rest", "heal": 1}]}, "“moves” 1 “heal”"),
        ({"rewards": {"draw": [1, 1]}}, "“draw” is not known"),
        ({"rewards": {"win": [-1, 0]}}, "“rewards” “win”"),
    ],
)
def test_a_bad_set_is_refused_by_key_and_cause(keys, cause):
    with pytest.raises(MalformedError, match=cause):
        read_rule_set(plain_set(**keys))


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (
            {"label": "Crushing blow", "margin": {"min": 11}, "damage": 2},
            "If the attacker wins by 11 or more: Crushing blow, 2 damage.",
        ),
        (
            {"margin": {"min": -9, "max": -3}, "backlash": "1d4"},
            "If the defender wins by 3 to 9: the attacker takes 1d4 damage.",
        ),
        ({"margin": {"min": 0, "max": 0}, "again": True}, "If the totals are equal: the attacker attacks again."),
        ({"roll": {"max": 1}, "wins": "defender"}, "If the attacker rolls 1 or less: the attacker loses the duel."),
    ],
)
def test_a_row_reads_as_a_sentence(row, words):
    assert outcome_sentence(read_rule_set(plain_set(outcomes=[row, HIT])), 0) == words


def test_the_chat_is_asked_for_the_die_that_is_owed_now():
    duel = custom_duel(sample_set("deathroll")).enter(roll([57], []), NOW)
    assert step_lines(duel, "wow") == ["Round 1: Ash rolls 57. The next roll is out of 57.", "Bryn: /roll 57"]


def test_a_shrinking_die_may_have_another_winning_row_above_the_one_for_a_one():
    outcomes = [{"margin": {"max": -8}, "wins": "attacker"}, ONE_LOSES]
    assert len(read_rule_set(plain_set(**SHRINKS, target=10, outcomes=outcomes)).outcomes) == 2


def test_the_log_names_the_move_that_gave_a_bonus():
    rules = plain_set(moves=[{"name": "Feint", "bonus": 2}], **LISTED)
    duel = custom_duel(rules, move(0, "Feint"), Choose(1, "plain"), roll([7], [8]))
    assert duel.moves[-1].passage.lines[0].startswith("Ash attacks with 7 +2 = 9 (Feint) against 8.")
