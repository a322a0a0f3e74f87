"""Gathering a roll: each side's dice are typed, pasted or rolled by the app, and one may wait for another."""

from collections.abc import Collection
from datetime import datetime
from random import Random

from engine.dice.rolling import roll_dice
from engine.dice.typed import read_typed
from engine.duel.duel import Duel
from engine.errors import IllegalError
from engine.rules.entries import Roll
from engine.rules.prompts import RollPrompt
from engine.rules.setup import with_side


def owed_by(duel: Duel) -> RollPrompt:
    if not isinstance(duel.prompt, RollPrompt):
        raise IllegalError("no dice are needed now")
    return duel.prompt


def is_settled(duel: Duel, who: int) -> bool:
    """Whether this side owes nothing more: it has no dice to roll, or the app has rolled them."""
    return not owed_by(duel).owed[who] or bool(duel.draft.held[who] and not duel.draft.held_typed[who])


def dice_in_hand(duel: Duel, who: int, *, totals: bool, partly: bool = False) -> tuple[int, ...]:
    """What the GM has typed for this side, or else the dice held for it. Raises if the typing is wrong."""
    if is_settled(duel, who) or not duel.draft.typing[who].strip():
        return duel.draft.held[who]
    prompt = owed_by(duel)
    return read_typed(duel.draft.typing[who], prompt.die, prompt.bonuses(who), totals=totals, partly=partly)


def hold(duel: Duel, who: int, dice: tuple[int, ...], *, typed: bool) -> Duel:
    draft = duel.draft
    held, held_typed = with_side(draft.held, who, dice), with_side(draft.held_typed, who, typed)
    return duel.with_draft(
        held=held, held_typed=held_typed, typing=with_side(draft.typing, who, ""), fresh_correction=None
    )


def roll_for(duel: Duel, sides: Collection[int], source: Random) -> Duel:
    """Rolls for those of `sides` that owe dice and have none in hand."""
    prompt, draft = owed_by(duel), duel.draft
    held, held_typed, typing = list(draft.held), list(draft.held_typed), list(draft.typing)
    for who in sides:
        if prompt.owed[who] and not held[who] and not typing[who].strip():
            held[who], held_typed[who], typing[who] = roll_dice(prompt.die, len(prompt.owed[who]), source), False, ""
    if tuple(held) == draft.held:
        return duel
    return duel.with_draft(held=tuple(held), held_typed=tuple(held_typed), typing=tuple(typing), fresh_correction=None)


def entered_if_whole(duel: Duel, now: datetime, *, totals: bool) -> Duel:
    """The duel with the roll in its log if all sides have their dice; else as it is."""
    dice = tuple(dice_in_hand(duel, who, totals=totals, partly=True) for who in duel.game.sides)
    if tuple(map(len, dice)) != owed_by(duel).counts:
        return duel
    return duel.enter(Roll(dice, tuple(not is_settled(duel, who) for who in duel.game.sides)), now)
