"""Putting things right: an edited log or set-up, replayed. What does not fit afterwards is set aside, not dropped."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from msgspec import structs

from engine import limits
from engine.duel.amendments import Amendment, SetAside
from engine.duel.differences import changes_between, setup_changes
from engine.duel.draft import Desk
from engine.duel.duel import Duel
from engine.duel.narration import describe, describe_set_aside
from engine.duel.replay import advance, prompt_at
from engine.duel.taking_back import way_back
from engine.errors import DuelSheetError, IllegalError
from engine.rules.entries import Adjust, Call, Choose, Dice, Entry, Note, Roll
from engine.rules.game import Game, State
from engine.rules.prompts import Prompt, RollPrompt
from engine.rules.setup import SIDES
from engine.words import counted

_ENTRIES_TOLD = 3


@dataclass(frozen=True)
class Correction:
    """A change worked out, for the GM to look over before it is applied."""

    original: Duel
    corrected: Duel
    amendment: Amendment

    @property
    def changes(self) -> list[str]:
        undone = len(self.original.undone)
        redo = [f"Redo loses the {counted(undone, 'entry', 'entries')} undone."] if undone else []
        return [*changes_between(self.original, self.corrected), *redo]

    @property
    def set_aside(self) -> list[str]:
        return [describe_set_aside(self.corrected.game, item) for item in self.amendment.set_aside]

    def applied(self, reason: str, now: datetime) -> Duel:
        limits.check_text(reason, "the reason", limits.NOTE_LENGTH, required=True)
        old, new = self.original, self.corrected
        text = self.amendment.text
        if old.verdict and old.result != new.result:
            text += f" The result had been: {old.verdict.headline}. {old.verdict.account}"
        at = now.isoformat(timespec="seconds")
        amendment = structs.replace(self.amendment, at=at, text=text, reason=reason)
        new = replace(new, undone=(), amendments=(*old.amendments, amendment)).declaring_after(old, now)
        return new.with_desk(fresh_correction=way_back(old, new)).noting_dice_lost(old, now)


def correct_entry(duel: Duel, place: int, entry: Entry | None) -> Correction:
    """Puts `entry` in place of the log's entry number `place`, counted from 0. None takes that entry out."""
    move = duel.moves[place]
    if entry == move.entry:
        raise IllegalError("that is what the log says already")
    was = describe(duel.game, move.entry)
    text = f"“{was}” is corrected to “{describe(duel.game, entry)}”." if entry else f"“{was}” is taken out."
    start = duel.cut_to(place).played([entry] if entry else [])
    corrected, set_aside = _refit(start, _as_made(duel, place + 1), duel)
    amendment = Amendment("correction", "", move.before.round, text, before=(move.entry,), set_aside=set_aside)
    return Correction(duel, corrected, amendment)


def retyped(roll: Roll, dice: Dice) -> Roll:
    """A side whose dice the GM has changed was not rolled by the app."""
    first, second = (roll.typed[who] or dice[who] != roll.dice[who] for who in SIDES)
    return Roll(dice, (first, second))


def correct_setup(duel: Duel, game: Game[Any]) -> Correction:
    changes = setup_changes(duel.game, game)
    # A fighter who is now another character is not the one that an import took them for.
    first, second = (
        duel.characters[who] if duel.setup.fighters[who].id == game.setup.fighters[who].id else "" for who in SIDES
    )
    if not changes:
        raise IllegalError("nothing in the set-up was changed")
    corrected, set_aside = _refit(
        replace(duel.cut_to(0), game=game, characters=(first, second)), _as_made(duel, 0, game), duel
    )
    text = f"The set-up is corrected. {'; '.join(changes)}."
    return Correction(duel, corrected, Amendment("setup", "", 1, text, set_aside=set_aside))


def waiting_entries(duel: Duel) -> list[SetAside]:
    """The entries set aside, but for rolls and choices whose place in the duel another has taken."""
    if not duel.set_aside:
        return []
    answered = {move.moment for move in duel.moves if isinstance(move.entry, Roll | Choose)}
    return [item for item in duel.set_aside if item.moment not in answered or not isinstance(item.entry, Roll | Choose)]


def can_bring_back(duel: Duel) -> bool:
    if not duel.set_aside:
        return False
    passed = {move.moment for move in duel.moves}
    return any(
        _belongs(_Made(item.entry, item.moment, item.round), duel.prompt, duel.state, passed)
        and _try(duel.game, duel.state, item.entry)
        for item in duel.set_aside
    )


