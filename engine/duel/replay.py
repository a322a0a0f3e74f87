"""Checks one entry and plays it. The GM's word works the same in every game, so it is here."""

from collections.abc import Sequence
from typing import Any

from engine import limits
from engine.errors import IllegalError, MalformedError
from engine.rules.entries import Adjust, Call, Choose, Concede, Entry, Join, Note, Roll
from engine.rules.game import Game, State
from engine.rules.outcome import result_of
from engine.rules.prompts import ChoosePrompt, Finished, Prompt, RollPrompt
from engine.words import counted, listed, quoted


def prompt_at(game: Game[Any], state: State) -> Prompt:
    if state.decision and state.decision.finished:
        return Finished(result_of(state.decision, game.monsters, game.setup.rewards, list_winners=game.has_quest_terms))
    return game.prompt(state)


def play(game: Game[Any], state: State, entry: Entry) -> tuple[Game[Any], State]:
    """The game and the state after any entry. Only an arrival changes the game, which then has one more fighter."""
    if not isinstance(entry, Join):
        return game, advance(game, state, entry)
    if bar := game.join_bar(state):
        raise IllegalError(bar)
    larger = game.joined(entry)
    return larger, larger.arrive(state)


def advance(game: Game[Any], state: State, entry: Roll | Choose | Adjust | Concede | Call | Note) -> State:
    who = getattr(entry, "who", None)
    if who is not None and who not in game.sides:
        places = f"from 0 to {game.sides[-1]}" if game.is_party else listed(game.sides, "or")
        raise MalformedError(f"“who” must be {places}")
    match entry:
        case Roll():
            return _roll(game, state, entry)
        case Choose():
            return _choose(game, state, entry)
        case Adjust():
            return _adjust(game, state, entry)
        case Concede():
            _require_undecided(state, "nobody can concede")
            _require_in_fight(game, state, entry.who, "concede")
            conceded: State = game.concede(state, entry)
            return conceded
        case Call():
            _check_reason(entry.reason)
            if entry.outcome == "draw":
                _require_undecided(state, "it cannot be called a draw")
            elif state.decision and state.decision.ending == "void":
                raise IllegalError("the duel is already void")
            called: State = game.call(state, entry)
            return called
        case Note():
            limits.check_text(entry.text, "the note", limits.NOTE_LENGTH)
            return state


def check_sides(roll: Roll, fighters: int) -> None:
    for key, values in (("dice", roll.dice), ("typed", roll.typed)):
        if len(values) != fighters:
            raise MalformedError(f"“{key}”: must be a list of {fighters}")


def _roll(game: Game[Any], state: State, roll: Roll) -> State:
    check_sides(roll, len(game.sides))
    prompt = prompt_at(game, state)
    if not isinstance(prompt, RollPrompt):
        raise IllegalError(f"no dice are needed: {_waiting(game, prompt)}")
    for name, dice, count in zip(game.names, roll.dice, prompt.counts, strict=True):
        if len(dice) != count:
            raise IllegalError(f"{name} must roll {counted(count, 'die', 'dice')}, not {len(dice)}")
        for natural in dice:
            if not prompt.die.lowest <= natural <= prompt.die.sides:
                limits.check_number(natural, f"{name}'s natural die", prompt.die.lowest, prompt.die.sides)
    after: State = game.roll(state, roll.dice)
    return after


def _choose(game: Game[Any], state: State, choice: Choose) -> State:
    prompt = prompt_at(game, state)
    if not isinstance(prompt, ChoosePrompt) or prompt.who != choice.who:
        raise IllegalError(f"it is not {game.names[choice.who]}'s turn to choose: {_waiting(game, prompt)}")
    after: State = game.choose(state, choice)
    return after


def _adjust(game: Game[Any], state: State, adjustment: Adjust) -> State:
    _require_undecided(state, "nothing can be adjusted")
    _require_in_fight(game, state, adjustment.who, "be adjusted")
    _check_reason(adjustment.reason)
    limits.check_number(adjustment.by, "the adjustment", -limits.AMOUNT)
    stats = [figure.stat for figure in game.adjustable(state, adjustment.who)]
    if adjustment.stat not in stats:
        only = f", only {listed(stats)}" if stats else ""
        raise IllegalError(f"{game.names[adjustment.who]} has no {quoted(adjustment.stat)} to adjust{only}")
    after: State = game.adjust(state, adjustment)
    return after


def require_plain_choice(choice: Choose, *allowed: str) -> None:
    """Refuses any but one of these actions, made with nothing."""
    if choice.action not in allowed:
        raise IllegalError(f"{quoted(choice.action)} cannot be chosen now, only {listed(allowed, 'or')}")
    if choice.using:
        raise IllegalError(f"“{choice.action}” takes no “with”")


def target_of(game: Game[Any], choice: Choose, targets: Sequence[int]) -> int:
    """The one of `targets` that the choice names. Where there is only one, it need not."""
    if choice.target is None and len(targets) == 1:
        return targets[0]
    if choice.target is None or choice.target not in targets:
        raise IllegalError(f"the target must be {listed((game.names[who] for who in targets), 'or')}")
    return choice.target


def _require_undecided(state: State, consequence: str) -> None:
    if state.decision:
        raise IllegalError(f"the duel is already decided, so {consequence}")


def _require_in_fight(game: Game[Any], state: State, who: int, action: str) -> None:
    if game.is_out(state, who):
        raise IllegalError(f"{game.names[who]} is out of the fight, and cannot {action}")


def _check_reason(reason: str) -> None:
    limits.check_text(reason, "the reason", limits.NOTE_LENGTH, required=True)


def _waiting(game: Game[Any], prompt: Prompt) -> str:
    if isinstance(prompt, Finished):
        return "the duel is over"
    return "dice must be rolled first" if isinstance(prompt, RollPrompt) else f"{game.names[prompt.who]} must choose"
