"""A duel: its set-up and log, and everything that replaying them gives. Each change makes a new Duel."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any
from zlib import crc32

from msgspec import json, structs

from engine import limits
from engine.duel.amendments import Amendment, SetAside
from engine.duel.draft import Draft
from engine.duel.narration import declared_verdict, describe, narrate, result_text, short_name, verdict_on
from engine.duel.replay import play, prompt_at
from engine.duel.unknown_keys import UnknownKeys
from engine.errors import DuelSheetError, IllegalError
from engine.presentation.models import Passage, Verdict
from engine.rules.entries import Adjust, Choose, Concede, Entry, Join, Note, Roll
from engine.rules.game import Game, State
from engine.rules.outcome import Result, pay_text, pays
from engine.rules.prompts import Finished, Prompt
from engine.rules.setup import Fighter, PerFighter, Setup, resized


@dataclass(frozen=True)
class Move:
    """One entry, played."""

    game: Game[Any]  # with all who are in the duel after it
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

    @cached_property
    def moment(self) -> str:
        return moment_of(self.entry, self.prompt, self.before, len(self.game.sides) - 1)


def moment_of(entry: Entry, prompt: Prompt, state: State, next_place: int) -> str:
    """Later entries know a newcomer by their place, so an arrival belongs only where it takes that same place."""
    return f"round {state.round} arrival {next_place}" if isinstance(entry, Join) else prompt.moment


@dataclass(frozen=True)
class Duel:
    game: Game[Any]  # with all who have joined so far
    id: str = ""
    revision: int = 0
    moves: tuple[Move, ...] = ()
    log: tuple[Entry, ...] = ()  # the moves' entries, kept beside them so that a save need not gather them
    undone: tuple[Entry, ...] = ()  # the last is the next to be redone
    amendments: tuple[Amendment, ...] = ()
    set_aside: tuple[SetAside, ...] = ()  # by corrections, and not brought back since
    declared: Result | None = None  # the result as it stood when the duel finished
    characters: PerFighter[str] = ()  # this roster's ids for fighters that came from elsewhere
    draft: Draft = Draft()  # noqa: RUF009 (it is frozen)
    unknown_keys: UnknownKeys = field(default_factory=UnknownKeys, compare=False)

    def __post_init__(self) -> None:
        """What is per fighter may be given empty, and always has a place for each."""
        object.__setattr__(self, "characters", resized(self.characters, len(self.game.sides), ""))
        object.__setattr__(self, "draft", self.draft.sized_for(len(self.game.sides)))

    @property
    def setup(self) -> Setup:
        return self.game.setup

    @property
    def fighters(self) -> PerFighter[Fighter]:
        """Those of the set-up, and then those who joined."""
        return self.game.fighters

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
        """On the result that counts."""
        return declared_verdict(self.game, self.declared) if self.declared and self.disputed else self.replayed_verdict

    @property
    def replayed_verdict(self) -> Verdict | None:
        decision = self.state.decision
        return verdict_on(self.game, self.state, decision) if decision and decision.finished else None

    @property
    def pay_lines(self) -> list[str]:
        """What each fighter gets and why. Nothing while the duel goes on, or where nothing is at stake."""
        verdict, result = self.verdict, self.result
        if not (verdict and result and (pays(self.setup.rewards) or any(map(any, result.rewards)))):
            return []
        return [
            f"{self.game.names[who]} gets {pay_text(result.rewards[who])}. {verdict.reasons[who]}."
            for who in self.game.sides
            if not self.game.monsters[who]
        ]

    def played(self, entries: Iterable[Entry]) -> "Duel":
        """The duel after more entries, with all else left alone. A refusal names the entry at fault."""
        moves, game, state = [], self.game, self.state
        for number, entry in enumerate(entries, len(self.moves) + 1):
            try:
                if number > limits.LOG_ENTRIES:
                    raise IllegalError(f"the log is over the limit of {limits.LOG_ENTRIES:,} entries")
                game, after = play(game, state, entry)
            except DuelSheetError as error:
                raise type(error)(error.cause, entry=number) from None
            moves.append(Move(game, state, entry, after))
            state = after
        log = self.log + tuple(move.entry for move in moves)
        return replace(self, game=game, moves=self.moves + tuple(moves), log=log)

    def worked_out(self) -> "Duel":
        """The same duel, with what views ask of every move known beforehand."""
        for move in self.moves:
            _ = move.passage, move.moment
        return self

    def cut_to(self, length: int) -> "Duel":
        moves = self.moves[:length]
        game = moves[-1].game if moves else self.game.at_start
        return replace(self, game=game, moves=moves, log=self.log[:length], declared=None)

    def with_draft(self, **changes: Any) -> "Duel":
        return replace(self, draft=structs.replace(self.draft, **changes))

    def declaring(self) -> "Duel":
        """The replay's result is declared, unless another was once declared for this very set-up and log."""
        earlier = {each.declared_for: each.declared for each in self.amendments if each.declared}
        return replace(self, declared=(earlier.get(self._play_hash()) if earlier else None) or self.replayed_result)

    def declaring_as(self, before: "Duel") -> "Duel":
        """As `declaring`, but if only notes differ from `before`, its result stands."""
        same = before.disputed and self._play_hash() == before._play_hash()
        return replace(self, declared=before.declared) if same else self.declaring()

    def declaring_after(self, before: "Duel", now: datetime) -> "Duel":
        """As `declaring`, for a change to `before`. A disputed result that stops counting goes on the record."""
        if not (before.declared and before.disputed):
            return self.declaring()
        declared, play_hash = before.declared, before._play_hash()
        if any((each.declared, each.declared_for) == (declared, play_hash) for each in self.amendments):
            return self.declaring()
        text = (
            f"The recorded result was {result_text(before.game.names, declared)}, but replaying the dice gives a "
            "different one. The recorded result counts only while the duel is unchanged."
        )
        at = now.isoformat(timespec="seconds")
        amendment = Amendment("declared", at, before.state.round, text, declared=declared, declared_for=play_hash)
        return replace(self, amendments=(*self.amendments, amendment)).declaring()

    def _play_hash(self) -> str:
        play = [entry for entry in self.log if not isinstance(entry, Note)]
        setup = {key: value for key, value in structs.asdict(self.setup).items() if value}
        return f"{len(play)}-{crc32(json.encode([setup, play], order='sorted')):08x}"

    def enter(self, entry: Entry, now: datetime) -> "Duel":
        """A new entry by the GM. Any but a note ends the chance to redo."""
        if isinstance(entry, Note):
            return self.played([entry])
        after = replace(self._step(entry, now), undone=())
        if batched := after.draft.batched:  # an entry that was undone may have had this moment
            after = after.with_draft(batched=tuple(each for each in batched if each != after.moves[-1].moment))
        return after.noting_dice_lost(self, now)

    def undo(self, now: datetime) -> "Duel":
        if not self.log:
            raise IllegalError("there is nothing to undo")
        after = replace(self.cut_to(len(self.log) - 1), undone=(*self.undone, self.log[-1]))
        if isinstance(self.log[-1], Note):
            return replace(after, declared=self.declared)
        return self._with_draft_carried(after.declaring_after(self, now), self.log[-1]).noting_dice_lost(self, now)

    def redo(self, now: datetime) -> "Duel":
        if not self.undone:
            raise IllegalError("there is nothing to redo")
        entry = self.undone[-1]
        after = self.played([entry]) if isinstance(entry, Note) else self._step(entry, now)
        return replace(after, undone=self.undone[:-1]).noting_dice_lost(self, now)

    @property
    def can_be_adjusted(self) -> bool:
        return not self.state.decision and any(self.game.adjustable(self.state, who) for who in self.game.sides)

    @property
    def just_corrected(self) -> bool:
        fresh = self.draft.fresh_correction
        return fresh is not None and fresh.log_length == len(self.log)

    @property
    def undo_name(self) -> str:
        if self.just_corrected:
            return "correction"
        return short_name(self.game, self.log[-1]) if self.log else ""

    @property
    def redo_name(self) -> str:
        return short_name(self.game, self.undone[-1]) if self.undone else ""

    def noting_dice_lost(self, before: "Duel", now: datetime) -> "Duel":
        """Puts on the record the app's dice that `before` had on the tray or ready to redo, and that will not count.

        So nobody can fish for better ones.
        """
        gone = [entry for entry in reversed(before.undone) if isinstance(entry, Roll)] if not self.undone else []
        added = [entry for entry in self.log[len(before.log) :][:1] if isinstance(entry, Roll)]
        still = [roll.app_dice for roll in (*added, self.draft.roll)]
        lost = []
        for roll in (*gone, before.draft.roll):
            beyond = tuple(
                _beyond(own, [dice[who] for dice in still if who < len(dice)]) for who, own in enumerate(roll.app_dice)
            )
            if any(beyond):
                lost.append(Roll(beyond))
        if not lost:
            return self
        text = "Dice rolled by the app were undone: " + " / ".join(describe(self.game, roll) for roll in lost) + "."
        amendment = Amendment("reroll", now.isoformat(timespec="seconds"), before.state.round, text, before=tuple(lost))
        return replace(self, amendments=(*self.amendments, amendment))

    def _step(self, entry: Entry, now: datetime) -> "Duel":
        after = self.played([entry]).declaring_after(self, now)
        if after.moves[-1].passage.stops:
            return replace(after, draft=self.draft.cleared(stop=0))
        return self._with_draft_carried(after, entry)

    def _with_draft_carried(self, after: "Duel", entry: Entry) -> "Duel":
        """The GM's word, if it leaves the duel waiting for the same thing, leaves the draft alone too."""
        if isinstance(entry, Adjust | Concede) and after.prompt.moment == self.prompt.moment:
            if after.game.is_out(after.state, entry.who):
                after = replace(after, draft=after.draft.without_dice_of(entry.who))
            return after.with_draft(fresh_correction=None)
        # The table's dice lie as they fell while a declaration is undone and made again.
        typing = self.draft.typing if isinstance(entry, Choose) and after.state.round == self.state.round else ()
        return replace(after, draft=self.draft.cleared()).with_draft(typing=typing)


def _beyond(dice: tuple[int, ...], in_play: list[tuple[int, ...]]) -> tuple[int, ...]:
    """What is left of `dice` after those at their start that are still in play."""
    return dice[max((len(kept) for kept in in_play if dice[: len(kept)] == kept), default=0) :]
