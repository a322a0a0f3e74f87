"""Characters to try the app with. Each game gives them its own stats."""

from collections.abc import Iterable
from datetime import datetime

from msgspec.structs import replace

from engine.club.character import Character, character_sheets, new_id, with_stats

_WITHOUT_STATS = (
    Character("Jon", "sample-jon", level=4, exp=3950, money=300, sample=True),
    Character("Sally", "sample-sally", level=6, exp=6200, money=1250, sample=True),
)


def sample_characters() -> tuple[Character, ...]:
    samples = list(_WITHOUT_STATS)
    for game, sheet in character_sheets().items():
        for place, stats in enumerate(sheet.samples[: len(samples)]):
            samples[place] = with_stats(samples[place], game, stats)
    return tuple(samples)


def beside_deleted(samples: Iterable[Character], deleted: Iterable[tuple[Character, datetime]]) -> list[Character]:
    """Saving under a deleted one's id would take the place of what the GM had made of them, so it gets a new one."""
    gone = {character.id: character for character, _ in deleted}
    return [each if gone.get(each.id, each) == each else replace(each, id=new_id()) for each in samples]
