"""Playing later entries again after a correction. Each is kept only at the moment at which it was made."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from msgspec import UNSET, structs

from engine import limits
from engine.duel.amendments import SetAside
from engine.duel.draft import Draft
from engine.duel.duel import Duel, moment_of
from engine.duel.replay import play, prompt_at
from engine.errors import DuelSheetError
from engine.rules.entries import Adjust, Call, Choose, Concede, Entry, Join, Note, Roll
from engine.rules.game import Game, State
from engine.rules.prompts import ChoosePrompt, Prompt, RollPrompt
from engine.rules.setup import resized


@dataclass(frozen=True)
class PlacedEntry:
    """An entry, with where it was made and, if known, what it answered."""

    entry: Entry
    moment: str
    round: int
    newcomers: tuple[str, ...]  # the names of those who had joined by then
    prompt: Prompt | None = None

    @classmethod
    def of(cls, item: SetAside) -> "PlacedEntry":
        return cls(item.entry, item.moment, item.round, item.newcomers or ())

    def set_aside(self, entry: Entry) -> SetAside:
        """`entry` is this one, or a part of it."""
        return SetAside(entry, self.moment, self.round, self.newcomers or UNSET)


def placed_entries(duel: Duel, start: int, game: Game[Any] | None = None) -> Iterator[PlacedEntry]:
    for move in duel.moves[start:]:
        # A target that went without saying is written out, or a correction could swap it for another.
        entry = move.game.with_target(move.before, move.entry)
        entry = game.carried_over(entry, move.game) if game else entry
        duel.unknown_keys.pass_on(move.entry, entry)
        newcomers = move.game.newcomers[:-1] if isinstance(entry, Join) else move.game.newcomers
        yield PlacedEntry(entry, move.moment, move.before.round, newcomers, move.prompt)


def refit(start: Duel, later: Iterable[PlacedEntry], original: Duel) -> tuple[Duel, tuple[SetAside, ...]]:
    """The duel with as much of `later` as fits, and what it loses: whole entries, or some of a roll's dice."""
    game, state = start.game, start.state
    passed = {move.moment for move in start.moves}
    kept: list[Entry] = []
    lost: list[SetAside] = []
    waiting: list[SetAside] = []
    tray: dict[str, Roll] = {}
    queue = deque(later)
    while queue:
        prompt = prompt_at(game, state)
        made = _take_next(queue, prompt, state) if game.is_party else queue.popleft()
        entry = losing = made.entry
        in_place = belongs(made, game, prompt, state, passed)
        if in_place and isinstance(made.entry, Roll) and isinstance(prompt, RollPrompt):
            entry = fitting = dice_that_fit(made.entry, made.prompt, prompt)
            tray.setdefault(prompt.moment, fitting)
            losing = _rest_of(made.entry, fitting)
        after = try_entry(game, state, entry) if in_place else None
        if after:
            kept.append(entry)
            passed.add(prompt.moment)
            game, state = after
        else:
            waiting.append(made.set_aside(made.entry))
        if (not after or entry != made.entry) and not (isinstance(losing, Roll) and not any(losing.dice)):
            lost.append(made.set_aside(losing))
    duel = replace(start.played(kept), set_aside=(*waiting, *start.set_aside)[: limits.LOG_ENTRIES])
    duel = replace(duel.declaring_as(original), characters=_characters(start, duel, original))
    return replace(duel, draft=_draft_after(original, duel, tray.get(duel.prompt.moment))), tuple(lost)


def _take_next(queue: deque[PlacedEntry], prompt: Prompt, state: State) -> PlacedEntry:
    """The first in the queue. But where a round's order has changed, a declaration is fetched from later in it."""
    first = queue[0]
    if isinstance(prompt, ChoosePrompt) and isinstance(first.entry, Choose):
        for place, made in enumerate(queue):
            if made.round != state.round:
                break
            if isinstance(made.entry, Choose) and made.moment == prompt.moment:
                del queue[place]
                return made
    return queue.popleft()


def _characters(start: Duel, duel: Duel, original: Duel) -> tuple[str, ...]:
    """Those who joined, and join still, stay the characters that an import took them for."""
    joined = zip(original.fighters, original.characters, duel.fighters, strict=False)
    kept = [character if old == new else "" for old, character, new in joined]
    return (*start.characters, *kept[len(start.characters) :])


def _draft_after(original: Duel, duel: Duel, tray: Roll | None) -> Draft:
    same_moment = original.prompt.moment == duel.prompt.moment
    draft = original.draft if same_moment else original.draft.cleared()
    if isinstance(duel.prompt, RollPrompt):
        held = tray if tray and not same_moment else dice_that_fit(draft.roll, original.prompt, duel.prompt)
        return structs.replace(draft, held=held.dice, held_typed=held.typed)
    return draft


def belongs(made: PlacedEntry, game: Game[Any], prompt: Prompt, state: State, passed: set[str]) -> bool:
    """A roll or a choice belongs only at its own moment. The GM's notes and adjustments may come a little late."""
    if _would_go_to_another(made, game):
        return False
    if made.moment == moment_of(made.entry, prompt, state, len(game.sides)):
        return True
    if isinstance(made.entry, Note) and made.round <= state.round:
        return True
    if isinstance(made.entry, Adjust | Concede) and made.round == state.round and isinstance(made.prompt, ChoosePrompt):
        asked = made.prompt.who
        if asked in game.sides and game.is_out(state, asked):  # their turn, at which it was made, never comes now
            return True
    if isinstance(made.entry, Note | Adjust):
        return made.moment in passed
    return isinstance(made.entry, Call) and made.entry.outcome == "void"


def _would_go_to_another(made: PlacedEntry, game: Game[Any]) -> bool:
    """Whether it speaks of a newcomer whose place someone else has now."""
    pairs = enumerate(zip(made.newcomers, game.newcomers, strict=False), len(game.setup.fighters))
    taken = {who for who, (then, now) in pairs if then != now}
    match made.entry:
        case Join():  # they may be the very one who has it
            return bool(taken)
        case Roll(dice):
            return any(own and who in taken for who, own in enumerate(dice))
        case entry:
            return getattr(entry, "who", None) in taken or getattr(entry, "target", None) in taken


def _rest_of(roll: Roll, kept: Roll) -> Roll:
    sides = zip(roll.dice, resized(kept.dice, len(roll.dice), ()), strict=True)
    return Roll(tuple(dice[len(own) :] for dice, own in sides), roll.typed)


def dice_that_fit(roll: Roll, old: Prompt | None, new: RollPrompt) -> Roll:
    """Each side keeps its dice if as many are owed, or the first of them if fewer are owed for the same thing."""
    sides, fighters = [], len(new.owed)
    for who, dice in enumerate(resized(roll.dice, fighters, ())):
        owed = [die.purpose for die in new.owed[who]]
        was = [die.purpose for die in old.owed[who]] if dice and isinstance(old, RollPrompt) else []
        fit = len(dice) == len(owed) or was[: len(owed)] == owed
        sides.append(dice[: len(owed)] if fit and all(natural in new.die.faces for natural in dice) else ())
    dice_kept = tuple(sides)
    if dice_kept == roll.dice:
        return roll
    typed = zip(resized(roll.typed, fighters, False), sides, strict=True)
    return Roll(dice_kept, tuple(was_typed and bool(dice) for was_typed, dice in typed))


def try_entry(game: Game[Any], state: State, entry: Entry) -> tuple[Game[Any], State] | None:
    try:
        return play(game, state, entry)
    except DuelSheetError:
        return None
