"""A party fight's compact cards: where each goes, and how it is drawn. The window and the players' screen share it."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter

from engine.presentation.models import Card
from engine.presentation.portrait import Portrait
from engine.rules.entries import Choose
from engine.rules.game import Game
from engine.words import figure, grouped, ordinal
from gui.duel.score_bar import paint_score_bar
from gui.duel.team_colours import team_colours
from gui.widgets import theme
from gui.widgets.drawing import CENTRE, RIGHT, TextStyle, pill, pill_width, rounded, write_label
from gui.widgets.portrait import paint_portrait
from gui.widgets.theme import px

_SMALL, _CAPTION = TextStyle(11, "muted"), 11
_WARD = TextStyle(10, "on_fill")
_GAP, _CAPTION_HEIGHT, _LEAST_WIDTH = 5, 17, 215
_ROOMY_HEIGHT, _DENSE_HEIGHT, _MOST_ROOMY_ROWS = 60, 42, 3


class Face(NamedTuple):
    card: Card
    portrait: Portrait
    colour: str
    target: str  # the name of the fighter aimed at
    asked: bool = False
    key: str = ""
    wanted: bool = False  # they may be picked as the target that is being asked for
    figures: bool = True  # HP and MP in numbers
    bar: bool = True
    queued: bool = False  # the card's action is not declared yet, but waits for this fighter's turn


class Caption(NamedTuple):
    box: QRect
    text: str
    colour: str


class Arrangement(NamedTuple):
    boxes: dict[int, QRect]  # by fighter
    captions: list[Caption]
    height: int


def faces_of(game: Game[Any], cards: Sequence[Card], portraits: Sequence[Portrait], asked: int | None) -> list[Face]:
    return [
        Face(card, portraits[who], colour, "" if card.target is None else game.names[card.target], who == asked)
        for who, (card, colour) in enumerate(zip(cards, team_colours(game), strict=True))
    ]


def with_queued(face: Face, choice: Choose, game: Game[Any]) -> Face:
    target = "" if choice.target is None or choice.target == choice.who else game.names[choice.target]
    intent = grouped(choice.using) or f"{choice.action.capitalize()}s"
    return face._replace(card=replace(face.card, intent=intent), target=target, queued=True)


def arrange(game: Game[Any], width: int, room_below: int = 0) -> Arrangement:
    """In as few rows as fit, with cards as wide as that allows. `room_below` is left free under each card."""
    most = max(1, width // px(_LEAST_WIDTH))
    teams = _teams(game)
    columns = min(range(min(4, most), most + 1), key=lambda count: max(2, _rows(teams, count)[-1][0] + 1))
    places = _rows(teams, columns)
    height = px(_ROOMY_HEIGHT if places[-1][0] < _MOST_ROOMY_ROWS else _DENSE_HEIGHT)
    pitch, colours = (width + px(_GAP)) / columns, team_colours(game)
    boxes: dict[int, QRect] = {}
    captions, top = [], 0
    for _, in_row in groupby(places, lambda place: place[0]):
        line = [(column, who) for _, column, who in in_row]
        heads = [(column, who, name) for column, who in line for name, members in teams if members[0] == who]
        for column, who, name in heads:
            colour = colours[who] if game.fighters[who].team else "muted"
            span = min(columns - column, next(len(members) for _, members in teams if members[0] == who))
            captions.append(
                Caption(QRect(int(column * pitch), top, int(span * pitch), px(_CAPTION_HEIGHT)), name, colour)
            )
        top += px(_CAPTION_HEIGHT) * bool(heads)
        boxes |= {who: QRect(int(column * pitch), top, int(pitch) - px(_GAP), height) for column, who in line}
        top += height + room_below + px(3)
    return Arrangement(boxes, captions, top - px(3))


def _teams(game: Game[Any]) -> list[tuple[str, list[int]]]:
    members: dict[str, list[int]] = {}
    for who, fighter in enumerate(game.fighters):
        members.setdefault(fighter.team, []).append(who)
    return [(team or "No team", each) for team, each in members.items()]


def _rows(teams: list[tuple[str, list[int]]], columns: int) -> list[tuple[int, int, int]]:
    """Each fighter's row and column. A team starts a row of its own, unless all of it fits in what is left of one."""
    places, at = [], 0
    for _, members in teams:
        if at % columns + len(members) > columns:
            at += -at % columns
        places += [(*divmod(at + place, columns), who) for place, who in enumerate(members)]
        at += len(members)
    return places


def paint_caption(painter: QPainter, caption: Caption) -> None:
    write_label(
        painter, QRectF(caption.box).adjusted(2, 0, -px(8), 0), caption.text, TextStyle(_CAPTION, caption.colour, True)
    )


def changed_part(box: QRect, old: Face | None, new: Face) -> QRect:
    """Most steps leave the edge and the name as they were, and many the bar too."""

    def frame(face: Face) -> tuple[object, ...]:
        return (
            face.card.name,
            face.portrait,
            bool(face.card.place),
            face.card.out,
            face.colour,
            face.asked,
            face.key,
            face.wanted,
        )

    if old is None or frame(old) != frame(new):
        return box
    head = _head_height(box.height()) if old.card.place == new.card.place else px(2)
    same_bar = (old.card.score, old.card.loss, old.card.full) == (new.card.score, new.card.loss, new.card.full)
    return _inside_edge(box).adjusted(0, head - px(2), 0, -same_bar * (_bar_rise(box.height()) - 2))


def _inside_edge(box: QRect) -> QRect:
    return box.adjusted(px(7), px(4), -px(5), -2)


