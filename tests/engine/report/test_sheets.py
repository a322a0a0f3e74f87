import pytest
from msgspec.structs import replace

from engine.club.house_rules import HouseRules
from engine.games import GAMES
from engine.games.vega.sheet import BONUS_NAMES, Attack, Spell
from engine.report.pdf.duel_sheet import blank_sheet_pdf, character_sheet_pdf
from engine.report.pdf.paper_sizes import PAPERS
from engine.rules.tables import Tables
from tests.characters import SAMPLE_CHARACTERS, vega_character
from tests.duels import duel_of, fighter, sample_duel
from tests.pdfs import assert_inside_margins, page_texts, pdf_text


def crowded(game):
    name, metadata = "W" * 80, GAMES[game].metadata
    ward = {"effect": "ward", "amount": 10**6, "percent": 100, "rounds": 100, "cost": 10**6, "quest_only": True}
    giant = fighter(
        name,
        player=name,
        hp=10**6,
        mp=10**6,
        bonus=dict.fromkeys(BONUS_NAMES, -50),
        assumed=BONUS_NAMES,
        attacks=[{"name": name[1:] + letter, "damage": 10**6} for letter in "ab"],
        spells=[{"name": f"{number}{name[3:]}"} | ward for number in range(100)],
    )
    rules = {
        "options": [option.key for option in metadata.options],
        "rulings": {ruling.key: ruling.most or list(ruling.choices)[-1] for ruling in metadata.rulings},
        "rewards": {role: [10**6, 10**6] for role in ("win", "lose", "yield", "flee")},
    }
    return duel_of(game=game, fighters=[giant] * 2, gm=name, room=name, **rules).setup


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("setup_for", [lambda game: None, lambda game: duel_of(game=game).setup, crowded])
@pytest.mark.parametrize("game", GAMES)
def test_a_blank_sheet_is_one_page(game, setup_for, paper):
    content = blank_sheet_pdf(GAMES[game], setup_for(game), paper).content
    (page,) = page_texts(content)
    assert GAMES[game].metadata.authors in page
    assert "#5" in page
    assert_inside_margins(content)


def test_a_filled_sheet_works_out_needs_and_graded_damage():
    text = pdf_text(blank_sheet_pdf(GAMES["vega"], sample_duel().setup).content)
    for words in (
        "Dodge +6 needs 9+",
        "Rapier 11+ 13 15 18 20 23 25",
        "#7",
        "Lethal 100 Exp and $100",
        "Sam, for Sally",
    ):
        assert words in text


def test_house_rules_fill_in_only_what_the_setup_leaves_unsaid():
    house = HouseRules({"vega": {"rounding": "down"}}, {"vega": {"lethal": {"win": (7, 8)}}})

    def text_for(setup):
        return pdf_text(blank_sheet_pdf(GAMES["vega"], setup, "A4", house).content)

    assert "Lethal 7 Exp and $8 (house rule)" in text_for(None)
    assert "Rapier 11+ 12 15 17 20 22 25" in text_for(replace(sample_duel().setup, rulings={}))
    assert "house rule" not in text_for(sample_duel().setup)


def test_the_bolsar_sheet_has_the_damage_table():
    assert "1–5 6–10 11–15 16–19 Damage 1 2 3 5" in pdf_text(blank_sheet_pdf(GAMES["bolsar"], None).content)


def test_a_character_sheet_has_the_sums_the_kit_and_the_totals():
    (page,) = page_texts(character_sheet_pdf(SAMPLE_CHARACTERS[1], Tables(), (7600, -20)).content)
    assert "Dodge +6 +3 for level, +2 for Dexterity, +1 for Luck: needs 9+" in page
    for words in ("Fire attack spell, 35 damage, 8 MP", "7,600 Exp", "−$20 Money", "has enough Exp for level 7"):
        assert words in page


def test_a_character_sheet_lists_all_that_they_own_even_without_hit_points():
    attacks = tuple(Attack(f"Axe {number}", number) for number in range(100))
    spells = tuple(Spell(f"Charm {number}", "other") for number in range(100))
    character = vega_character("W" * 80, player="অর্জুন", luck=40, attacks=attacks, spells=spells)
    printed = character_sheet_pdf(character, Tables(), (10**9, 10**9), "A4")
    text = pdf_text(printed.content)
    assert all(f"{item.name} " in text for item in (*attacks, *spells))
    assert "† This bonus is a guess" in text
    assert "অর্জুন" in printed.warnings[0]
    assert_inside_margins(printed.content)
