"""A duel to and from JSON. The format is in the manual."""

import json
import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import MAXYEAR, MINYEAR, datetime, timedelta
from itertools import chain
from typing import Any, cast

import msgspec

from engine import limits
from engine.conversion import convert
from engine.duel.amendments import Amendment, SetAside
from engine.duel.draft import Draft
from engine.duel.duel import Duel
from engine.duel.replay import check_sides
from engine.duel.unknown_keys import UnknownKeys, known_keys
from engine.errors import MalformedError
from engine.formats.parsing import check_format, check_size, parse_json, whole_characters
from engine.games import GAMES, game_for, game_named
from engine.rules.entries import Entry, Roll
from engine.rules.outcome import Result
from engine.rules.prompts import ChoosePrompt, RollPrompt
from engine.rules.rule_set import CUSTOM, RuleSet
from engine.rules.setup import ROLES, Rewards, RulingValue, Setup
from engine.words import listed, quoted

FORMAT = "duelsheet-duel"
VERSION = 2  # the newest; a duel is written in the lowest that holds it
SUFFIX = ".duel.json"
LAST_REVISION = 2**53

_QUEST_KEYS = frozenset(("deadly", "team", "monster"))
_ENTRY = cast(type[Entry], Entry)
_CONTENT_IDS = uuid.UUID("5d0c1c0e-6f0b-4b7e-9a55-0d20d20d20d2")


class _Document(msgspec.Struct):
    game: str
    fighters: tuple[dict[str, Any], ...]
    id: str = ""
    revision: int = 0
    gm: str = ""
    room: str = ""
    started: str = ""
    stakes: str = ""
    options: tuple[str, ...] = ()
    rulings: dict[str, Any] = {}
    rewards: dict[str, Any] = {}
    limit_override: str = ""
    deadly: bool = False
    log: list[Any] = []
    undone: list[Any] = []
    amendments: tuple[Amendment, ...] = ()
    set_aside: tuple[SetAside, ...] = ()
    declared: Result | None = None
    characters: tuple[str, ...] = ()
    draft: Draft = msgspec.field(default=Draft(), name="desk")


def decode_duel(content: bytes) -> Duel:
    """Reads and replays a duel file. One without an id gets one made from its content."""
    check_size(content)
    raw = parse_json(content)
    check_format(raw, FORMAT, VERSION, "duel file")
    document = convert(_without_nulls(raw, _passed_over(raw)), _Document)
    for key in ("log", "undone", "set_aside"):
        if len(getattr(document, key)) > limits.LOG_ENTRIES:
            raise MalformedError(f"“{key}” is over the limit of {limits.LOG_ENTRIES:,} entries")
    limits.check_text(document.id, "the duel's id")
    limits.check_number(document.revision, "the revision", 0, LAST_REVISION)
    game = game_for(_setup(document, _rule_set(raw), _passed_over(raw)))
    duel = Duel(
        game,
        id=document.id or _content_id(raw),
        revision=document.revision,
        undone=tuple(convert(entry, _ENTRY, f"“undone” {number}") for number, entry in enumerate(document.undone, 1)),
        amendments=document.amendments,
        set_aside=document.set_aside,
        declared=document.declared,
    ).played(_entries(document.log))
    _check_declared(document.declared, duel.game.sides)
    _check_history(duel)
    draft = _fitting_draft(duel, document.draft)
    unknown = _unknown_keys(raw, duel, draft)
    return replace(duel, declared=duel.result, characters=document.characters, draft=draft, unknown_keys=unknown)


def encode_duel(duel: Duel, *, local: bool = False) -> bytes:
    """The duel file. Only with `local` does it hold what is this data folder's alone: the draft and roster links."""
    document = _shared_keys(duel) | {"revision": duel.revision}
    if local:
        document |= {"characters": duel.characters, "desk": duel.draft.trimmed()}
    if unknown := duel.unknown_keys:
        document = {key: unknown.put_back((key,), value) for key, value in document.items()}
        document |= unknown.by_place.get((), {})
    document["log"] = document.pop("log")
    lines = (b"  %s: %s" % (msgspec.json.encode(key), _value(key, value)) for key, value in document.items())
    with whole_characters():
        content = b"{\n" + b",\n".join(lines) + b"\n}\n"
    check_size(content)  # a file that could not be read back must never replace one that can
    return content


def same_content(one: Duel, other: Duel) -> bool:
    """Whether two copies differ in nothing but their revision and what is local."""
    return _shared_keys(one) == _shared_keys(other)


