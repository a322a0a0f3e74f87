"""The scores round by round, as a line for each fighter, told apart by dashes and weight."""

from collections.abc import Sequence
from itertools import count, pairwise

from engine.report.pdf import styles
from engine.report.pdf.blocks import Block, Stroke, label, rich
from engine.report.pdf.text_layout import abridged, width_of
from engine.rules.setup import PerFighter
from engine.words import figure

_TOP, _PLOT_HEIGHT = 6.0, 58.0
_KEY = 24.0  # the sample of its line before each name
# Weight, grey and dashes. A dashed line is the heavier, so that both still show where two run together.
_PENS = ((1.6, 0.0, True), (0.9, 0.0, False), (2.2, 0.6, False), (0.9, 0.4, True))


def score_chart(scores: Sequence[PerFighter[int]], names: PerFighter[str], width: float) -> Block:
    """`scores` has the start, and at least one round."""
    low = min(0, *map(min, scores))
    high = max(low + 1, 0, *map(max, scores))
    levels = _levels(low, high)
    ends = [
        [(abridged(name), styles.BODY), (f" {figure(score)}", styles.BODY)]
        for name, score in zip(names, scores[-1], strict=True)
    ]
    left = max(width_of(figure(level), styles.SMALL) for level in levels) + 12
    right = width - max(sum(width_of(*span) for span in end) for end in ends) - _KEY - 10
    rounds = len(scores) - 1

    def x_of(round_: int) -> float:
        return left + (right - left) * round_ / rounds

    def y_of(score: int) -> float:
        return _TOP + _PLOT_HEIGHT * (high - score) / (high - low)

    chart = Block(_TOP + max(_PLOT_HEIGHT + 15, len(names) * styles.BODY.leading))
    for level in levels:
        chart.rule(left, right, y_of(level), 0.4, styles.FAINT if level else styles.SOFT)
        chart.put(label(figure(level), styles.SMALL, left - 5, "right"), 0, y_of(level) - 4.6)
    for round_ in range(0, rounds + 1, _step(rounds, 9)):
        tick = label(f"Round {round_}" if round_ else "Start", styles.SMALL, 60, "centre")
        chart.put(tick, x_of(round_) - 30, _TOP + _PLOT_HEIGHT + 5)
    for who, y in enumerate(_apart([y_of(score) for score in scores[-1]])):
        line = Stroke([(x_of(n), y_of(each[who])) for n, each in enumerate(scores)], *_PENS[who % len(_PENS)])
        chart.put(line).put(line._replace(points=((right + 8, y), (right + _KEY + 4, y))))
        chart.put(rich(ends[who], width - right - _KEY - 8), right + _KEY + 8, y - 5)
    return chart


def _step(span: int, most: int) -> int:
    """The least of 1, 2, 5, 10, 20… that crosses the span in no more than `most` steps."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if span <= step * most))


def _levels(low: int, high: int) -> list[int]:
    """The highest and the lowest score, 0, and the round figures that have room between them."""
    step, levels = _step(high - low, 4), [0]
    for level in (high, low, *range(-(-low // step) * step, high, step)):
        if all(abs(level - other) * _PLOT_HEIGHT / (high - low) >= styles.SMALL.leading for other in levels):
            levels.append(level)
    return levels


def _apart(ends: Sequence[float]) -> list[float]:
    """Heights for the names, near their lines' ends and clear of each other."""
    pitch, order = styles.BODY.leading, sorted(range(len(ends)), key=ends.__getitem__)
    if all(ends[lower] - ends[upper] >= pitch for upper, lower in pairwise(order)):
        return list(ends)
    span = pitch * (len(ends) - 1)
    top = max(min(sum(ends) / len(ends) - span / 2, _TOP + _PLOT_HEIGHT - span), _TOP)
    return [top + pitch * order.index(who) for who in range(len(ends))]
