"""What the double-click app runs. Its programs are all this one script, and each goes by its own name."""

import os
import sys
from pathlib import Path


def main() -> int:
    _restore_library_path()
    program = Path(sys.executable)
    if program.stem == "duelsheet-cli":
        from engine.cli import main as command_line

        return command_line()
    if program.stem == "add-to-menu":
        return _add_to_menu(program.with_name("duelsheet"))
    from gui.shell.app import main as window

    return window()


def _restore_library_path() -> None:
    """This process has read it already. A file manager or a browser that it opens must not get our libraries."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
            os.environ["LD_LIBRARY_PATH"] = original


def _add_to_menu(program: Path) -> int:
    import resources
    from runner.menu import add_to_menu

    try:
        entry = add_to_menu(program, resources.ICONS / "duelsheet.svg")
    except OSError as error:
        _tell("Duel Sheet could not be added to the menu", f"{error.filename} cannot be written: {error.strerror}.")
        return 2
    _tell(
        "Duel Sheet is in your applications menu",
        f"If you move its folder, or get a newer Duel Sheet, run add-to-menu again.\n\nTo take it out, delete {entry}",
    )
    return 0


def _tell(title: str, text: str) -> None:
    print(f"{title}. {text}", flush=True)
    if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):  # a double click has no terminal
        from PySide6.QtWidgets import QApplication

        from gui.widgets import theme
        from gui.widgets.dialogs import Question

        _application = QApplication(["duelsheet"])
        theme.apply("system", 100)
        Question(None, title, text, cancel="Close").exec()


if __name__ == "__main__":
    sys.exit(main())
