"""Other people's spreadsheets: their headings, their empty cells, and their totals."""

import json

import pytest
from msgspec.structs import replace

from engine.club.character import Character, LedgerEntry, character_to_document
from engine.club.earnings import Earnings
from engine.errors import MalformedError
from engine.formats.roster.export import roster_csv, template_csv
from engine.formats.roster.headings import Headings
from engine.formats.roster.import_plan import plan_import
from engine.formats.roster.roster_file import ImportOptions
from engine.rules.entries import Concede
from engine.storage.data_store import DataStore
from tests.characters import vega_character
from tests.duels import CASES, NOW, duel_of

KNOWN = json.loads((CASES / "roster-files.json").read_text(encoding="utf-8"))


def read(text, **options):
    return [replace(each, id="") for each in plan_import(text.encode(), {}, options=ImportOptions(**options)).added]


@pytest.mark.parametrize("case", KNOWN, ids=lambda case: case["name"])
def test_a_known_case(case):
    added = plan_import(case["text"].encode(case["encoding"]), {}).added
    for character, expected in zip(added, case["expect"], strict=True):
        assert expected.items() <= character_to_document(character, complete=True).items()


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("Char. Name|max_health|Lvl|XP|Gold (gp)|MaxMP", "name|hp|level|exp|money|mp"),
        ("Your name|What is your character's name?|Character level", "player|name|level"),
        ("Name|Player|Character", "name|player|"),
        ("Name|Character", "player|name"),
        ("Name|Player|Char. Name", "|player|name"),
        ("Name|Player|PC", "name|player|"),
        ("Name|Char|Toon|PC", "name|||"),
        ("Name|Character (notes)", "name|notes"),
        ("Name|Character's pet name", "name|"),
        ("Name|Player|In-game name", "name|player|"),
        ("Name|Your name", "name|"),
        ("Your name|Toon", "player|name"),
        ("PC|Player", "name|player"),
        ("Name|Character full name", "player|name"),
        ("Name|Full name of your character", "player|name"),
        ("Name|Character Name (first and last)", "player|name"),
        ("Name|In-game name", "player|name"),
        ("Name|IGN", "player|name"),
        ("Name (OOC)|Name (IC)", "player|name"),
        ("Discord name|Name|Character Name", "|player|name"),
        ("Discord name|Name|Character", "|player|name"),
        ("Name|Discord Name|Player Name", "name||player"),
        ("Discord name|Played by", "|player"),
        ("Health|Max HP|Hit Points", "||hp"),
        ("Starting XP|XP", "|exp"),
        ("Character|Character Name", "|name"),
        ("PC|Character", "|name"),
        ("Gold|Coins|Gold", "money||"),
        ("Name (player)|Name (character)", "player|name"),
        ("Health|Max Health|Current HP", "|hp|"),
        ("HP|Max HP", "hp|"),
        ("Weapon 1|Dmg|Weapon 2 name|Weapon 2 dmg", "weapon|weapon damage|weapon 2|weapon 2 damage"),
        ("Damage|Guild|Character ID", "||"),
        ("Total XP|Starting gold|Total gold", "exp|money|"),
    ],
)
def test_headings_are_understood(header, columns):
    assert Headings().columns_for(header.split("|")) == columns.split("|")


def test_of_two_words_for_one_column_the_first_is_read_and_the_other_reported():
    text = "name,hp,Gold,Cash\nAsh,5,1,2"
    plan = plan_import(text.encode(), {})
    assert (plan.added[0].money, plan.notes) == (1, ("Skipped: “Cash”.",))
    assert read(text, columns={2: "", 3: "money"})[0].money == 2
    with pytest.raises(MalformedError, match="columns “Gold” and “Cash”: Money is there twice"):
        read(text, columns={3: "money"})


def test_headings_in_another_language_are_read_as_the_gm_says():
    text = "Клуб\nИмя;Игрок;Жизнь\nИван;Ольга, Сергей;90"
    assert read(text, columns={0: "name", 2: "hp"}) == [vega_character("Иван", "", hp=90)]


@pytest.mark.parametrize("cell", ["-", "–", "—", "--", "N/A", "n/a", "n.a.", "$-", " $ -   ", "- €"])
def test_a_way_to_say_nothing_is_an_empty_cell(cell):
    text = f"name,hp,player,mp,money,weapon,weapon damage\n{','.join([cell] * 7)}\nNa,5,{','.join([cell] * 5)}"
    assert read(text) == [vega_character("Na", "", hp=5)]


@pytest.mark.parametrize("name", ["N/A", "–", "'N/A", "#REF!", "Bow [30m]", "Bow [30m range]"])
def test_a_name_that_looks_like_something_else_comes_back_from_an_export(name):
    character = Character(name, player=name)
    assert plan_import(roster_csv([character], {}), {}).added == (character,)


