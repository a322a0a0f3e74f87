import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from tests.gui.gm import GM


@pytest.fixture
def gm(qtbot, tmp_path):
    """The real window on an empty data folder. A dialog left open fails the test."""
    player = GM(qtbot, tmp_path / "data")
    yield player
    leaked = [dialog.windowTitle() for dialog in player.dialogs()]
    player.quit()
    assert not leaked
