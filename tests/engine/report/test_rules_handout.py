import pytest
from msgspec.structs import replace

from engine.formats.rule_set_file import bundled_rule_sets
from engine.report.pdf.rules_handout import rules_handout
from engine.rule_sets.wording import rules_in_words
from engine.rules.rule_set import Outcome, Range, SpecialMove
from tests.pdfs import assert_inside_margins, page_texts

BRAWL = bundled_rule_sets()[1]


def with_rows(count, label="Blow"):
    rows = tuple(Outcome(f"{label} {at}", roll=Range(at, at), damage=at) for at in range(1, count + 1))
    return replace(BRAWL, sides=100, outcomes=rows)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("rules", [*bundled_rule_sets(), with_rows(30)], ids=lambda rules: rules.name)
def test_all_the_words_are_on_one_page(rules, paper):
    (page,) = (" ".join(text.split()) for text in page_texts(rules_handout(rules, paper).content))
    assert all(line in page for section in rules_in_words(rules) for line in section.lines)
    assert rules.name in page and rules.notes in page and rules.credit in page


def test_a_huge_set_runs_on_and_stays_inside_the_margins():
    moves = tuple(SpecialMove(f"{'W' * 76} {at}", bonus=at) for at in range(20))
    huge = replace(with_rows(50, "W" * 76), name="W" * 80, notes="A line.\n" * 499, moves=moves)
    content = rules_handout(huge, "A4").content
    assert "knocked out at 0" in page_texts(content)[-1]
    assert_inside_margins(content)
