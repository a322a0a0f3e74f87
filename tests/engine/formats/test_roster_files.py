import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.club.character import Character, LedgerEntry, check_character
from engine.errors import MalformedError, NewerVersionError
from engine.formats.roster.cells import whole_number
from engine.formats.roster.export import roster_csv, roster_json
from engine.formats.roster.import_plan import plan_import
from engine.games.vega.sheet import Attack
from engine.limits import FILE_BYTES
from tests.characters import SAMPLE_CHARACTERS, edited, vega, vega_character
from tests.duels import NOW, SAMPLES
from tests.mangling import mangled

CLEAN = (SAMPLES / "roster.csv").read_text(encoding="utf-8")
JON, SALLY = SAMPLE_CHARACTERS
PAY = LedgerEntry(NOW, "Quest pay", 500, 200)
ARMORY = vega_character(
    "Tor", hp=9, attacks=(Attack("Fire", 9, "spell"), Attack("A", 1, bonus=1), Attack("B", 2), Attack("C", 3))
)
CLUB = (
    JON,
    edited(SALLY, entries=(PAY,), added={"hit": 2}, outright={"run": -1}),
    ARMORY,
    vega_character("Twin", player="Kim", hp=10),
    vega_character("Twin", player="Kim", hp=20),
    Character("Emoter", money=-5),
    vega_character("=1+1", player="@Kim", hp=1, attacks=(Attack("+1 sword", 3),)),
    vega_character("Total", hp=3),
)


def by_id(characters):
    return {character.id: character for character in characters}


def plan(content, *characters):
    return plan_import(content.encode() if isinstance(content, str) else content, by_id(characters))


def read(content):
    return [replace(character, id="") for character in plan(content).added]


def changed(content, character):
    (change,) = plan(content, character).changed
    assert not plan(content, change.after).characters
    return change


