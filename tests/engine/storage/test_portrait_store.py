"""Portraits and notes in the data folder, in second copies of it, and in roster files."""

import json
import shutil

import pytest
from msgspec.structs import replace

from engine.club.tournaments.models import Entrant, Tournament
from engine.errors import MalformedError
from engine.formats.duel_file import encode_duel
from engine.formats.roster.export import monsters_csv, roster_csv, roster_json
from engine.formats.roster.import_plan import plan_import
from engine.storage.data_store import DataStore
from tests import quests
from tests.characters import vega
from tests.pictures import BLUE, GREEN, RED, plain, portrayed
from tests.stores import JON, SALLY, bout, club
from tests.workbooks import xlsx

NOTES = '=HYPERLINK("x")\nFears fire, "and" 007'


@pytest.fixture
def store(tmp_path):
    with club(tmp_path / "data") as opened:
        opened.roster.save(portrayed(opened, JON, plain(RED), notes=NOTES))
        yield opened


def jon(store):
    return store.roster.characters["jon"]


def pictures(portraits):
    return [each.picture() for each in portraits]


def version(store):
    return json.loads(store.roster.database.path.read_bytes())["about"]["1"]["version"]


def exported(store, **options):
    characters = store.roster.characters.values()
    return roster_json(characters, store.portraits.pictures_of(characters), **options)


def test_the_roster_is_version_3_just_while_anyone_has_a_portrait_or_notes(store):
    """Release 1.2.0 refuses that version whole, where it would drop what it does not know."""
    versions = [version(store)]
    for step in (
        lambda: store.roster.delete("jon"),
        lambda: store.roster.save(JON),
        lambda: store.roster.monsters.save(replace(quests.GOBLIN, notes="Cowardly")),
        lambda: store.roster.monsters.save(quests.GOBLIN),
    ):
        step()
        versions.append(version(store))
    assert versions == [3, 3, 1, 3, 2]


def test_an_old_duel_shows_todays_picture_and_is_not_changed_by_it(store):
    duel = store.duels.save(bout("old"))  # it knows Jon by name alone
    assert pictures(store.portraits.of_duel(duel)) == [plain(RED), None]
    store.roster.save(portrayed(store, jon(store), plain(GREEN), name="Jonas"))
    store.roster.delete("jon")
    assert pictures(store.portraits.of_duel(duel)) == [plain(GREEN), None]
    assert store.portraits.of_duel(duel)[0].name == "Jon"
    assert encode_duel(store.duels.load("old")) == encode_duel(duel)


def test_every_monster_of_a_kind_has_its_picture_and_entrants_have_theirs(store):
    store.roster.monsters.save(portrayed(store, quests.GOBLIN, plain(GREEN)))
    fight = quests.fight([quests.character(quests.BRANNOC)], [quests.monsters(quests.GOBLIN, 2)])
    assert pictures(store.portraits.of_duel(fight)) == [None, plain(GREEN), plain(GREEN)]
    cup = Tournament("Cup", "knockout", (Entrant("Guest"), Entrant("Jon", "Alex", "jon")))
    assert pictures(store.portraits.of_entrants(cup)) == [None, plain(RED)]


def test_choosing_a_damaged_picture_again_mends_it_and_only_a_pictures_name_is_a_file(store):
    portrait = store.portraits.of(jon(store))
    portrait.file.write_bytes(plain(BLUE))
    assert portrait.picture() is None
    store.portraits.add(plain(RED))
    assert portrait.picture() == plain(RED)
    assert store.portraits.of(replace(JON, portrait="../roster.json")).file is None


def test_they_go_along_to_a_new_folder_and_are_fetched_from_an_old_one(store, tmp_path):
    store.move_to(tmp_path / "new")
    assert store.portraits.of(jon(store)).picture() == plain(RED)
    with club(tmp_path / "other") as other:
        other.conflict_copies.fetch_from(tmp_path / "data", lambda *_: None)
        (path,) = other.conflict_copies.paths()
        other.conflict_copies.settle_roster(path, other.conflict_copies.read(path), take=True)
        assert (other.portraits.of(jon(other)).picture(), jon(other).notes) == (plain(RED), NOTES)


def second_copy(store, tmp_path, character):
    with club(tmp_path / "laptop") as laptop:
        laptop.roster.save(character)
    path = shutil.copy(laptop.roster.database.path, store.folder.root / "roster (laptop).json")
    return path, store.conflict_copies.read(path)


