from dataclasses import replace

import pytest

from engine.report.file_names import default_name, safe_name
from tests.duels import duel_of, fighter, sample_duel


def test_a_default_name_has_the_date_and_the_fighters():
    assert default_name(sample_duel()).startswith("2026-03-14 Jon v Sally ")


def test_ids_that_look_alike_give_names_that_differ_on_any_file_system():
    ids = ["a/b", "a:b", "A/B", "a b", "x" * 79 + "1", "x" * 79 + "2", ""]
    assert len({default_name(replace(sample_duel(), id=id_)).casefold() for id_ in ids}) == len(ids)


def test_the_longest_names_leave_room_for_a_suffix():
    assert len(default_name(duel_of(fighters=[fighter("😀" * 80)] * 2)).encode()) < 200


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("../../etc/x", "etc x"),
        ('<b>a:"b"|?*', "b a b"),
        ("a\nb\x00c\u202e", "a b c"),
        ("Łucja 龍之介.", "Łucja 龍之介"),
        ("nul", "_nul"),
        ("COM1.old", "_COM1.old"),
        ("Conan", "Conan"),
        (" . ", "Unnamed"),
        ("龍" * 100, "龍" * 66),
    ],
)
def test_a_safe_name_keeps_what_every_system_allows(text, name):
    assert safe_name(text) == name
