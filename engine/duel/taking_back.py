"""Undo, straight after a correction: the duel as it stood comes back, and the record says so."""

from dataclasses import replace
from datetime import datetime

import msgspec

from engine.duel.amendments import Amendment
from engine.duel.draft import Desk, FreshCorrection
from engine.duel.duel import Duel
from engine.formats.parsing import shaped
from engine.rules.setup import Setup


def way_back(old: Duel, new: Duel) -> FreshCorrection:
    """What `take_back` needs to get from `new` to `old`."""
    same = next((place for place, (a, b) in enumerate(zip(old.log, new.log, strict=False)) if a != b), None)
    kept = min(len(old.log), len(new.log)) if same is None else same
    return FreshCorrection(
        amendment=len(old.amendments),
        log_length=len(new.log),
        kept=kept,
        entries=old.log[kept:],
        set_aside=old.set_aside,
        setup=None if old.setup == new.setup else msgspec.json.decode(msgspec.json.encode(old.setup)),
        characters=old.characters,
        tray=old.desk.roll,
    )


def take_back(duel: Duel, now: datetime) -> Duel:
    back, game = duel.desk.fresh_correction, duel.game
    assert back is not None
    if back.setup is not None:
        setup = shaped(back.setup, Setup)
        first, second = (game.read_fighter(raw, "a fighter") for raw in back.setup["fighters"])
        game = type(game)(msgspec.structs.replace(setup, fighters=(first, second)))
    old = replace(duel.cut_to(0), game=game).played([*duel.log[: back.kept], *back.entries])
    text = "The change above was taken back, and the duel stands as it did before it."
    amendment = Amendment("taken_back", now.isoformat(timespec="seconds"), old.state.round, text)
    typing = duel.desk.typing if old.prompt.moment == duel.prompt.moment else ("", "")
    desk = Desk(None, typing, back.tray.dice, back.tray.typed, duel.desk.note, duel.desk.emote)
    amendments = (*duel.amendments, amendment)
    return replace(
        old, undone=(), set_aside=back.set_aside, characters=back.characters, desk=desk, amendments=amendments
    ).declaring_after(duel, now)


def undo_last(duel: Duel, now: datetime) -> Duel:
    return take_back(duel, now) if duel.just_corrected else duel.undo(now)
