"""The wording that all games share: the GM's word, and the verdict."""

import re
from typing import Any

from engine import limits
from engine.duel.amendments import SetAside
from engine.presentation.models import Passage, Verdict
from engine.rules.entries import Adjust, Call, Choose, Concede, Entry, Join, Note, Roll
from engine.rules.game import Game, State
from engine.rules.outcome import Decision, Result, pay_text
from engine.rules.setup import PerFighter
from engine.words import first_name, listed, sentence, signed

_CONCEDES = {"yield": "yields", "forfeit": "forfeits", "flee": "is let go"}


def narrate(game: Game[Any], before: State, entry: Entry, after: State) -> Passage:
    match entry:
        case Roll() | Choose():
            return game.narrate(before, entry, after)
        case Adjust():
            old, new = (
                next(figure for figure in game.adjustable(state, entry.who) if figure.stat == entry.stat)
                for state in (before, after)
            )
            name = game.names[entry.who]
            line = f"The GM adjusts {name}'s {old.label} by {signed(entry.by)}. Reason: {entry.reason}"
            return Passage(
                (line, *game.consequences(before, entry, after)),
                tally=f"{name}'s {old.label}: {old.value} → {new.value}",
            )
        case Concede():
            return Passage(
                (f"{game.names[entry.who]} {_CONCEDES[entry.how]}.", *game.consequences(before, entry, after))
            )
        case Join():
            name, team = game.names[-1], game.fighters[-1].team
            return Passage((f"{name} joins the fight{f' for {team}' if team else ''}, at the end of the order.",))
        case Call():
            call = "calls a draw" if entry.outcome == "draw" else "declares the duel void"
            return Passage((f"The GM {call}. Reason: {entry.reason}",))
        case Note():
            line = _note_line(game, entry)
            return (
                Passage((line,), f"Round {before.round}", game.upcoming_actions(before))
                if entry.opens
                else Passage((line,))
            )


def _note_line(game: Game[Any], note: Note) -> str:
    """An emote that begins with its fighter's name needs no name in front."""
    if note.who is None:
        return f"GM: {note.text}"
    name, start = game.names[note.who], note.text.lstrip("*_ ")
    is_shared = [first_name(each) for each in game.names].count(first_name(name)) > 1
    for known_as in (name,) if is_shared else (name, first_name(name)):
        if re.match(rf"{re.escape(known_as)}(?![\w-])", start, re.IGNORECASE):
            return note.text
    return f"{name}: {note.text}"


def describe(game: Game[Any], entry: Entry) -> str:
    """An entry as it was put in, whether or not it fits the duel."""
    name = _name_of(game, getattr(entry, "who", None))
    match entry:
        case Roll():
            sides = ((_name_of(game, who), dice) for who, dice in enumerate(entry.dice) if dice)
            return "; ".join(f"{roller} rolls {' '.join(map(str, dice))}" for roller, dice in sides)
        case Join():
            return f"{str(entry.fighter.get('name', 'A fighter'))[: limits.NAME_LENGTH]} joins the fight"
        case Choose():
            return f"{name} {game.choice_text(entry)}"
        case Adjust():
            return f"{name}: {entry.stat} {signed(entry.by)} ({entry.reason})"
        case Concede():
            return f"{name} {_CONCEDES[entry.how]}"
        case Call():
            return f"GM: {entry.outcome} ({entry.reason})"
        case Note():
            return _note_line(game, entry) if entry.who in game.sides else f"{name}: {entry.text}"


def _name_of(game: Game[Any], who: int | None) -> str:
    """An entry outside the log may be by a fighter whose arrival has been undone."""
    if who is not None and who in game.sides:
        return game.names[who]
    return "GM" if who is None or not game.is_party else f"Fighter {who + 1}"


def describe_set_aside(game: Game[Any], item: SetAside) -> str:
    return f"Round {item.round}: {describe(game.naming(item.newcomers) if item.newcomers else game, item.entry)}"


