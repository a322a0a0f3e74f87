from pypdf import PdfReader
from PySide6.QtPrintSupport import QPrinter

from engine.report.pdf.record import record_pdf
from gui.printing.pages import Pages
from gui.printing.printer import print_pages, send
from tests.duels import duel_of, fighter, sample_duel
from tests.pdfs import pdf_text


def test_the_preview_saves_the_same_pdf_on_the_paper_picked_there(gm, tmp_path):
    gm.take_up(sample_duel())
    gm.click("Preview…")
    gm.select("Paper", "Letter")
    assert "2 pages" in gm.sees()
    gm.click("Save PDF…")
    gm.choose_file(tmp_path / "record")
    gm.press("Escape")
    assert PdfReader(tmp_path / "record.pdf").pages[0].mediabox.width == 612
    assert pdf_text((tmp_path / "record.pdf").read_bytes()) == pdf_text(record_pdf(gm.duel, "Letter").content)


def test_printing_sends_every_page(gm, tmp_path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    print_pages(printer, Pages(record_pdf(sample_duel(), "A4").content))
    assert [len(page.images) for page in PdfReader(tmp_path / "printed.pdf").pages] == [1, 1]


def test_print_opens_the_systems_dialog(gm):
    gm.take_up(sample_duel())
    gm.click("Print…")
    assert gm.front.inherits("QPrintDialog")
    gm.front.reject()


def test_the_gm_is_told_of_a_name_that_cannot_be_drawn(gm, tmp_path):
    gm.take_up(duel_of(fighters=[fighter("علي"), fighter("Sally")]))
    gm.press("Ctrl+S")
    gm.choose_file(tmp_path / "record.pdf")
    assert "علي" in gm.sees() and gm.dialogs()
    gm.press("Escape")


def test_a_save_that_fails_says_why(gm, tmp_path):
    gm.take_up(sample_duel())
    gm.press("Ctrl+S")
    gm.choose_file(tmp_path / "gone" / "record.pdf")
    assert gm.window.banner.isVisible() and gm.window.banner.trouble


def test_a_paper_sheet_is_filled_in_for_the_fighters_picked(gm, tmp_path):
    gm.click("Use sample characters")
    gm.click("Paper sheet…")
    gm.click("Preview…")
    gm.click("Save PDF…")
    gm.choose_file(tmp_path / "sheet.pdf")
    gm.press("Escape")
    assert "Rapier" in pdf_text((tmp_path / "sheet.pdf").read_bytes())


def test_printing_to_a_file_gives_the_record_itself(gm, tmp_path):
    printer, content = QPrinter(), record_pdf(sample_duel(), "A4").content
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    send(printer, content)
    assert (tmp_path / "printed.pdf").read_bytes() == content
