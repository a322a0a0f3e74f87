"""Reads the clipboard's text, once, for the duel as it stands."""

from itertools import chain

from engine.dice.chat import ChatLine
from engine.dice.chat.reader import refusal, typed_dice
from engine.dice.kinds import D20, DieKind
from engine.duel.duel import Duel
from engine.duel.paste.emotes import takes_emotes
from engine.duel.paste.models import LineChange, Paste
from engine.duel.paste.other_dice import lines_for_every_die
from engine.duel.wizard_state import emote_due
from engine.errors import IllegalError
from engine.rules.prompts import ChoosePrompt, RollPrompt


def read_paste(duel: Duel, text: str, *, focus: int | None = None, totals: bool = False) -> Paste:
    """Raises a DuelSheetError that says why, if nothing in the text can be of use."""
    emotes = takes_emotes(duel)
    if not emotes and not isinstance(duel.prompt, RollPrompt):
        why = "a choice must be made first" if isinstance(duel.prompt, ChoosePrompt) else "the duel is over"
        raise IllegalError(f"no dice are needed now, so nothing was pasted: {why}")
    die = _die_in_use(duel)
    lines = lines_for_every_die(duel, text, die)
    kinds = {line.kind for line in lines}
    if "typed" in kinds and not totals:
        typed_dice(lines[0].faces, die)  # refuses a number that is not on the die
    if not kinds & {"roll", "typed", "suspect", *(["talk"] if emotes else [])}:
        raise refusal(list(dict.fromkeys(line.warning for line in lines if line.warning)), die)
    stop, typed = emote_due(duel), duel.draft.emote.strip()
    if not (stop and typed):
        return Paste(tuple(lines), die, focus, totals)
    changes = {0: LineChange("emote", stop.speaker, stop.opens)}
    return Paste((ChatLine("talk", typed, words=typed), *lines), die, focus, totals, True, changes)


def is_plain_text(paste: Paste) -> bool:
    """Whether it is one line with no sign of a chat, such as a word for an emote that is being typed."""
    lines = paste.lines[paste.has_typed_emote :]
    return len(lines) == 1 and lines[0].kind == "talk" and not (lines[0].stamp or lines[0].name)


def _die_in_use(duel: Duel) -> DieKind:
    if isinstance(duel.prompt, RollPrompt):
        return duel.prompt.die
    earlier = (move.prompt.die for move in reversed(duel.moves) if isinstance(move.prompt, RollPrompt))
    return next(chain(earlier, duel.game.dice_to_expect(())), D20)
