import json

from msgspec.structs import replace

from engine.duel.corrections import correct_entry, correct_setup, undo_last
from engine.formats.duel_file import decode_duel, encode_duel, same_content
from engine.games import game_for
from engine.rules.entries import Note
from tests.duels import NOW, roll, sample_duel


def marked(value, marks):
    """`value` with a key of its own in every object, but for the rulings, which refuse one."""
    if isinstance(value, list):
        return [marked(item, marks) for item in value]
    if not isinstance(value, dict):
        return value
    marks.append(mark := [len(marks), None, {"deep": 1.5}])
    return {key: item if key == "rulings" else marked(item, marks) for key, item in value.items()} | {'x "é"': mark}


def marks_in(duel):
    found = []
    json.loads(encode_duel(duel, local=True), object_hook=lambda keys: found.append(keys.get('x "é"')) or keys)
    return sorted(mark[0] for mark in found if mark)


def with_marks(duel):
    document = marked(json.loads(encode_duel(duel)), [])
    return document, decode_duel(json.dumps(document).encode())


def test_a_key_that_is_not_known_is_written_back_wherever_it_stood():
    corrected = correct_entry(sample_duel(), 0, roll([1], [20])).applied("slip", NOW).undo(NOW)
    for plain in (sample_duel(), corrected):
        document, duel = with_marks(plain)
        assert json.loads(encode_duel(duel)) == document
        assert same_content(duel, plain)


def test_it_moves_with_its_entry_through_undo_notes_and_restarts():
    document, duel = with_marks(sample_duel())
    for step in (lambda d: d.undo(NOW).undo(NOW), lambda d: d.enter(Note("hm"), NOW), lambda d: d.redo(NOW).redo(NOW)):
        duel = decode_duel(encode_duel(step(duel), local=True))
    assert json.loads(encode_duel(duel))["log"] == [
        *document["log"][:-2],
        {"do": "note", "text": "hm"},
        *document["log"][-2:],
    ]


def test_it_outlives_a_correction_of_the_set_up_and_the_taking_back_of_one_of_a_die():
    _, duel = with_marks(sample_duel().cut_to(7))
    jon, sally = duel.setup.fighters
    fighters = (replace(jon, name="Jonathan"), replace(sally, spells=sally.spells[::-1]))
    renamed = correct_setup(duel, game_for(replace(duel.setup, fighters=fighters))).applied("slip", NOW)
    assert marks_in(renamed) == marks_in(duel)
    before, after = (json.loads(encode_duel(each))["fighters"][1]["spells"] for each in (duel, renamed))
    assert after == before[::-1]
    corrected = decode_duel(encode_duel(correct_entry(duel, 0, roll([1], [20])).applied("slip", NOW), local=True))
    assert json.loads(encode_duel(undo_last(corrected, NOW)))["log"] == json.loads(encode_duel(duel))["log"]
