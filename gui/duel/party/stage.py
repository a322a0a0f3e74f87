"""A party fight on the players' screen."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.duel.wizard_state import WizardState
from engine.rules.prompts import ChoosePrompt
from engine.storage.settings_store import Settings
from gui.duel.party.faces import Face, arrange, faces_of, paint_caption, paint_face
from gui.widgets.theme import px


def public_faces(position: WizardState, settings: Settings) -> list[Face]:
    """The cards, less what the GM keeps from the players."""
    game, prompt = position.duel.game, position.duel.prompt
    asked = prompt.who if position.stop is None and isinstance(prompt, ChoosePrompt) else None
    hidden = (monster and settings.hide_monsters for monster in game.monsters)
    return [
        face._replace(figures=not (hide or settings.hide_scores), bar=not hide)
        for face, hide in zip(faces_of(game, position.cards, asked), hidden, strict=True)
    ]


def paint_party(painter: QPainter, box: QRectF, position: WizardState, settings: Settings) -> float:
    """As large as fits in `box`. Gives the height used."""
    game = position.duel.game

    def scale_at(width: int) -> float:
        return min(box.width() / width, box.height() / arrange(game, width).height)

    width = max((px(each) for each in (700, 880, 1100, 1320)[len(game.sides) > 6 :]), key=scale_at)
    (boxes, captions, height), scale = arrange(game, width), scale_at(width)
    painter.save()
    painter.translate(box.center().x() - width * scale / 2, box.top())
    painter.scale(scale, scale)
    for caption in captions:
        paint_caption(painter, caption)
    for who, face in enumerate(public_faces(position, settings)):
        paint_face(painter, QRectF(boxes[who]), face)
    painter.restore()
    return height * scale
