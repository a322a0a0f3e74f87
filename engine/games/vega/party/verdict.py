"""How a party fight ended, and each fighter's fate, in words."""

from collections.abc import Sequence

from engine.games.vega.party.state import Exit, PartyState
from engine.presentation.models import Verdict
from engine.rules.outcome import Decision
from engine.rules.setup import PerFighter
from engine.words import listed, sentence

EXIT_WORDS = {"fell": "fell", "fled": "got away", "yield": "yielded", "forfeit": "forfeited", "flee": "was let go"}


def exit_text(left: Exit) -> str:
    return f"{EXIT_WORDS[left.how].capitalize()} in round {left.round}"


def party_verdict(
    names: PerFighter[str], teams: PerFighter[str], monsters: PerFighter[bool], state: PartyState, decision: Decision
) -> Verdict:
    """`teams` has the name of each fighter's team."""
    sides = range(len(state.exits))
    if decision.winner is not None:
        beaten = dict.fromkeys(teams[who] for who in sides if state.teams[who] != state.teams[decision.winner])
        headline = f"Victory for {teams[decision.winner]} over {listed(beaten) if len(beaten) <= 3 else 'all the rest'}"
    else:
        headline = {"void": "This fight is void", "draw": "The fight is a draw"}.get(decision.ending, "No team is left")
    standing = tuple(
        "" if decision.winner is None else "Winner" if decision.roles[who] == "win" else "Loser" for who in sides
    )
    reasons = tuple(_reason(decision, who, state.exits[who], monster=monsters[who]) for who in sides)
    return Verdict(headline, _account(names, state, decision), standing, reasons)


def _account(names: PerFighter[str], state: PartyState, decision: Decision) -> str:
    if decision.ending == "last_team":
        parts = [f"The fight ended in round {state.round}."]
    else:
        call = "called a draw" if decision.ending == "draw" else "declared the fight void"
        parts = [f"The GM {call} in round {state.round}. Reason: {sentence(decision.reason)}"]
    for how, words in EXIT_WORDS.items():
        if gone := [names[who] for who, left in enumerate(state.exits) if left and left.how == how]:
            parts.append(f"{_some(gone)} {words.replace('was', 'were') if len(gone) > 1 else words}.")
    if dead := [name for name, is_dead in zip(names, decision.stayed_dead, strict=False) if is_dead]:
        parts.append(f"The quest was deadly, so {listed(dead)} {'is' if len(dead) == 1 else 'are'} dead.")
    return " ".join(parts)


def _some(names: Sequence[str], most: int = 6) -> str:
    return listed(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} others"])


def _reason(decision: Decision, who: int, left: Exit | None, *, monster: bool) -> str:
    dead = ", and is dead" if decision.stayed_dead and decision.stayed_dead[who] else ""
    fate = f"{exit_text(left)}{dead}" if left else ""
    if not decision.roles:
        outcome = f"a {'void fight' if decision.ending == 'void' else 'draw'} pays nothing (ruling)"
    elif monster:
        outcome = f"{'' if left else 'won, but '}a monster is not paid"
    elif decision.roles[who] == "win":
        outcome = "wins with the team (ruling)" if left else "won the fight"
    else:
        outcome = "paid as a yield (ruling)" if left and left.how == "forfeit" else ""
    text = "; ".join(filter(None, (fate, outcome)))
    return text[:1].upper() + text[1:]
