from pathlib import Path

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from engine.errors import DuelSheetError, MalformedError, NewerVersionError
from engine.formats.duel_file import encode_duel
from engine.formats.rule_set_file import bundled_rule_sets, decode_rule_set, open_rule_set, rule_set_toml
from engine.report.pdf.record import record_pdf
from engine.rules.rule_set import Outcome, Range, RuleSet, SetRewards, SpecialMove
from tests.duels import custom_duel, duel_of
from tests.mangling import mangled

SAMPLES = Path(__file__).parents[2] / "samples"
BRAWL = (SAMPLES / "tavern-brawl.rules.toml").read_text()
EVERY_KIND = RuleSet(
    name='The "Ninefold" \\ Дуэль #1',
    notes="Two lines,\r\nand\ta hard\xa0space… " + "Wait... " * 100 + "\x7f\x00\u2028",
    dice=2,
    lowest=0,
    better="low",
    reroll_ties=True,
    rounds=3,
    level_score="draw",
    outcomes=(Outcome("Both", margin=Range(-2, 2), damage="2d6+1", backlash=0, times=2, again=True), Outcome()),
    moves=(SpecialMove("Feint", 2, -3, "defence"),),
    rewards=SetRewards(win=(5, 0), yielding=(1, 2)),
)


def test_the_bundled_sets_are_the_samples_marked_as_examples():
    samples = {open_rule_set(path) for path in SAMPLES.glob("*.rules.toml")}
    assert {replace(each, credit="") for each in bundled_rule_sets()} == samples
    assert {each.credit for each in bundled_rule_sets()} == {"An example that comes with Duel Sheet"}


@pytest.mark.parametrize("rules", [*bundled_rule_sets(), EVERY_KIND], ids=lambda rules: rules.name[:9])
def test_what_is_written_reads_back_the_same(rules):
    assert decode_rule_set(rule_set_toml(rules)) == rules


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_saved_by_notepad_reads_as_a_clean_one(encoding):
    text = BRAWL.replace("Tavern", "Café")
    saved = text.replace("\n", "\r\n").replace(" = ", "\xa0=\xa0").encode(encoding)
    assert decode_rule_set(saved) == decode_rule_set(text.encode())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hp = 5", "hitpoints = 5", "“hitpoints” is not known"),
        ("hp = 5", 'hp = "five"', "“hp”: must be a whole number, not text"),
        ("hp = 5", "hp = 5\nhp = 6", "line 6, “hp = 6”: it is given twice"),
        ("hp = 5", "hp = 5\ntarget = 0", "“target”: there is a target only where"),
        ("damage = 2", 'damage = "lots"', "“outcomes” 1 “damage”: the damage must be a whole number, dice"),
        ("hp = 5", "", "the duel could never end"),
        ("hp = 5", "a." * 300 + "b = 1", "nested too deeply"),
        ("duelsheet-rule-set", "duelsheet-house-rules", "import it on the House rules page"),
    ],
)
def test_a_bad_file_is_refused_with_its_key_and_cause(old, new, message):
    with pytest.raises(MalformedError, match=message):
        decode_rule_set(BRAWL.replace(old, new).encode())


def test_a_later_version_asks_for_an_update():
    with pytest.raises(NewerVersionError):
        decode_rule_set(BRAWL.replace("version = 1", "version = 2").encode())


def test_a_set_comes_out_of_a_duel_file_or_its_record():
    rules = decode_rule_set(BRAWL.encode())
    duel = custom_duel(to_builtins(rules))
    assert decode_rule_set(encode_duel(duel).decode().encode("utf-16")) == rules
    assert decode_rule_set(record_pdf(duel, "A4").content) == rules
    with pytest.raises(MalformedError, match="holds no rule set"):
        decode_rule_set(encode_duel(duel_of()))


def test_a_mangled_file_is_refused_or_can_be_written_again():
    for seed in range(400):
        try:
            rules = decode_rule_set(mangled(BRAWL.encode(), seed))
        except DuelSheetError:
            continue
        assert decode_rule_set(rule_set_toml(rules)) == rules