@pytest.mark.parametrize("escape", ["\x1b", "^[", "\\033", "←", ""])
def test_colour_codes_are_taken_out(escape):
    text = "~[1mname~[0m;hp\n~[1;32mSally~[0m;~[38;5;196m100~[m".replace("~", escape)
    assert read(text) == [vega_character("Sally", "", hp=100)]


def test_a_table_copied_from_a_chat_is_read_without_its_fence():
    assert read("```csv\nname,hp\nAsh,5\n```") == [vega_character("Ash", "", hp=5)]


def test_the_template_adds_only_what_is_filled_in():
    plan = plan_import(template_csv() + b"Ash,,,,,,30", {})
    assert ([each.name for each in plan.added], plan.notes) == (["Ash"], ("Skipped: the example in row 2.",))


@pytest.fixture
def store(tmp_path):
    """Jon has won 100 Exp and $100 as a guest."""
    with DataStore.open(tmp_path) as store:
        store.duels.save(duel_of(Concede(1, "yield")))
        yield store


def imported(store, text, totals=None):
    """Whom the import would ask about, and Jon's Exp and money after it."""
    plan = plan_import(
        text.encode(), store.roster.characters, (), ImportOptions(totals=totals), Earnings(store.roster.ledger())
    )
    store.roster.save(*plan.characters)
    account = store.roster.ledger().account(
        next(each for each in store.roster.characters.values() if each.name == "Jon")
    )
    return plan.with_rewards, account.exp, account.money


@pytest.mark.parametrize("on_roster", [True, False])
@pytest.mark.parametrize(("totals", "figures"), [(True, (500, 40)), (False, (600, 140))])
def test_totals_count_no_reward_twice(store, on_roster, totals, figures):
    store.roster.save(*[Character("Jon")] * on_roster)
    for _ in range(2):
        assert imported(store, "name,hp,xp,gold\nJon,5,500,40\nAsh,5,7,7", totals)[1:] == figures


def test_it_asks_only_where_a_reward_could_count_twice(store):
    store.roster.save(Character("Jon", exp=10, entries=(LedgerEntry(NOW, "Fine", 0, -30),)))
    assert imported(store, "name,hp,xp\nJon,5,10\nAsh,5,7") == ((), 110, 70)
    assert imported(store, "name,hp,xp\nJon,5,20\nAsh,5,8") == (("Jon",), 120, 70)


def test_a_heading_that_says_total_needs_no_answer_and_an_empty_total_changes_nothing(store):
    store.roster.save(Character("Jon", money=5))
    assert imported(store, "name,hp,Total XP,Total gold\nJon,5,300,-")[1:] == (300, 105)


@pytest.mark.parametrize(
    ("header", "cells", "totals", "asks", "figures"),
    [
        ("XP,Total XP,Gold", "1000,1100,300", None, True, (1100, 400)),
        ("XP,Total XP,Gold", "1000,1100,300", True, True, (1100, 300)),
        ("exp,total money", "1000,300", None, False, (1100, 300)),
        ("exp,total money", "1500,350", False, True, (1600, 350)),
        ("exp,total money", "1500,350", True, True, (1500, 350)),
        ("exp,money,total exp,total money", "900,50,1,1", True, False, (1000, 150)),
        ("Starting gold,Total XP", "50,1200", None, False, (1200, 150)),
        ("Gold", "", None, False, (1100, 300)),
        ("Gold", "", True, False, (1100, 300)),
        ("Gold", "", False, False, (1100, 100)),
        ("money,total money", ",", None, False, (1100, 100)),
    ],
)
def test_exp_and_money_are_each_read_by_their_own_heading(store, header, cells, totals, asks, figures):
    store.roster.save(Character("Jon", exp=1000, money=200))
    assert imported(store, f"name,hp,{header}\nJon,5,{cells}", totals) == (("Jon",) * asks, *figures)


def test_an_empty_total_changes_nothing_for_one_without_rewards(store):
    store.roster.save(Character("Jon"), ash := Character("Ash", money=7))
    imported(store, "name,hp,Total gold\nAsh,5,")
    assert store.roster.characters[ash.id].money == 7


def test_a_total_below_what_was_earned_is_refused(store):
    with pytest.raises(
        MalformedError, match="row 2, column “xp”: 60 cannot be the total Exp of “Jon”, who has earned 100"
    ):
        imported(store, "name,hp,xp\nJon,5,60", totals=True)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("Toon,Health\nJon,lots\n", "row 2, column “Health”"),
        ("Toon,Health,Gold\nJon,5,99999999999999\n", "row 2, column “Gold”"),
        ("Toon,Health,Weapon 1,Dmg\nJon,5,Axe,\n", "row 2, column “Dmg”"),
        ("Toon,Health\n,5\n", "row 2, column “Toon”"),
    ],
)
def test_an_error_names_the_column_as_the_file_does(text, place):
    with pytest.raises(MalformedError, match=place):
        read(text)
