import csv

from engine.club.standings import Standing
from engine.report.standings import standings_csv, standings_pdf
from tests.pdfs import assert_inside_margins, page_texts, pdf_text


def standing(name, player="Sam"):
    return Standing(name, player, duels=9, wins=5, losses=3, draws=1, yields=2, deaths=0, exp=1200, money=750)


def test_the_csv_has_a_byte_order_mark_and_keeps_names_as_text():
    content = standings_csv([standing("=1+1", "@Łucja, Jr")])
    assert content.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(content.decode("utf-8-sig").splitlines())) == [
        ["name", "player", "duels", "wins", "losses", "draws", "yields", "deaths", "exp", "money"],
        ["'=1+1", "'@Łucja, Jr", "9", "5", "3", "1", "2", "0", "1200", "750"],
    ]


def test_the_printed_standings_repeat_their_header():
    rows = [standing("<b>AT&T"), standing("W" * 80, "W" * 80), *(standing(f"Knight {n}") for n in range(120))]
    content = standings_pdf(rows, "March 2026", "Letter").content
    pages = page_texts(content)
    assert "March 2026" in pages[0]
    assert "<b>AT&T Sam 9 5 3 1 2 0 1,200 $750" in pages[0]
    assert len(pages) > 1
    assert all("Fighter Player Duels Wins Losses Draws Yields Deaths Exp Money" in page for page in pages)
    assert_inside_margins(content)


def test_empty_standings_say_so():
    assert "No duel was finished" in pdf_text(standings_pdf([], "Today").content)