def bring_back(duel: Duel) -> Correction:
    """Plays the entries set aside that fit again, as they may once the GM has filled the gap before them."""
    if not can_bring_back(duel):
        raise IllegalError("none of the entries set aside fits the duel as it stands")
    waiting = (_Made(item.entry, item.moment, item.round) for item in duel.set_aside)
    corrected, _ = _refit(replace(duel, set_aside=()), waiting, duel)
    back = corrected.log[len(duel.log) :]
    told = "; ".join(describe(duel.game, entry) for entry in back[:_ENTRIES_TOLD]) + "…" * (len(back) > _ENTRIES_TOLD)
    text = f"Brought back, {counted(len(back), 'entry', 'entries')}: {told}."
    return Correction(duel, corrected, Amendment("restored", "", duel.state.round, text))


@dataclass(frozen=True)
class _Made:
    """An entry, with where it was made and, if known, what it answered."""

    entry: Entry
    moment: str
    round: int
    prompt: Prompt | None = None


def _as_made(duel: Duel, start: int, game: Game[Any] | None = None) -> Iterator[_Made]:
    for move in duel.moves[start:]:
        entry = game.carried_over(move.entry, move.game) if game else move.entry
        duel.unknown_keys.pass_on(move.entry, entry)
        yield _Made(entry, move.moment, move.before.round, move.prompt)


def _refit(start: Duel, later: Iterable[_Made], original: Duel) -> tuple[Duel, tuple[SetAside, ...]]:
    """The duel with as much of `later` as fits, and what it loses: whole entries, or some of a roll's dice."""
    game, state = start.game, start.state
    passed = {move.moment for move in start.moves}
    kept: list[Entry] = []
    lost: list[SetAside] = []
    waiting: list[SetAside] = []
    tray: dict[str, Roll] = {}
    for made in later:
        prompt, entry, losing = prompt_at(game, state), made.entry, made.entry
        in_place = _belongs(made, prompt, state, passed)
        if in_place and isinstance(made.entry, Roll) and isinstance(prompt, RollPrompt):
            entry = fitting = _dice_that_fit(made.entry, made.prompt, prompt)
            tray.setdefault(prompt.moment, fitting)
            losing = _rest_of(made.entry, fitting)
        after = _try(game, state, entry) if in_place else None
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
    return replace(duel, desk=_desk_after(original, duel, tray.get(duel.prompt.moment))), tuple(lost)


def _desk_after(original: Duel, duel: Duel, tray: Roll | None) -> Desk:
    same_moment = original.prompt.moment == duel.prompt.moment
    desk = original.desk if same_moment else original.desk.cleared()
    if isinstance(duel.prompt, RollPrompt):
        held = tray if tray and not same_moment else _dice_that_fit(desk.roll, original.prompt, duel.prompt)
        return structs.replace(desk, held=held.dice, held_typed=held.typed)
    return desk


def _belongs(made: _Made, prompt: Prompt, state: State, passed: set[str]) -> bool:
    """A roll or a choice belongs only at its own moment. The GM's notes and adjustments may come a little late."""
    if made.moment == prompt.moment:
        return True
    if isinstance(made.entry, Note) and made.round <= state.round:
        return True
    if isinstance(made.entry, Note | Adjust):
        return made.moment in passed
    return isinstance(made.entry, Call) and made.entry.outcome == "void"


def _rest_of(roll: Roll, kept: Roll) -> Roll:
    first, second = (roll.dice[who][len(kept.dice[who]) :] for who in SIDES)
    return Roll((first, second), roll.typed)


def _dice_that_fit(roll: Roll, old: Prompt | None, new: RollPrompt) -> Roll:
    """Each side keeps its dice if as many are owed, or the first of them if fewer are owed for the same thing."""
    sides = []
    for who in SIDES:
        dice, owed = roll.dice[who], [die.purpose for die in new.owed[who]]
        was = [die.purpose for die in old.owed[who]] if isinstance(old, RollPrompt) else []
        sides.append(dice[: len(owed)] if len(dice) == len(owed) or was[: len(owed)] == owed else ())
    dice_kept = (sides[0], sides[1])
    if dice_kept == roll.dice:
        return roll
    return Roll(dice_kept, (roll.typed[0] and bool(sides[0]), roll.typed[1] and bool(sides[1])))


def _try(game: Game[Any], state: State, entry: Entry) -> State | None:
    try:
        return advance(game, state, entry)
    except DuelSheetError:
        return None
