"""Keys in a duel file that this version does not know. They change nothing, and are written back where they were."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

import msgspec
from msgspec import Raw, Struct

Keys = dict[str, Raw]
Place = tuple[str | int, ...]  # the keys that lead there; in a list, an item's name or else its number


@dataclass(frozen=True)
class UnknownKeys:
    # The set-up keeps its shape, but is rebuilt by a correction, so its keys are held by their place.
    by_place: dict[Place, Keys] = field(default_factory=dict)
    # Entries move between the log, `undone` and the amendments, but stay the same objects, so theirs are held by `id`.
    by_object: dict[int, tuple[Struct, Keys]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.by_place or self.by_object)

    def note_at(self, place: Place, raw: dict[str, Any], known: frozenset[str]) -> None:
        if keys := _beyond(raw, known):
            self.by_place[place] = keys

    def note_by_place(self, place: Place, raw: Any, value: Any) -> None:
        """Notes whatever `raw` holds that was left out when it was read as `value`."""
        if isinstance(value, Struct) and isinstance(raw, dict):
            self.note_at(place, raw, known_keys(type(value)))
        for step, inner_raw, inner in _parts(raw, value):
            self.note_by_place((*place, step), inner_raw, inner)

    def note_by_object(self, raw: Any, value: Any) -> None:
        if isinstance(value, Struct) and isinstance(raw, dict) and (keys := _beyond(raw, known_keys(type(value)))):
            self.by_object[id(value)] = value, keys
        for _, inner_raw, inner in _parts(raw, value):
            self.note_by_object(inner_raw, inner)

    def pass_on(self, old: Struct, new: Struct) -> None:
        """`new` takes the place of `old`."""
        if id(old) in self.by_object:
            self.by_object[id(new)] = new, self.by_object[id(old)][1]

    def put_back(self, place: Place, value: Any) -> Any:
        """`value` in JSON's own types, with the unknown keys that belong anywhere in it."""
        if isinstance(value, tuple):
            return [self.put_back((*place, _step(number, item)), item) for number, item in enumerate(value)]
        raw = msgspec.to_builtins(value)
        if not isinstance(raw, dict):
            return raw
        raw |= {str(step): self.put_back((*place, step), inner) for step, _, inner in _parts(raw, value)}
        keys = self.by_object[id(value)][1] if id(value) in self.by_object else self.by_place.get(place, {})
        return raw | {key: kept for key, kept in keys.items() if key not in raw}


@cache
def known_keys(shape: type[Struct]) -> frozenset[str]:
    return frozenset(filter(None, (*shape.__struct_encode_fields__, shape.__struct_config__.tag_field)))


def _beyond(raw: dict[str, Any], known: frozenset[str]) -> Keys:
    if known.issuperset(raw):
        return {}
    return {key: Raw(msgspec.json.encode(value)) for key, value in raw.items() if key not in known}


def _step(number: int, item: Any) -> str | int:
    # An attack or a spell is known by its name. A fighter's name may be corrected, and their place never is.
    return number if hasattr(item, "player") else getattr(item, "name", number)


def _parts(raw: Any, value: Any) -> list[tuple[str | int, Any, Any]]:
    """What `value` is made of that may hold keys, each with its step and its raw form."""
    if isinstance(value, Struct) and isinstance(raw, dict):
        named = zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True)
        return [(key, raw[key], inner) for key, inner in named if key in raw and isinstance(inner, Struct | tuple)]
    if isinstance(value, tuple) and isinstance(raw, list) and any(isinstance(item, Struct) for item in value):
        return [(_step(at, item), each, item) for at, (each, item) in enumerate(zip(raw, value, strict=False))]
    return []
