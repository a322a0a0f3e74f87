from itertools import combinations

import pytest

from engine.report.pdf import pages
from engine.report.pdf.text_layout import TextLine
from tests.papers import PAPERS_WITH
from tests.pdfs import assert_inside_margins, pdf_text

NAMES = {
    "ordinary": ("Brannoc Ironjaw", "Ysolde Vane", "Brannoc the Younger", "Morwenna Ashgrove"),
    "long": (
        "Brannoc Ironjaw of the Ninefol",
        "Ysolde Vane, Warden of Marrowm",
        "Wolfeschlegelsteinhausenberger",
        "MAXIMILIANA WORMWOOD-HAMMERMAN",
    ),
    "widest": tuple("W" * 29 + letter for letter in "ABCD"),
}


@pytest.mark.parametrize("names", NAMES)
@pytest.mark.parametrize("paper", PAPERS_WITH)
def test_no_name_of_thirty_characters_is_cut_or_runs_into_other_text(paper, names, monkeypatch):
    drawn, draw = [], pages._draw

    def noting(canvas, page, *more):
        drawn.append([each for each in pages._flattened(page, 0, 0) if isinstance(each[2], TextLine) and each[2].width])
        return draw(canvas, page, *more)

    monkeypatch.setattr(pages, "_draw", noting)
    content = PAPERS_WITH[paper](NAMES[names]).content
    text = pdf_text(content)
    assert "".join(NAMES[names][0].split()) in "".join(text.split())
    assert "…" not in text
    assert_inside_margins(content)
    for lines in drawn:
        for (x, y, one), (other_x, other_y, other) in combinations(lines, 2):
            across = min(x + one.width, other_x + other.width) - max(x, other_x)
            down = min(y - 0.25 * one.size, other_y - 0.25 * other.size) - max(
                y - 1.2 * one.size, other_y - 1.2 * other.size
            )
            assert across < 0.1 or down < 0.1, (one, other)
