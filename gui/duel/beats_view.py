"""Each beat's dice, arithmetic and verdict."""

from PySide6.QtCore import QEvent, QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.presentation.models import Beat, Die, Finding, Passage
from engine.rules.setup import PerFighter, padded
from engine.words import figure, signed
from gui.widgets import theme
from gui.widgets.drawing import LEFT, WRAP, TextStyle, die_face, rounded, smooth_painter, write
from gui.widgets.theme import px

_LABEL = TextStyle(12, "muted")
_WASHES = {"special": "special_wash", "harm": "harm_wash"}
_NAME_LENGTH = 14


class BeatsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._passage = Passage()
        self._names: PerFighter[str] = ()
        self._heights: list[list[int]] = []  # of each finding of each beat
        self.setAccessibleName("Results")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def present(self, passage: Passage, names: PerFighter[str]) -> None:
        self._passage, self._names = passage, names
        self.setAccessibleDescription("\n".join(self._spoken(beat) for beat in passage.beats))
        self._lay_out()

    def _spoken(self, beat: Beat) -> str:
        dice = ", ".join(f"{self._names[who]} {beat.dice[who]}" for who, die in enumerate(beat.dice) if die)
        return f"{beat.label}: {dice}. " + " ".join(f"{self._verdict(f)}. {f.why}".strip() for f in beat.findings)

    def _verdict(self, finding: Finding) -> str:
        if finding.who is None:
            return finding.text
        name = self._names[finding.who]
        return f"{name if len(name) <= _NAME_LENGTH else name[: _NAME_LENGTH - 1] + '…'}: {finding.text}"

    def _lay_out(self) -> None:
        beats = self._passage.beats
        # A lone beat, as an emote game's exchange is, has the panel to itself and is drawn larger.
        self._zoom = 1.5 if len(beats) == 1 and self.width() > px(800) else 1
        self._width = int(self.width() / self._zoom)
        self._roomy = self._width > px(800)
        self._why = TextStyle(12 if self._roomy else 11, "muted")
        self._pad = px(14 if self._roomy else 8)
        self._label_width = max([px(52), *(min(px(92), _LABEL.width(beat.label)) for beat in beats)]) + self._pad
        fighters = max(1, len(self._names))
        self._die_width = min(px(150 if self._roomy else 104), max(px(104), self._width * 3 // 4) // fighters)
        self._verdict_left = self._pad + self._label_width + fighters * self._die_width
        room = max(px(120), self._width - self._verdict_left - self._pad)
        findings = [finding for beat in beats for finding in beat.findings]
        widest = max([0, *(self._style(finding).width(self._verdict(finding)) for finding in findings)])
        self._verdict_width = min(widest + px(26 if self._roomy else 14), room // 2)
        self._why_width = room - self._verdict_width
        self._heights = [[self._height_of(finding) for finding in beat.findings] for beat in beats]
        self.setMinimumHeight(int(self._zoom * (px(22) + sum(map(self._least_height, self._heights)))))
        self.update()

    def _style(self, finding: Finding) -> TextStyle:
        return TextStyle(14 if self._roomy else 12, "text" if finding.tone == "plain" else finding.tone, bold=True)

    def _height_of(self, finding: Finding) -> int:
        verdict = self._style(finding).height(self._verdict(finding), self._verdict_width - px(8))
        return max(verdict, self._why.height(finding.why, self._why_width))

    @staticmethod
    def _least_height(heights: list[int]) -> int:
        return max(px(28), sum(heights) + px(3))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        spare = (self.height() - self.minimumHeight()) / self._zoom / max(1, len(self._heights))
        with smooth_painter(self) as painter:
            painter.scale(self._zoom, self._zoom)
            self._paint_actions(painter)
            top = float(px(22))
            for beat, heights in zip(self._passage.beats, self._heights, strict=True):
                height = self._least_height(heights) + min(spare, px(20))
                self._paint_beat(painter, QRectF(0, top, self._width, height), beat, heights)
                top += height

    def _paint_actions(self, painter: QPainter) -> None:
        """Each over its fighter's dice. The first may reach left over the labels, and pushes the next along."""
        count, left = len(self._names), float(self._pad)
        for who, action in enumerate(padded(self._passage.actions, count, "")):
            text, style = action or self._names[who], TextStyle(12, theme.side(who), bold=True)
            column = self._pad + self._label_width + who * self._die_width
            left = max(left, column if who else min(column, column + self._die_width - style.width(text) - px(16)))
            right = self._width * (who + 1) / count if who < count - 1 else self._width - self._pad
            left += write(painter, QRectF(left, 0, right - left, px(22)), text, style) + px(16)

    def _paint_beat(self, painter: QPainter, box: QRectF, beat: Beat, heights: list[int]) -> None:
        tones = {finding.tone for finding in beat.findings}
        if wash := next((colour for tone, colour in _WASHES.items() if tone in tones), ""):
            rounded(painter, box.adjusted(0, 1, 0, -1), 7, wash, "special" if "special" in tones else "")
        write(painter, QRectF(self._pad, box.top(), self._label_width, box.height()), beat.label, _LABEL, LEFT | WRAP)
        for who, die in enumerate(beat.dice):
            if die:
                left = self._pad + self._label_width + who * self._die_width
                place = QRectF(left, box.top(), self._die_width, box.height())
                self._paint_die(painter, place, die, theme.side(who) if beat.counts else "muted")
        top = box.center().y() - sum(heights) / 2
        for finding, height in zip(beat.findings, heights, strict=True):
            place = QRectF(self._verdict_left, top, self._verdict_width - px(8), height)
            write(painter, place, self._verdict(finding), self._style(finding), LEFT | WRAP)
            place = QRectF(self._verdict_left + self._verdict_width, top, self._why_width, height)
            write(painter, place, finding.why, self._why, LEFT | WRAP)
            top += height

    def _paint_die(self, painter: QPainter, box: QRectF, die: Die, colour: str) -> None:
        size = min(box.height() - 2, px(40 if self._roomy else 32))
        slot = px(40 if self._roomy else 30)
        die_face(
            painter,
            QPointF(box.left() + slot / 2, box.center().y()),
            size,
            die.sides,
            str(die.natural),
            colour,
            die.good,
        )
        if die.bonus is not None:
            box = box.adjusted(slot + px(6 if self._roomy else 3), 0, 0, 0)
            used = write(painter, box, f"{signed(die.bonus)} =", TextStyle(12 if self._roomy else 11, "muted"))
            write(painter, box.adjusted(used + px(3), 0, px(8), 0), figure(die.total), TextStyle(14, bold=True))
