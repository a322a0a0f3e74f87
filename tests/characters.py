"""Characters with Vega stats, written flat as the roster's files have them."""

from msgspec.structs import replace

from engine.club.character import Character, stats_of, with_stats
from engine.club.samples import sample_characters
from engine.games.vega.character_sheet import VegaStats

SAMPLE_CHARACTERS = sample_characters()
_IN_ORDER = ("name", "id", "player", "level", *VegaStats.__struct_fields__[:6], "exp", "money", "attacks", "spells")


def vega(character):
    return stats_of(character, "vega")


def edited(character, **values):
    stats = {key: values.pop(key) for key in VegaStats.__struct_fields__ if key in values}
    return with_stats(replace(character, **values), "vega", replace(vega(character), **stats))


def vega_character(*in_order, **values):
    return edited(Character(""), **dict(zip(_IN_ORDER, in_order, strict=False)), **values)