def test_a_second_copy_that_has_neither_takes_neither_away(store, tmp_path):
    before = jon(store)
    store.conflict_copies.settle_roster(*second_copy(store, tmp_path, replace(JON, level=9)), take=True)
    assert jon(store) == replace(before, level=9)


def test_the_copy_that_gives_way_brings_back_its_portrait_and_notes(store, tmp_path):
    before = jon(store)
    path, other = second_copy(store, tmp_path, portrayed(store, JON, plain(BLUE), notes="Brave"))
    (change,) = store.conflict_copies.roster_merge(other).changed
    assert change.differences[0] == "Another portrait" and change.differences[1].endswith("→ “Brave”")
    kept = store.conflict_copies.settle_roster(path, other, take=True)
    assert plan_import(kept.read_bytes(), store.roster.characters).characters == (before,)


def test_a_json_roster_carries_the_pictures_and_the_notes_only_if_asked(store):
    plan = plan_import(exported(store, notes=True), {})
    assert (plan.added, list(plan.pictures.values()), plan.notes) == ((jon(store), SALLY), [plain(RED)], ())
    for content in (exported(store), roster_csv([jon(store)], {}), monsters_csv([jon(store)])):
        assert b"Fears" not in content


def test_a_roster_with_pictures_may_pass_the_usual_limit(store):
    assert len(plan_import(exported(store) + b" " * 6_000_000, {}).added) == 2


@pytest.mark.parametrize(
    "content",
    [
        roster_json([JON]),
        roster_json([JON]).replace(b'"sample"', b'"notes": "", "portrait": null, "sample"'),
        roster_json([replace(JON, notes=" \n")], notes=True),
        b"name,hp\nJon,100",
        b"name,hp,Notes\nJon,100,",
        b"name,hp,Notes\nJon,100,n/a",
    ],
    ids=["json", "json with blanks", "blank notes", "no column", "empty cell", "n/a"],
)
def test_an_import_that_lacks_them_wipes_neither(store, content):
    assert plan_import(content, store.roster.characters).unchanged == 1


@pytest.mark.parametrize("spoilt", ["not base 64!", "AAAA", 7, None])
def test_a_damaged_picture_in_a_file_is_told_of_and_replaces_none(store, spoilt):
    document = json.loads(exported(store))
    document["pictures"] = dict.fromkeys(document["pictures"], spoilt)
    plan = plan_import(json.dumps(document).encode(), {"jon": portrayed(store, JON, plain(BLUE))})
    assert not plan.changed
    assert plan.notes == ("Skipped: the portrait of “Jon” (its picture is missing or damaged).",)


@pytest.mark.parametrize("notes", [NOTES, "007", "- one\n- two", "1/2", "n/a", "#REF!", "'quoted"])
def test_notes_stay_text_in_a_spreadsheet(notes):
    content = roster_csv([replace(JON, notes=notes)], {}, notes=True)
    assert plan_import(content, {}).added[0].notes == notes
    assert not content.decode().split(",jon,")[1].lstrip('"').startswith(tuple("=-01#"))


def test_notes_are_read_from_the_first_of_two_columns_and_have_a_limit():
    assert plan_import(b'name,hp,Notes,Notes\r\nAsh,5,"a\r\nb",c', {}).added[0].notes == "a\nb"
    with pytest.raises(MalformedError, match=r"row 2, column “GM notes”.*the limit is 20,000"):
        plan_import(b"name,hp,GM notes\nAsh,5," + b"x" * 20_001, {})


@pytest.mark.parametrize(
    "content",
    [
        b"name,hp,Notes\nJon,90,#NAME?",
        xlsx({"A": [["name", "hp", "Notes"], ["Jon", 90, b"<c><f>-owes</f><v/></c>"]]}),
    ],
    ids=["failed", "no saved result"],
)
def test_notes_that_a_spreadsheet_took_for_a_formula_are_skipped_and_the_row_is_read(store, content):
    plan = plan_import(content, store.roster.characters)
    assert [(vega(each).hp, each.notes) for each in plan.characters] == [(90, NOTES)]
    assert plan.notes == ("Skipped: the notes of “Jon” (the cell holds a failed formula).",)


def test_a_restore_brings_back_the_portrait_of_that_day(store, tmp_path):
    store.backups.save_to(tmp_path / "backup.zip")
    with DataStore.open(tmp_path / "elsewhere") as other:
        other.roster.save(portrayed(other, JON, plain(BLUE)))
        other.backups.restore(tmp_path / "backup.zip")
        assert (other.portraits.of(jon(other)).picture(), jon(other).notes) == (plain(RED), NOTES)
