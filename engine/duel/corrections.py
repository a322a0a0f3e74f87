"""Putting things right: an edited log or set-up, replayed. What does not fit afterwards is set aside, not dropped."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import msgspec
from msgspec import structs

from engine import limits
from engine.conversion import convert
from engine.duel.amendments import Amendment, SetAside
from engine.duel.differences import changes_between, game_changes
from engine.duel.draft import FreshCorrection
from engine.duel.duel import Duel
from engine.duel.narration import describe, describe_set_aside
from engine.duel.refitting import PlacedEntry, belongs, dice_that_fit, placed_entries, refit, try_entry
from engine.errors import IllegalError
from engine.rules.entries import Choose, Dice, Entry, Join, Roll
from engine.rules.game import Game
from engine.rules.prompts import RollPrompt
from engine.rules.setup import Fighter, Setup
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
        redo = [f"The {counted(undone, 'entry', 'entries')} that you undid can no longer be redone."] if undone else []
        return [*changes_between(self.original, self.corrected), *redo]

    @property
    def set_aside(self) -> list[str]:
        return [describe_set_aside(self.corrected.game, item) for item in self.amendment.set_aside]

    def applied(self, reason: str, now: datetime) -> Duel:
        limits.check_text(reason, "the reason", limits.NOTE_LENGTH, required=True)
        old, new = self.original, self.corrected
        text = self.amendment.text
        if old.verdict and old.result != new.result:
            text += f" The result before this was: {old.verdict.headline}. {old.verdict.account}"
        at = now.isoformat(timespec="seconds")
        amendment = structs.replace(self.amendment, at=at, text=text, reason=reason)
        new = replace(new, undone=(), amendments=(*old.amendments, amendment)).declaring_after(old, now)
        return new.with_draft(fresh_correction=undo_data(old, new)).noting_dice_lost(old, now)


def correct_entry(duel: Duel, place: int, entry: Entry | None) -> Correction:
    """Puts `entry` in place of the log's entry number `place`, counted from 0. None takes that entry out."""
    move = duel.moves[place]
    if entry == move.entry:
        raise IllegalError("nothing has been changed yet")
    old, new = move.entry, entry
    if duel.game.is_party and isinstance(old, Roll) and isinstance(new, Roll) and old.dice != new.dice:
        old, new = _dice_unlike(old, new), _dice_unlike(new, old)  # one die is hard to find among everyone's
    was = describe(duel.game, old)
    text = f"“{was}” is corrected to “{describe(duel.game, new)}”." if new else f"“{was}” is removed."
    start = duel.cut_to(place).played([entry] if entry else [])
    corrected, set_aside = refit(start, placed_entries(duel, place + 1), duel)
    amendment = Amendment("correction", "", move.before.round, text, before=(move.entry,), set_aside=set_aside)
    return Correction(duel, corrected, amendment)


def _dice_unlike(roll: Roll, other: Roll) -> Roll:
    return Roll(tuple(() if own == theirs else own for own, theirs in zip(roll.dice, other.dice, strict=False)))


def retyped(roll: Roll, dice: Dice) -> Roll:
    """A side whose dice the GM has changed was not rolled by the app."""
    return Roll(dice, tuple(roll.typed[who] or own != roll.dice[who] for who, own in enumerate(dice)))


def correct_setup(duel: Duel, game: Game[Any], newcomers: Mapping[int, Fighter] | None = None) -> Correction:
    """`newcomers` has, by their places, those who joined later and are to be corrected too."""
    old, new, later = duel.game.at_start, game, list(placed_entries(duel, 0, game))
    if newcomers:
        old, (new, later) = duel.game, _with_newcomers(duel, game, newcomers)
    if not (changes := game_changes(old, new)):
        raise IllegalError("nothing in the set-up was changed")
    # A fighter who is now another character is not the one that an import took them for.
    characters = tuple(
        duel.characters[who] if duel.fighters[who].id == new.fighters[who].id else "" for who in new.sides
    )
    corrected, set_aside = refit(replace(duel.cut_to(0), game=game, characters=characters), later, duel)
    if newcomers:
        corrected = replace(corrected, characters=characters)
    text = f"The set-up is corrected. {'; '.join(changes)}."
    return Correction(duel, corrected, Amendment("setup", "", 1, text, set_aside=set_aside))


def _with_newcomers(
    duel: Duel, game: Game[Any], newcomers: Mapping[int, Fighter]
) -> tuple[Game[Any], list[PlacedEntry]]:
    """`game` with all who joined, as corrected; and the duel's entries in its terms."""
    joins: dict[int, Entry] = {}
    for place, move in enumerate(duel.moves):
        if isinstance(join := move.entry, Join):
            if fighter := newcomers.get(len(game.sides)):
                unknown = {key: each for key, each in join.fighter.items() if key not in fighter.__struct_fields__}
                join = Join(unknown | Join.of(fighter).fighter)
            joins[place] = carried = game.carried_over(join, move.game)
            assert isinstance(carried, Join)
            game = game.joined(carried)
    return game, [
        replace(made, entry=joins.get(place, made.entry), newcomers=game.newcomers[: len(made.newcomers)])
        for place, made in enumerate(placed_entries(duel, 0, game))
    ]


