"""A party fight's hit points: a line for each team, and a small chart for each fighter, as 24 lines would tangle."""

from collections.abc import Iterator, Sequence

from engine.report.party_content import PartyRecord
from engine.report.pdf import forms, styles
from engine.report.pdf.blocks import Block, Box, Stroke, label, side_by_side
from engine.report.pdf.chart import score_chart
from engine.report.pdf.text_layout import width_of
from engine.report.record_content import Record
from engine.words import figure

_MOST_TEAM_LINES = 4  # the chart has no more kinds of line
_ACROSS, _GAP, _PLOT_HEIGHT, _DOT = 4, 10.0, 20.0, 3.0
_TITLE_HEIGHT = 14.0


def hp_charts(record: Record, party: PartyRecord, width: float) -> Iterator[Block]:
    rounds = len(party.hp_by_round[0]) - 1
    if len(party.teams) <= _MOST_TEAM_LINES:
        totals = [
            tuple(sum(max(0, party.hp_by_round[who][at] or 0) for who in team.members) for team in party.teams)
            for at in range(rounds + 1)
        ]
        yield styles.heading(f"{record.score_name} of each team", width, "The sum of its members' HP")
        yield score_chart(totals, tuple(team.name for team in party.teams), width)
    yield styles.heading(
        f"{record.score_name} of each fighter",
        width,
        f"From the start to round {rounds}; the top of a box is full HP",
        gap=6,
    )
    order = [who for team in party.teams for who in team.members]
    across = min(_ACROSS, len(order))
    each = (width + _GAP) / across
    cards = [record.entrants[who].start for who in order]
    small = [
        _small_chart(card.name, card.full, party.hp_by_round[who], each - _GAP)
        for who, card in zip(order, cards, strict=True)
    ]
    for at in range(0, len(small), across):
        yield side_by_side(((place * each, chart) for place, chart in enumerate(small[at : at + across])), gap=1)


def _small_chart(name: str, full: int, hp: Sequence[int | None], width: float) -> Block:
    points = [
        (width * at / (len(hp) - 1), _PLOT_HEIGHT * (1 - max(0, left) / full))
        for at, left in enumerate(hp)
        if left is not None
    ]
    last = figure(hp[-1] or 0)
    room = width - width_of(last, styles.SMALL) - 3
    chart = forms.cell(name, styles.BODY, room, _TITLE_HEIGHT, centred=False, inset=0)
    chart.put(label(last, styles.SMALL, width, "right"), 0, 2.6)
    plot = Block(_PLOT_HEIGHT + _DOT / 2).put(Box(width, _PLOT_HEIGHT, fill=styles.SHADE)).put(Stroke(points, 1.1))
    x, y = points[0]
    return chart.add(plot.put(Box(_DOT, _DOT, fill=0, radius=_DOT / 2), x - _DOT / 2, y - _DOT / 2), gap=1)
