"""A data folder with portraits and notes, as it was written. Every later release must open it: never regenerate it."""

from pathlib import Path

import pytest

from engine.formats.roster.import_plan import plan_import
from engine.storage.archive import holdings_of
from tests.stores import saved_data

SAVED = Path(__file__).parents[2] / "data" / "roster-v3"
NOTES = "Owes the guild $40.\n=Fears fire, «огонь»"


@pytest.fixture(params=["folder", "backup"])
def saved(request, tmp_path):
    with saved_data(SAVED, request.param, tmp_path / "data") as store:
        yield store


def test_its_portraits_and_notes_open(saved):
    jon, (goblin,) = saved.roster.characters["jon"], saved.roster.monsters.characters.values()
    assert (jon.notes, goblin.notes) == (NOTES, "Flees at 10 HP")
    assert saved.portraits.of(goblin).picture().startswith(b"\x89PNG")
    of_jon, of_deleted_sally = (each.picture() for each in saved.portraits.of_duel(saved.duels.load("first")))
    assert of_jon == (SAVED / "books" / "portraits" / jon.portrait).read_bytes()
    assert of_deleted_sally.startswith(b"\xff\xd8") and of_deleted_sally != of_jon


def test_its_exports_import():
    from_json, from_csv = (plan_import((SAVED / name).read_bytes(), {}) for name in ("roster.json", "roster.csv"))
    assert from_json.added[0].notes == from_csv.added[0].notes == NOTES
    assert list(from_json.pictures) == [from_json.added[0].portrait]


def test_its_backup_counts_the_pictures():
    holdings = holdings_of(*(SAVED / "backups").glob("*.zip"))
    assert (holdings.pictures, holdings.other_files) == (3, 0)
