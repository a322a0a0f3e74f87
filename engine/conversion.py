"""Plain data into typed structs, with errors in a GM's words.

msgspec tells what is wrong only in a text that it does not promise to keep. So once it has refused a value, the
fault is found again here, by walking the value beside its type in the order that msgspec reads it.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from engine.errors import MalformedError
from engine.words import quoted

T = TypeVar("T")

_Steps = tuple[str, ...]
_Faults = Iterator[tuple[_Steps, str]]  # where, and what is wrong there

_WORDS: dict[type, str] = {  # in the order that a choice of them is listed
    bool: "true or false",
    int: "a whole number",
    float: "a number with a decimal point",
    str: "text",
    datetime: "datetime",
    dict: "a set of keys and values",
    list: "a list",
    type(None): "nothing",
}
_KINDS: dict[type[inspect.Type], type] = {
    inspect.BoolType: bool,
    inspect.IntType: int,
    inspect.FloatType: float,
    inspect.StrType: str,
    inspect.DateTimeType: datetime,
    inspect.DictType: dict,
    inspect.ListType: list,
    inspect.TupleType: list,
    inspect.VarTupleType: list,
    inspect.NoneType: type(None),
}
_STANDS_FOR: dict[type, type] = {int: float, str: datetime}
_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def convert(raw: Any, shape: type[T], place: str = "") -> T:
    """`raw` as a `shape`, or an error that says where it differs."""
    try:
        return msgspec.convert(raw, shape)
    except RecursionError:
        raise MalformedError("the file is nested too deeply") from None
    except msgspec.ValidationError:
        steps, cause = next(_faults(raw, _type_info(shape), ()), ((), "a value is not of the form expected"))
        where = " ".join(filter(None, [place, *steps]))
        raise MalformedError(f"{where}: {cause}" if where else cause) from None


def _faults(raw: Any, shape: inspect.Type, at: _Steps) -> _Faults:
    choices = shape.types if isinstance(shape, inspect.UnionType) else (shape,)
    wanted = {kind for choice in choices for kind in _kinds(choice)}
    if object in wanted or isinstance(raw, msgspec.Struct):
        return
    given = list if isinstance(raw, tuple) else type(raw)
    kind = given if given in wanted else _STANDS_FOR.get(given)
    if fitting := [choice for choice in choices if kind in _kinds(choice)]:
        yield from _faults_within(raw, fitting, at)
    else:
        words = " or ".join(word for kind, word in _WORDS.items() if kind in wanted - {type(None)})
        yield at, f"must be {words}, not {_WORDS.get(given, given.__name__)}"


def _kinds(shape: inspect.Type) -> set[type]:
    """The kinds of plain value that it is made from; `object` where any will do, or we cannot tell."""
    if isinstance(shape, inspect.LiteralType):
        return {type(value) for value in shape.values}
    if isinstance(shape, inspect.StructType):
        return {list if shape.array_like else dict}
    return {_KINDS.get(type(shape), object)}


def _faults_within(raw: Any, fitting: list[inspect.Type], at: _Steps) -> _Faults:
    """For a value of the right kind. Only tagged structs can be several to fit it."""
    match fitting[0]:
        case inspect.LiteralType(values=values) if raw not in values:
            yield at, _not_known(raw)
        case inspect.StrType(pattern=str(pattern)) if not re.search(pattern, raw):
            yield at, f"Expected `str` matching regex {pattern!r}"
        case inspect.DateTimeType() if not _is_datetime(raw):
            yield at, "Invalid RFC3339 encoded datetime"
        case inspect.DictType(key_type=key_type, value_type=value_type):
            for key, value in raw.items():
                yield from _faults(key, key_type, at)
                yield from _faults(value, value_type, at)
        case inspect.ListType(item_type=item_type) | inspect.VarTupleType(item_type=item_type):
            yield from _item_faults(raw, [item_type] * len(raw), at)
        case inspect.TupleType(item_types=item_types):
            if len(raw) != len(item_types):
                yield at, f"must be a list of {len(item_types)}"
            yield from _item_faults(raw, item_types, at)
        case inspect.StructType(array_like=True, fields=fields):
            if len(raw) < (least := sum(field.required for field in fields)):
                yield at, f"Expected `array` of at least length {least}, got {len(raw)}"
            yield from _item_faults(raw, (field.type for field in fields), at)
        case inspect.StructType(tag_field=str(key)) if key in raw or len(fitting) > 1:
            yield from _tagged_faults(raw, key, fitting, at)
        case inspect.StructType() as struct:
            yield from _field_faults(raw, struct, at)


def _item_faults(raw: Iterable[Any], shapes: Iterable[inspect.Type], at: _Steps) -> _Faults:
    for number, (item, shape) in enumerate(zip(raw, shapes, strict=False), 1):
        yield from _faults(item, shape, (*at, str(number)))


def _tagged_faults(raw: dict[str, Any], key: str, fitting: list[inspect.Type], at: _Steps) -> _Faults:
    structs = {struct.tag: struct for struct in fitting if isinstance(struct, inspect.StructType)}
    tags: Any = tuple(structs)
    if key not in raw:
        yield at, f"“{key}” is missing"
    elif fault := next(_faults(raw[key], inspect.LiteralType(tags), (*at, f"“{key}”")), None):
        yield fault
    else:
        yield from _field_faults(raw, structs[raw[key]], at)


def _field_faults(raw: dict[str, Any], struct: inspect.StructType, at: _Steps) -> _Faults:
    fields = {field.encode_name: field for field in struct.fields}
    for key, value in raw.items():
        if key in fields:
            yield from _faults(value, fields[key].type, (*at, f"“{key}”"))
        elif struct.forbid_unknown_fields and key != struct.tag_field:
            yield at, f"{quoted(key)} is not known"
    for key, field in fields.items():
        if field.required and key not in raw:
            yield at, f"“{key}” is missing"


def _not_known(value: object) -> str:
    try:
        written = repr(value).strip("'")
    except ValueError:  # Python will not write out a number of thousands of digits
        return "the number is far too long"
    return f"{quoted(written)} is not known"


def _is_datetime(raw: object) -> bool:
    try:
        msgspec.convert(raw, datetime)
    except msgspec.ValidationError:
        return False
    return True
