"""A duel: its set-up and log, and everything that replaying them gives. Each change makes a new Duel."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any

from msgspec import Struct, structs

from engine import limits
from engine.duel.amendments import Amendment
from engine.duel.entries import NO_DICE, Dice, Entry, Note, Roll
from engine.duel.game import Game, State
from engine.duel.narration import describe, narrate, short_name, verdict_on
from engine.duel.outcome import Result
from engine.duel.prompts import Finished, Prompt
from engine.duel.referee import advance, prompt_at
from engine.duel.setup import SIDES, Pair, Setup
from engine.duel.story import Passage, Verdict
from engine.errors import DuelSheetError, IllegalError


class Desk(Struct, frozen=True, omit_defaults=True):
    """What the GM has in hand that is no entry yet. It is saved, so that a restart lands on the same spot."""

    stop: int | None = None  # how far the GM has read the latest passage with stops; None when through
    typing: tuple[str, str] = ("", "")
    held: Dice = NO_DICE  # one side's dice, waiting for the other's
    held_typed: tuple[bool, bool] = (False, False)
    note: str = ""


@dataclass(frozen=True)
class Move:
    """One entry, played."""

    game: Game[Any]
    before: State
    entry: Entry
    after: State

    @cached_property
    def passage(self) -> Passage:
        return narrate(self.game, self.before, self.entry, self.after)

    @property
    def prompt(self) -> Prompt:
        """What the entry answered."""
        return prompt_at(self.game, self.before)


@dataclass(frozen=True)
class Duel:
    game: Game[Any]
    id: str = ""
    revision: int = 0
    moves: tuple[Move, ...] = ()
    log: tuple[Entry, ...] = ()  # the moves' entries, kept beside them so that a save need not gather them
    undone: tuple[Entry, ...] = ()  # the last is the next to be redone
    amendments: tuple[Amendment, ...] = ()
    declared: Result | None = None  # the result as it stood when the duel finished
    characters: Pair[str] = ("", "")  # this roster's ids for fighters that came from elsewhere
    desk: Desk = Desk()  # noqa: RUF009 (it is frozen)

    @property
    def setup(self) -> Setup:
        return self.game.setup

    @cached_property
    def state(self) -> State:
        return self.moves[-1].after if self.moves else self.game.start()

    @cached_property
    def prompt(self) -> Prompt:
        return prompt_at(self.game, self.state)

    @property
    def replayed_result(self) -> Result | None:
        return self.prompt.result if isinstance(self.prompt, Finished) else None

    @property
    def result(self) -> Result | None:
        """The result that counts: the one declared, even if a replay should now give another."""
        return self.declared or self.replayed_result

    @property
    def disputed(self) -> bool:
        return self.declared is not None and self.declared != self.replayed_result

    @property
    def verdict(self) -> Verdict | None:
        decision = self.state.decision
        return verdict_on(self.game, self.state, decision) if decision and decision.finished else None

    def played(self, entries: Iterable[Entry]) -> "Duel":
        """The duel after more entries, with all else left alone. A refusal names the entry at fault."""
        moves, state = [], self.state
        for number, entry in enumerate(entries, len(self.moves) + 1):
            try:
                if number > limits.LOG_ENTRIES:
                    raise IllegalError(f"the log is over the limit of {limits.LOG_ENTRIES:,} entries")
                after = advance(self.game, state, entry)
            except DuelSheetError as error:
                raise type(error)(error.cause, entry=number) from None
            moves.append(Move(self.game, state, entry, after))
            state = after
        return replace(self, moves=self.moves + tuple(moves), log=self.log + tuple(move.entry for move in moves))

    def cut_to(self, length: int) -> "Duel":
        return replace(self, moves=self.moves[:length], log=self.log[:length])

    def with_desk(self, **changes: Any) -> "Duel":
        return replace(self, desk=structs.replace(self.desk, **changes))

    def declaring(self) -> "Duel":
        return replace(self, declared=self.replayed_result)

    def enter(self, entry: Entry, now: datetime) -> "Duel":
        """A new entry by the GM. It ends the chance to redo, and app dice that are dropped go on the record."""
        if isinstance(entry, Note):
            return self.played([entry])
        after = self._step(entry)
        dropped = [old for old in reversed(self.undone) if isinstance(old, Roll)]
        if after.desk.held != self.desk.held:
            dropped.append(Roll(self.desk.held, self.desk.held_typed))
        return replace(after, undone=()).dropping(dropped, now, kept=entry)

    def undo(self, now: datetime) -> "Duel":
        if not self.log:
            raise IllegalError("there is nothing to undo")
        after = replace(self.cut_to(len(self.log) - 1), undone=(*self.undone, self.log[-1]))
        if isinstance(self.log[-1], Note):
            return after
        after = replace(after.declaring(), desk=Desk(note=self.desk.note))
        return after.dropping([Roll(self.desk.held, self.desk.held_typed)], now)

    def redo(self, now: datetime) -> "Duel":
        if not self.undone:
            raise IllegalError("there is nothing to redo")
        entry = self.undone[-1]
        after = replace(self.played([entry]) if isinstance(entry, Note) else self._step(entry), undone=self.undone[:-1])
        if after.desk.held == self.desk.held:
            return after
        return after.dropping([Roll(self.desk.held, self.desk.held_typed)], now, kept=entry)

    @property
    def undo_name(self) -> str:
        return short_name(self.log[-1]) if self.log else ""

    @property
    def redo_name(self) -> str:
        return short_name(self.undone[-1]) if self.undone else ""

    def dropping(self, rolls: Iterable[Roll], now: datetime, kept: Entry | None = None) -> "Duel":
        """Notes the dice that the app rolled and that will not count, so that nobody can fish for better ones."""
        still = kept.app_dice if isinstance(kept, Roll) else NO_DICE
        lost = []
        for roll in rolls:
            first, second = (() if roll.app_dice[who] == still[who] else roll.app_dice[who] for who in SIDES)
            if first or second:
                lost.append(Roll((first, second)))
        if not lost:
            return self
        text = "Dice rolled by the app were undone: " + " / ".join(describe(self.game, roll) for roll in lost) + "."
        round_ = self.moves[-1].before.round if kept else self.state.round
        amendment = Amendment("reroll", now.isoformat(timespec="seconds"), round_, text, before=tuple(lost))
        return replace(self, amendments=(*self.amendments, amendment))

    def _step(self, entry: Entry) -> "Duel":
        after = self.played([entry]).declaring()
        if after.moves[-1].passage.stops:
            return replace(after, desk=Desk(stop=0, note=self.desk.note))
        # An adjustment leaves the duel waiting for the same thing, and so leaves the desk alone.
        same_moment = after.prompt.moment == self.prompt.moment
        return after if same_moment else replace(after, desk=Desk(note=self.desk.note))
