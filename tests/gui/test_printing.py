import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrinter

from engine.errors import IllegalError
from engine.report.pdf.record import record_pdf
from gui.printing.pages import Pages
from gui.printing.printer import print_pages, send
from tests.duels import duel_of, fighter, sample_duel
from tests.pdfs import pdf_text
from tests.pictures import GREEN, plain
from tests.stores import JON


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


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the dialog is not Qt's, and waits for a person")
def test_print_opens_the_systems_dialog(gm):
    gm.take_up(sample_duel())
    gm.click("Print…")
    assert gm.front.inherits("QPrintDialog")
    gm.front.reject()


def test_the_gm_is_told_of_a_name_that_cannot_be_drawn(gm, tmp_path):
    gm.take_up(duel_of(fighters=[fighter("অর্জুন"), fighter("Sally")]))
    gm.press("Ctrl+S")
    gm.choose_file(tmp_path / "record.pdf")
    assert "অর্জুন" in gm.sees() and gm.dialogs()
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


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_with_no_printer_the_pdf_is_offered(gm, tmp_path, monkeypatch, system):
    gm.take_up(sample_duel())
    monkeypatch.setattr("gui.printing.printer.sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(QPrinter, "outputFormat", lambda _: QPrinter.OutputFormat.PdfFormat)
    gm.click("Print…")
    assert "No printer is installed" in gm.sees()
    gm.press("Enter")
    gm.choose_file(tmp_path / "record.pdf")
    assert "Sally" in pdf_text((tmp_path / "record.pdf").read_bytes())


def test_a_printers_port_is_not_taken_for_a_path(gm, tmp_path, monkeypatch):
    class OnFilePort(QPrinter):
        def outputFormat(self):
            return QPrinter.OutputFormat.NativeFormat

        def outputFileName(self):
            return "FILE:"

    monkeypatch.chdir(tmp_path)
    printer = OnFilePort()
    printer.setOutputFileName(str(tmp_path / "driver.pdf"))
    send(printer, record_pdf(sample_duel(), "A4").content)
    assert [path.name for path in tmp_path.iterdir() if path.is_file()] == ["driver.pdf"]


def printer_of(ranges, path):
    printer = QPrinter()
    printer.setOutputFileName(str(path))
    printer.setPageRanges(QPageRanges.fromString(ranges))
    return printer


@pytest.mark.parametrize("ranges", ["2-9", "1,5"])
def test_only_the_pages_that_exist_and_are_asked_for_are_printed(gm, tmp_path, ranges):
    send(printer_of(ranges, tmp_path / "printed.pdf"), record_pdf(sample_duel(), "A4").content)
    assert len(PdfReader(tmp_path / "printed.pdf").pages) == 1


def test_a_range_past_the_end_prints_nothing_and_says_why(gm, tmp_path):
    with pytest.raises(IllegalError, match="page 5, but it has only 2 pages"):
        send(printer_of("5-6", tmp_path / "printed.pdf"), record_pdf(sample_duel(), "A4").content)
    assert not (tmp_path / "printed.pdf").exists()


def test_the_last_page_comes_first_if_that_is_asked_for(gm, tmp_path):
    def pictures(order):
        printer = printer_of("1-2", tmp_path / f"{order.name}.pdf")
        printer.setPageOrder(order)
        send(printer, record_pdf(sample_duel(), "A4").content)
        return [page.images[0].data for page in PdfReader(printer.outputFileName()).pages]

    first, second = pictures(QPrinter.PageOrder.FirstPageFirst)
    assert first != second and pictures(QPrinter.PageOrder.LastPageFirst) == [second, first]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the dialog is not Qt's, and waits for a person")
def test_with_no_printer_the_file_goes_to_the_folder_last_used(gm, tmp_path):
    if QPrinter().outputFormat() != QPrinter.OutputFormat.PdfFormat:
        pytest.skip("this computer has a printer")
    gm.store.settings.change(last_folder=str(tmp_path))
    gm.take_up(sample_duel())
    gm.click("Print…")
    gm.front.accept()
    gm.qtbot.waitUntil(lambda: len(list(tmp_path.glob("*Jon v Sally*.pdf"))) == 1)


def test_enter_in_the_preview_saves_and_the_preview_says_how_that_went(gm, tmp_path):
    gm.take_up(sample_duel())
    gm.click("Preview…")
    gm.press("Enter")
    gm.choose_file(tmp_path / "record.pdf")
    assert gm.dialogs() and f"Saved {tmp_path / 'record.pdf'}" in gm.sees()
    gm.press("Enter")
    gm.choose_file(tmp_path / "gone" / "record.pdf")
    assert gm.front.problem.isVisible() and gm.front.problem.text() and "Saved" not in gm.sees()
    gm.press("Escape")


def test_a_pdf_is_not_saved_among_the_portraits(gm, tmp_path):
    (faces := tmp_path / "faces").mkdir()
    (faces / "jon.png").write_bytes(plain(GREEN, kind="PNG"))
    gm.store.roster.save(JON)
    gm.session.change_settings(last_folder=str(tmp_path))
    gm.press("Ctrl+2")
    gm.click("Portrait…")
    gm.click("Choose a file…")
    gm.choose_file(faces / "jon.png")
    gm.qtbot.waitUntil(lambda: gm.find("Zoom in").isEnabled())
    gm.click("Choose a file…")
    assert Path(gm.front.directory().path()) == faces
    gm.press("Escape", "Escape")
    gm.click("Print…")
    gm.click("Save PDF…")
    assert Path(gm.front.directory().path()) == tmp_path
    gm.press("Escape", "Escape")
