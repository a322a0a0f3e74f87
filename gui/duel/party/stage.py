"""A party fight on the players' screen."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from engine.duel.wizard_state import WizardState, dice_on_show
from engine.rules.prompts import ChoosePrompt
from gui.duel.party.faces import Face, arrange, faces_of, paint_caption, paint_face
from gui.duel.scenes.cast import Cast
from gui.widgets.drawing import die_face
from gui.widgets.theme import px

_DIE = 46


def _public_faces(position: WizardState, cast: Cast) -> list[Face]:
    """The cards, less what the GM keeps from the players."""
    game, prompt = position.duel.game, position.duel.prompt
    asked = prompt.who if position.stop is None and isinstance(prompt, ChoosePrompt) else None
    return [
        face._replace(figures=member.figures, bar=not member.secret)
        for face, member in zip(
            faces_of(game, position.cards, [each.portrait for each in cast], asked), cast, strict=True
        )
    ]


def paint_party(painter: QPainter, box: QRectF, position: WizardState, cast: Cast, *, dice: bool) -> float:
    """As large as fits in `box`. Gives the height used."""
    game, below = position.duel.game, px(_DIE + 4) * dice

    def scale_at(width: int) -> float:
        return min(box.width() / width, box.height() / arrange(game, width, below).height)

    width = max((px(each) for each in (700, 880, 1100, 1320, 1540)[len(game.sides) > 6 :]), key=scale_at)
    (boxes, captions, height), scale = arrange(game, width, below), scale_at(width)
    painter.save()
    painter.translate(box.center().x() - width * scale / 2, box.top())
    painter.scale(scale, scale)
    for caption in captions:
        paint_caption(painter, caption)
    for who, face in enumerate(_public_faces(position, cast)):
        paint_face(painter, QRectF(boxes[who]), face)
        if below:
            _paint_dice(painter, QRectF(boxes[who]), position, who, face.colour)
    painter.restore()
    return height * scale


def _paint_dice(painter: QPainter, card: QRectF, position: WizardState, who: int, colour: str) -> None:
    """Under the card, and without totals, which would give a monster's bonuses away."""
    dice, sides = dice_on_show(position, who)
    for place, die in enumerate(dice):
        centre = card.bottomLeft() + QPointF(px(6) + (place + 0.5) * px(_DIE + 2), px(2 + _DIE / 2))
        face = str(die.natural) if die else "?"
        die_face(painter, centre, px(_DIE), sides, face, colour if die else "muted", bool(die and die.good))
