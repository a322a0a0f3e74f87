"""A knockout's bracket. A large one is split into parts, which name each other's pages."""

from collections.abc import Sequence
from dataclasses import replace

from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.names import NamedMatch, schedule_of
from engine.club.tournaments.pairing import SECOND_FINAL, THIRD_PLACE
from engine.presentation.portrait import Portrait
from engine.report.pdf import styles
from engine.report.pdf.blocks import Block, Box, Stroke, label, text
from engine.report.pdf.fonts import BOLD, SANS
from engine.report.pdf.pages import Pages
from engine.report.pdf.portraits import portrait_block
from engine.report.pdf.text_layout import Style, width_of
from engine.report.pdf.tournament.common import (
    ABOVE,
    LEAST_SIZE,
    TITLE,
    TITLE_HEIGHT,
    centred,
    common_size,
    name_block,
)
from engine.report.tournament.bracket_layout import BoxSizes, Tree
from engine.report.tournament.bracket_parts import Part, bracket_parts
from engine.report.tournament.wording import SideText, side_text, state_text
from engine.words import listed

_SMALL, _MARK, _TO_COME = Style(SANS, LEAST_SIZE, styles.SOFT), Style(BOLD, LEAST_SIZE), Style(SANS, LEAST_SIZE, 0.45)
_ROUND = Style(BOLD, 8)
_MOST_COLUMNS = 4
_ROWS = (44.0, 38.0, 32.0, 28.0, 25.0, 23.0)  # the heights tried; even the last has room for handwriting
_PORTRAITS = (28.0, 24.0, 20.0, 15.0)  # by the number of columns
_NOTE_HEIGHT = 22.0
_INSET, _SCORE_WIDTH = 3.0, 9.0


def flow_bracket(pages: Pages, bracket: Bracket, portraits: Sequence[Portrait], room_after: float) -> None:
    """`room_after` is for what follows. The boxes are as tall as they can be without taking another page."""
    sheet = next(
        sheet
        for columns in range(_MOST_COLUMNS, 0, -1)
        if (sheet := _Sheet(bracket, portraits, pages, columns)).fits_a_page
    )
    sheet.flow(room_after)


