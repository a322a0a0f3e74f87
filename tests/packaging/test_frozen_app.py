"""The Linux archive, used by real keys as a GM would use it."""

import json
import re
import shutil
import subprocess

import pytest

from engine.duel.wizard_state import wizard_state
from engine.formats.duel_file import encode_duel
from engine.formats.pdf_attachment import duel_file_in
from engine.rules.prompts import ChoosePrompt, RollPrompt
from frozen.build import ARCHIVE
from frozen.contents import FROM_THE_DESKTOP, needed_by
from tests.packaging.desktop import on_x11
from tests.pdfs import pdf_text

pytestmark = [pytest.mark.smoke, on_x11]

MAIN_WINDOW = "^Duel Sheet$"


def open_window(desktop, *command):
    program = desktop.start(*command)
    desktop.focus(MAIN_WINDOW)
    return program


def switch_pace(desktop):
    """Keys are handled in order, so once this is saved all earlier keys have had their effect."""
    before = desktop.settings().quick_pace
    desktop.press("F7")
    desktop.until("F7 to be saved", lambda: desktop.settings().quick_pace != before)


def next_key(duel):
    if wizard_state(duel).stop:
        return "Return"
    if isinstance(duel.prompt, RollPrompt):
        return "space"
    assert isinstance(duel.prompt, ChoosePrompt)
    offered = {option.key.lower() for option in duel.prompt.options() if not option.barred}
    return next(key for key in "ay" if key in offered)


def play_until(desktop, reached):
    duel = desktop.duel()
    while not reached(duel):
        duel = desktop.play(next_key(duel))
    return duel


def visit_dialog(desktop, keys, title):
    desktop.press(keys)
    desktop.focus(title)
    desktop.press("Escape")
    desktop.until(f"{title} to close", lambda: not desktop.windows(title))
    desktop.focus(MAIN_WINDOW)


def quit_cleanly(desktop, program):
    desktop.press("ctrl+q")
    assert program.wait(timeout=60) == 0


def test_a_duel_played_by_keyboard_is_saved_as_a_pdf(app, desktop):
    program = open_window(desktop, app / "duelsheet")
    desktop.play("Return")
    play_until(desktop, lambda duel: len(duel.log) > 5)
    switch_pace(desktop)
    duel = play_until(desktop, lambda duel: duel.result and not wizard_state(duel).stop)

    record = desktop.home / "record.pdf"
    desktop.press("ctrl+s")
    desktop.focus("^Save PDF")
    desktop.press("ctrl+a")
    desktop.type(record.name)
    desktop.press("Return")
    desktop.until("the PDF", record.exists)

    text = pdf_text(record.read_bytes())
    assert all(words in text for words in (*duel.game.names, duel.verdict.headline))
    assert json.loads(duel_file_in(record.read_bytes()))["log"] == json.loads(encode_duel(duel))["log"]
    desktop.focus(MAIN_WINDOW)
    quit_cleanly(desktop, program)


def test_a_killed_app_reopens_on_its_half_typed_dice(app, desktop):
    program = open_window(desktop, app / "duelsheet")
    desktop.play("Return")
    play_until(desktop, lambda duel: next_key(duel) == "a")
    desktop.play("a")
    before = desktop.play("d")
    desktop.type("14 1")
    desktop.until("the typing to be saved", lambda: "14 1" in desktop.duel().draft.typing)
    program.kill()
    program.wait()
    desktop.until("the window to go", lambda: not desktop.windows(MAIN_WINDOW))

    open_window(desktop, app / "duelsheet")
    desktop.play("7")  # it finishes the number that was begun
    after = desktop.duel()
    assert after.log == before.log
    assert "".join(after.draft.typing) == "14 17"


def test_every_page_and_dialog_opens(app, desktop):
    program = open_window(desktop, app / "duelsheet")
    desktop.play("Return")
    desktop.play("space")
    desktop.press("ctrl+2", "ctrl+3", "ctrl+4", "ctrl+5", "ctrl+6", "ctrl+1")
    switch_pace(desktop)
    for keys, title in {
        "F1": "^Manual",
        "ctrl+shift+p": "^Duel record",
        "ctrl+p": "^Print",
        "ctrl+shift+b": "^Back up",
        "ctrl+F1": r"^Duel Sheet [0-9]",
    }.items():
        visit_dialog(desktop, keys, title)
    quit_cleanly(desktop, program)
    assert desktop.settings().geometry


def test_data_goes_to_the_users_own_folder(app, desktop):
    del desktop.variables["DUELSHEET_DATA"]
    desktop.data = desktop.home / ".local" / "share" / "DuelSheet"
    open_window(desktop, app / "duelsheet")
    assert desktop.play("Return").id


def test_the_menu_entry_opens_the_app(app, desktop):
    adding = desktop.start(app / "add-to-menu")
    desktop.focus("is in your applications menu")
    desktop.press("Escape")
    assert adding.wait(timeout=60) == 0

    desktop.variables["PATH"] = "/bin"  # gio starts programs through sh
    entry = desktop.home / ".local/share/applications/duelsheet.desktop"
    launching = desktop.start(shutil.which("gio"), "launch", entry, stdout=subprocess.PIPE)
    desktop.focus(MAIN_WINDOW)
    desktop.press("ctrl+q")
    launching.communicate(timeout=60)  # the app has gio's pipe, so this waits for both
    assert desktop.settings().geometry


def test_the_archive_is_under_75_mb():
    assert ARCHIVE.stat().st_size < 75_000_000


def test_the_plugins_in_use_are_kept_and_qt_quick_is_not(app):
    names = {path.name for path in app.rglob("*")}
    kept = "qxcb qwayland xdg-shell qoffscreen qsvg qsvgicon cupsprintersupport composeplatforminputcontextplugin"
    assert {
        f"lib{name}.so" for name in (*kept.split(), "qxdgdesktopportal", "qgtk3", "qjpeg", "qwebp", "qgif")
    } <= names
    assert not [name for name in names if re.search("Qt6(Qml|Quick)", name)]


def test_every_library_needed_is_carried_or_is_on_any_desktop(app):
    """The builder's own libraries would hide one that was left out."""
    binaries = [path for path in app.rglob("*.so*") if not path.is_symlink()]
    needed = {library for binary in binaries for library in needed_by(binary)} - {path.name for path in binaries}
    assert {library for library in needed if not FROM_THE_DESKTOP.match(library)} == set()


def test_each_system_library_that_is_carried_has_its_licence(app):
    libraries = {path.name.partition(".so")[0] for path in app.glob("_internal/lib*") if not path.is_symlink()}
    licences = {path.stem for path in app.glob("_internal/resources/licences/*.txt")}
    assert libraries and {name for name in libraries if not name.startswith("libpython")} <= licences
