"""Sending a PDF to a printer."""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QWidget

from engine.errors import CancelledError, IllegalError, StorageError
from engine.storage.atomic import write_atomically
from engine.words import counted
from gui.file_dialogs import save_as, start_folder
from gui.printing.pages import Pages
from gui.session import Session
from gui.widgets.dialogs import ask
from gui.widgets.progress import progress
from gui.widgets.style_sheet import styled

DPI = 300  # at a printer's own 1200, one page takes over 500 MB


def ask_and_print(parent: QWidget, session: Session, title: str, paper: str, content: Callable[[], bytes]) -> None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    if not has_print_dialog(printer):
        _offer_pdf(parent, session, title, content)
        return
    printer.setDocName(title)
    if printer.outputFormat() == QPrinter.OutputFormat.PdfFormat:  # no printer: the file goes where saved PDFs go
        printer.setOutputFileName(str(Path(start_folder(session), f"{title}.pdf")))
    printer.setPageSize(QPageSize(QPageSize.PageSizeId[paper]))
    dialog = styled(QPrintDialog(printer, parent.window()))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def print_out() -> None:
        if session.attempt(lambda: send(printer, content())):
            session.tell(f"Printed to {_pdf_file(printer) or printer.printerName()}")

    def finished(accepted: int) -> None:
        if accepted:
            # Afterwards, as work that shows progress runs the event loop, which would delete the dialog in mid-call.
            QTimer.singleShot(0, parent, print_out)

    dialog.finished.connect(finished)
    QDialog.open(dialog)


def has_print_dialog(printer: QPrinter) -> bool:
    """With no printer installed, Qt opens none on Windows or macOS. Its own, on Linux, can always print to a file."""
    return sys.platform == "linux" or printer.outputFormat() == QPrinter.OutputFormat.NativeFormat


def _offer_pdf(parent: QWidget, session: Session, title: str, content: Callable[[], bytes]) -> None:
    def save() -> None:
        save_as(parent, session, "Save PDF", f"{title}.pdf", "PDF (*.pdf)", content)

    text = "You can save a PDF instead and print it on another computer, or add a printer in this computer's settings."
    ask(parent, "No printer is installed", text, "Save PDF…", lambda: QTimer.singleShot(0, parent, save))


def _pdf_file(printer: QPrinter) -> str:
    """A real printer may have a file name too, such as the port "FILE:" on Windows. Its driver writes that file."""
    return printer.outputFileName() if printer.outputFormat() == QPrinter.OutputFormat.PdfFormat else ""


def send(printer: QPrinter, content: bytes) -> None:
    if (file := _pdf_file(printer)) and printer.pageRanges().isEmpty():
        write_atomically(Path(file), content)  # the record itself, not pictures of it
    else:
        print_pages(printer, Pages(content))


def _pages_wanted(printer: QPrinter, count: int) -> list[int]:
    ranges = printer.pageRanges()
    wanted = [page for page in range(count) if ranges.isEmpty() or ranges.contains(page + 1)]
    if not wanted:
        raise IllegalError(
            f"nothing was printed: you asked for page {ranges.firstPage()}, but it has only {counted(count, 'page')}"
        )
    return wanted[::-1] if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst else wanted


def print_pages(printer: QPrinter, pages: Pages) -> None:
    wanted = _pages_wanted(printer, len(pages))  # first, as a job that is begun prints at least a blank sheet
    printer.setFullPage(True)  # the PDF has margins of its own
    painter = QPainter()
    if not painter.begin(printer):
        raise StorageError("the printer did not take the pages; try Save PDF, and print that file")
    sheet = printer.paperRect(QPrinter.Unit.DevicePixel)
    target = QRectF(sheet.topLeft(), pages.points.scaled(sheet.size(), Qt.AspectRatioMode.KeepAspectRatio))
    try:
        with progress("Printing") as shown:
            for count, page in enumerate(wanted):
                shown(count, len(wanted))
                if count:
                    printer.newPage()
                painter.drawImage(target, pages.picture(page, DPI / 72))
    except CancelledError:
        printer.abort()
        raise
    finally:
        painter.end()
