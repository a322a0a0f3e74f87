"""Characters to try the app with. Each game gives them its own stats."""

from engine.club.character import Character, character_sheets, with_stats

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
