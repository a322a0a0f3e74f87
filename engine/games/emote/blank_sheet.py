"""The emote games on paper."""

from collections.abc import Callable
from itertools import groupby

from engine.dice.kinds import D20
from engine.presentation.blank_sheet import BlankSheet, Corner, Grid
from engine.rules.setup import Setup

_OPENING = (
    "Both roll a d20, and the higher roll attacks first (ruling).",
    "The attacker emotes an attack.",
    "Both roll a d20.",
)
_DICE = (("Attacker", 5), ("Attack die", 3), ("Defence die", 3))
_TAKEN = (("Taken by 1", 3), ("Taken by 2", 3))
_LONGEST_TRACK = 25
_SPARE_ROUNDS = 2  # for equal scores


def bolsar_sheet(setup: Setup, damage_for: Callable[[int], int], counter_gap: int) -> BlankSheet:
    bands = [(damage, list(gaps)) for damage, gaps in groupby(range(1, D20.sides), damage_for)]
    counter = "a new d20" if setup.rulings["counter"] == "new_roll" else "the difference between the dice"
    return BlankSheet(
        corners=_corners(_LONGEST_TRACK),
        steps=(
            *_OPENING,
            f"A defence {counter_gap} or more above the attack is a counterattack.",
            "The defender emotes a response that fits the damage, and attacks next.",
            "After the last round, whoever has taken more loses, and makes a response roll.",
            "The winner may finish. A fatality needs the loser's own request, out of character.",
        ),
        reminders=(
            f"An attack roll of {D20.sides} doubles the damage.",
            (
                f"A counterattack looks up {counter} in the damage table (ruling). A counterattacker's {D20.sides} "
                "wins at once."
            ),
        ),
        columns=(*_DICE, ("Counter", 3), ("Damage", 3), *_TAKEN),
        lines_per_round=int(setup.rulings["attacks_per_round"]),
        rounds=int(setup.rulings["rounds"]),
        spare_rounds=_spare_rounds(setup),
        table=Grid(
            ("Attack − defence", *(f"{gaps[0]}–{gaps[-1]}" for _, gaps in bands)),
            (("Damage", *(str(damage) for damage, _ in bands)),),
        ),
        closing=("Finishing move", "Fatality asked for", "Fatality requested by the loser", "No finisher"),
    )


def free_fight_sheet(setup: Setup) -> BlankSheet:
    return BlankSheet(
        corners=_corners(min(_LONGEST_TRACK, max(10, int(setup.rulings["rounds"])))),
        steps=(
            *_OPENING,
            "The higher roller chooses.",
            "The defender emotes a response, and attacks next.",
        ),
        reminders=(
            "If the attacker rolls higher, they hit or spare. If the defender does, they evade or take the hit.",
            "Equal dice are no hit (ruling).",
            "Whoever has taken more hits after the last round loses.",
        ),
        columns=(*_DICE, ("Choice", 5), *_TAKEN),
        lines_per_round=int(setup.rulings["attacks_per_round"]),
        rounds=int(setup.rulings["rounds"]),
        spare_rounds=_spare_rounds(setup),
    )


def _spare_rounds(setup: Setup) -> int:
    return _SPARE_ROUNDS if setup.rulings["level_score"] == "extra_round" else 0


def _corners(most: int) -> tuple[Corner, Corner]:
    corner = Corner(track=tuple(map(str, range(1, most + 1))))
    return corner, corner
