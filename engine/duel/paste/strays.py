"""Spots a die that was rolled out of turn, as by a double click, so that it does not count in the next exchange."""

from collections.abc import Sequence
from itertools import groupby, islice

from engine.duel.duel import Duel
from engine.duel.paste.sorting import SortedLine
from engine.duel.wizard_state import emote_stops, emotes_given
from engine.rules.prompts import RollPrompt

LOOK_AHEAD = 40  # lines that are used; enough for an exchange, and it keeps a long paste quick


def attack_is_yet_to_come(duel: Duel, talk: Sequence[SortedLine]) -> bool:
    """Whether the emote that leads into the next roll is neither on the record nor in `talk`."""
    attackers = {stop.speaker for stop in emote_stops(duel) if stop.opens}
    spoke = {item.who for item in talk} | {who for who, opens in emotes_given(duel) if opens}
    return bool(attackers) and not attackers & spoke and None not in spoke


def is_stray(prompt: RollPrompt, onward: Sequence[SortedLine], *, ends_an_exchange: bool) -> bool:
    """For the first of `onward`, a roll made before the attack's emote. Some tables do roll first and emote after.

    It is a stray if nobody rolls with it, and then either everyone rolls after the emotes or the paste ends.
    """
    owing = {who for who, count in enumerate(prompt.counts) if count}
    runs = groupby(onward, lambda item: item.use)
    rollers, *later = ({item.who for item in run} for _, run in islice(runs, 3))
    if None in rollers or owing <= rollers:
        return False
    return owing <= later[1] if len(later) == 2 else ends_an_exchange and not later
