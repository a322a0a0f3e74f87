"""A duel in plain text."""

from collections.abc import Iterator

from engine.duel.duel import Duel
from engine.duel.narration import result_text
from engine.presentation.models import Beat, Passage
from engine.rules.outcome import pay_text
from engine.rules.prompts import ChoosePrompt, Finished
from engine.rules.setup import PerFighter
from engine.words import counted, listed


def duel_lines(duel: Duel) -> Iterator[str]:
    setup, game = duel.setup, duel.game
    yield f"{game.title} · {' · '.join(game.tags)}"
    started = setup.started.isoformat(" ", "minutes") if setup.started else ""
    occasion = (started, setup.room, setup.gm and f"GM {setup.gm}")
    if any(occasion):
        yield " · ".join(filter(None, occasion))
    for move in duel.moves:
        # A declaration is told with the roll that resolves it, if there has been one.
        if not move.passage.declaration or (move.before.round == duel.state.round and not duel.state.decision):
            yield from _passage(move.passage, move.game.names)
    yield ""
    yield from _standing(duel)


def dispute(duel: Duel) -> str:
    """The warning for a duel whose replay does not give the result that was declared."""
    declared, replayed = (result_text(duel.game.names, result) for result in (duel.declared, duel.replayed_result))
    return f"warning: the recorded result, which still counts, is {declared}; the replay gives {replayed}"


def _passage(passage: Passage, names: PerFighter[str]) -> Iterator[str]:
    if not passage.beats:
        yield from passage.lines
    else:
        yield ""
        yield ": ".join(filter(None, (passage.heading, "; ".join(filter(None, passage.actions)))))
        for beat in passage.beats:
            yield from _beat(beat, names)
    if passage.tally:
        yield f"  {passage.tally}"


def _beat(beat: Beat, names: PerFighter[str]) -> Iterator[str]:
    dice = "; ".join(f"{names[who]} {beat.dice[who]}" for who, die in enumerate(beat.dice) if die)
    yield f"  {beat.label}: {dice}" if dice else f"  {beat.label}"
    for finding in beat.findings:
        aim = "" if finding.target is None else f" → {names[finding.target]}"
        whose = "" if finding.who is None else f"{names[finding.who]}{aim}: "
        yield f"    {whose}{finding.text}{f' · {finding.why}' if finding.why else ''}"


def _standing(duel: Duel) -> Iterator[str]:
    prompt, names = duel.prompt, duel.game.names
    if isinstance(prompt, Finished):
        verdict = duel.replayed_verdict
        assert verdict
        yield f"{verdict.headline}. {verdict.account}"
        for who in duel.game.sides:
            yield f"  {names[who]}: {pay_text(prompt.result.rewards[who])}. {verdict.reasons[who]}."
    elif isinstance(prompt, ChoosePrompt):
        actions = listed((action.replace("_", " ") for action in prompt.legal_actions()), "or")
        yield f"Unfinished, in round {duel.state.round}: {names[prompt.who]} must choose {actions}."
    else:
        owed = (
            f"{names[who]} must roll {counted(prompt.counts[who], 'die', 'dice')}"
            for who in duel.game.sides
            if prompt.owed[who]
        )
        yield f"Unfinished, in round {duel.state.round}: {listed(owed)}."