def waiting_entries(duel: Duel) -> list[SetAside]:
    """The entries set aside, but for rolls and choices whose place in the duel another has taken."""
    if not duel.set_aside:
        return []
    answered = {move.moment for move in duel.moves if isinstance(move.entry, Roll | Choose)}
    return [
        item
        for item in duel.set_aside
        if not isinstance(item.entry, Roll | Choose)
        # One who is out by then is never asked, so their declaration's moment is never answered.
        or not (item.moment in answered or (duel.game.is_party and item.round < duel.state.round))
    ]


def can_bring_back(duel: Duel) -> bool:
    due = _due_now(duel)
    return _any_fits_whole(duel, due) or _partly_fitting(duel, due) is not None


def _due_now(duel: Duel) -> list[SetAside]:
    passed = {move.moment for move in duel.moves} if duel.set_aside else set()
    return [
        item for item in duel.set_aside if belongs(PlacedEntry.of(item), duel.game, duel.prompt, duel.state, passed)
    ]


def _any_fits_whole(duel: Duel, due: list[SetAside]) -> bool:
    return any(try_entry(duel.game, duel.state, item.entry) for item in due)


def _partly_fitting(duel: Duel, due: list[SetAside]) -> tuple[SetAside, Roll] | None:
    """A roll that has dice for a side with none in hand, and the dice tray as it would be with them."""
    draft, prompt = duel.draft, duel.prompt
    for item in due:
        if isinstance(item.entry, Roll) and isinstance(prompt, RollPrompt):
            fitting = dice_that_fit(item.entry, None, prompt)
            back = {who for who, dice in enumerate(fitting.dice) if dice}
            if back := {who for who in back if not (draft.held[who] or draft.typing[who].strip())}:
                sources = list(enumerate(fitting if who in back else draft.roll for who in duel.game.sides))
                dice = tuple(source.dice[who] for who, source in sources)
                return item, Roll(dice, tuple(source.typed[who] for who, source in sources))
    return None


def bring_back(duel: Duel) -> Correction:
    """Plays the entries set aside that fit again, as they may once the GM has filled the gap before them."""
    if not can_bring_back(duel):
        raise IllegalError("none of the entries that were set aside fits the duel now")
    due, waiting = _due_now(duel), duel.set_aside
    if not _any_fits_whole(duel, due) and (partly := _partly_fitting(duel, due)):
        item, tray = partly
        if not try_entry(duel.game, duel.state, tray):
            return _back_to_tray(duel, tray)
        waiting = tuple(structs.replace(each, entry=tray) if each is item else each for each in waiting)
    corrected, _ = refit(replace(duel, set_aside=()), map(PlacedEntry.of, waiting), duel)
    back = corrected.log[len(duel.log) :]
    told = "; ".join(describe(corrected.game, entry) for entry in back[:_ENTRIES_TOLD]) + "…" * (
        len(back) > _ENTRIES_TOLD
    )
    text = f"Restored {counted(len(back), 'entry', 'entries')}: {told}."
    return Correction(duel, corrected, Amendment("restored", "", duel.state.round, text))


def _back_to_tray(duel: Duel, tray: Roll) -> Correction:
    back = describe(duel.game, _dice_unlike(tray, duel.draft.roll))
    text = f"Restored to the dice tray: {back}. The other dice of that roll did not fit, and are rolled again."
    corrected = duel.with_draft(held=tray.dice, held_typed=tray.typed)
    return Correction(duel, corrected, Amendment("restored", "", duel.state.round, text))


def undo_data(old: Duel, new: Duel) -> FreshCorrection:
    """What `undo_correction` needs to get from `new` to `old`."""
    same = next((place for place, (a, b) in enumerate(zip(old.log, new.log, strict=False)) if a != b), None)
    kept = min(len(old.log), len(new.log)) if same is None else same
    return FreshCorrection(
        amendment=len(old.amendments),
        log_length=len(new.log),
        kept=kept,
        entries=old.log[kept:],
        set_aside=old.set_aside,
        setup=None if old.setup == new.setup else msgspec.json.decode(msgspec.json.encode(old.setup)),
        characters=old.characters,
        tray=old.draft.roll,
    )


def undo_correction(duel: Duel, now: datetime) -> Duel:
    back, game = duel.draft.fresh_correction, duel.game.at_start
    assert back is not None
    if back.setup is not None:
        setup = convert(back.setup, Setup)
        fighters = tuple(game.game_type.read_fighter(raw, "a fighter") for raw in back.setup["fighters"])
        game = game.game_type(structs.replace(setup, fighters=fighters))
    old = replace(duel.cut_to(0), game=game).played([*duel.log[: back.kept], *back.entries])
    text = "The change above was undone, so the duel is back as it was before."
    amendment = Amendment("taken_back", now.isoformat(timespec="seconds"), old.state.round, text)
    typing = duel.draft.typing if old.prompt.moment == duel.prompt.moment else ()
    draft = structs.replace(duel.draft.cleared(), typing=typing, held=back.tray.dice, held_typed=back.tray.typed)
    amendments = (*duel.amendments, amendment)
    return replace(
        old, undone=(), set_aside=back.set_aside, characters=back.characters, draft=draft, amendments=amendments
    ).declaring_after(duel, now)


def undo_last(duel: Duel, now: datetime) -> Duel:
    return undo_correction(duel, now) if duel.just_corrected else duel.undo(now)
