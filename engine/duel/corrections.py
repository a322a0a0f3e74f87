"""Putting things right: an edited log or set-up, replayed. What does not fit afterwards is set aside, not dropped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from msgspec import structs

from engine import limits
from engine.duel.amendments import Amendment, SetAside
from engine.duel.differences import changes_between, setup_changes
from engine.duel.duel import Desk, Duel, Move
from engine.duel.entries import Call, Entry, Note, Roll
from engine.duel.game import Game, State
from engine.duel.narration import describe
from engine.duel.prompts import Prompt, RollPrompt
from engine.duel.referee import advance, prompt_at
from engine.duel.setup import SIDES
from engine.errors import DuelSheetError, IllegalError
from engine.words import counted


@dataclass(frozen=True)
class Correction:
    """A change worked out, for the GM to look over before it is applied."""

    original: Duel
    corrected: Duel
    amendment: Amendment

    @property
    def changes(self) -> list[str]:
        return changes_between(self.original, self.corrected)

    @property
    def set_aside(self) -> list[str]:
        return [describe(self.corrected.game, item.entry) for item in self.amendment.set_aside]

    def applied(self, reason: str, now: datetime) -> Duel:
        limits.check_text(reason, "the reason", limits.NOTE_LENGTH, required=True)
        old, new = self.original, self.corrected
        text = self.amendment.text
        if old.verdict and old.result != new.replayed_result:
            text += f" The result had been: {old.verdict.headline}. {old.verdict.account}"
        at = now.isoformat(timespec="seconds")
        amendment = structs.replace(self.amendment, at=at, text=text, reason=reason, log_length=len(new.log))
        dropped = [entry for entry in reversed(old.undone) if isinstance(entry, Roll)]
        if new.desk.held != old.desk.held:
            dropped.append(Roll(old.desk.held, old.desk.held_typed))
        return replace(new.declaring(), undone=(), amendments=(*old.amendments, amendment)).dropping(dropped, now)


def correct_entry(duel: Duel, place: int, entry: Entry | None) -> Correction:
    """Puts `entry` in place of the log's entry number `place`, counted from 0. None takes that entry out."""
    move = duel.moves[place]
    if entry == move.entry:
        raise IllegalError("that is what the log says already")
    was = describe(duel.game, move.entry)
    text = f"“{was}” was corrected to “{describe(duel.game, entry)}”." if entry else f"“{was}” was taken out."
    start = duel.cut_to(place).played([entry] if entry else [])
    corrected, set_aside = _refit(start, _as_made(duel.moves[place + 1 :]), duel)
    amendment = Amendment("correction", "", move.before.round, text, before=(move.entry,), set_aside=set_aside)
    return Correction(duel, corrected, amendment)


def correct_setup(duel: Duel, game: Game[Any]) -> Correction:
    changes = setup_changes(duel.game, game)
    if not changes:
        raise IllegalError("nothing in the set-up was changed")
    corrected, set_aside = _refit(replace(duel.cut_to(0), game=game), _as_made(duel.moves, game), duel)
    text = f"The set-up was corrected. {'; '.join(changes)}."
    return Correction(duel, corrected, Amendment("setup", "", 1, text, set_aside=set_aside))


def waiting_entries(duel: Duel) -> tuple[SetAside, ...]:
    """What the latest correction that set anything aside left waiting."""
    for amendment in reversed(duel.amendments):
        if amendment.set_aside or amendment.kind == "restored":
            return amendment.set_aside
    return ()


def can_bring_back(duel: Duel) -> bool:
    return any(
        item.moment == duel.prompt.moment and _try(duel.game, duel.state, item.entry) for item in waiting_entries(duel)
    )


def bring_back(duel: Duel) -> Correction:
    """Plays the entries set aside that fit again, as they may once the GM has filled the gap before them."""
    if not can_bring_back(duel):
        raise IllegalError("none of the entries set aside fits the duel as it stands")
    waiting = waiting_entries(duel)
    first = next(place for place, item in enumerate(waiting) if item.moment == duel.prompt.moment)
    corrected, left = _refit(duel, (_Made(item.entry, item.moment) for item in waiting[first:]), duel)
    text = f"{counted(len(corrected.log) - len(duel.log), 'entry', 'entries')} set aside came back into the duel."
    return Correction(duel, corrected, Amendment("restored", "", duel.state.round, text, set_aside=left))


@dataclass(frozen=True)
class _Made:
    """An entry, with where it was made and, if known, what it answered."""

    entry: Entry
    moment: str
    round: int | None = None
    prompt: Prompt | None = None


def _as_made(moves: Sequence[Move], game: Game[Any] | None = None) -> Iterator[_Made]:
    for move in moves:
        prompt = move.prompt
        entry = game.carried_over(move.entry, move.game) if game else move.entry
        yield _Made(entry, prompt.moment, move.before.round, prompt)


def _refit(start: Duel, later: Iterator[_Made], original: Duel) -> tuple[Duel, tuple[SetAside, ...]]:
    game, state = start.game, start.state
    kept: list[Entry] = []
    set_aside: list[SetAside] = []
    tray: tuple[str, Roll] | None = None
    for made in later:
        prompt, entry = prompt_at(game, state), made.entry
        in_place = made.moment == prompt.moment or _fits_anywhere(made, state)
        if in_place and isinstance(entry, Roll) and isinstance(prompt, RollPrompt):
            entry = _dice_that_fit(entry, made.prompt, prompt)
            tray = (prompt.moment, entry)
        after = _try(game, state, entry) if in_place else None
        if after:
            kept.append(entry)
            state = after
        if not after or entry != made.entry:
            set_aside.append(SetAside(made.entry, made.moment))
    duel = start.played(kept)
    if tray and tray[0] == duel.prompt.moment:
        desk = Desk(held=tray[1].dice, held_typed=tray[1].typed, note=original.desk.note)
    else:
        desk = _carried_desk(original, duel)
    return replace(duel, desk=desk), tuple(set_aside)


def _carried_desk(original: Duel, duel: Duel) -> Desk:
    old = original.desk
    if original.prompt.moment != duel.prompt.moment:
        return Desk(note=old.note)
    if not isinstance(duel.prompt, RollPrompt):
        return old
    held = _dice_that_fit(Roll(old.held, old.held_typed), original.prompt, duel.prompt)
    return Desk(old.stop, old.typing, held.dice, held.typed, old.note)


def _fits_anywhere(made: _Made, state: State) -> bool:
    if isinstance(made.entry, Note):
        return made.round is not None and made.round <= state.round
    return isinstance(made.entry, Call) and made.entry.outcome == "void"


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
