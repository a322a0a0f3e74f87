"""The command line, as real processes."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

import engine
from engine.formats.duel_file import encode_duel
from engine.rules.entries import Call, Note
from engine.storage.data_store import DataStore
from tests import quests
from tests.duels import CASES, SAMPLE_DUEL, SAMPLES, document, fighter
from tests.stores import JON_YIELDS, SALLY_YIELDS, bout, files_in

ROSTER = SAMPLES / "roster.csv"


@pytest.fixture
def cli(tmp_path):
    """Runs in the barest locale, where Python's own streams cannot print an accent."""
    ascii_only = {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    environment = os.environ | ascii_only | {"DUELSHEET_DATA": str(tmp_path / "data")}

    def run(*arguments, status=0, python=(), **streams):
        command = [sys.executable, *python, "-m", "engine.cli", *map(str, arguments)]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        done = subprocess.run(command, env=environment, encoding="utf-8", check=False, **streams)
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def saved(tmp_path):
    def save(name, duel):
        path = tmp_path / name
        path.write_bytes(json.dumps(duel).encode() if isinstance(duel, dict) else encode_duel(duel))
        return path

    return save


def refusal(cli, *arguments, **streams):
    [line] = cli(*arguments, status=2, **streams).stderr.splitlines()
    return line


def earnings(cli):
    return {row["name"]: (row["exp"], row["money"]) for row in json.loads(cli("roster", "list", "--json").stdout)}


def test_replay_gives_a_line_for_each_file_and_goes_on_past_a_refusal(cli, saved, tmp_path):
    bad = saved("bad.json", document(log=[{"do": "note", "text": ""}, {"do": "roll", "dice": [[21], [1]]}]))
    done = cli("replay", bad, tmp_path, SAMPLE_DUEL, "--json", status=2)
    first, second, third = map(json.loads, done.stdout.splitlines())
    assert (first["entry"], second["entry"], third["hp"]) == (2, None, [0, 9])
    assert third == engine.replay(SAMPLE_DUEL)
    assert len(done.stderr.splitlines()) == 2
    assert f"{bad}: log entry 2: Jon's natural die is 21" in done.stderr


def test_replay_tells_the_duel_to_people(cli):
    told = cli("replay", SAMPLE_DUEL).stdout
    for words in ("Round 1: Jon attacks with Sword ×4", "Jon 12 +3 = 15", "Sally defeats Jon", "100 Exp and $100"):
        assert words in told


def test_names_are_printed_as_utf8_and_cannot_command_the_terminal(cli, saved):
    duel = bout("a", [Note("\x1b[2J\nforged")], fighters=[fighter("龍之介"), fighter("Łucja")])
    told = cli("replay", saved("a.json", duel)).stdout
    assert "龍之介 v Łucja" in told
    assert "GM:  [2J forged" in told


def test_a_disputed_result_is_warned_of(cli, saved):
    path = saved("a.json", replace(bout("a", JON_YIELDS), declared=bout("a").result))
    for command in ("replay", "import"):
        assert "recorded result, which still counts, is a win for Jon" in cli(command, path).stderr


def test_a_pdf_record_opens_as_its_duel_whatever_its_name(cli, tmp_path):
    cli("pdf", SAMPLE_DUEL, "-o", tmp_path / "record.json", "--paper", "letter")
    assert b"612 792" in (tmp_path / "record.json").read_bytes()
    assert "1 duel added; 1 duel already" in cli("import", tmp_path / "record.json", SAMPLE_DUEL).stdout


def test_the_public_api_writes_a_record_and_refuses_with_its_own_error(tmp_path):
    assert engine.write_record(str(SAMPLE_DUEL), tmp_path / "record.pdf") == ()
    assert engine.replay(tmp_path / "record.pdf") == engine.replay(SAMPLE_DUEL)
    with pytest.raises(engine.DuelSheetError, match="cannot be read"):
        engine.replay(tmp_path / "absent")


def test_a_record_is_not_saved_where_it_cannot_or_must_not_be(cli, saved, tmp_path):
    path = saved("a.json", bout("a"))
    assert "overwrite" in refusal(cli, "pdf", path, "-o", path)
    assert "folder does not exist" in refusal(cli, "pdf", path, "-o", tmp_path / "absent" / "a.pdf")
    assert "could not be saved" in refusal(cli, "roster", "export", tmp_path)


def test_import_keeps_the_higher_revision_and_refuses_equal_ones(cli, saved):
    cli("import", saved("first.json", bout("a", revision=3)))
    assert "later revision" in cli("import", saved("older.json", bout("a", JON_YIELDS, revision=2))).stdout
    assert "equal.json: the records hold" in refusal(
        cli, "import", saved("equal.json", bout("a", room="b", revision=3))
    )
    assert [row["result"]["winner"] for row in json.loads(cli("records", "--json").stdout)] == [0]
    assert "already replaced once" in cli("import", saved("again.json", bout("a", JON_YIELDS, revision=4))).stderr
    cli("import", saved("newer.json", bout("a", JON_YIELDS, room="c", revision=4)))
    assert [(row["id"], row["result"]["winner"]) for row in json.loads(cli("records", "--json").stdout)] == [("a", 1)]
    assert "Sally defeats Jon (yield)" in cli("records").stdout


def stored_ending(cli):
    [row] = json.loads(cli("records", "--json").stdout)
    return row["result"] and (row["result"]["ending"], row["result"]["winner"])


VOID = Call("void", "the wrong sheet")


def test_import_lets_the_longer_log_stand_whatever_the_revisions_and_says_so(cli, saved):
    cli("import", saved("begun.json", bout("a", (), revision=50)))
    said = cli("import", saved("void.json", bout("a", (*SALLY_YIELDS, VOID), revision=2))).stderr
    assert "void.json: kept the file's copy, as it has 2 more entries in its log" in said
    said = cli("import", saved("stale.json", bout("a", revision=99))).stderr
    assert "kept the copy in the records" in said and "Entries: 2 → 1" in said
    assert stored_ending(cli) == ("void", None)


def test_import_never_lifts_a_void(cli, saved):
    cli("import", saved("void.json", bout("a", (*SALLY_YIELDS, VOID), revision=2)))
    for revision in (2, 99):
        assert (
            "only the Duel Sheet window can undo that"
            in cli("import", saved("x.json", bout("a", JON_YIELDS, revision=revision))).stderr
        )
    assert stored_ending(cli) == ("void", None)


def test_import_never_brings_back_a_copy_that_the_gm_turned_down(cli, saved, tmp_path):
    rejected = bout("a", JON_YIELDS, revision=99)
    with DataStore.open(tmp_path / "data") as store:
        store.duels.import_duel(bout("a", revision=1))
        store.duels.import_duel(rejected, replace=False)
    assert "was already replaced once" in cli("import", saved("rejected.json", rejected)).stderr
    assert stored_ending(cli) == ("yield", 0)


@pytest.mark.parametrize(
    ("last", "cause"), [((*SALLY_YIELDS, VOID), "made void"), (JON_YIELDS, "was replaced by another")]
)
def test_deleting_a_duel_does_not_let_a_stale_copy_back_in(cli, saved, tmp_path, last, cause):
    with DataStore.open(tmp_path / "data") as store:
        store.duels.import_duel(bout("a"))
        store.duels.import_duel(bout("a", last), replace=True)
        store.duels.delete("a")
    assert cause in refusal(cli, "import", saved("stale.json", bout("a", revision=99)))
    assert cli("records", "--json").stdout.strip() == "[]"


def test_a_conflict_copy_is_reported_until_it_is_imported(cli, saved, tmp_path):
    cli("import", saved("first.json", bout("a", ())))
    copy = saved("further.json", bout("a")).rename(tmp_path / "data" / "books" / "duels" / "a.duel (1).json")
    assert "a.duel (1).json: warning: left out: it is a conflicting copy" in cli("records").stderr
    cli("import", copy)
    assert (cli("records").stderr, stored_ending(cli)) == ("", ("yield", 0))


def test_history_is_imported_past_the_daily_limit_and_no_export_doubles_it(cli, saved, tmp_path):
    duels = [saved(f"{number}.json", bout(str(number))) for number in range(3)]
    cli("import", *duels, *duels)
    cli("roster", "import", ROSTER)
    expected = {"Sally": (6275, 1325), "Jon": (4250, 600), "Łucja the Grey": (17400, 12000)}
    assert earnings(cli) == expected
    for name in ("out.csv", "out.JSON"):
        cli("roster", "export", tmp_path / name)
        assert "0 characters added, 0 changed, 3 unchanged" in cli("roster", "import", tmp_path / name).stdout
    assert len(json.loads((tmp_path / "out.JSON").read_bytes())["characters"]) == 3
    assert earnings(cli) == expected


def test_the_roster_list_gives_final_bonuses_and_every_attack(cli):
    cli("roster", "import", ROSTER)
    sally, jon, _ = json.loads(cli("roster", "list", "--json").stdout)
    assert (sally["player"], sally["level"], sally["hp"], sally["bonus"]["dodge"]) == ("Sam", 6, 100, 6)
    assert [(attack["name"], attack["damage"]) for attack in jon["attacks"]] == [("Sword", 30), ("Dagger", 12)]
    assert "Łucja the Grey  Zoë" in cli("roster", "list").stdout


def test_a_bad_roster_row_is_named_and_nothing_is_applied(cli, tmp_path):
    (tmp_path / "bad.csv").write_text("name,hp\nFine,10\nBad,lots\n", "utf-8")
    assert "bad.csv: row 3" in refusal(cli, "roster", "import", tmp_path / "bad.csv")
    assert earnings(cli) == {}


def test_beside_the_window_readers_work_and_writers_are_refused(cli, tmp_path):
    with DataStore.open(tmp_path / "data") as store:
        store.duels.save(bout("a"))
        before = files_in(tmp_path / "data")
        assert len(json.loads(cli("records", "--json").stdout)) == 1
        cli("roster", "export", tmp_path / "out.csv")
        assert "in use" in refusal(cli, "import", SAMPLE_DUEL)
        assert "in use" in refusal(cli, "roster", "import", ROSTER)
        assert files_in(tmp_path / "data") == before


def test_a_damaged_roster_is_left_for_the_window_to_mend(cli, tmp_path):
    cli("roster", "import", ROSTER)
    (tmp_path / "data" / "books" / "roster.json").write_bytes(b"")
    assert "is damaged" in refusal(cli, "roster", "import", ROSTER)
    assert (tmp_path / "data" / "books" / "roster.json").read_bytes() == b""


def test_dice_are_read_from_standard_input(cli):
    pasted = json.loads(cli("dice", "--json", input="科林掷出17（1-20）").stdout)
    assert pasted == {"dice": [{"name": "科林", "natural": 17}], "warnings": []}
    assert "No d20 roll" in refusal(cli, "dice", input="hello")
    assert "1 MB" in refusal(cli, "dice", input="1 " * 600_000)


def test_odds_are_given_for_the_tactics_asked(cli, saved):
    case = next(case for case in json.loads((CASES / "odds.json").read_bytes()) if case.get("tactics") == "guard")
    path = saved("a.json", case["duel"])
    odds = json.loads(cli("odds", path, "--tactics", "guard", "--json").stdout)
    assert [*odds["win"], odds["draw"]] == pytest.approx([*case["expect"]["win"], case["expect"]["draw"]], abs=1e-6)
    assert f"{odds['win'][0]:.1%}" in cli("odds", path, "--tactics", "guard").stdout


def test_a_wrong_command_is_one_line_and_the_version_is_told(cli):
    assert "--help" in refusal(cli, "pdf", SAMPLE_DUEL)
    assert cli("--version").stdout == f"Duel Sheet {engine.__version__}\n"


def test_a_replay_loads_no_library_that_it_does_not_use(cli):
    imported = cli("replay", SAMPLE_DUEL, python=("-X", "importtime")).stderr
    assert "msgspec" in imported
    assert [name for name in ("PySide6", "reportlab", "pypdf", "tinydb") if name in imported] == []


def test_a_reader_that_has_gone_causes_no_traceback(cli):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as gone:
        assert cli("replay", SAMPLE_DUEL, status=141, stdout=gone).stderr == ""


@pytest.mark.skipif(sys.platform == "win32", reason="Wine has no pseudo-terminal that Python can open")
def test_import_shows_progress_on_a_terminal_only(cli):
    screen, terminal = os.openpty()
    with os.fdopen(screen, "rb", buffering=0) as shown, os.fdopen(terminal, "wb") as output:
        cli("import", SAMPLE_DUEL, SAMPLE_DUEL, stderr=output)
        assert b"Importing 1 of 2" in shown.read(1000)
    assert cli("import", SAMPLE_DUEL).stderr == ""


def test_a_roster_import_names_its_guess_and_takes_an_encoding(cli, tmp_path):
    (tmp_path / "club.csv").write_bytes("name;hp\nJędrzej;90".encode("cp1250"))
    assert "no encoding named" in refusal(cli, "roster", "import", tmp_path / "club.csv", "--encoding", "polish")
    assert "guess" not in cli("roster", "import", tmp_path / "club.csv", "--encoding", "windows-1250").stdout
    assert "Jędrzej" in cli("roster", "list").stdout
    assert "read as Western (Windows-1252)" in cli("roster", "import", tmp_path / "club.csv").stdout


def test_a_roster_import_takes_a_sheet_and_a_template(cli, tmp_path):
    assert "--sheet reads “Retired”" in cli("roster", "import", SAMPLES / "club.xls").stdout
    assert "1 character added" in cli("roster", "import", SAMPLES / "club.xls", "--sheet", "Retired").stdout
    cli("roster", "template", tmp_path / "blank.csv")
    assert "the example in row 2" in cli("roster", "import", tmp_path / "blank.csv").stdout


def test_a_roster_import_warns_of_rewards_and_takes_totals(cli, tmp_path):
    (tmp_path / "club.csv").write_text("name,player,hp,xp,gold\nJon,Alex,5,500,400", encoding="utf-8")
    cli("import", SAMPLE_DUEL)
    assert "--figures totals" in cli("roster", "import", tmp_path / "club.csv").stdout
    cli("roster", "import", tmp_path / "club.csv", "--figures", "totals")
    assert [(row["exp"], row["money"]) for row in json.loads(cli("roster", "list", "--json").stdout)] == [(500, 400)]


def test_monsters_are_imported_and_exported_apart_from_the_roster(cli, tmp_path):
    (tmp_path / "in.csv").write_text("name,hp,weapon,weapon damage\nImp,12,Fork,3\n")
    assert cli("roster", "import", "--monsters", tmp_path / "in.csv").stdout.startswith("1 monster added")
    cli("roster", "export", "--monsters", tmp_path / "out.json")
    [imp] = json.loads((tmp_path / "out.json").read_text())["characters"]
    assert (imp["name"], imp["hp"], imp["attacks"]) == ("Imp", 12, [{"name": "Fork", "damage": 3}])
    assert json.loads(cli("roster", "list", "--json").stdout) == []


def test_a_party_fight_is_imported_listed_and_printed(cli, saved, tmp_path):
    party = [quests.character(quests.JON), quests.character(quests.SALLY)]
    path = saved("quest.json", quests.played_on(quests.fight(party, [quests.monsters(quests.GOBLIN, 3)])))
    cli("import", path)
    assert "Jon, Sally v Goblin × 3" in cli("records").stdout
    assert json.loads(cli("records", "--json").stdout)[0]["result"]["winners"] == [0, 1]
    assert sorted(each["name"] for each in json.loads(cli("owed", "--json").stdout)) == ["Jon", "Sally"]
    cli("pdf", path, "-o", tmp_path / "quest.pdf")
    assert engine.replay(tmp_path / "quest.pdf")["result"]["ending"] == "last_team"
