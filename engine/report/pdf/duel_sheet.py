"""Paper for a night without the laptop: a one-page duel sheet for each game, and the character sheet."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from engine.club.house_rules import HouseRules
from engine.presentation.blank_sheet import BlankSheet, Corner, Grid
from engine.presentation.models import Stat
from engine.report.pdf import forms, styles
from engine.report.pdf.blocks import Block, label, rich, side_by_side, stacked, text
from engine.report.pdf.character_sheet import character_sheet_pdf
from engine.report.pdf.pages import Pages, Printed
from engine.report.pdf.text_layout import abridged, fitting, width_of
from engine.report.record_content import signers_of
from engine.report.terms import ROLE_NAMES, Term, rewards_in_force, rulings_in_force
from engine.rules.game import Game, GameType
from engine.rules.metadata import GameMetadata, Stakes
from engine.rules.setup import Fighter, PerFighter, Setup

__all__ = ["blank_sheet_pdf", "character_sheet_pdf"]

_GAP = 6.0
_STATS_ACROSS = 3
_MOST_CHIPS = 4
_LOWEST_LINE, _TALLEST_LINE = 13.0, 26.0
_TALLEST_PROCEDURE = 190.0  # a long rule set must leave room for the rounds
_ROUND_WIDTH, _FIGHTER_WIDTHS = 34.0, (66.0, 104.0)
_LONGEST_SUBTITLE = 70
_NOTE = styles.SMALL._replace(grey=0)
_STRONG_NOTE = styles.STRONG._replace(size=styles.SMALL.size)


def blank_sheet_pdf(
    game_type: GameType, setup: Setup | None, paper: str = "", house_rules: HouseRules | None = None
) -> Printed:
    """Empty without a `setup`. `house_rules` give the rulings and rewards that the set-up leaves unsaid."""
    metadata, house = game_type.metadata, house_rules or HouseRules()
    game = game_type(_under(house, setup)) if setup else None
    nobody = Setup(metadata.key, (Fighter(""),) * metadata.fighters, rule_set=metadata.rule_set)
    setup = game.setup if game else _under(house, nobody)
    sheet = game_type.blank_sheet(setup, filled=game is not None)
    names = game.names if game else tuple(f"Fighter {number + 1}" for number in range(metadata.fighters))

    pages = Pages(paper)
    width = pages.width
    pages.sign_off(styles.signatures(signers_of(setup.gm, setup.fighters, names), width))
    procedure, overleaf = steps_and_rules(sheet, metadata, setup, width), list[Block]()
    if procedure.height > _TALLEST_PROCEDURE:
        rules = (stacked([text(reminder, styles.BODY, width)], gap=3) for reminder in sheet.reminders)
        overleaf = [styles.heading("The rules", width), *rules]
        procedure = steps_and_rules(
            replace(sheet, reminders=("They are at the end of this sheet.",)), metadata, setup, width
        )
    above = [_head(metadata, game, width), _corners(sheet, game, width), procedure]
    below = [_tracks(sheet, metadata, names, width), _result(sheet, metadata, game, house, width)]
    room = pages.room_left - sum(block.gap + block.height for block in (*above, *below))
    pages.flow([*above, _rounds(sheet, names, width, room), *below, *overleaf])
    people = (setup.gm, setup.room, *(name for one in setup.fighters for name in (one.name, one.player)))
    credit = (" · " if metadata.rule_set else ", by ").join(filter(None, (metadata.title, metadata.authors)))
    return pages.printed(f"Duel sheet: {metadata.title}", credit, people)


def _under(house: HouseRules, setup: Setup) -> Setup:
    ruled = house.applied_to(setup)
    return replace(setup, rulings=ruled.rulings | setup.rulings, rewards=ruled.rewards | setup.rewards)


def sheet_head(name: str, game: Game[Any] | None, width: float) -> Block:
    head = styles.masthead(name, (), width)
    left = width_of(name, styles.TITLE) + 2 * styles.GUTTER
    each = (width - left + 8) / 3
    known = {"Date": "", "Room": game.setup.room if game else "", "GM": game.setup.gm if game else ""}
    for place, (title, words) in enumerate(known.items()):
        field = forms.blank(title, each - 8)
        start = width_of(title, styles.QUIET) + 2
        field.put(forms.cell(words, styles.BODY, each - 8 - start, forms.PEN_LINE, centred=False), start)
        head.put(field, left + place * each, head.height - 24)
    return head


def _head(metadata: GameMetadata, game: Game[Any] | None, width: float) -> Block:
    name = "Duel Sheet" if metadata.rule_set else metadata.title  # a set's name may be long, and stands below
    head = sheet_head(name, game, width)
    choices = [choice.label for choice in metadata.stakes if choice.label] + [
        option.label for option in metadata.options
    ]
    if metadata.rule_set:
        return head.add(text(metadata.title, styles.HEADING, width))
    if game and choices:
        return head.add(label(" · ".join(game.tags[1:]), styles.LEAD, width))
    return head.add(forms.tick_boxes(choices, width) if choices else label(metadata.summary, styles.LEAD, width))


def _corners(sheet: BlankSheet, game: Game[Any] | None, width: float) -> Block:
    inside = styles.half_of(width) - 2 * styles.PADDING
    contents = [_corner(corner, _fighter(game, who, inside), inside) for who, corner in enumerate(sheet.corners)]
    height = max(content.height for content in contents)
    framed = [styles.framed(Block(height).put(content), styles.half_of(width), padding=5) for content in contents]
    block = stacked(styles.two_abreast(framed, width, gap=_GAP))
    if any(stat.assumed for corner in sheet.corners for stat in corner.stats):
        block.add(text(styles.ASSUMED_NOTE, styles.SMALL, width), gap=1)
    return block


def _fighter(game: Game[Any] | None, who: int, width: float) -> Block:
    if game is None:
        return stacked([forms.blank(f"Fighter {who + 1}", width, 17), forms.blanks(["Player", "Level"], width)])
    name, width = game.names[who], width - 10
    block = text(name, fitting(name, styles.NAME, width, 1, least=7), width)
    block.put(label(str(who + 1), styles.COLUMN, 10, "right"), width, 1)
    return block.add(text(abridged(game.card(game.start(), who).subtitle, _LONGEST_SUBTITLE), styles.QUIET, width))


def _corner(corner: Corner, block: Block, width: float) -> Block:
    each = (width + 4) / _STATS_ACROSS
    for at in range(0, len(corner.stats), _STATS_ACROSS):
        fields = (
            _stat(stat, each - 4) if stat.value else forms.blank(stat.label, each - 4, 12.5)
            for stat in corner.stats[at : at + _STATS_ACROSS]
        )
        block.add(side_by_side((place * each, field) for place, field in enumerate(fields)), gap=0 if at else 2)
    if corner.attacks:
        widest = max((width_of(row[0], styles.BODY) + 7 for row in corner.attacks.rows if row), default=0)
        block.add(forms.grid(corner.attacks, width, min(max(widest / width, 0.24), 0.4)), gap=3)
    shown = corner.chips if len(corner.chips) <= _MOST_CHIPS else corner.chips[: _MOST_CHIPS - 1]
    for chip in shown:
        name = abridged(chip.text)
        left = width_of(name, _NOTE)
        if left > width / 3:
            block.add(rich([(name, _NOTE), (f" · {chip.detail}", styles.SMALL)], width))
            continue
        detail = forms.cell(f"· {chip.detail}", styles.SMALL, width - left, _NOTE.leading, centred=False)
        block.add(label(name, _NOTE, width).put(detail, left))
    if left_out := len(corner.chips) - len(shown):
        where = "the character sheet" if corner.more else "the rules"
        block.add(label(f"and {left_out} more: see {where}", styles.SMALL, width))
    elif corner.more and not shown:
        block.add(forms.blank(corner.more, width))
    return block


def _stat(stat: Stat, width: float) -> Block:
    spans = styles.stat_spans(stat)
    scale = min(styles.SMALL.size / styles.BODY.size, (width - 0.5) / sum(width_of(*span) for span in spans))
    line = rich([(words, style._replace(size=style.size * scale)) for words, style in spans], width)
    return Block(styles.BODY.leading).put(line, 0, styles.BODY.size * (1 - scale))


def steps_and_rules(sheet: BlankSheet, metadata: GameMetadata, setup: Setup, width: float) -> Block:
    left_width = width * 0.45
    right_width = width - left_width - styles.GUTTER
    steps = styles.heading("The steps", left_width, gap=0)
    for number, step in enumerate(sheet.steps, 1):
        mark = text(f"#{number}", _STRONG_NOTE, 14)
        steps.add(side_by_side([(0, mark), (15, text(step, _NOTE, left_width - 15))]), gap=0.8)
    rules = styles.heading("The rules", right_width, gap=0)
    if sheet.table:
        rules.add(forms.grid(sheet.table, right_width, 0.32), gap=1).height += 3
    for reminder in sheet.reminders or (metadata.summary,):
        rules.add(text(reminder, _NOTE, right_width), gap=0.8)
    rulings = "".join(f" · {term.title}: {_in_force(term)}" for term in rulings_in_force(metadata, setup))
    block = side_by_side([(0, steps), (left_width + styles.GUTTER, rules)], gap=_GAP)
    if not rulings:
        return block
    return block.add(rich([("Rulings", _STRONG_NOTE), (rulings, styles.SMALL)], width), gap=3)


def _in_force(term: Term) -> str:
    return f"{term.value} (house rule)" if term.default else term.value


def _fighter_width(names: PerFighter[str]) -> float:
    least, most = _FIGHTER_WIDTHS
    return min(most, max(least, *(width_of(name, styles.SMALL) + 7 for name in names)))


def _rounds(sheet: BlankSheet, names: PerFighter[str], width: float, room: float) -> Block:
    """As many round boxes as are wanted and fit in the room."""
    fixed = {"Fighter": _fighter_width(names)} if sheet.line_per_fighter else {}
    share = (width - _ROUND_WIDTH - sum(fixed.values())) / sum(share for _, share in sheet.columns)
    columns = fixed | {title: shares * share for title, shares in sheet.columns}
    widths = list(columns.values())
    block = forms.titles(["Round", *columns], [_ROUND_WIDTH, *widths])
    block.gap = _GAP
    lowest_box = _LOWEST_LINE * sheet.lines_per_round
    room = max(room - block.gap - block.height, lowest_box)  # a crowded sheet runs on to a second page
    fit = int(room // lowest_box)
    count = min(fit, (sheet.rounds or fit) + sheet.spare_rounds)
    line = min(_TALLEST_LINE, room / (count * sheet.lines_per_round))
    rows = [[name] for name in names] if sheet.line_per_fighter else [[""]] * sheet.lines_per_round
    for number in range(1, count + 1):
        title = str(number) if number <= (sheet.rounds or fit) else "Extra"
        box = forms.boxes([[title]], [_ROUND_WIDTH], line * len(rows), styles.STRONG)
        block.add(box.put(forms.boxes(rows, widths, line, styles.SMALL), _ROUND_WIDTH).rule(0, width, 0, 0.8))
    return block.rule(0, width, block.height, 0.8)


def _tracks(sheet: BlankSheet, metadata: GameMetadata, names: PerFighter[str], width: float) -> Block:
    if not all(corner.track for corner in sheet.corners):
        return Block()
    block = styles.heading(metadata.score_name, width, "Mark the boxes as the score changes", gap=_GAP)
    left = _ROUND_WIDTH + _fighter_width(names)
    for name, corner in zip(names, sheet.corners, strict=True):
        widths = [(width - left) / len(corner.track)] * len(corner.track)
        track = forms.boxes([corner.track], widths, _LOWEST_LINE, styles.SMALL)
        block.add(
            side_by_side(
                [(0, forms.cell(name, styles.BODY, left - 4, _LOWEST_LINE, centred=False, inset=0)), (left, track)]
            ),
            gap=1.5,
        )
    block.with_next = False
    return block


def _result(
    sheet: BlankSheet, metadata: GameMetadata, game: Game[Any] | None, house: HouseRules, width: float
) -> Block:
    if game:
        tables = [(game.stakes, game.setup.rewards)]
    else:
        tables = [
            (stakes, stakes.rewards if metadata.rule_set else house.rewards_for(metadata.key, stakes.key))
            for stakes in metadata.stakes
        ]
    paying = [(stakes, terms) for stakes, rewards in tables if (terms := rewards_in_force(stakes, rewards))]
    block = stacked([text("Result and rewards" if paying else "Result", styles.HEADING, width)], gap=_GAP)
    if paying:
        block.add(_rewards(paying, width), gap=1)
    else:
        block.add(text("No reward is paid.", styles.SMALL, width))
    block.add(
        forms.blanks(
            ["Winner", "Ending", *([f"Paid to {number + 1}" for number in range(metadata.fighters)] if paying else [])],
            width,
            17,
        )
    )
    return block.add(forms.tick_boxes(sheet.closing, width), gap=3) if sheet.closing else block


def _rewards(paying: Sequence[tuple[Stakes, Sequence[Term]]], width: float) -> Block:
    rows = tuple((stakes.label or "Reward", *map(_in_force, terms)) for stakes, terms in paying)
    note = " ".join(f"{one.label}: the loser is paid {one.lose_condition}." for one, _ in paying if one.lose_condition)
    return forms.grid(Grid(("", *ROLE_NAMES.values()), rows, note), width, 0.11)
