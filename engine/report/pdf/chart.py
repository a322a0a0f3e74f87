"""The scores round by round, as one solid line and one dashed."""

from collections.abc import Sequence
from itertools import count

from engine.report.pdf import styles
from engine.report.pdf.blocks import Block, Stroke, label
from engine.report.pdf.text_layout import shortened, width_of
from engine.rules.setup import SIDES, Pair
from engine.words import figure

_TOP, _PLOT_HEIGHT = 6.0, 58.0
_KEY = 24.0  # the sample of its line before each name
_MOST_NAME_WIDTH = 90.0


def score_chart(scores: Sequence[Pair[int]], names: Pair[str], width: float) -> Block:
    """`scores` has the start, and at least one round."""
    low = min(0, *map(min, scores))
    high = max(low + 1, 0, *map(max, scores))
    levels = _levels(low, high)
    ends = [f"{shortened(names[who], styles.BODY, _MOST_NAME_WIDTH)} {figure(scores[-1][who])}" for who in SIDES]
    left = max(width_of(figure(level), styles.SMALL) for level in levels) + 12
    right = width - max(width_of(end, styles.BODY) for end in ends) - _KEY - 10
    rounds = len(scores) - 1

    def x_of(round_: int) -> float:
        return left + (right - left) * round_ / rounds

    def y_of(score: int) -> float:
        return _TOP + _PLOT_HEIGHT * (high - score) / (high - low)

    chart = Block(_TOP + _PLOT_HEIGHT + 15)
    for level in levels:
        chart.rule(left, right, y_of(level), 0.4, styles.FAINT if level else styles.SOFT)
        chart.put(label(figure(level), styles.SMALL, left - 5, "right"), 0, y_of(level) - 4.6)
    for round_ in range(0, rounds + 1, _step(rounds, 9)):
        tick = label(f"Round {round_}" if round_ else "Start", styles.SMALL, 60, "centre")
        chart.put(tick, x_of(round_) - 30, _TOP + _PLOT_HEIGHT + 5)
    for who, y in enumerate(_apart(y_of(scores[-1][0]), y_of(scores[-1][1]))):
        # The dashed line is the heavier, so that both still show where they run together.
        line = Stroke([(x_of(n), y_of(pair[who])) for n, pair in enumerate(scores)], 0.9 if who else 1.6, 0, not who)
        chart.put(line).put(line._replace(points=((right + 8, y), (right + _KEY + 4, y))))
        chart.put(label(ends[who], styles.BODY, width - right - _KEY - 8), right + _KEY + 8, y - 5)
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


def _apart(first: float, second: float) -> Pair[float]:
    """Heights for the two names, near their lines' ends and clear of each other."""
    half = styles.BODY.leading / 2
    if abs(first - second) >= 2 * half:
        return first, second
    middle = min(max((first + second) / 2, _TOP + half), _TOP + _PLOT_HEIGHT - half)
    return (middle - half, middle + half) if first <= second else (middle + half, middle - half)
