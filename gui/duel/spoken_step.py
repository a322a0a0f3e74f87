"""What a screen reader says when a duel comes to a new step."""

from engine.duel.wizard_state import WizardState, last_narrated
from engine.rules.outcome import pay_text
from engine.rules.prompts import Finished
from engine.words import sentence


def spoken_step(position: WizardState, *, quick_pace: bool) -> str:
    """What has just happened, and then what comes next."""
    duel, stop = position.duel, position.stop
    if stop:
        result = position.passage.lines if position.passage and stop.shows_beats else ()
        return _joined(*result, "" if stop.text in " ".join(result) else stop.text)
    told = last_narrated(duel)
    # Quick pace passes over the stops at which the result would be read out.
    passed_over = told.passage.lines if quick_pace and told and told is duel.moves[-1] else ()
    if not isinstance(duel.prompt, Finished):
        return _joined(*passed_over, duel.prompt.title)
    assert duel.verdict and duel.result
    paid = [
        f"{name}: {pay_text(pay)}" for name, pay in zip(duel.game.names, duel.result.rewards, strict=False) if any(pay)
    ]
    return _joined(duel.verdict.headline, duel.verdict.account, *paid)


def _joined(*parts: str) -> str:
    return " ".join(part if part.endswith((".", "?", "!")) else sentence(part) for part in parts if part)
