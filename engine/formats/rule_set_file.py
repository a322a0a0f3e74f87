"""A rule set to and from a TOML file, or out of a duel fought under it. The format is in the manual."""

from functools import cache
from pathlib import Path
from typing import Any

from msgspec import to_builtins

import resources
from engine.errors import MalformedError
from engine.formats import duel_file
from engine.formats.file_kinds import FileKind, naming_other_kinds
from engine.formats.parsing import check_format, check_size, decode_text, parse_json, read_start, whole_characters
from engine.formats.pdf_attachment import MOST_PDF_BYTES, duel_file_in
from engine.formats.toml_text import parse_toml, toml_value
from engine.rule_sets.checks import check_rule_set, read_rule_set
from engine.rules.rule_set import RuleSet

FORMAT = "duelsheet-rule-set"
VERSION = 1
SUFFIX = ".rules.toml"

_BUNDLED = ("first-to-three", "tavern-brawl", "hundred", "random-999", "deathroll")  # the simplest first
_TABLES = ("outcomes", "moves", "rewards")


def rule_set_toml(rules: RuleSet) -> bytes:
    """Keys that have their default are left out."""
    check_rule_set(rules)
    keys = {"format": FORMAT, "version": VERSION, **to_builtins(rules)}
    outcomes, moves, rewards = (keys.pop(name, ()) for name in _TABLES)
    sections = [
        ["# Duel rules for Duel Sheet. To use them, drop this file on its window.", *_key_lines(keys)],
        *(["[[outcomes]]", *_key_lines(outcome)] for outcome in outcomes),
        *(["[[moves]]", *_key_lines(move)] for move in moves),
        *([["[rewards]  # Exp, then money", *_key_lines(rewards)]] if rewards else []),
    ]
    with whole_characters():
        return ("\n\n".join(map("\n".join, sections)) + "\n").encode("utf-8")


def _key_lines(keys: dict[str, Any]) -> list[str]:
    return [f"{key} = {toml_value(value)}" for key, value in keys.items()]


def open_rule_set(path: Path) -> RuleSet:
    return decode_rule_set(read_start(path, MOST_PDF_BYTES + 1))


def decode_rule_set(content: bytes) -> RuleSet:
    """From a rule-set file, a duel file or a PDF record, whatever the file is called."""
    with naming_other_kinds(content, FileKind.RULE_SET, FileKind.DUEL):
        return _decode(content)


def _decode(content: bytes) -> RuleSet:
    if content.startswith(b"%PDF-"):
        return _out_of_duel(duel_file_in(content))
    check_size(content)
    if decode_text(content).lstrip().startswith("{"):
        return _out_of_duel(content)
    document = parse_toml(content)
    check_format(document, FORMAT, VERSION, "rule-set file")
    return read_rule_set({key: value for key, value in document.items() if key not in ("format", "version")})


def _out_of_duel(content: bytes) -> RuleSet:
    """The log is not replayed, so the rules can be had even from a duel that no longer opens."""
    document = parse_json(content)
    check_format(document, duel_file.FORMAT, duel_file.VERSION, "duel file")
    if document.get("rule_set") is None:
        raise MalformedError("this duel holds no rule set, as it is a duel of one of the published games")
    return read_rule_set(document["rule_set"], "“rule_set”")


@cache
def bundled_rule_sets() -> tuple[RuleSet, ...]:
    """Duel Sheet's own examples."""
    return tuple(open_rule_set(resources.RULE_SETS / f"{name}{SUFFIX}") for name in _BUNDLED)
