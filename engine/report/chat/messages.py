"""The present step of a duel as short lines for a chat. `chat_safety` makes them fit one."""

from engine.dice.kinds import DieKind
from engine.duel.duel import Duel
from engine.duel.wizard_state import wizard_state
from engine.presentation.models import Beat, Passage
from engine.rules.entries import Adjust, Note
from engine.rules.prompts import ChoosePrompt, RollPrompt
from engine.words import listed


def step_lines(duel: Duel) -> list[str]:
    scene = wizard_state(duel)
    lines = [*_announcement(duel), *_put_right(duel)]
    if scene.stop and scene.passage:
        if scene.stop.shows_beats:
            lines += _results(duel, scene.passage)
        return [*lines, " ".join(filter(None, (scene.stop.text, scene.stop.hint)))]
    prompt = duel.prompt
    if isinstance(prompt, ChoosePrompt):
        labels = (option.label.rstrip("…").lower() for option in prompt.options() if not option.barred)
        return [*lines, f"Round {duel.state.round}: {prompt.hint}", f"{prompt.title} ({listed(labels, 'or')})"]
    if isinstance(prompt, RollPrompt):
        rolls = (_to_roll(duel.game.names[who], prompt, who) for who in duel.game.sides if prompt.owed[who])
        return [*lines, f"{prompt.title}. {prompt.hint}", *rolls]
    return [*lines, *_verdict(duel)]


def _announcement(duel: Duel) -> list[str]:
    if not all(isinstance(entry, Note) for entry in duel.log):
        return []
    game, setup = duel.game, duel.setup
    refereed = f", refereed by {setup.gm}" if setup.gm else ""
    lines = [f"{' against '.join(game.names)}{refereed}: {', '.join(game.tags)}."]
    lines += [game.stakes.explanation or game.metadata.summary, game.tally(duel.state)]
    lines += [f"{rule.label}: {rule.explanation}" for rule in game.metadata.options if rule.key in setup.options]
    changed = (ruling for ruling in game.metadata.rulings if setup.rulings[ruling.key] != ruling.default)
    lines += [
        f"House ruling, {ruling.title.lower()}: {ruling.wording(setup.rulings[ruling.key])}." for ruling in changed
    ]
    return [*lines, at_stake] if (at_stake := game.stakes.at_stake(setup.rewards)) else lines


def _put_right(duel: Duel) -> list[str]:
    """A correction or an adjustment that nothing has followed yet."""
    lines = [
        f"Correction, round {amendment.round}: {amendment.text} Reason: {amendment.reason}"
        for place, amendment in enumerate(duel.amendments)
        if duel.draft.fresh_correction and place == duel.draft.fresh_correction.amendment
    ]
    if duel.log and isinstance(duel.log[-1], Adjust):
        lines += duel.moves[-1].passage.lines
    return [*lines, duel.game.tally(duel.state)] if lines else []


def _results(duel: Duel, passage: Passage) -> list[str]:
    actions = "; ".join(filter(None, passage.actions))
    heading = [f"{passage.heading}: {actions}."] if actions else []
    beats = [_beat(duel, beat) for beat in passage.beats if beat.counts]
    return [*heading, *beats, *filter(None, [passage.tally])]


def _beat(duel: Duel, beat: Beat) -> str:
    names = duel.game.names
    dice = ", ".join(f"{names[who]} {die.total}" for who, die in enumerate(beat.dice) if die)
    both = len(beat.findings) > 1
    findings = (f"{names[f.who]}: {f.text}" if both and f.who is not None else f.text for f in beat.findings)
    return ": ".join(filter(None, (f"{beat.label}{f' ({dice})' if dice else ''}", "; ".join(findings))))


def _to_roll(name: str, prompt: RollPrompt, who: int) -> str:
    return f"{name}: roll {_notation(prompt.counts[who], prompt.die)} ({prompt.purposes(who)})"


def _notation(count: int, die: DieKind) -> str:
    return f"{count}{die}" if die.lowest == 1 else f"{count} × {die.lowest}-{die.sides}"


def _verdict(duel: Duel) -> list[str]:
    verdict = duel.verdict
    assert verdict
    disputed = ["A replay of the dice ends otherwise, but the declared result stands."] if duel.disputed else []
    return [f"{verdict.headline}. {verdict.account}", *duel.pay_lines, *disputed]
