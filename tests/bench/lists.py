"""The longest hold while the deleted duels and the backups are listed."""

from PySide6.QtWidgets import QApplication

from tests.bench.holds import report_holds, with_deleted_duels
from tests.bench.material import long_duel
from tests.bench.window import put_on_table
from tests.gui.gm import GM


def measure(large):
    QApplication.instance() or QApplication([])
    folder = with_deleted_duels(large)
    gm = GM(None, folder)
    report_holds(gm, lambda _run: _cases(gm, folder))


def _cases(gm, folder):
    def forget_the_deleted(*, index_too):
        gm.store.duels.look_again()
        if index_too:
            gm.store.close()
            (folder / "books" / "deleted-index.json").unlink()
            gm.store.move_to(folder)
            gm.store.duels.records()

    def show(kind):
        box = gm.find("Show")
        box.setCurrentIndex(box.findText(kind))

    gm.press("Ctrl+3")
    for name, index_too in (("10,000 deleted duels, no index", True), ("10,000 deleted duels", False)):
        show("All duels")
        forget_the_deleted(index_too=index_too)
        yield name, lambda: show("Deleted")
    show("All duels")
    yield "the list of backups", lambda: gm.press("Ctrl+Shift+B")
    gm.press("Esc")
    put_on_table(gm, long_duel(10))  # whose screen is the yardstick