def replay_summary(duel: Duel) -> dict[str, Any]:
    """A line of `replay --json`."""
    prompt = duel.prompt
    waiting: dict[str, Any] | None = None
    if isinstance(prompt, RollPrompt):
        waiting = {"for": "roll", "dice": list(prompt.counts)} | duel.game.roll_figures(prompt)
    elif isinstance(prompt, ChoosePrompt):
        waiting = {"for": "choose", "who": prompt.who, "actions": prompt.legal_actions()}
    result = msgspec.json.decode(msgspec.json.encode(duel.replayed_result))
    summary = {"game": duel.setup.game, "round": duel.state.round, "waiting": waiting, "result": result}
    return summary | duel.game.figures(duel.state)


def _shared_keys(duel: Duel) -> dict[str, Any]:
    setup = {key: value for key, value in msgspec.structs.asdict(duel.setup).items() if value}
    history = {
        "declared": duel.declared,
        "undone": duel.undone,
        "amendments": duel.amendments,
        "set_aside": duel.set_aside,
    }
    head = {"format": FORMAT, "version": duel.game.file_version, "id": duel.id}
    return head | setup | {key: value for key, value in history.items() if value} | {"log": duel.log}


def _unknown_keys(raw: dict[str, Any], duel: Duel, draft: Draft) -> UnknownKeys:
    unknown, passed_over = UnknownKeys(), _passed_over(raw)
    try:
        own = {"format", "version", *(["rule_set"] if duel.setup.rule_set else [])}
        unknown.note_at((), raw, known_keys(_Document) - passed_over | own)
        unknown.note_at(("rewards",), raw.get("rewards") or {}, frozenset(ROLES))
        unknown.note_by_place(("fighters",), raw["fighters"], duel.setup.fighters)
        for who, fighter in enumerate(duel.setup.fighters):
            unknown.note_at(("fighters", who), raw["fighters"][who], known_keys(type(fighter)) - passed_over)
        for key in ("undone", "amendments", "set_aside", "declared"):
            unknown.note_by_object(raw.get(key), getattr(duel, key))
        unknown.note_by_object(raw.get("desk"), draft)
        for raw_entry, entry in zip(raw.get("log") or (), duel.log, strict=True):
            if not known_keys(type(entry)).issuperset(raw_entry):  # asked first, as a log may be long
                unknown.note_by_object(raw_entry, entry)
    except RecursionError:
        raise MalformedError("the file is nested too deeply") from None
    return unknown


def _value(key: str, value: Any) -> bytes:
    if key in ("fighters", "log", "undone", "amendments", "set_aside") and value:
        # One item a line, for people who open the file. JSON escapes line breaks in text, so these are all ours.
        return b"[\n" + msgspec.json.Encoder().encode_lines(value)[:-1].replace(b"\n", b",\n") + b"\n  ]"
    return msgspec.json.encode(value)


def _passed_over(raw: dict[str, Any]) -> frozenset[str]:
    """Version 1 did not know a quest's keys, so in its files they change nothing. Nor do they in other games'."""
    game = GAMES.get(str(raw.get("game")))
    return frozenset() if raw["version"] > 1 and game and game.metadata.has_parties else _QUEST_KEYS


def _without_nulls(raw: dict[str, Any], passed_over: frozenset[str]) -> dict[str, Any]:
    return {key: value for key, value in raw.items() if value is not None and key not in passed_over}


def _rule_set(raw: dict[str, Any]) -> RuleSet | None:
    """In any other game's file the key means nothing, and is passed over."""
    if raw["game"] != CUSTOM:
        return None
    from engine.rule_sets.checks import read_rule_set

    if raw.get("rule_set") is None:
        raise MalformedError("“rule_set” is missing, and the game “custom” is made from it")
    if raw["version"] < 2:
        raise MalformedError("a duel under a rule set needs “version” 2")
    return read_rule_set(raw["rule_set"], "“rule_set”")


