"""Each beat's dice, arithmetic and verdict."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from engine.presentation.models import Beat, Die, Finding, Passage
from engine.rules.setup import padded
from engine.words import figure, signed
from gui.duel.scenes.blocks import Block, Columns, Paragraph, Stack, TextLine, Tile
from gui.duel.scenes.cast import Cast
from gui.duel.scenes.pictures import Dice, ShownDie, finding_style
from gui.widgets.drawing import LEFT, WRAP, TextStyle, die_face, rounded, write
from gui.widgets.theme import px

_SMALL, _WHY, _TOTAL = TextStyle(12, "muted"), TextStyle(11, "muted"), TextStyle(14, bold=True)
_WASHES = {"special": "special_wash", "harm": "harm_wash"}
_HEAD, _ROW, _TALLEST_ROW, _PAD, _SUM = 30, 28, 50, 8, 66
_VERDICT, _WHY_BESIDE = 14, 170


def results_scene(passage: Passage, cast: Cast) -> Block:
    return _lone_beat(passage, cast) if len(passage.beats) == 1 else Stack(_Table(passage, cast))


def results_in_words(passage: Passage, cast: Cast) -> str:
    def spoken(beat: Beat) -> str:
        dice = ", ".join(f"{cast[who].name} {die}" for who, die in enumerate(beat.dice) if die)
        return f"{beat.label}: {dice}. " + " ".join(f"{_named(f, cast)}. {f.why}".strip() for f in beat.findings)

    return "\n".join(map(spoken, passage.beats))


def _named(finding: Finding, cast: Cast) -> str:
    return finding.text if finding.who is None else f"{cast[finding.who].name}: {finding.text}"


def _deeds(passage: Passage, cast: Cast) -> list[str]:
    """What each fighter does, to stand under their name."""
    actions = padded(passage.actions, len(cast), "")
    return [action.removeprefix(member.name).strip() for action, member in zip(actions, cast, strict=True)]


def _wash(*findings: Finding) -> str:
    return next((colour for tone, colour in _WASHES.items() if any(each.tone == tone for each in findings)), "")


def verdict_tile(beat: Beat, cast: Cast, fill: str = "well", *, why: bool = True) -> Block:
    lines: list[Block] = []
    for finding in beat.findings:
        lines += [Paragraph(_named(finding, cast), finding_style(finding, 22)), Paragraph(finding.why * why, _SMALL)]
    wash = _wash(*beat.findings)
    return Tile(Stack(*lines, gap=0), wash or fill, "special" * (wash == "special_wash"), pad=5)


def _lone_beat(passage: Passage, cast: Cast) -> Block:
    beat = passage.beats[0]
    sums = int(any(die and die.bonus for die in beat.dice))
    sides = [
        Stack(
            member.name_line(),
            TextLine(deed or beat.label, _SMALL),
            Dice([ShownDie(die)], 0, member.colour, sums, largest=150),
            gap=1,
        )
        for member, deed, die in zip(cast, _deeds(passage, cast), beat.dice, strict=False)
        if die
    ]
    return Stack(Columns(sides, least=100, most=260), verdict_tile(beat, cast), gap=6)


class _Places(NamedTuple):
    first: float  # where the first fighter's column starts
    column: float  # its width
    told: float  # the width for a finding
    verdict: float  # of that, what its verdict takes; 0 where the reason stands under the verdict


@dataclass(frozen=True)
class _Table(Block):
    """A row for each beat, and a column for each fighter. Where several act, each column has its own findings."""

    passage: Passage
    cast: Cast

    @cached_property
    def _findings(self) -> list[Finding]:
        return [finding for beat in self.passage.beats for finding in beat.findings]

    @cached_property
    def _several_act(self) -> bool:
        return any(finding.who is not None for finding in self._findings)

    def _places(self, width: float) -> _Places:
        labels = (min(px(84), _SMALL.width(beat.label)) for beat in self.passage.beats)
        first = 2 * px(_PAD) + max([px(44), *labels])
        room, dice = width - first - px(_PAD), px(_TALLEST_ROW + _SUM)
        if self._several_act:
            column = room / len(self.cast)
            told = column - px(_ROW + 8 + _SUM)
        else:
            names = (member.name_line(12).width(room) for member in self.cast)
            wanted = max(*names, *map(_WHY.width, _deeds(self.passage, self.cast))) + px(14)
            column = min(max(dice, wanted), room * 0.62 / len(self.cast))
            told = room - column * len(self.cast)
        verdict = max([0, *(finding_style(each, _VERDICT).width(each.text) for each in self._findings)]) + px(14)
        return _Places(first, column, max(px(60), told), verdict if told - verdict > px(_WHY_BESIDE) else 0)

    def _shown(self, beat: Beat) -> Iterator[Finding]:
        """Why dice no longer count is said only at the first of them."""
        is_again = not beat.counts and beat is not next(each for each in self.passage.beats if not each.counts)
        return (replace(finding, why="") if is_again else finding for finding in beat.findings)

    def _row_height(self, beat: Beat, places: _Places) -> float:
        heights = [_told_height(finding, places) for finding in self._shown(beat)]
        return max(px(_ROW), px(2) + (max(heights, default=0) if self._several_act else sum(heights)))

    def height(self, width: float) -> float:
        places = self._places(width)
        return px(_HEAD) + sum(self._row_height(beat, places) for beat in self.passage.beats)

    def growth(self, width: float) -> float:
        return px(_TALLEST_ROW - _ROW) * len(self.passage.beats)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        places, beats = self._places(box.width()), self.passage.beats
        for who, deed in enumerate(_deeds(self.passage, self.cast)):
            line = QRectF(box.left() + places.first + who * places.column, box.top(), places.column - px(10), px(14))
            self.cast[who].name_line(12, LEFT).paint(painter, line)
            write(painter, line.translated(0, px(14)), deed, _WHY)
        heights, top = [self._row_height(beat, places) for beat in beats], box.top() + px(_HEAD)
        spare = max(0, box.bottom() - top - sum(heights)) / max(1, len(beats))
        size = min(px(_ROW + 8 if self._several_act else _TALLEST_ROW), min(heights, default=0) + spare) - 2
        for beat, height in zip(beats, heights, strict=True):
            self._paint_beat(painter, QRectF(box.left(), top, box.width(), height + spare), beat, places, size)
            top += height + spare

    def _paint_beat(self, painter: QPainter, box: QRectF, beat: Beat, places: _Places, size: float) -> None:
        if wash := _wash(*beat.findings):
            rounded(painter, box.adjusted(0, 1, 0, -1), 7, wash, "special" * (wash == "special_wash"))
        label = QRectF(box.left() + px(_PAD), box.top(), places.first - 2 * px(_PAD), box.height())
        write(painter, label, beat.label, _SMALL, LEFT | WRAP * (_SMALL.width(beat.label) > label.width()))
        cell = QRectF(box.left() + places.first, box.top(), places.column, box.height())
        for who, die in enumerate(beat.dice):
            if die:
                _paint_die(painter, cell, size, die, self.cast[who].colour if beat.counts else "muted")
                if self._several_act:
                    own = (finding for finding in self._shown(beat) if finding.who in (who, None))
                    _paint_told(painter, cell.translated(size + px(_SUM), 0), own, places)
            cell.translate(places.column, 0)
        if not self._several_act:
            _paint_told(painter, cell, self._shown(beat), places)


def _told(finding: Finding) -> tuple[Paragraph, Paragraph]:
    return Paragraph(finding.text, finding_style(finding, _VERDICT), LEFT), Paragraph(finding.why, _WHY, LEFT)


def _told_height(finding: Finding, places: _Places) -> float:
    verdict, why = _told(finding)
    if places.verdict:
        return max(px(17), why.height(places.told - places.verdict))
    return verdict.height(places.told) + why.height(places.told)


def _paint_told(painter: QPainter, cell: QRectF, findings: Iterator[Finding], places: _Places) -> None:
    sized = [(finding, _told_height(finding, places)) for finding in findings]
    top = cell.center().y() - sum(height for _, height in sized) / 2
    for finding, height in sized:
        (verdict, why), box = _told(finding), QRectF(cell.left(), top, places.told, height)
        above = 0 if places.verdict else verdict.height(places.told)
        verdict.paint(painter, QRectF(box.left(), top, places.verdict or places.told, above or height))
        why.paint(painter, box.adjusted(places.verdict, above, 0, 0))
        top += height


def _paint_die(painter: QPainter, cell: QRectF, size: float, die: Die, colour: str) -> None:
    centre = QPointF(cell.left() + size / 2, cell.center().y())
    die_face(painter, centre, size, die.sides, str(die.natural), colour, die.good)
    if die.bonus is not None:
        box = QRectF(cell.left() + size + px(3), cell.top(), min(px(_SUM - 5), cell.width() - size), cell.height())
        used = write(painter, box, f"{signed(die.bonus)} =", _WHY)
        write(painter, box.adjusted(used + px(3), 0, 0, 0), figure(die.total), _TOTAL)
