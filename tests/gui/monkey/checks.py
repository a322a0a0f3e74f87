"""What must hold after any actions at all."""

from PySide6.QtWidgets import QDialog

from tests.gui.monkey import stored_data
from tests.gui.ownership import left_to_the_collector, untracked_wrappers
from tests.gui.styling import wrongly_styled


def check_all(gm):
    stored_data.check(gm.folder, gm.store, gm.duel)
    untracked = untracked_wrappers()
    assert not untracked, f"PySide will not hear when Qt deletes these: {sorted(set(untracked))}"
    ownerless = left_to_the_collector()
    assert not ownerless, f"these need a parent, or else to be deleted: {ownerless}"
    unstyled = wrongly_styled()
    assert not unstyled, f"the window of these needs `styled`: {unstyled}"
    closed = [dialog for dialog in gm.window.findChildren(QDialog) if not dialog.isVisible()]
    assert not closed, f"closed and never deleted: {closed}"
