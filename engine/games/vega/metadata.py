"""The Vega duel's stakes, optional rules and rulings."""

from collections.abc import Collection

from engine.games.vega.character_sheet import VegaCharacterSheet
from engine.rules.metadata import GameMetadata, OptionalRule, Ruling, Stakes
from engine.rules.setup import NO_REWARDS

STAKES = (
    Stakes(
        "lethal",
        "Lethal",
        "A fighter at 0 HP dies.",
        {"win": (100, 100), "lose": (50, 50), "yield": (25, 25), "flee": (0, 0)},
        limited_daily=True,
        lose_condition="only if they revive themselves",
        kills=True,
    ),
    Stakes(
        "non_lethal",
        "Non-lethal",
        "A fighter at 0 HP is knocked out.",
        {"win": (50, 50), "lose": (25, 25), "yield": (0, 0), "flee": (0, 0)},
        limited_daily=True,
    ),
    Stakes(
        "quest",
        "Quest",
        "Nobody dodges or resists, and Quest Only spells are allowed. "
        "A fighter at 0 HP dies, and a quest has no duel rewards (ruling).",
        NO_REWARDS,
        for_parties=True,
        kills=True,
    ),
)

OPTIONS = (
    OptionalRule("counter_penalty", "Counter Penalty", "Whoever counter attacks does not go first next round."),
    OptionalRule("safe_casting", "Safe Casting", "If the first fighter does not attack, the second may not."),
    OptionalRule(
        "self_hit", "Self Hit", "A natural 1 to attack costs the attacker half their damage.", for_parties=True
    ),
    OptionalRule(
        "graded_damage",
        "Graded Damage",
        "A total of 15 deals 50%, 16 deals 60%, and so on to 100%.",
        for_parties=True,
    ),
)

RULINGS = (
    Ruling(
        "tie",
        "Equal totals",
        (
            "The published rules give a hit to the higher total, but do not say what happens when attack and defence "
            "are equal."
        ),
        "defender",
        {"defender": "The defender wins", "attacker": "The attacker wins"},
        for_parties=False,
    ),
    Ruling(
        "rounding",
        "Fractions of damage",
        "The published rules use percentages of damage, but do not say how to round them.",
        "half_up",
        {"half_up": "Round half up (10.5 is 11)", "down": "Round down (10.5 is 10)"},
    ),
    Ruling(
        "attack_spell_rolls",
        "Attack spells per round",
        "The published rules show four swings and two castings a round, but never show an attack spell being rolled.",
        2,
        {2: "Up to 2, like any casting", 4: "Up to 4, like swings"},
    ),
    Ruling(
        "double_fall",
        "Both fall at once",
        "The published rules let blows land at the same time, but do not say who wins if both fighters fall.",
        "draw",
        {"draw": "Nobody wins; both are paid as losers", "first_wins": "That round's first fighter wins"},
        for_parties=False,
    ),
)


def label_for(options: Collection[str]) -> str:
    chosen = [option.label for option in OPTIONS if option.key in options]
    if len(chosen) == len(OPTIONS):
        return "Advanced"
    return f"Simple With ({', '.join(chosen)})" if chosen else "Simple"


METADATA = GameMetadata(
    key="vega",
    title="Vega duel",
    summary="Hit points, weapons and spells, in seven steps a round.",
    authors="Joe Pombo (2001) and Dark Slayers Inc., for the chat game Nessus",
    score_name="Hit points",
    rulings=RULINGS,
    stakes=STAKES,
    options=OPTIONS,
    character_sheet=VegaCharacterSheet(),
    label=label_for,
    tactics={"trade": "Both always attack", "guard": "The second fighter always defends"},
)
