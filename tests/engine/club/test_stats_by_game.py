"""A character's stats for a second game: in the data folder, in the roster's files and on paper."""

import json

import pytest
from msgspec.structs import replace

from engine.club.character import Character, character_to_document, check_character, stats_of, with_stats
from engine.errors import MalformedError
from engine.formats.roster.export import roster_csv, roster_json
from engine.formats.roster.import_plan import plan_import
from engine.games import GAMES
from engine.report.pdf.character_sheet import character_sheet_pdf
from engine.rules.tables import Tables
from engine.storage.data_store import DataStore
from tests.characters import vega_character
from tests.joust import JOUST, JoustStats, Lance
from tests.pdfs import page_texts

STATS = JoustStats(30, "boar", True, (Lance("Thorn", 3),))


@pytest.fixture
def kay(monkeypatch):
    monkeypatch.setitem(GAMES, "joust", JOUST)
    return with_stats(vega_character("Kay", "kay", hp=80), "joust", STATS)


def test_vega_stats_are_stored_flat_and_others_under_their_game(kay):
    document = character_to_document(kay)
    assert (list(document), document["hp"], list(document["stats"])) == (["name", "id", "hp", "stats"], 80, ["joust"])


def test_stats_outlast_a_save_while_their_game_is_not_registered(kay, tmp_path, monkeypatch):
    with DataStore.open(tmp_path) as store:
        store.roster.save(kay)
    with monkeypatch.context() as without:
        without.delitem(GAMES, "joust")
        with DataStore.open(tmp_path) as store:
            store.roster.save(replace(store.roster.characters["kay"], level=3))
            (unread,) = plan_import(roster_json(store.roster.characters.values()), {}).added
    assert stats_of(unread, "joust") == STATS
    assert DataStore.open(tmp_path, write=False).roster.characters == {"kay": replace(kay, level=3)}


def test_both_exports_carry_them(kay):
    for content in (roster_json([kay]), roster_csv([kay], {})):
        assert plan_import(content, {}).added == (kay,)


def test_an_import_changes_only_the_stats_that_it_names(kay):
    in_json = {
        "format": "duelsheet-roster",
        "version": 1,
        "characters": [{"name": "Kay", "stats": {"joust": {"hp": 7}}}],
    }
    for content in ("name,Joust HP\nKay,7", json.dumps(in_json)):
        (change,) = plan_import(content.encode(), {"kay": kay}).changed
        assert change.differences == ("Joust HP: 30 → 7",)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ("100,Horse,no", "column “joust hp”: Kay's HP is 100; it must be from 1 to 99"),
        ("5,Camel,no", "column “joust mount”: “Camel” must be Horse or Wild boar"),
        ("5,Horse,perhaps", "column “joust shield”: “perhaps” must be yes or no"),
    ],
)
def test_a_bad_cell_is_named(kay, cells, message):
    with pytest.raises(MalformedError, match=message):
        plan_import(f"name,hp,joust hp,joust mount,joust shield\nKay,80,{cells}".encode(), {})


def test_two_rows_may_not_share_a_name(kay):
    with pytest.raises(MalformedError, match="more than one lance named “A”"):
        check_character(with_stats(kay, "joust", JoustStats(lances=(Lance("A"), Lance("A")))))


def test_the_printed_sheet_has_a_game_only_for_those_who_have_its_stats(kay):
    with_them, without = (page_texts(character_sheet_pdf(c, Tables(), (0, 0)).content) for c in (kay, Character("Bo")))
    assert all(words in "".join(with_them) for words in ("Wild boar", "Thorn", "reach 3, wood Ash"))
    assert "joust" not in "".join(without).lower()
