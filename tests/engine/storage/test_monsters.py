"""Monsters and line-ups in the roster's database."""

import json
import shutil

import pytest
from msgspec.structs import replace

from engine.club.line_up import LineUp, Member, Team
from engine.club.monsters import name_and_count, sample_monsters
from engine.club.names import numbered
from engine.errors import DamagedError, MalformedError
from engine.formats.roster.export import monsters_csv, roster_json
from engine.formats.roster.import_plan import plan_import
from engine.formats.roster.roster_file import ImportOptions
from engine.storage.archive import holdings_of
from engine.storage.data_store import DataStore
from tests.characters import edited, vega
from tests.stores import JON, bout, club, totals

GOBLIN, WOLF, SHAMAN, TROLL = sample_monsters()
AMBUSH = LineUp(
    (
        Team("Party", (Member("character", "Jon", "jon"),)),
        Team("Foes", (Member("monster", "Goblin", GOBLIN.id, count=4),)),
    ),
    ("self_hit",),
    True,
    {"win": (150, 80)},
    "Ambush",
)
AS_MONSTERS = ImportOptions(monsters=True)


def test_monsters_and_line_ups_are_kept_apart_from_the_characters(tmp_path):
    with club(tmp_path) as store:
        store.roster.monsters.save(GOBLIN, TROLL)
        store.roster.monsters.delete(TROLL.id)
        store.roster.line_ups.save(replace(AMBUSH, deadly=False), replace(AMBUSH, name="Other"), AMBUSH)
        store.roster.line_ups.delete("Other")
    with DataStore.open(tmp_path) as store:
        assert (list(store.roster.characters), store.roster.deleted()) == (["jon", "sally"], [])
        assert store.roster.monsters.characters == {GOBLIN.id: GOBLIN}
        assert store.roster.line_ups.saved == {"Ambush": AMBUSH}
        [(troll, _)] = store.roster.monsters.deleted()
        store.roster.monsters.save(troll)
        assert (store.roster.monsters.characters[TROLL.id], store.roster.monsters.deleted()) == (TROLL, [])


def test_the_roster_is_version_2_only_while_it_holds_what_an_older_app_would_lose(store):
    roster, versions = store.roster, []
    for change, *arguments in (
        (roster.delete, "jon"),
        (roster.line_ups.save, AMBUSH),
        (roster.line_ups.delete, "Ambush"),
        (roster.monsters.save, GOBLIN),
        (roster.monsters.delete, GOBLIN.id),
        (roster.save, JON),
    ):
        change(*arguments)
        versions.append(json.loads(roster.database.path.read_bytes())["about"]["1"]["version"])
    assert versions == [1, 2, 1, 2, 2, 2]


def test_a_monster_with_a_characters_name_takes_none_of_their_duels(store):
    store.duels.save(bout("a"))
    store.roster.monsters.save(replace(GOBLIN, name="Jon"))
    assert totals(store) == (JON.exp + 100, JON.money + 100)


def test_a_backup_holds_them(store, tmp_path):
    store.roster.monsters.save(GOBLIN)
    store.roster.line_ups.save(AMBUSH)
    store.backups.save_to(tmp_path / "backup.zip")
    holdings = holdings_of(tmp_path / "backup.zip")
    assert (holdings.monsters, holdings.line_ups) == (1, 1)
    store.roster.monsters.delete(GOBLIN.id)
    store.roster.line_ups.delete("Ambush")
    store.backups.restore(tmp_path / "backup.zip")
    assert (store.roster.current.monsters, store.roster.current.line_ups) == ((GOBLIN,), (AMBUSH,))


def test_what_cannot_be_used_is_refused_by_name(tmp_path):
    with club(tmp_path) as store:
        with pytest.raises(MalformedError, match="Goblin's HP is 0"):
            store.roster.monsters.save(edited(GOBLIN, hp=0))
        with pytest.raises(MalformedError, match="line-up's name is empty"):
            store.roster.line_ups.save(replace(AMBUSH, name=" "))
        path = store.roster.database.path
    path.write_text(json.dumps(json.loads(path.read_text()) | {"monsters": {"1": {"name": "Imp", "hp": "many"}}}))
    with pytest.raises(DamagedError, match="“monsters” 1 “hp”"):
        DataStore.open(tmp_path)


@pytest.mark.parametrize("take", [True, False])
def test_settling_a_second_copy_loses_no_monster_and_no_line_up(store, take):
    roster, path = store.roster, store.roster.database.path
    roster.monsters.save(GOBLIN)
    mine = path.read_bytes()
    roster.monsters.save(edited(GOBLIN, hp=99), WOLF)
    roster.line_ups.save(AMBUSH)
    copy = shutil.copy(path, path.with_name("roster (conflicted copy).json"))
    path.write_bytes(mine)
    store.close()
    with DataStore.open(store.folder.path) as store:
        store.roster.line_ups.save(replace(AMBUSH, deadly=False))
        store.conflict_copies.settle_roster(copy, store.conflict_copies.read(copy), take=take)
        monsters = store.roster.monsters
        kept, deleted = (
            [vega(each).hp for each in group]
            for group in (monsters.characters.values(), [each for each, _ in monsters.deleted()])
        )
        assert (kept, deleted) == (([99, 45], [30]) if take else ([30], [99, 45]))
        assert {name: each.deadly for name, each in store.roster.line_ups.saved.items()} == {
            "Ambush": False,
            "Ambush 2": True,
        }


def test_exported_monsters_come_back_the_same():
    monsters = {each.id: each for each in sample_monsters()}
    assert plan_import(roster_json(monsters.values()), {}, options=AS_MONSTERS).added == sample_monsters()
    assert plan_import(monsters_csv(monsters.values()), monsters, options=AS_MONSTERS).unchanged == 4
    assert b"player" not in monsters_csv(monsters.values())


def test_an_imported_monster_has_no_player_or_money_and_is_added_once():
    content = b"name,player,hp,money\nImp,Sam,12,500\n"
    [imp] = plan_import(content, {}, options=AS_MONSTERS).added
    assert (imp.player, imp.money, vega(imp).hp) == ("", 0, 12)
    assert plan_import(content, {imp.id: imp}, options=AS_MONSTERS).unchanged == 1


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        *((text, ("Goblin", 4)) for text in ("Goblin × 4", "Goblin×4", "Goblin x4", "Goblin X 4", " Goblin*4 ")),
        *((text, ("Goblin", 4)) for text in ("4 Goblin", "4x Goblin", "4 × Goblin", "4*Goblin", "Goblin 4")),
        ("Lynx 2", ("Lynx", 2)),
        ("2 Xorn", ("Xorn", 2)),
        ("Agent 47", ("Agent 47", 1)),
        ("Agent 47 x 2", ("Agent 47", 2)),
        ("Goblin", ("Goblin", 1)),
    ],
)
def test_a_count_is_read_from_what_is_typed(typed, read):
    assert name_and_count(typed, ["agent 47"]) == read


def test_several_of_a_kind_are_numbered_past_those_who_are_there():
    assert numbered("Troll", 1) == ["Troll"]
    assert numbered("Goblin", 2) == ["Goblin 1", "Goblin 2"]
    assert numbered("Goblin", 1, ["Goblin 1", "goblin 2"]) == ["Goblin 3"]
    assert numbered("Troll", 1, ["Troll"]) == ["Troll 2"]
    assert {len(name) for name in numbered("G" * 80, 12)} == {80}
