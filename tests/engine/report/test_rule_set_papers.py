"""The record and the blank sheet of a duel under a rule set."""

from random import Random

import pytest

from engine.report.pdf.duel_sheet import blank_sheet_pdf
from engine.report.pdf.record import record_pdf
from tests.duels import custom_duel, random_duel, roll
from tests.pdfs import assert_inside_margins, pdf_text
from tests.rule_sets import plain_set, random_set, sample_set


def sheets(duel):
    return [pdf_text(blank_sheet_pdf(duel.game.game_type, setup).content) for setup in (None, duel.setup)]


def test_the_record_shows_every_die_of_a_sum_and_the_working_of_the_damage():
    rules = plain_set(hp=30, dice=3, sides=6, first="listed", outcomes=[{"damage": "2d6+1", "times": 2}])
    fighters = [{"name": "Ash"}, {"name": "Bryn", "armor": 3}]
    duel = custom_duel(rules, roll([6, 6, 5], [2, 3, 4]), roll([4, 5], []), fighters=fighters)
    record = pdf_text(record_pdf(duel).content)
    for words in ("6 + 6 + 5 = 17 and 2 + 3 + 4 = 9", "Bryn takes 17", "Damage 10 from 2d6+1, × 2, less 3 for armor"):
        assert words in record
    assert "published rules" not in record


def test_the_sheet_has_the_sets_table_moves_and_rewards():
    for sheet in sheets(custom_duel(sample_set("tavern-brawl", rewards={"win": [40, 4]}))):
        for words in ("Tavern brawl", "Crushing blow, 2 damage", "Second wind", "Defence roll", "40 Exp and $4"):
            assert words in sheet


def test_the_largest_set_loses_no_row_on_paper():
    long = "of the Most Ancient and Honourable Order of the Silver Hand"
    limits = {key: {"min": 2, "max": 19} for key in ("margin", "roll", "total", "defence_roll")}
    outcomes = [{"label": f"Blow {n} {long}", "damage": "2d6+1", "backlash": "weapon"} | limits for n in range(50)]
    moves = [{"name": f"Move {n} {long}", "bonus": n, "uses": n + 1} for n in range(20)]
    duel = custom_duel(plain_set(name=f"Rules {long}", rounds=100, outcomes=outcomes, moves=moves, notes="word " * 800))
    record = record_pdf(duel).content
    assert_inside_margins(record)
    assert_inside_margins(blank_sheet_pdf(duel.game.game_type, duel.setup).content)
    for paper in (*sheets(duel), pdf_text(record)):
        assert all(f"Blow {n} of" in paper for n in range(50)) and f"Move 19 {long}," in paper


@pytest.mark.parametrize("seed", range(8))
def test_any_set_prints(seed):
    duel = random_duel("custom", seed)
    assert duel.verdict.headline in pdf_text(record_pdf(duel).content)
    assert all("Outcome" in sheet for sheet in sheets(custom_duel(random_set(Random(seed)))))


def test_markup_in_a_set_is_printed_as_it_was_typed():
    typed = {key: f"<b>{key}&amp;" for key in ("name", "credit", "notes", "label", "move")}
    row, move = {"label": typed["label"], "damage": 1}, {"name": typed["move"], "bonus": 1}
    texts = {key: typed[key] for key in ("name", "credit", "notes")}
    duel = custom_duel(plain_set(**texts, outcomes=[row], moves=[move]))
    record = pdf_text(record_pdf(duel).content)
    assert all(text in record for text in typed.values())
    assert all(typed[key] in sheet for sheet in sheets(duel) for key in ("name", "label", "move"))


def test_a_guilds_rewards_are_not_called_the_defaults():
    record = pdf_text(record_pdf(custom_duel(plain_set(rewards={"win": [50, 10]}))).content)
    assert "As the rule set gives it" in record and "defaults" not in record
