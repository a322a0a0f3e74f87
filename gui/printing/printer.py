"""Sending a PDF to a printer."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QWidget

from engine.errors import CancelledError, StorageError
from engine.storage.atomic import write_atomically
from gui.printing.pages import Pages
from gui.session import Session
from gui.widgets.progress import progress
from gui.widgets.style_sheet import styled

DPI = 300  # at a printer's own 1200, one page takes over 500 MB


def ask_and_print(parent: QWidget, session: Session, title: str, paper: str, content: Callable[[], bytes]) -> None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    printer.setPageSize(QPageSize(QPageSize.PageSizeId[paper]))
    dialog = styled(QPrintDialog(printer, parent.window()))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def print_out() -> None:
        if session.attempt(lambda: send(printer, content())):
            session.tell(f"Printed to {printer.outputFileName() or printer.printerName()}")

    def finished(accepted: int) -> None:
        if accepted:
            # Afterwards, as work that shows progress runs the event loop, which would delete the dialog in mid-call.
            QTimer.singleShot(0, parent, print_out)

    dialog.finished.connect(finished)
    QDialog.open(dialog)


def send(printer: QPrinter, content: bytes) -> None:
    if printer.outputFileName() and not printer.fromPage():
        write_atomically(Path(printer.outputFileName()), content)  # the record itself, not pictures of it
    else:
        print_pages(printer, Pages(content))


def print_pages(printer: QPrinter, pages: Pages) -> None:
    printer.setFullPage(True)  # the PDF has margins of its own
    painter = QPainter()
    if not painter.begin(printer):
        raise StorageError("the printer did not take the pages; try Save PDF, and print that file")
    sheet = printer.paperRect(QPrinter.Unit.DevicePixel)
    target = QRectF(sheet.topLeft(), pages.points.scaled(sheet.size(), Qt.AspectRatioMode.KeepAspectRatio))
    wanted = range(max(1, printer.fromPage()) - 1, min(printer.toPage() or len(pages), len(pages)))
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