def _bar_rise(height: float) -> int:
    return px(6 if height < px(_ROOMY_HEIGHT) else 8)


def _head_height(height: float) -> int:
    return px(18 if height < px(_ROOMY_HEIGHT) else 20)


def paint_face(painter: QPainter, box: QRectF, face: Face, *, hovered: bool = False, part: QRect | None = None) -> None:
    """What lies wholly outside `part` may be left out."""
    card, dense = face.card, box.height() < px(_ROOMY_HEIGHT)
    part, fill = part or box.toRect(), "" if card.out else "chip" if face.asked else "panel"
    below = part.top()
    edge = "accent" if face.asked else face.colour if face.wanted or hovered else "line"
    if fill and _inside_edge(box.toRect()).contains(part):
        painter.fillRect(part, theme.colour(fill))
    else:
        rounded(painter, box, 7, fill, edge, 1 if edge == "line" else 2)
    inner = box.adjusted(px(7), px(2), -px(7), 0)
    head = QRectF(inner.left(), inner.top(), inner.width(), _head_height(box.height()))
    second = QRectF(inner.left(), head.bottom(), inner.width(), px(15))
    # On a small card it stands beside the name alone, to leave the next line its room.
    picture = (
        QRectF(inner.left(), box.top() + px(3), px(17), px(17))
        if dense
        else QRectF(inner.left(), box.top() + px(8), px(40), px(40))
    )
    if below < picture.bottom():
        paint_portrait(painter, picture, face.portrait, face.colour, faded=bool(card.out))
    for beside in (head,) if dense else (head, second):
        beside.setLeft(picture.right() + px(4 if dense else 6))
    line = QRectF(second.left(), second.bottom(), second.width(), px(14))
    name = TextStyle(12 if dense else 13, "muted" if card.out else face.colour, bold=True)
    if card.out:
        write_label(painter, head, card.name, fitted(name, card.name, head.width()))
        write_label(painter, second, card.out, _SMALL)
        return
    # A long name has its line to itself.
    marks = second if TextStyle(11, bold=True).width(card.name) > head.width() - px(50) else head
    if below < marks.bottom():
        _paint_marks(painter, marks, face)
    if below < head.bottom():
        write_label(painter, head, card.name, fitted(name, card.name, head.width()))
    _paint_figures(painter, second, face, dense=dense)
    aim, ready = f"→ {face.target}" if face.target else "", "Ready: " * face.queued
    style = TextStyle(11, "accent" if face.asked else "muted" if face.queued else "text")
    if dense:
        _paint_wards(painter, second, card, second.width() * (0.35 if card.intent else 1))
        doing, line = ready + (aim or card.intent), second
    else:
        _paint_wards(painter, second, card, second.width())
        doing = f"{ready}{card.intent} {aim}".strip() or ("Declares now" if face.asked else "")
        doing = ready + aim if aim and TextStyle(10).width(doing) > line.width() else doing
    write_label(painter, line, doing, fitted(style, doing, line.width()))
    bar_top = box.bottom() - _bar_rise(box.height())
    if face.bar and part.bottom() >= bar_top:
        paint_score_bar(painter, QRectF(inner.left(), bar_top, inner.width(), px(3)), card, face.colour)


def fitted(style: TextStyle, text: str, room: float) -> TextStyle:
    """Smaller, and then no longer bold, before the text is drawn narrower."""
    while style.width(text) > room:
        if style.size <= 10:
            return style._replace(bold=False)
        style = style._replace(size=style.size - 1)
    return style


# Each of these takes the room that it uses out of `line`.


def _paint_marks(painter: QPainter, line: QRectF, face: Face) -> None:
    """The place in the order, and the key."""
    if face.key:
        cap = QRectF(line.right() - px(16), line.center().y() - px(7), px(16), px(14))
        rounded(painter, cap, 3, face.colour if face.wanted else "well", "" if face.wanted else "edge")
        write_label(painter, cap, face.key, TextStyle(10, "on_fill" if face.wanted else "text"), CENTRE)
        line.setRight(cap.left() - px(5))
    if face.card.place:
        style = TextStyle(11, "accent", bold=True) if face.asked else _SMALL
        line.setRight(line.right() - write_label(painter, line, ordinal(face.card.place), style, RIGHT) - px(4))


def _paint_figures(painter: QPainter, line: QRectF, face: Face, *, dense: bool) -> None:
    if face.figures:
        card = face.card
        score = TextStyle(12, "harm" if card.in_danger else "text", bold=True)
        line.setLeft(line.left() + write_label(painter, line, figure(card.score), score) + px(3))
        rest = "HP" if dense else " · ".join(filter(None, (card.unit, card.reserve)))
        if _SMALL.width(rest) > line.width() - px(50) * any(chip.active for chip in card.chips):
            rest = card.unit
        line.setLeft(line.left() + write_label(painter, line, rest, _SMALL) + px(6))


def _paint_wards(painter: QPainter, line: QRectF, card: Card, room: float) -> None:
    if wards := [chip for chip in card.chips if chip.active]:
        names = ", ".join(chip.name for chip in wards)
        texts = (", ".join(chip.text for chip in wards), names, "Ward" if len(wards) == 1 else f"{len(wards)} wards")
        text = next((each for each in texts if pill_width(each, _WARD) <= room), texts[-1])
        width = min(pill_width(text, _WARD) - px(4), line.width())
        pill(painter, QRectF(line.right() - width, line.top() + 1, width, line.height() - 1), text, _WARD, "accent")
        line.setRight(line.right() - width - px(4))
