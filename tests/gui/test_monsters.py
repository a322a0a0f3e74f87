"""The Roster page's list of monsters."""

from engine.storage.data_store import DataStore
from tests.characters import vega
from tests.gui.forms import unnamed_controls
from tests.gui.stored import banner
from tests.quests import TROLL
from tests.stores import JON


def monsters(gm):
    return {each.name: each for each in gm.store.roster.monsters.characters.values()}


def open_monsters(gm):
    gm.press("Ctrl+2")
    gm.click("Show the monsters")


def test_a_monster_is_made_copied_deleted_and_brought_back(gm):
    gm.store.roster.save(JON)
    open_monsters(gm)
    assert "There are no monsters yet" in gm.sees()
    gm.click("New monster")
    gm.type("Cave Bear")
    gm.fill("HP", 140)
    assert not {"Player", "Starting Exp", "Ledger", "Print…"} & set(gm.sees().splitlines())
    assert not unnamed_controls(gm)
    gm.click("Duplicate")
    gm.click("Delete")
    assert [(name, vega(each).hp) for name, each in monsters(gm).items()] == [("Cave Bear", 140)]
    gm.click("Deleted…")
    gm.click("Restore")
    assert list(monsters(gm)) == ["Cave Bear", "Cave Bear 2"]
    assert list(gm.store.roster.characters) == ["jon"]


def test_an_edit_is_saved_to_its_own_list_when_the_other_is_shown(gm):
    gm.store.roster.save(JON)
    open_monsters(gm)
    gm.click("Add sample monsters")
    assert "A sample monster with made-up stats." in gm.sees()
    gm.fill("HP", 31)
    gm.press("Ctrl+Shift+N")
    assert vega(monsters(gm)["Goblin"]).hp == 31
    assert [each.name for each in gm.store.roster.characters.values()] == ["Jon", "New character"]
    assert "Starting Exp" in gm.sees()


def test_monsters_are_exported_and_imported(gm, tmp_path):
    open_monsters(gm)
    gm.click("Add sample monsters")
    gm.click("Export…")
    gm.click("Export…")
    gm.choose_file(tmp_path / "monsters.csv")
    text = (tmp_path / "monsters.csv").read_text("utf-8-sig")
    (tmp_path / "more.csv").write_text(text.replace("Wolf", "Warg").replace("sample-wolf", ""), "utf-8")
    gm.click("Import…")
    gm.choose_file(tmp_path / "more.csv")
    gm.click("Import")
    assert banner(gm) == "The import added 1 monster."
    assert (vega(monsters(gm)["Warg"]).hp, gm.store.roster.characters) == (45, {})


def test_a_second_copy_with_other_monsters_is_asked_about(gm, tmp_path):
    with DataStore.open(tmp_path / "laptop") as laptop:
        laptop.roster.monsters.save(TROLL)
        gm.store.roster.database.path.with_name("roster (laptop).json").write_bytes(laptop.roster.database.content)
    gm.press("Ctrl+Shift+K")
    assert "Monsters that you do not keep go to the deleted monsters." in gm.sees()
    gm.click(next(name for name in gm.sees().splitlines() if name.startswith("Keep") and "file" in name))
    assert list(monsters(gm)) == ["Troll"]
