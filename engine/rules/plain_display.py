"""The results of a roll, and the paper sheet, for a game that has none of its own."""

from engine.presentation.blank_sheet import BlankSheet, Corner
from engine.presentation.models import Beat, Die
from engine.rules.entries import Roll
from engine.rules.prompts import RollPrompt
from engine.rules.setup import PerFighter, Setup


def plain_beats(prompt: RollPrompt, roll: Roll, scores: PerFighter[int]) -> tuple[Beat, ...]:
    """A beat for everyone's first die, another for their second, and so on."""
    beats = []
    for place in range(max(prompt.counts)):
        owed = [dice[place] if place < len(dice) else None for dice in prompt.owed]
        dice = tuple(
            Die(roll.dice[who][place], die.bonus, True, roll.typed[who], prompt.die.sides) if die else None
            for who, die in enumerate(owed)
        )
        beats.append(Beat(next(die.purpose for die in owed if die), dice, (), scores))
    return tuple(beats)


def plain_sheet(setup: Setup, *, filled: bool) -> BlankSheet:
    """A line for each fighter in each round."""
    corners = (Corner(),) * len(setup.fighters)
    return BlankSheet(
        corners,
        ("Each fighter chooses.", "All roll.", "The GM reads out the results."),
        (),
        (("Action", 3), ("Dice", 2), ("Score", 1)),
        len(corners),
        line_per_fighter=True,
    )
