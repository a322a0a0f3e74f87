"""These run the real parsers, so they fail when a new version words its errors differently."""

import tomllib

import msgspec
import pytest

from engine.formats.syntax_faults import json_fault, toml_fault


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('{\n"éééééé": x\n\n\n}', (2, "invalid character")),
        ("[\n1,\n]", (3, "trailing comma in array")),
        ("[1,\n", (None, "input data was truncated")),
    ],
)
def test_msgspec_still_tells_the_place_and_the_cause(text, fault):
    with pytest.raises(msgspec.DecodeError) as refusal:
        msgspec.json.decode(text)
    assert json_fault(refusal.value, text) == fault


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("a = 1\na = 2\n", (2, "it is given twice")),
        ("[a]\n[a]\n", (2, "it is given twice")),
        ("a = { b = 1, b = 2 }\n", (1, "it is given twice")),
        ("\na = draw\n", (2, 'invalid value; write words in straight quotes ("draw"), and numbers as plain digits')),
        ('a = "draw', (None, "unterminated string")),
    ],
)
def test_tomllib_still_tells_the_place_and_the_cause(text, fault):
    with pytest.raises(tomllib.TOMLDecodeError) as refusal:
        tomllib.loads(text)
    assert toml_fault(refusal.value) == fault
