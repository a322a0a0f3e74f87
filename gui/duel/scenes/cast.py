"""The fighters as scenes show them."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.duel.duel import Duel
from engine.presentation.portrait import Portrait
from gui.duel.scenes.blocks import TextLine
from gui.duel.team_colours import team_colours
from gui.session import Session
from gui.widgets.drawing import CENTRE, TextStyle


class Member(NamedTuple):
    name: str
    colour: str
    portrait: Portrait
    figures: bool = True  # their HP may be given in numbers
    secret: bool = False  # not even their bar or their bonuses may be shown

    def name_line(self, size: int = 13, align: int = CENTRE) -> TextLine:
        return TextLine(self.name, TextStyle(size, self.colour, bold=True), align)


Cast = Sequence[Member]


def cast_of(duel: Duel, portraits: Sequence[Portrait] = ()) -> list[Member]:
    names = duel.game.names
    return list(map(Member, names, team_colours(duel.game), portraits or map(Portrait, names)))


def gm_cast(session: Session, duel: Duel) -> list[Member]:
    return cast_of(duel, session.store.portraits.of_duel(duel))


def public_cast(session: Session, duel: Duel) -> list[Member]:
    """Less what the GM keeps from the players."""
    secrets = (monster and session.settings.hide_monsters for monster in duel.game.monsters)
    return [
        member._replace(figures=not (secret or session.settings.hide_scores), secret=secret)
        for member, secret in zip(gm_cast(session, duel), secrets, strict=True)
    ]
