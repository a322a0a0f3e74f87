import tomllib

import pytest

from engine.club.house_rules import HouseRules, check_house_rules
from engine.errors import MalformedError, NewerVersionError
from engine.formats.house_rules import house_rules_toml, read_house_rules
from engine.games import GAMES
from engine.rules.tables import Tables
from tests.mangling import mangled

HEAD = 'format = "duelsheet-house-rules"\nversion = 1\n'
OURS = HouseRules(
    {"vega": {"tie": "attacker", "attack_spell_rolls": 4}, "bolsar": {"rounds": 7, "counter": "same_roll"}},
    {"vega": {"quest": {"win": (10, 20)}}, "free_fight": {"": {"lose": (1, 0)}}},
    Tables(level=((1, -1), (5, 2)), luck=(), assumed=("dexterity",), experience=(5, 9), experience_step=7),
)


def read(text):
    return read_house_rules((HEAD + text).encode())


@pytest.mark.parametrize("rules", [HouseRules(), OURS])
def test_house_rules_come_back_equal(rules):
    content = house_rules_toml(rules)
    assert read_house_rules(content) == rules
    assert house_rules_toml(read_house_rules(content)) == content


def test_house_rules_are_equal_only_if_they_rule_alike():
    spelled_out = HouseRules({"vega": {"tie": "defender"}}, {"vega": {"lethal": {"win": (100, 100)}}})
    assert [spelled_out == HouseRules(), spelled_out != HouseRules()] == [True, False]
    for other in (HouseRules(OURS.rulings), HouseRules(rewards=OURS.rewards), HouseRules(tables=Tables(assumed=()))):
        assert other != HouseRules()


def test_every_ruling_reward_and_table_is_written_out():
    document = tomllib.loads(house_rules_toml(OURS).decode())
    for key in GAMES:
        assert document[key]["rulings"] == OURS.rulings_for(key)
    assert document["vega"]["rewards"]["lethal"]["yield"] == {"exp": 25, "money": 25}
    assert document["bolsar"]["rewards"]["win"] == {"exp": 0, "money": 0}
    assert list(document["tables"]) == ["level", "dexterity", "intelligence", "luck", "experience"]


def test_only_guessed_tables_are_called_assumed_and_only_the_published_one_published():
    defaults, ours = house_rules_toml(HouseRules()), house_rules_toml(OURS)
    assert (defaults.count(b"ASSUMED"), defaults.count(b"As published")) == (3, 1)
    assert (ours.count(b"ASSUMED"), ours.count(b"As published")) == (1, 0)


def test_what_is_absent_takes_its_default():
    assert read("") == HouseRules()
    assert read("[vega.rewards.lethal]\nwin.exp = 0").rewards_for("vega", "lethal")["win"] == (0, 100)


def test_a_table_counts_as_entered_once_changed_or_said_to_be():
    edited = house_rules_toml(HouseRules()).replace(b"from = 20, bonus = 1 }", b"from = 15, bonus = 1 }")
    assert read_house_rules(edited).tables.assumed == ("dexterity", "intelligence")
    assert read("tables.dexterity.assumed = false").tables.assumed == ("intelligence", "luck")


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")])
def test_a_file_saved_by_any_editor_is_read(encoding, line_end):
    text = "# Zoë's club\n" + house_rules_toml(OURS).decode().replace("tie = ", "tie\xa0=\xa0")
    assert read_house_rules(text.replace("\n", line_end).encode(encoding)) == OURS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[chess]", "“chess” is not known in the file"),
        ('[vega.rulings]\nties = "attacker"', r"“ties” is not known in \[vega.rulings\], which may hold tie,"),
        ('vega.rulings.tie = "both"', "Vega duel: the ruling “tie” must be defender or attacker, not “both”"),
        ("bolsar.rulings.rounds = 101", "Bolsar duel: the ruling “rounds” is 101; it must be from 1 to 100"),
        ("bolsar.rulings.attacks_per_round = true", "“attacks_per_round”: must be a whole number or text"),
        ("vega.rewards.deadly = {}", "“deadly” is not known"),
        ("vega.rewards.lethal.win = { gold = 5 }", "“win”: “gold” is not known"),
        ("vega.rewards.lethal.win.exp = -5", "Vega duel, lethal rewards: the Exp for “win” is -5"),
        ("bolsar.rewards.draw.exp = 5", r"“draw” is not known in \[bolsar.rewards\]"),
        ("tables.level.assumed = true", r"“assumed” is not known in \[tables.level\]"),
        ("tables.luck.rows = [{ from = 5 }]", r"\[tables.luck\] “rows” 1: “bonus” is missing"),
        ("tables.luck.rows = [{ from = 5, bonus = 51 }]", "the bonus in row 1 of the Luck table is 51"),
        ("tables.luck.rows = [{ from = 5, bonus = 1 }, { from = 5, bonus = 2 }]", "row 2 of the Luck table"),
        ("tables.experience.levels = []", "the number of levels in the experience chart is 0"),
        ("tables.experience.levels = [9, 8]", "the Exp for level 3 is 8"),
        ("tables.experience.each_further_level = 0", "the Exp for each further level is 0"),
        ("[vega.rulings]\ntie = attacker\n", "line 4, “tie = attacker”: invalid value; write words in straight quotes"),
        ("version = 1\n", "line 3, “version = 1”: it is given twice"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="lists"),
        pytest.param("a." * 100_000 + "a = 1", "nested too deeply", id="keys"),
        pytest.param("a = " + "9" * 5000, "far too long", id="digits"),
        pytest.param("vega.rulings.tie = 0x" + "f" * 5000, "“tie”", id="hex digits"),
        pytest.param("#" * 2_000_000, "limit of 1 MB", id="size"),
    ],
)
def test_a_bad_key_or_value_is_refused_by_name(text, message):
    with pytest.raises(MalformedError, match=message):
        read(text)


def test_another_kind_of_file_or_a_newer_one_is_refused():
    with pytest.raises(MalformedError, match="not a house-rules file"):
        read_house_rules(b"[project]")
    with pytest.raises(NewerVersionError):
        read_house_rules(HEAD.replace("1", "3").encode() + b"[chess]")


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (HouseRules({"chess": {}}), "not “chess”"),
        (HouseRules(rewards={"bolsar": {"lethal": {}}}), "no stakes “lethal”"),
        (HouseRules(rewards={"bolsar": {"": {"draw": (1, 1)}}}), "Bolsar duel, rewards: “draw” is not known"),
        (HouseRules(tables=Tables(assumed=("level",))), "no attribute table named “level”"),
    ],
)
def test_a_bad_edit_is_refused_by_name(rules, message):
    with pytest.raises(MalformedError, match=message):
        check_house_rules(rules)


def test_a_damaged_file_is_refused_in_one_line_or_gives_rules_that_work():
    lines = house_rules_toml(OURS).splitlines()
    content = b"\n".join(line.partition(b"#")[0] for line in lines if line and not line.startswith(b"#"))
    for seed in range(1000):
        try:
            rules = read_house_rules(mangled(content, seed))
        except MalformedError as error:
            assert len(str(error).splitlines()) == 1, seed
            continue
        assert read_house_rules(house_rules_toml(rules)) == rules, seed
        assert rules.tables.level_for(10_000) >= 1
