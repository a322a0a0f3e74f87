"""Searching every page of the manual. The pages are read at the first search."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from PySide6.QtGui import QTextBlock, QTextCursor, QTextDocument

import resources
from gui.help.contents import ManualPage, parts
from gui.widgets.key_names import with_key_names

# What a question has besides its subject.
_FILLERS = frozenset("a an and are can do does for how i in is it my of on the to what when where why with".split())  # noqa: SIM905
_ENDING = re.compile(r"(?<=[a-z]{4})(?:ing|ed|es|e)$|(?<=[a-z]{2}[^s])s$")
_BEFORE, _EXCERPT = 30, 120  # characters


class Passage(NamedTuple):
    """A heading, a paragraph, or a row of a table."""

    block: int  # its first, in the page's document
    text: str


class Section(NamedTuple):
    part: int
    page: ManualPage
    passages: list[Passage]  # the heading first

    @property
    def heading(self) -> str:
        return self.passages[0].text

    @property
    def title(self) -> str:
        return self.heading if self.heading == self.page.title else f"{self.page.title} › {self.heading}"


class Hit(NamedTuple):
    section: Section
    block: int
    excerpt: str


class Query:
    """Each word is found at the start of a word, whatever its case and ending: "printing" finds "Prints"."""

    def __init__(self, typed: str) -> None:
        typed = typed.lower().replace("’", "'")
        every = [word for each in typed.split() if (word := each.strip(".,;:?!\"'“”()…›"))]
        words = [word for word in every if word not in _FILLERS] or every
        self.words = [re.compile(_pattern(word), re.IGNORECASE) for word in dict.fromkeys(words)]
        self._phrase = " ".join(every)

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Where its words are in `text`, in order."""
        anywhere = "|".join(word.pattern for word in self.words)
        return [found.span() for found in re.finditer(anywhere, text, re.IGNORECASE)] if anywhere else []

    def count_in(self, text: str) -> int:
        return sum(1 for word in self.words if word.search(text))

    def fit(self, text: str) -> tuple[int, bool]:
        return self.count_in(text), self._phrase in text.lower()


def _pattern(word: str) -> str:
    start = r"(?<![^\W_])" if word[0].isalnum() else ""
    rest = r"(?!\d)" if word[-1].isdigit() else r"[^\W_]*"  # F1 is not F12
    return start + re.escape(_ENDING.sub("", word)) + rest


def search(query: Query) -> list[Hit]:
    """One hit for each section that has every word: the GM's part first, and in each part the best first."""
    if not query.words:
        return []
    ranked = []
    for section in _sections():
        text = " ".join(passage.text for passage in section.passages)
        if query.count_in(text) and query.count_in(f"{section.page.title} {text}") == len(query.words):
            heading, *body = section.passages
            best = max(body or [heading], key=lambda passage: query.fit(passage.text))
            shown = max(heading, best, key=lambda passage: query.fit(passage.text))
            is_title = heading.block == 0 and query.count_in(heading.text) > 0
            rarest = min(len(word.findall(text)) for word in query.words)
            rank = (
                -section.part,
                query.count_in(section.title),
                query.fit(heading.text),
                is_title,
                query.fit(best.text),
                rarest,
            )
            ranked.append((rank, Hit(section, shown.block, _excerpt(best.text, query))))
    return [hit for _, hit in sorted(ranked, key=lambda each: each[0], reverse=True)]


def _excerpt(text: str, query: Query) -> str:
    first = next((start for start, _ in query.spans(text)), 0)
    start = text.rfind(" ", 0, max(0, first - _BEFORE)) + 1
    end = text.find(" ", start + _EXCERPT)
    return ("…" if start else "") + (text[start:] if end < 0 else f"{text[start:end]}…")


def blocks_of(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


@cache
def _sections() -> list[Section]:
    return [each for part, pages in enumerate(parts().values()) for page in pages for each in _read(part, page)]


def _read(part: int, page: ManualPage) -> list[Section]:
    """Through Qt's own Markdown, so that the blocks are numbered as the reader's are."""
    document = QTextDocument()
    document.setMarkdown((resources.MANUAL / page.path).read_text(encoding="utf-8"))
    sections: list[Section] = []
    for _, row in groupby(blocks_of(document), _start_of_row):
        cells = list(row)
        text = " · ".join(filter(None, (cell.text().replace("\ufffc", "").strip() for cell in cells)))
        if cells[0].blockFormat().headingLevel():
            sections.append(Section(part, page, []))
        if text:
            sections[-1].passages.append(Passage(cells[0].blockNumber(), with_key_names(text)))
    return sections


def _start_of_row(block: QTextBlock) -> int:
    cursor = QTextCursor(block)
    table = cursor.currentTable()
    return table.rowStart(cursor).position() if table else block.position()
