"""A rule set in plain words, as a handout for the players."""

from collections.abc import Iterator

from engine.report.pdf import styles
from engine.report.pdf.blocks import Block, of_lines, side_by_side, text
from engine.report.pdf.pages import Pages, Printed
from engine.report.pdf.tables import with_breaks
from engine.report.pdf.text_layout import wrapped
from engine.rule_sets.wording import credit_line, rules_in_words
from engine.rules.rule_set import RuleSet

_SIZES = (12, 11, 10, 9, 8, 7.5)  # the largest type that keeps it to one page is used
_RUNNING_ON = 9  # where none does


def rules_handout(rules: RuleSet, paper: str) -> Printed:
    pages = Pages(paper)

    def fits(size: float) -> bool:
        return sum(block.gap + block.height for block in _blocks(rules, size, pages.width)) <= pages.height

    pages.flow(_blocks(rules, next(filter(fits, _SIZES), _RUNNING_ON), pages.width))
    names = (rules.name, rules.credit, *(each.label for each in rules.outcomes), *(move.name for move in rules.moves))
    return pages.printed(f"Duel rules: {rules.name}", "duel rules", names)


def _blocks(rules: RuleSet, size: float, width: float) -> Iterator[Block]:
    body, quiet = styles.BODY._replace(size=size), styles.QUIET._replace(size=size)
    head = text("Duel rules", styles.LEAD, width).add(text(rules.name, styles.TITLE, width), gap=2)
    head.height += 12
    yield head.rule(0, width, head.height - 7, 1.6)
    for paragraph in with_breaks(rules.notes, quiet):
        yield from (of_lines([line], width) for line in wrapped(paragraph, width))
    indent = 1.3 * size
    for title, lines in rules_in_words(rules):
        heading = text(title, styles.HEADING._replace(size=1.25 * size), width)
        heading.gap, heading.with_next = 1.4 * size, True
        yield heading
        for line in lines:
            yield side_by_side([(0, text("•", quiet, indent)), (indent, text(line, body, width - indent))], 0.4 * size)
    if credit := credit_line(rules):
        yield Block(gap=2 * size).add(text(credit, quiet._replace(size=0.85 * size), width))