def rewritten(change=lambda row: row, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(change(row) for row in csv.reader(io.StringIO(CLEAN)))
    return text.getvalue()


def roster_file(*characters, **keys):
    return json.dumps({"format": "duelsheet-roster", "version": 1, "characters": characters} | keys)


def test_the_sample_is_read_column_by_column():
    sally, jon, lucja = read(CLEAN)
    assert sally == vega_character("Sally", "", "Sam", 6, 51, 51, 22, 100, 40, 0, 6200, 1250, (Attack("Rapier", 25),))
    assert vega(jon).attacks == (Attack("Sword", 30), Attack("Dagger", 12))
    assert (lucja.name, lucja.player, vega(lucja).attacks[0].name) == ("Łucja the Grey", "Zoë", "Staff, oak")


HEADER, BODY = CLEAN.split("\n", 1)
AS_PEOPLE_SAVE_IT = {
    "semicolons": rewritten(delimiter=";"),
    "tabs": rewritten(delimiter="\t"),
    "sep line": "sep=|\r\n" + rewritten(delimiter="|"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": rewritten(delimiter="\t").encode("utf-16"),
    "CR": CLEAN.replace("\n", "\r"),
    "header case and spacing": HEADER.upper().replace(" ", "_").replace(",", " , ") + "\n" + BODY,
    "order": rewritten(lambda row: row[::-1]),
    "extra columns": rewritten(lambda row: ["", *row, "guild"]),
    "title": '[Club] "Pit" roster; spring, 2026\n\n' + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,\n \n"),
    "header again": CLEAN.replace("\nJon", f"\n{HEADER}\nJon"),
    "trimmed rows": CLEAN.replace(",,\n", "\n"),
    "trailing commas": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "totals": CLEAN + "Total,,22,,,,1420\n",
    "numbers": CLEAN.replace(",1200,", ',"1,200",').replace(",300,", ",$300,").replace(",100,", ",100.0,"),
}


@pytest.mark.parametrize("form", AS_PEOPLE_SAVE_IT)
def test_a_file_as_people_save_it_gives_the_same_characters(form):
    assert read(AS_PEOPLE_SAVE_IT[form]) == read(CLEAN)


def test_windows_1252_is_read():
    assert read("name;hp;money\nZoë;5;3 €".encode("cp1252")) == [vega_character("Zoë", "", hp=5, money=3)]


@pytest.mark.parametrize("cell", ["1,200", "$1,200.00", "1\xa0200", "1'200", "1.200,00", "1200,0", "1.2E+03", "+1200"])
def test_a_number_is_read_however_it_is_dressed(cell):
    assert whole_number(cell) == 1200


@pytest.mark.parametrize("cell", ["-$300", "$-300", "−300", "($300)"])
def test_a_debt_is_negative(cell):
    assert whole_number(cell) == -300


@pytest.mark.parametrize("cell", ["1.200", "100.000", "1,20", "12.5", "1,200,0", "--1", "1 2", "$", "nan", "9" * 5000])
def test_a_doubtful_number_is_refused(cell):
    with pytest.raises(MalformedError, match=r"not a whole number|could mean"):
        whole_number(cell)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Title\n\nname,hp\nA,5\n\nB,lots", "row 6, column “hp”: “lots” is not a whole number"),
        ('sep=;\nname;hp\n"A\nB";5\nC;0', "row 3, column “hp”: C's HP is 0"),
        ("name,hp\nA,", "row 2, column “hp”: it is empty"),
        ("name,hp\n,5", "row 2, column “name”: the name is empty"),
        (f"name,hp,player\nA,5,{'x' * 81}", "row 2, column “player”: .* the limit is 80"),
        ("name,hp,luck\nA,5,-1", "row 2, column “luck”: A's Luck is -1"),
        ("name,hp\nA,1,200", "row 2, column 3: the row has more cells than the header"),
        ("name,hp,mp\nA,1,200,", "row 2, column 4: the row has more cells than the header"),
        ('hp,name\n5,"A\n6,B', "row 2, column 2: a quotation mark is opened and never closed"),
        ("name,level\nA,5", "row 1: the header has no “hp” column"),
        ("name,hp,HP\nA,5,6", "row 1, columns “hp” and “HP”: HP is there twice"),
        ("name,hp,weapon\nA,5,Axe", "row 2, column “weapon damage”: the weapon needs its damage"),
        ("name,hp,weapon,weapon damage\nA,5,,9", "row 2, column “weapon”: it is empty"),
        ("name,hp,weapon,weapon damage,weapon 2,weapon 2 damage\nA,5,X,9,X,9", "column “weapon 2”: .* named “X”"),
        ("name,hp\nA,5\n a ,6", "row 3, column “name”: “a” is also in row 2"),
        ("name,hp,id\nA,5,x\nB,6,x", "row 3, column “id”: row 2 has the same id"),
        ("name,hp,weapon 2,weapon 2 damage\nA,5,X,9", "row 1, column “weapon 2”: it needs a “weapon” column"),
        ("hello", "this is not a roster"),
        ("", "the file is empty"),
        (b"PK\x03\x04\x14\0", "save the roster as CSV"),
        ('{"format": "duelsheet-duel"}', "this is not a roster file"),
        ("// ours\n" + roster_file(), "not valid JSON at line 1"),
        (roster_file({"name": "A", "hp": "5"}), "character 1 “hp”: must be a whole number"),
        (roster_file({"name": "A"}, {"name": "B", "level": 0}), "character 2 “level”: B's level is 0"),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(content, message):
    with pytest.raises(MalformedError, match=message):
        plan(content)


def test_a_newer_json_file_is_refused():
    with pytest.raises(NewerVersionError):
        plan(roster_file(version=2))


def test_ten_thousand_rows_are_read_and_more_are_refused():
    content = "name,hp\n" + "".join(f"Fighter {number},5\n" for number in range(10_000))
    assert len(plan(content).added) == 10_000
    for too_many in (content + "Last,5", roster_file(*[{"name": "A"}] * 10_001)):
        with pytest.raises(MalformedError, match="limit of 10,000 rows"):
            plan(too_many)
    with pytest.raises(MalformedError, match="limit of 5 MB"):
        plan(b" " * (FILE_BYTES + 1))


def test_columns_passed_over_are_noted():
    assert plan("name,hp,Guild,\nA,5,Owls,x").notes == ("Skipped: “Guild” and cells with no heading.",)


def test_importing_twice_changes_nothing():
    again = plan(CLEAN, *plan(CLEAN).characters)
    assert (again.characters, again.unchanged) == ((), 3)


@pytest.mark.parametrize("content", [roster_csv(CLUB, {SALLY.id: (9000, 9000)}), roster_json(CLUB)])
def test_ones_own_export_changes_nothing(content):
    again = plan(content, *CLUB)
    assert (again.characters, again.unchanged) == ((), len(CLUB))


def test_json_carries_everything():
    assert plan(roster_json(CLUB)).added == CLUB


def test_csv_carries_namesakes_formulas_and_characters_without_hp():
    assert plan(roster_csv(CLUB, {})).added[3:] == CLUB[3:]


def test_an_export_adds_totals_and_keeps_names_as_text():
    rows = list(csv.DictReader(io.StringIO(roster_csv(CLUB, {JON.id: (4050, 400)}).decode("utf-8-sig"))))
    assert list(rows[0]) == [*HEADER.split(","), "total exp", "total money", "id"]
    assert (rows[0]["exp"], rows[0]["total exp"], rows[0]["total money"]) == ("3950", "4050", "400")
    assert (rows[6]["name"], rows[6]["player"], rows[6]["weapon"]) == ("'=1+1", "'@Kim", "'+1 sword")


NAMES = st.text("ab =+'\",;\t\r\n\0é1", min_size=1, max_size=5)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(NAMES.filter(str.strip), NAMES, st.lists(NAMES.filter(str.strip), max_size=3, unique=True))
def test_no_name_makes_an_export_differ_from_the_roster(name, player, weapons):
    character = vega_character(name, player=player, attacks=tuple(Attack(weapon, 4) for weapon in weapons))
    assert plan(roster_csv([character], {}), character).unchanged == 1
    assert plan(roster_json([character])).added == (character,)


def test_what_has_no_column_is_left_as_it_is():
    change = changed("name,hp\nSally,110", CLUB[1])
    assert change.after == edited(CLUB[1], hp=110)
    assert change.differences == ("HP: 100 → 110",)


def test_an_id_lets_a_character_be_renamed():
    assert changed(f"id,name,hp\n{JON.id},Jonathan,120", JON).after == replace(JON, name="Jonathan")


def test_without_a_known_id_name_and_player_match_whatever_their_case():
    kims, alexs = replace(JON, id="kim", player="Kim"), replace(JON, id="alex", player="Alex")
    result = plan("name,player,hp,id\nJON, kim ,1,foreign\nJon,Lee,2,", kims, alexs)
    assert [change.after.id for change in result.changed] == ["kim"]
    assert [character.player for character in result.added] == ["Lee"]


@pytest.mark.parametrize(("content", "remedy"), [("name,hp\nTwin,5", "player"), ("name,hp,player\nTwin,5,Kim", "ids")])
def test_a_row_that_fits_two_characters_is_refused(content, remedy):
    with pytest.raises(MalformedError, match=f"row 2, column “name”: the roster has 2 characters .*{remedy}"):
        plan(content, *CLUB)


@pytest.mark.parametrize(
    ("cells", "attacks"),
    [
        ("Dagger,12,Sword,31", (Attack("Dagger", 12, bonus=2), Attack("Sword", 31))),
        ("Sword,30,Dirk,13", (Attack("Sword", 30), Attack("Dirk", 13, bonus=2))),
        ("Dagger,12,Axe,9", (Attack("Dagger", 12, bonus=2), Attack("Axe", 9))),
        (",,Dagger,12", (Attack("Dagger", 12, bonus=2),)),
    ],
)
def test_a_weapon_keeps_its_own_bonus_when_moved_or_renamed(cells, attacks):
    content = f"name,hp,weapon,weapon damage,weapon 2,weapon 2 damage\nJon,120,{cells}"
    assert vega(changed(content, JON).after).attacks == attacks


def test_attack_spells_and_further_weapons_stay():
    change = changed("name,hp,weapon,weapon damage,weapon 2,weapon 2 damage\nTor,9,A,7,,", ARMORY)
    assert [(attack.name, attack.damage) for attack in vega(change.after).attacks] == [
        ("Fire", 9),
        ("A", 7),
        ("B", 2),
        ("C", 3),
    ]
    assert change.differences == ("“A”: weapon, 1 damage, +1 to roll → weapon, 7 damage, +1 to roll",)


def test_a_json_import_neither_doubles_nor_drops_ledger_entries():
    fee, gift = LedgerEntry(NOW, "Fee", money=-50), LedgerEntry(NOW, "Gift", 1)
    change = changed(roster_json([replace(JON, entries=(PAY, gift))]), replace(JON, entries=(PAY, fee)))
    assert change.after.entries == (PAY, fee, gift)
    assert change.differences == ("New ledger entry “Gift”: +1 Exp, +0 money",)


def test_ledger_entries_without_ids_are_known_by_what_they_say():
    entry = {"at": NOW.isoformat(), "reason": "Quest pay", "exp": 500, "money": 200}
    change = changed(roster_file({"name": "Jon", "entries": [entry, entry]}), replace(JON, entries=(PAY,)))
    assert [entry.exp for entry in change.after.entries] == [500, 500]


def test_a_json_export_puts_a_figure_back_to_its_default():
    assert changed(roster_json([SALLY]), edited(SALLY, armor=3)).after == SALLY


@pytest.mark.parametrize(
    "content", [CLEAN.encode(), roster_csv(CLUB, {}), roster_json(CLUB)], ids=["sample", "csv", "json"]
)
def test_a_damaged_file_is_refused_in_one_line_or_read_the_same_way_twice(content):
    for seed in range(500):
        damaged, roster = mangled(content, seed), by_id(CLUB[: seed % 9])
        try:
            characters = plan_import(damaged, roster).characters
        except MalformedError as error:
            assert len(str(error).splitlines()) == 1, seed
            continue
        for character in characters:
            check_character(character)
        assert not plan_import(damaged, roster | by_id(characters)).characters, seed
