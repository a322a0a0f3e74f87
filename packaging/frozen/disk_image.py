"""Makes the macOS disk image: the app, beside a link to Applications to drag it onto."""

import tempfile
import time
from pathlib import Path

from runner.shell import call

_PAUSES_SECONDS = (0, 5, 15)  # hdiutil says "Resource busy" while macOS is still scanning a new app


def make_disk_image(app: Path, image: Path) -> int:
    """Gives the exit status."""
    with tempfile.TemporaryDirectory() as folder:
        if status := call("ditto", app, Path(folder, app.name)):
            return status
        Path(folder, "Applications").symlink_to("/Applications")
        options = ("-volname", app.stem, "-srcfolder", folder, "-fs", "HFS+", "-format", "UDZO", "-ov")
        for pause in _PAUSES_SECONDS:
            time.sleep(pause)
            if not (status := call("hdiutil", "create", *options, image)):
                break
    return status
