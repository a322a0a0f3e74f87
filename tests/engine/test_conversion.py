from datetime import datetime
from typing import Annotated, Any, Literal

import pytest
from msgspec import Meta, Struct, field

from engine.conversion import convert
from engine.errors import MalformedError


class Hit(Struct, tag_field="do", tag="hit", forbid_unknown_fields=True):
    least: int = field(name="from")


class Rest(Struct, tag_field="do", tag="rest"):
    pass


class Row(Struct, array_like=True):
    name: str
    code: Annotated[str, Meta(pattern="^a")] = "a"


class Log(Struct):
    entries: tuple[Hit | Rest, ...] = ()
    notes: Any = None
    at: datetime | None = None


@pytest.mark.parametrize(
    ("raw", "shape", "message"),
    [
        (True, str | int | None, "must be a whole number or text, not true or false"),
        ([1, None], list[float], "2: must be a number with a decimal point, not nothing"),
        ({"a": []}, dict[str, int], "must be a whole number, not a list"),
        ([1], tuple[int, int], "must be a list of 2"),
        ([1, "2"], tuple[int, int], "2: must be a whole number, not text"),
        ("c\n", Literal["a", "b"], "“c\\n” is not known"),
        ({"entries": [{"do": "rest"}, {}]}, Log, "“entries” 2: “do” is missing"),
        ({"entries": [{"do": "fly"}]}, Log, "“entries” 1 “do”: “fly” is not known"),
        ({"do": []}, Hit | Rest, "“do”: must be text, not a list"),
        ({"do": "hit"}, Hit | Rest, "“from” is missing"),
        ({"do": "hit", "to": 1}, Hit | Rest, "“to” is not known"),
        ({"other": 1, "notes": [], "at": "noon"}, Log, "“at”: Invalid RFC3339 encoded datetime"),
        ({"at": "2020-01-01T00:00:00Z", "entries": 1}, Log, "“entries”: must be a list, not a whole number"),
        ([], Row, "Expected `array` of at least length 1, got 0"),
        (["Ann", "b"], Row, "2: Expected `str` matching regex '^a'"),
        (0, Annotated[int, Meta(gt=0)], "a value is not of the form expected"),
    ],
)
def test_the_first_fault_is_told_with_its_place(raw, shape, message):
    with pytest.raises(MalformedError) as refusal:
        convert(raw, shape)
    assert str(refusal.value) == message


def test_the_place_given_comes_first():
    with pytest.raises(MalformedError, match=r"^entry 3 “from”: must be a whole number, not text$"):
        convert({"from": "x"}, Hit, "entry 3")


def test_a_key_that_reads_like_an_error_is_quoted_whole():
    with pytest.raises(MalformedError) as refusal:
        convert({"a - at `$.b`": 1}, Hit)
    assert str(refusal.value) == "“a - at `$.b`” is not known"