class _Sheet:
    def __init__(self, bracket: Bracket, portraits: Sequence[Portrait], pages: Pages, most_columns: int) -> None:
        self._bracket, self._pages, self._schedule = bracket, pages, schedule_of(bracket.tournament)
        sections = [each.section for each in self._schedule.rounds]
        self._columns = min(most_columns, max(map(sections.count, sections)))
        gap = 12.0 if self._columns == _MOST_COLUMNS else 20.0
        width = (pages.width + gap) / self._columns - gap
        self._seed_width = width_of(str(max(10, bracket.tournament.field_size)), _SMALL) + 2 * _INSET + 1
        size = _PORTRAITS[self._columns - 1] if portraits else 0
        self._portraits = [portrait_block(each, size) for each in portraits]
        self._name_left = self._seed_width + (size and size + _INSET)
        self._name_width = width - self._name_left - _SCORE_WIDTH - 2 * _INSET
        names = [entrant.name for entrant in bracket.tournament.entrants]
        self._size = common_size(names, self._name_width, 14 if self._columns > 1 else 20)
        tallest = max(name_block(name, Style(BOLD, self._size), self._name_width).height for name in names)
        self._sizes = BoxSizes(width, 11, max(_ROWS[-1], tallest + 1, size + 3), gap, 6, 19)
        self._page_of: dict[str, int] = {}
        self._onward = {
            source.match: match
            for match in self._schedule.matches.values()
            for source in match.sources
            if source.kind == "winner" and match.id != SECOND_FINAL
        }

    @property
    def fits_a_page(self) -> bool:
        return self._lines_in(self._pages.room_left) >= 2 ** (self._columns - 1) or self._columns == 1

    def _lines_in(self, room: float) -> int:
        sizes = self._sizes
        return int((room - ABOVE - TITLE_HEIGHT - sizes.heading) // (sizes.height + sizes.gap_down))

    def flow(self, room_after: float) -> None:
        parts = bracket_parts(self._schedule, self._columns, max(1, self._lines_in(self._pages.room_left)))
        tried = [replace(self._sizes, row=row) for row in _ROWS if row > self._sizes.row] + [self._sizes]
        self._sizes = min(tried, key=lambda sizes: self._page_turns(parts, sizes, room_after))
        placed = []
        for part in parts:
            tree = Tree(part.rounds, part.roots, self._sizes, TITLE_HEIGHT + self._sizes.heading)
            block = Block(self._height(part, self._sizes), gap=ABOVE)
            self._pages.flow([block])
            self._page_of |= dict.fromkeys(tree.boxes, self._pages.number)
            placed.append((block, part, tree))
        for block, part, tree in placed:  # only now is every page known
            self._draw(block, part, tree)

    def _page_turns(self, parts: list[Part], sizes: BoxSizes, room_after: float) -> float:
        heights = [self._height(part, sizes) + ABOVE for part in parts]
        if heights[0] > self._pages.room_left or max(heights) > self._pages.height:
            return float("inf")
        turns, room = 0, self._pages.room_left
        for height in (*heights, room_after):
            turns, room = (turns + 1, self._pages.height - height) if height > room else (turns, room - height)
        return turns

    def _height(self, part: Part, sizes: BoxSizes) -> float:
        tree = Tree(part.rounds, part.roots, sizes)
        last = tree.boxes[part.roots[-1]]
        below = self._third_place_drop(sizes) if self._has_third_place(part) else _NOTE_HEIGHT
        return TITLE_HEIGHT + sizes.heading + max(tree.next_y, last.y + sizes.height + below)

    def _has_third_place(self, part: Part) -> bool:
        return THIRD_PLACE in self._schedule.matches and part.roots[-1] not in self._onward

    @staticmethod
    def _third_place_drop(sizes: BoxSizes) -> float:
        return sizes.height + 3 * sizes.gap_down

    def _draw(self, block: Block, part: Part, tree: Tree) -> None:
        sizes = self._sizes
        block.put(label(part.title, TITLE, self._pages.width))
        for column, each in enumerate(part.rounds):
            left = column * (sizes.width + sizes.gap_across)
            block.put(label(each.name, _ROUND, sizes.width), left, TITLE_HEIGHT)
            block.rule(left, left + sizes.width, TITLE_HEIGHT + 13, 0.8)
        for line in sorted(tree.connectors, key=lambda line: self._bracket.matches[line.source].decided):
            taken = self._bracket.matches[line.source].winner is not None
            block.put(Stroke(line.points, 1.1 if taken else 0.6, 0 if taken else styles.SOFT))
        for box in tree.boxes.values():
            block.put(self._box(box.match, tree), box.x, box.y)
        for box in (tree.boxes[root] for root in part.roots if root in self._onward):
            block.put(self._way_on(box.match), box.x, box.y + sizes.height + 2)
        if self._has_third_place(part):
            final = tree.boxes[part.roots[-1]]
            third = self._box(self._schedule.matches[THIRD_PLACE], tree)
            block.put(third, final.x, final.y + self._third_place_drop(sizes))

    def _way_on(self, named: NamedMatch) -> Block:
        target = self._onward[named.id]
        page = self._page_of[target.id]
        where = "Below" if page == self._page_of[named.id] else f"Page {page}"
        return text(f"→ {where}: {target.name}", _MARK, self._sizes.width)

    def _way_in(self, named: NamedMatch, tree: Tree) -> str:
        """The other pages from which its entrants come."""
        here = self._page_of[next(iter(tree.boxes))]
        pages = sorted({self._page_of[source.match] for source in named.sources if source.match} - {here})
        return f"from {'pp.' if len(pages) > 1 else 'p.'} {listed(pages, '&')}" if pages else ""

    def _box(self, named: NamedMatch, tree: Tree) -> Block:
        match, sizes = self._bracket.matches[named.id], self._sizes
        block = Block(sizes.height).put(label(named.short_name, _SMALL, sizes.width), 1)
        sides = [side_text(self._bracket, match, side) for side in (0, 1)]
        state = "" if match.state == "ready" else state_text(match)
        if match.absent:
            state = "Both absent" if len(match.absent) > 1 else "Walkover"
        room = sizes.width - width_of(named.short_name, _SMALL) - 4
        remarks = ((state, _SMALL), (self._way_in(named, tree), _MARK))
        for words, style in [each for each in remarks if each[0] and width_of(*each) <= room][:1]:
            block.put(label(words, style, sizes.width - 1, "right"))
        for place, side in enumerate(sides):
            if side.won:
                block.put(Box(sizes.width, sizes.row, fill=styles.SHADE), 0, sizes.caption + place * sizes.row)
        block.rule(0, sizes.width, sizes.caption + sizes.row, 0.4, 0.6)
        block.put(Box(sizes.width, 2 * sizes.row, 0.7, radius=2), 0, sizes.caption)
        for place, (side, source) in enumerate(zip(sides, named.sources, strict=True)):
            top = sizes.caption + place * sizes.row
            if side.entrant is not None:
                block.put(self._entrant(side), 0, top)
            elif not all(match.vacant) and (
                match.vacant[place] or source.kind == "loser" or source.match not in tree.boxes
            ):
                block.put(text(side.name, _TO_COME, sizes.width - 2 * _INSET), _INSET, top + 1.5)
        return block

    def _entrant(self, side: SideText) -> Block:
        row = self._sizes.row
        style = Style(BOLD if side.won else SANS, self._size, styles.SOFT if side.lost else 0)
        block = Block(row).put(centred(label(side.seed, _SMALL, self._seed_width, "centre"), row))
        block.put(centred(name_block(side.name, style, self._name_width), row), self._name_left)
        if self._portraits and side.entrant is not None:
            block.put(centred(self._portraits[side.entrant], row), self._seed_width - 1)
        if score := "–" if len(side.score) > 1 else side.score:  # the caption tells of an absence
            block.put(centred(label(score, style, self._sizes.width - _INSET, "right"), row))
        return block
