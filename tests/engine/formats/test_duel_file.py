import json
from copy import deepcopy
from pathlib import Path
from random import Random

import msgspec
import pytest

from engine import limits
from engine.cli.duel_text import duel_lines
from engine.club.summary import Summary, summary_of
from engine.duel.corrections import correct_entry
from engine.errors import DuelSheetError, MalformedError, NewerVersionError
from engine.formats.duel_file import decode_duel, encode_duel, same_content
from engine.games import GAMES
from engine.rules.entries import Choose, Note
from tests import parties
from tests.duels import NOW, SAMPLE_DUEL, document, duel_of, fighter, random_duel, sample_duel
from tests.mangling import mangled

ODD_VALUES = (
    *(None, True, 0, 1, -1, 2, 21, 1.0, 1.5, 10**6 + 1, 2**64, -(10**400), [], {}, [[]], [0, 1], [[1], [2], [3]]),
    *("", " ", "0", "a\nb\0", "\ud800", "x" * 5000, "void", "cast", "0001-01-01T00:00+23:00", "9999-12-31T23:59-23:59"),
)


def read(raw):
    return decode_duel(json.dumps(raw).encode())


def assert_read_soundly_or_refused(content):
    try:
        duel = decode_duel(content)
    except DuelSheetError as error:
        assert len(str(error)) < 500
        assert "`" not in str(error)
        return False
    again, summary = decode_duel(encode_duel(duel, local=True)), summary_of(duel)
    assert same_content(duel, again)
    assert msgspec.json.decode(msgspec.json.encode(summary), type=Summary) == summary == summary_of(again)
    assert list(duel_lines(duel))
    if duel.setup.started:
        assert duel.setup.started.astimezone()
    return True


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_saved_by_notepad_is_the_same_duel(encoding):
    text = SAMPLE_DUEL.read_text("utf-8").replace("Mira", "Zoë")
    saved = decode_duel(text.replace("\n", "\r\n").encode(encoding))
    assert same_content(saved, decode_duel(text.encode()))
    assert saved.setup.gm == "Zoë"


@pytest.mark.parametrize(
    ("keys_for", "most", "named"),
    [
        (lambda n: {"gm": "x" * n}, 80, "80"),
        (lambda n: {"id": "x" * n}, 80, "80"),
        (lambda n: {"fighters": [fighter("x" * n), fighter("B")]}, 80, "80"),
        (lambda n: {"fighters": [fighter("A", hp=n), fighter("B")]}, 1_000_000, "1,000,000"),
        (lambda n: {"fighters": [fighter("A", bonus={"hit": -n}), fighter("B")]}, 50, "-50"),
        (lambda n: {"rewards": {"win": [0, n]}}, 1_000_000, "1,000,000"),
        (lambda n: {"log": [{"do": "note", "text": "x" * n}]}, 4000, "4,000"),
        (lambda n: {"undone": [{"do": "note", "text": "x" * n}]}, 4000, "4,000"),
        (lambda n: {"amendments": [{"reason": "x" * n}]}, 4000, "4,000"),
        (lambda n: {"log": [{"do": "note", "text": ""}] * n}, 20_000, "20,000"),
        (lambda n: {"game": "bolsar", "rulings": {"rounds": n}}, 100, "100"),
        (
            lambda n: {
                "fighters": [fighter("A", spells=[{"name": str(i), "effect": "other"} for i in range(n)]), fighter("B")]
            },
            100,
            "100",
        ),
    ],
)
def test_a_limit_can_be_reached_and_is_named_when_passed(keys_for, most, named):
    assert read(document(**keys_for(most))).result is None
    with pytest.raises(DuelSheetError, match=named):
        read(document(**keys_for(most + 1)))


def test_a_file_may_have_5_mb_and_no_more():
    content = SAMPLE_DUEL.read_bytes().ljust(limits.FILE_BYTES)
    assert same_content(decode_duel(content), sample_duel())
    with pytest.raises(MalformedError, match="5 MB"):
        decode_duel(content + b" ")


def test_the_manuals_example_is_a_finished_duel():
    manual = (Path(__file__).parents[3] / "resources" / "manual" / "reference" / "duel-file.md").read_bytes()
    assert decode_duel(manual.split(b"```json")[1].split(b"```")[0]).result.ending == "yield"


def test_a_higher_version_is_made_by_a_newer_duel_sheet():
    with pytest.raises(NewerVersionError, match="made by a newer Duel Sheet"):
        read(document(version=3, fighters="in some new form"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"[]", "not a duel file"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"format":\n\n,}', "line 3"),
        (b"\x81\x8d\xff", "not text"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_what_is_no_duel_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(MalformedError, match=cause):
        decode_duel(content)


@pytest.mark.parametrize(
    "started", ["0001-01-01T00:00+23:00", "9999-12-31T23:59-23:59", "2026-03-14T20:05+23:59:59", "14/03/2026"]
)
def test_a_start_that_could_not_be_shown_or_saved_is_refused(started):
    with pytest.raises(MalformedError, match="“started”"):
        read(document(started=started))


def test_half_a_character_is_refused_when_saving_rather_than_crashing():
    with pytest.raises(MalformedError, match="broken character"):
        encode_duel(duel_of(Note("\ud83d")))


def test_a_mangled_party_fight_is_read_soundly_or_refused():
    entries = parties.IN_ORDER, parties.arrival("Nob"), parties.attack(0, 4), parties.cast(1, "Cure", 0)
    duel = parties.party_of(*entries, *parties.waits(2, 3, 4), parties.dice([15], [15], [], [], []), deadly=True)
    outcomes = {assert_read_soundly_or_refused(mangled(encode_duel(duel), seed)) for seed in range(800)}
    assert outcomes == {True, False}


def test_mangled_bytes_are_read_soundly_or_refused():
    outcomes = {assert_read_soundly_or_refused(mangled(SAMPLE_DUEL.read_bytes(), seed)) for seed in range(1500)}
    assert outcomes == {True, False}


@pytest.mark.parametrize("game", GAMES)
def test_odd_values_anywhere_are_read_soundly_or_refused(game):
    duels = [random_duel(game, seed) for seed in range(4)] + [sample_duel()]
    duels += [duel.undo(NOW).undo(NOW).enter(Note("wait"), NOW) for duel in duels]
    duels += [correct_entry(sample_duel(), 2, Choose(1, "defend")).applied("she dodged", NOW).undo(NOW)]
    documents = [json.loads(encode_duel(duel, local=True)) for duel in duels]
    source, outcomes = Random(game), set()
    for _ in range(700):
        raw = deepcopy(source.choice(documents))
        part = source.choice(list(raw))
        inner = places_in(raw[part]) if isinstance(raw[part], dict | list) else ()
        holder, key = source.choice([(raw, part), *inner])
        if source.random() < 0.15:
            del holder[key]
        else:
            holder[key] = source.choice(ODD_VALUES)
        outcomes.add(assert_read_soundly_or_refused(json.dumps(raw).encode()))
    assert outcomes == {True, False}