def _setup(document: _Document, rule_set: RuleSet | None, passed_over: frozenset[str]) -> Setup:
    game = game_named(document.game, rule_set)
    game.metadata.check_count(len(document.fighters), document.stakes)  # before any is read: there may be thousands
    if passed_over and len(document.fighters) != game.metadata.fighters:
        raise MalformedError(f"“fighters”: must be a list of {game.metadata.fighters}; a party fight needs version 2")
    numbered = enumerate(document.fighters, 1)
    fighters = tuple(
        game.read_fighter(_without_nulls(raw, passed_over), f"fighter {number}") for number, raw in numbered
    )
    ruling_value = cast(type[RulingValue], RulingValue)
    rulings = {
        key: convert(value, ruling_value, f"the ruling {quoted(key)}") for key, value in document.rulings.items()
    }
    rewards: Rewards = {
        role: convert(pay, tuple[int, int], f"the reward for “{role}”")
        for role, pay in document.rewards.items()
        if role in ROLES
    }
    return Setup(
        document.game,
        fighters,
        document.gm,
        document.room,
        _started(document.started) if document.started else None,
        document.stakes,
        document.options,
        rulings,
        rewards,
        document.limit_override,
        rule_set,
        document.deadly,
    )


def _started(text: str) -> datetime:
    with suppress(ValueError):
        started = datetime.fromisoformat(text)
        # The calendar's first and last years overflow in another time zone, and a file cannot hold an offset's seconds.
        if MINYEAR < started.year < MAXYEAR and not (started.utcoffset() or timedelta()) % timedelta(minutes=1):
            return started
    raise MalformedError(f"“started” must be a time like 2026-03-14T20:05:00+01:00, not {quoted(text)}")


def _check_history(duel: Duel) -> None:
    """The limits on what a replay does not pass through."""
    entries = [*duel.undone, *(item.entry for item in duel.set_aside)]
    for amendment in duel.amendments:
        limits.check_text(amendment.reason, "the reason for an amendment", limits.NOTE_LENGTH)
        limits.check_text(amendment.at, "the time of an amendment")
        limits.check_number(amendment.round, "the round of an amendment")
        entries += [*amendment.before, *(item.entry for item in amendment.set_aside)]
    for entry in entries:
        if isinstance(entry, Roll):
            check_sides(entry, _sides_of(duel, entry))
        for key in ("text", "reason"):
            limits.check_text(getattr(entry, key, ""), f"the {key} of an entry outside the log", limits.NOTE_LENGTH)


def _sides_of(duel: Duel, roll: Roll) -> int:
    """How many lists a roll outside the log must have. In a party fight, more or fewer may have joined by then."""
    if duel.game.is_party and len(duel.setup.fighters) <= len(roll.dice) <= limits.PARTY_FIGHTERS:
        return len(roll.dice)
    return len(duel.game.sides)


def _entries(log: list[Any]) -> Iterator[Entry]:
    """Read one at a time, so that the first fault is the one named, whether of form or of play."""
    for number, raw in enumerate(log, 1):
        try:
            yield convert(raw, _ENTRY)
        except MalformedError as error:
            raise MalformedError(error.cause, entry=number) from None


def _content_id(raw: dict[str, Any]) -> str:
    try:
        return str(uuid.uuid5(_CONTENT_IDS, json.dumps(raw, sort_keys=True, separators=(",", ":"))))
    except RecursionError:
        raise MalformedError("the file is nested too deeply") from None


def _check_declared(declared: Result | None, sides: range) -> None:
    if declared is None:
        return
    if declared.winner not in (None, *sides):
        raise MalformedError(f"the declared winner must be {listed((*sides, 'null'), 'or')}")
    if not set(declared.winners) <= set(sides):
        raise MalformedError(f"the declared winners must be from 0 to {sides[-1]}")
    if len(declared.rewards) != len(sides):
        raise MalformedError(f"“declared” “rewards”: must be a list of {len(sides)}")
    limits.check_text(declared.ending, "the declared ending", required=True)
    limits.check_text(declared.finisher or "", "the declared finisher")
    for amount in chain(*declared.rewards):
        limits.check_number(amount, "a declared reward")


def _fitting_draft(duel: Duel, draft: Draft) -> Draft:
    prompt, fighters = duel.prompt, len(duel.game.sides)
    counts, faces = (prompt.counts, prompt.die.faces) if isinstance(prompt, RollPrompt) else ((0,) * fighters, range(0))
    held = zip(draft.sized_for(fighters).held, counts, strict=True)
    fits = all(len(dice) in (0, count) and all(die in faces for die in dice) for dice, count in held)
    back = draft.fresh_correction
    entries = (back.tray, *back.entries, *(item.entry for item in back.set_aside)) if back else ()
    fits &= all(
        len(each.dice) == len(each.typed) == _sides_of(duel, each) for each in entries if isinstance(each, Roll)
    )
    return draft if fits else draft.cleared()
