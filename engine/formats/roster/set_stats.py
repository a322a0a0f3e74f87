"""A character's stats for each rule set, as a roster file gives them and as an import tells them."""

from contextlib import suppress

from msgspec.structs import asdict

from engine.club.character import Character
from engine.club.rule_set_stats import stats_by_set, with_stats_for
from engine.conversion import convert
from engine.errors import MalformedError
from engine.limits import check_number
from engine.rule_sets.stats import FIELDS, SetStats
from engine.words import figure, quoted


def with_set_stats_of(given: Character, character: Character, place: str) -> Character:
    """Each set that `given` names gets its stats from there. `place` begins any error."""
    for name, raw in stats_by_set(given).items():
        where = f"{place} “stats” for {quoted(name)}"
        stats = convert(raw, SetStats, where)
        for field in FIELDS:
            if (value := getattr(stats, field.key)) is not None:
                check_number(value, f"{where}: the {field.label}", field.least, field.most)
        character = with_stats_for(character, name, raw)
    return character


def set_facts(character: Character) -> dict[str, str]:
    """Only what is not the usual."""
    facts, usual = dict[str, str](), asdict(SetStats())
    for name, raw in stats_by_set(character).items():
        with suppress(MalformedError):
            stats = asdict(convert(raw, SetStats))
            own = (field for field in FIELDS if stats[field.key] != usual[field.key])
            facts |= {f"{field.title} under {quoted(name)}": figure(stats[field.key]) for field in own}
    return facts
