"""The record's table of every die, with what came of it and the running scores."""

from collections.abc import Iterator

from engine.presentation.models import Beat, Die, Finding
from engine.report.corrected_dice import CorrectedDie
from engine.report.pdf import styles
from engine.report.pdf.blocks import Block, flagged, label, side_by_side, unsplit_if_short
from engine.report.pdf.tables import INSET, Cell, PdfTable, TableColumn, plain, with_breaks
from engine.report.pdf.text_layout import Span, Style, abridged, width_of
from engine.report.record_content import Band, Record, Remark, Row
from engine.rules.setup import PerFighter
from engine.words import figure

TYPED = "*"
CORRECTED = styles.STRONG._replace(size=6.3)
_SPECIAL = "★"
_LABEL_WIDTH = 66.0
_WIDEST_TITLE = 52.0
_TALLEST_UNSPLIT_ROUND = 130.0


def blow_by_blow(record: Record, width: float) -> Iterator[Block]:
    names = _short_names(record.names)
    beats = [row for row in record.rows if isinstance(row, Beat)]
    table = _table(record, beats, names, width)
    yield styles.heading("Blow by blow", width)
    yield table.header
    round_: list[Block] = []
    for row in record.rows:
        if isinstance(row, Band):
            yield from unsplit_if_short(round_, _TALLEST_UNSPLIT_ROUND)
            round_ = []
        round_ += _blocks(table, row, names)
    yield from unsplit_if_short(round_, _TALLEST_UNSPLIT_ROUND)


def _short_names(names: PerFighter[str]) -> PerFighter[str]:
    """For what is repeated on every line. Names that are alike once cut are numbered in the order of the cards."""
    short = tuple(map(abridged, names))
    return short if len(set(short)) == len(names) else tuple(f"({n}) {name}" for n, name in enumerate(short, 1))


def _table(record: Record, beats: list[Beat], names: PerFighter[str], width: float) -> PdfTable:
    dice = {die_text(die) for beat in beats for die in beat.dice if die}
    scores = {score for row in record.rows if not isinstance(row, Band) for score in row.scores or ()}
    name_width = min(_WIDEST_TITLE, max(width_of(name, styles.COLUMN) for name in names))
    die_width, score_width = (
        max([least, name_width, *(width_of(text, styles.STRONG) for text in texts)]) + 2 * INSET + 1
        for least, texts in ((56, dice), (28, map(figure, scores)))
    )
    # The results keep a quarter of the width, however many fighters there are.
    squeeze = min(1, (0.75 * width - _LABEL_WIDTH) / (len(names) * (die_width + score_width)))
    die_width, score_width, scores_at = die_width * squeeze, score_width * squeeze, len(names) + 2
    table = PdfTable(
        [
            TableColumn("Action", _LABEL_WIDTH),
            *(TableColumn(name, die_width) for name in names),
            TableColumn("Result"),
            *(TableColumn(name, score_width, "right") for name in names),
        ],
        width,
    )
    with_bonus = any(die and die.bonus is not None for beat in beats for die in beat.dice)
    typed = any(die and die.typed for beat in beats for die in beat.dice)
    key = "Die + bonus = total" if with_bonus else "Dice"
    key += f" ({TYPED} = typed or pasted; the app rolled the others)" if typed else " (all rolled by the app)"
    captions = [
        (table.lefts[1] + INSET, label(key, styles.SMALL, table.lefts[scores_at] - table.lefts[1] - INSET)),
        (table.lefts[scores_at], label(record.score_name, styles.SMALL, len(names) * score_width - INSET, "right")),
    ]
    table.header = Block(with_next=True).add(side_by_side(captions)).add(table.header, gap=-2)
    return table


def _blocks(table: PdfTable, row: Row, names: PerFighter[str]) -> list[Block]:
    if isinstance(row, Band):
        return table.band(row.text, gap=1)
    scores = [plain(figure(score)) for score in row.scores] if row.scores else []
    if isinstance(row, Remark):
        words = [*with_breaks(row.text), *plain(row.outcome, styles.STRONG)]
        cells = [plain(row.label, styles.QUIET), words, *(scores if row.scores else ())]
        blocks = table.row(cells, [1, len(names) + 1, *[1] * len(names)] if row.scores else [1, len(table.columns) - 1])
        return flagged(blocks) if row.by_the_gm else blocks
    style = styles.BODY if row.counts else styles.QUIET
    dice: list[Cell] = [die_cell(die, style) if die else [] for die in row.dice]
    findings = [_finding(finding, names, style) for finding in row.findings]
    blocks = table.row([plain(row.label, style), *dice, findings, *scores])
    stands_out = any(finding.tone == "special" for finding in row.findings) or any(map(correction_text, row.dice))
    return flagged(blocks) if stands_out else blocks


def die_text(die: Die) -> str:
    return f"{die} {TYPED}" if die.typed else str(die)


def correction_text(die: Die | None) -> str:
    return f"corrected from\u00a0{' + '.join(map(str, die.was))}" if isinstance(die, CorrectedDie) else ""


def die_cell(die: Die, style: Style) -> Cell:
    return [*plain(die_text(die), style), *plain(correction_text(die), CORRECTED)]


def _finding(finding: Finding, names: PerFighter[str], style: Style) -> list[Span]:
    whose = "" if finding.who is None else f"{names[finding.who]}:"
    mark = f"{_SPECIAL} " if finding.tone == "special" else ""
    return [
        (whose, style),
        (f" {mark}{finding.text}", styles.STRONG if finding.tone in ("harm", "special") else style),
        (f" · {finding.why}" if finding.why else "", styles.QUIET),
    ]