def short_name(game: Game[Any], entry: Entry) -> str:
    """What follows "Undo" or "Redo"."""
    match entry:
        case Choose():
            return game.choice_words.get(entry.action, ("", "choice"))[1]
        case Concede():
            return "letting go" if entry.how == "flee" else entry.how
        case Call():
            return entry.outcome
        case Adjust():
            return "adjustment"
        case Note():
            return "note" if entry.who is None else "emote"
        case Roll():
            return "roll"
        case Join():
            return "arrival"


def verdict_on(game: Game[Any], state: State, decision: Decision) -> Verdict:
    if own := game.verdict(state, decision):
        return own
    headline, standing = _who_won(game, decision.winners, decision.ending, f"{listed(game.names)} draw")
    reasons = tuple(_reason(game, decision, who) for who in game.sides)
    return Verdict(headline, _account(game, state, decision), standing, reasons)


def declared_verdict(game: Game[Any], result: Result) -> Verdict:
    """For a declared result that the replay does not give, and so cannot explain."""
    headline, standing = _who_won(game, result.winners, result.ending, "Nobody wins")
    account = f"This is the recorded result ({result.ending})."
    return Verdict(headline, account, standing, ("As recorded",) * len(game.sides))


def _who_won(game: Game[Any], winners: tuple[int, ...], ending: str, if_nobody: str) -> tuple[str, PerFighter[str]]:
    """The headline, and each fighter's standing."""
    if not winners:
        return "This duel is void" if ending == "void" else if_nobody, ("",) * len(game.sides)
    standing = tuple("Winner" if who in winners else "Loser" for who in game.sides)
    won, lost = (listed(game.names[who] for who in game.sides if (who in winners) == wins) for wins in (True, False))
    return f"{won} {'defeats' if len(winners) == 1 else 'defeat'} {lost}", standing


def result_text(names: PerFighter[str], result: Result | None) -> str:
    if result is None:
        return "an unfinished duel"
    winner = "no winner" if result.winner is None else f"a win for {listed(names[who] for who in result.winners)}"
    pay = ", ".join(f"{name} {pay_text(reward)}" for name, reward in zip(names, result.rewards, strict=True))
    return f"{winner} ({', '.join(filter(None, (result.ending, result.finisher)))}; {pay})"


def _account(game: Game[Any], state: State, decision: Decision) -> str:
    if not decision.by_gm:
        return game.account(state, decision)
    when = (
        f"after round {state.round - 1}"
        if state.round > 1 and game.between_rounds(state)
        else f"in round {state.round}"
    )
    if decision.winner is None:
        call = "called a draw" if decision.ending == "draw" else "declared it void"
        return f"The GM {call} {when}. Reason: {sentence(decision.reason)}"
    loser = listed(name for name, role in zip(game.names, decision.roles, strict=True) if role in ("yield", "flee"))
    return f"The GM let {loser} go {when}." if decision.ending == "fled" else f"{loser} {decision.ending}ed {when}."


def _reason(game: Game[Any], decision: Decision, who: int) -> str:
    duel = f"a {game.stakes.label.lower()} duel" if game.stakes.limited_daily else "the fight"
    if game.monsters[who]:
        return "A monster is not paid"
    if decision.stayed_dead and decision.stayed_dead[who]:
        return "Died in a deadly quest" if game.setup.deadly else "Died and did not revive"
    match decision.roles[who] if decision.roles else None:
        case "win":
            return f"Won {duel}"
        case "lose":
            fate = "Lost" if decision.winner is not None else "Fell in"
            paid_as = "" if decision.winner is not None else ": paid as a loser (ruling)"
            return f"{fate} {duel}{' and revived' if game.stakes.lose_condition else ''}{paid_as}"
        case "yield":
            return f"Yielded {duel}" if decision.ending == "yield" else f"Forfeited {duel}: paid as a yield (ruling)"
        case "flee":
            return f"Fled {duel} (the reward for that is a ruling)"
        case _:
            return f"A {'void duel' if decision.ending == 'void' else 'draw'} pays nothing (ruling)"
