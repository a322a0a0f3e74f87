"""Declaring for a party with few keys: a fighter's last action again, or one action for many.

Fighters declare in order, so what is given to those further down waits in the draft until their turn.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from msgspec.structs import replace

from engine.duel.batches import as_one_batch
from engine.duel.duel import Duel
from engine.duel.refitting import try_entry
from engine.duel.replay import prompt_at
from engine.rules.entries import Choose
from engine.rules.game import Game, State
from engine.rules.prompts import ChoosePrompt


def declare(duel: Duel, choice: Choose, now: datetime) -> Duel:
    """Enters the choice, and then those that were waiting for it."""
    return as_one_batch(duel, _follow(duel.enter(choice, now), duel.draft.planned, duel.state.round, now))


def give(duel: Duel, choices: Sequence[Choose], now: datetime) -> Duel:
    """Each is entered at its fighter's turn in this round. One who cannot do it by then is asked as usual."""
    planned = {choice.who: choice for choice in (*duel.draft.planned, *choices)}
    return as_one_batch(duel, _follow(duel, tuple(planned.values()), duel.state.round, now))


def last_actions(duel: Duel) -> list[Choose]:
    """What each fighter who has yet to declare, and has nothing waiting, did last."""
    waiting = {choice.who for choice in duel.draft.planned}
    left = (who for who in _undeclared(duel) if who not in waiting)
    return [last for who in left if (last := duel.game.last_choice(duel.state, who))]


def monsters_lead(duel: Duel) -> Choose | None:
    """The latest declaration by a monster in this round."""
    return next((choice for choice in _declared(duel) if duel.game.monsters[choice.who]), None)


def monsters_actions(duel: Duel) -> list[Choose]:
    """For the monsters who have yet to declare: the same as `monsters_lead`, or without one, each their last."""
    lead, monsters = monsters_lead(duel), duel.game.monsters
    if lead is None:
        return [choice for choice in last_actions(duel) if monsters[choice.who]]
    given = (
        replace(lead, who=who, target=who if lead.target == lead.who else lead.target)
        for who in _undeclared(duel)
        if monsters[who]
    )
    return [choice for choice in given if choice not in duel.draft.planned]


def _declared(duel: Duel) -> list[Choose]:
    """This round's declarations, the latest first."""
    found = []
    for move in reversed(duel.moves):
        if move.before.round != duel.state.round:
            break
        if isinstance(move.entry, Choose):
            found.append(move.entry)
    return found


def _undeclared(duel: Duel) -> list[int]:
    done = {choice.who for choice in _declared(duel)}
    return [who for who in duel.game.sides if who not in done and not duel.game.is_out(duel.state, who)]


def _follow(duel: Duel, planned: Sequence[Choose], round_: int, now: datetime) -> Duel:
    game, state, waiting = duel.game, duel.state, {choice.who: choice for choice in planned}
    entries: list[Choose] = []
    while state.round == round_ and isinstance(prompt := prompt_at(game, state), ChoosePrompt):
        played = _played(game, state, prompt, waiting.pop(prompt.who)) if prompt.who in waiting else None
        if played is None:
            break
        entries.append(played[0])
        state = played[1]
    if entries:
        duel = duel.played(entries[:-1]).enter(entries[-1], now)
    asking = duel.state.round == round_ and isinstance(duel.prompt, ChoosePrompt)
    return duel.with_draft(planned=tuple(waiting.values()) if asking else ())


def _played(game: Game[Any], state: State, prompt: ChoosePrompt, choice: Choose) -> tuple[Choose, State] | None:
    """A monster that cannot make the very attack, as a wolf has no spear, makes its own at the same target."""
    if after := try_entry(game, state, choice):
        return choice, after[1]
    usual = next((each for each in prompt.options() if each.action == choice.action and each.using), None)
    if usual and game.monsters[choice.who]:
        choice = replace(choice, using=usual.using)
        if after := try_entry(game, state, choice):
            return choice, after[1]
    return None
