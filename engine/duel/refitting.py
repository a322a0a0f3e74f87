"""Playing later entries again after a correction. Each is kept only at the moment at which it was made."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from msgspec import structs

from engine import limits
from engine.duel.amendments import SetAside
from engine.duel.draft import Draft
from engine.duel.duel import Duel
from engine.duel.replay import advance, prompt_at
from engine.errors import DuelSheetError
from engine.rules.entries import Adjust, Call, Entry, Note, Roll
from engine.rules.game import Game, State
from engine.rules.prompts import Prompt, RollPrompt


@dataclass(frozen=True)
class PlacedEntry:
    """An entry, with where it was made and, if known, what it answered."""

    entry: Entry
    moment: str
    round: int
    prompt: Prompt | None = None


def placed_entries(duel: Duel, start: int, game: Game[Any] | None = None) -> Iterator[PlacedEntry]:
    for move in duel.moves[start:]:
        entry = game.carried_over(move.entry, move.game) if game else move.entry
        duel.unknown_keys.pass_on(move.entry, entry)
        yield PlacedEntry(entry, move.moment, move.before.round, move.prompt)


def refit(start: Duel, later: Iterable[PlacedEntry], original: Duel) -> tuple[Duel, tuple[SetAside, ...]]:
    """The duel with as much of `later` as fits, and what it loses: whole entries, or some of a roll's dice."""
    game, state = start.game, start.state
    passed = {move.moment for move in start.moves}
    kept: list[Entry] = []
    lost: list[SetAside] = []
    waiting: list[SetAside] = []
    tray: dict[str, Roll] = {}
    for made in later:
        prompt, entry, losing = prompt_at(game, state), made.entry, made.entry
        in_place = belongs(made, prompt, state, passed)
        if in_place and isinstance(made.entry, Roll) and isinstance(prompt, RollPrompt):
            entry = fitting = _dice_that_fit(made.entry, made.prompt, prompt)
            tray.setdefault(prompt.moment, fitting)
            losing = _rest_of(made.entry, fitting)
        after = try_entry(game, state, entry) if in_place else None
        if after:
            kept.append(entry)
            passed.add(prompt.moment)
            state = after
        else:
            waiting.append(SetAside(made.entry, made.moment, made.round))
        if (not after or entry != made.entry) and not (isinstance(losing, Roll) and not any(losing.dice)):
            lost.append(SetAside(losing, made.moment, made.round))
    duel = replace(start.played(kept), set_aside=(*waiting, *start.set_aside)[: limits.LOG_ENTRIES])
    duel = duel.declaring_as(original)
    return replace(duel, draft=_draft_after(original, duel, tray.get(duel.prompt.moment))), tuple(lost)


def _draft_after(original: Duel, duel: Duel, tray: Roll | None) -> Draft:
    same_moment = original.prompt.moment == duel.prompt.moment
    draft = original.draft if same_moment else original.draft.cleared()
    if isinstance(duel.prompt, RollPrompt):
        held = tray if tray and not same_moment else _dice_that_fit(draft.roll, original.prompt, duel.prompt)
        return structs.replace(draft, held=held.dice, held_typed=held.typed)
    return draft


def belongs(made: PlacedEntry, prompt: Prompt, state: State, passed: set[str]) -> bool:
    """A roll or a choice belongs only at its own moment. The GM's notes and adjustments may come a little late."""
    if made.moment == prompt.moment:
        return True
    if isinstance(made.entry, Note) and made.round <= state.round:
        return True
    if isinstance(made.entry, Note | Adjust):
        return made.moment in passed
    return isinstance(made.entry, Call) and made.entry.outcome == "void"


def _rest_of(roll: Roll, kept: Roll) -> Roll:
    return Roll(tuple(dice[len(own) :] for dice, own in zip(roll.dice, kept.dice, strict=True)), roll.typed)


def _dice_that_fit(roll: Roll, old: Prompt | None, new: RollPrompt) -> Roll:
    """Each side keeps its dice if as many are owed, or the first of them if fewer are owed for the same thing."""
    sides = []
    for who, dice in enumerate(roll.dice):
        owed = [die.purpose for die in new.owed[who]]
        was = [die.purpose for die in old.owed[who]] if isinstance(old, RollPrompt) else []
        fit = len(dice) == len(owed) or was[: len(owed)] == owed
        sides.append(dice[: len(owed)] if fit and all(natural in new.die.faces for natural in dice) else ())
    dice_kept = tuple(sides)
    if dice_kept == roll.dice:
        return roll
    return Roll(dice_kept, tuple(typed and bool(dice) for typed, dice in zip(roll.typed, sides, strict=True)))


def try_entry(game: Game[Any], state: State, entry: Entry) -> State | None:
    try:
        return advance(game, state, entry)
    except DuelSheetError:
        return None
