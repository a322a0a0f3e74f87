"""With macOS's programs noted instead of run. test_built_app.py opens the real image."""

import shutil
import sys
from pathlib import Path

import pytest

from frozen import disk_image


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets few users make a link")
@pytest.mark.parametrize(("statuses", "outcome"), [([1, 0], 0), ([1, 1, 1], 1)])
def test_the_image_holds_the_app_and_a_link_and_a_busy_disk_is_tried_again(tmp_path, monkeypatch, statuses, outcome):
    app, held = tmp_path / "Duel Sheet.app", []
    app.mkdir()

    def call(program, *words):
        if program == "ditto":
            shutil.copytree(*words)
            return 0
        held.append({path.name: path.is_symlink() for path in Path(words[words.index("-srcfolder") + 1]).iterdir()})
        return statuses[len(held) - 1]

    monkeypatch.setattr(disk_image, "call", call)
    monkeypatch.setattr(disk_image, "_PAUSES_SECONDS", (0, 0, 0))
    assert disk_image.make_disk_image(app, tmp_path / "app.dmg") == outcome
    assert held == [{"Duel Sheet.app": False, "Applications": True}] * len(statuses)
