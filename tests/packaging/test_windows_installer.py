"""DuelSheet-Setup.exe and the app that it installs, used under Wine as a GM would use them."""

import json
import os
import shutil
from pathlib import Path

import pytest

from engine.duel.wizard_state import wizard_state
from engine.formats.duel_file import encode_duel
from engine.formats.pdf_attachment import duel_file_in
from engine.storage.data_store import DataStore
from engine.version import __version__
from frozen.build import INSTALLER
from frozen.installer import make_installer
from tests.duels import JON_FIRST, SAMPLE_DUEL, SAMPLES, duel_of
from tests.packaging.test_frozen_app import MAIN_WINDOW, play_until, quit_cleanly, switch_pace, visit_dialog
from tests.packaging.wine_desktop import WineDesktop
from tests.pdfs import pdf_text
from tests.stores import files_in
from wine import stand_ins
from wine.checkout import WindowsCheckout
from wine.prefix import FOLDER_VARIABLE, Prefix

pytestmark = pytest.mark.wine

SETUP_WINDOW = "^Duel Sheet Setup"
ENTRY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\DuelSheet"
REFUSED = 2


@pytest.fixture
def desktop():
    """With the installer in Downloads, and no data yet."""
    desktop = WineDesktop(Prefix(Path(os.environ[FOLDER_VARIABLE]), os.environ["DISPLAY"]))
    desktop.setup = desktop.prefix.copy_in(INSTALLER, desktop.home / "Downloads" / INSTALLER.name)
    shutil.rmtree(desktop.data, ignore_errors=True)
    for document in (desktop.home / "Documents").glob("*.*"):
        document.unlink()
    (desktop.data.parent / "duelsheet-location.json").unlink(missing_ok=True)
    yield desktop
    desktop.close()
    desktop.assert_no_crash()


@pytest.fixture
def installed(desktop):
    if not (desktop.app / "duelsheet-cli.exe").exists():
        assert desktop.run(desktop.setup, "/S") == 0
    return desktop


def uninstall(desktop):
    """The uninstaller goes on as a copy of itself, so that it can be deleted."""
    if desktop.app.exists():
        desktop.run(desktop.app / "Uninstall.exe", "/S")
        desktop.until("the app to go", lambda: not desktop.app.exists() and ENTRY not in desktop.registry("HKCU"))


def another_version(desktop, version):
    """An installer of a make-believe app, which has a library that the real one lacks."""
    app, setup = desktop.home / "other" / "app", desktop.home / "other" / "Older.exe"
    (app / "_internal").mkdir(parents=True, exist_ok=True)
    for name in ("duelsheet.exe", "_internal/outdated.dll"):
        (app / name).write_text(version, encoding="ascii")
    assert make_installer("makensis", app, WindowsCheckout(desktop.prefix).folder / "build", setup, version) == 0
    return setup


def open_from_the_start_menu(desktop):
    program = desktop.open_shortcut()
    desktop.focus(MAIN_WINDOW)
    return program


def test_it_is_installed_by_keyboard_for_one_user_and_takes_over_no_other_suffix(desktop):
    uninstall(desktop)
    machine, user = desktop.registry(r"HKLM\Software"), desktop.registry(r"HKCU\Software")
    setup = desktop.start(desktop.setup)
    desktop.focus(SETUP_WINDOW)
    desktop.press("Return")
    desktop.until("the app's files", desktop.shortcut.exists)
    desktop.until("the last page", lambda: desktop.press("Return") or setup.poll() is not None)
    desktop.focus(MAIN_WINDOW)
    assert desktop.play("Return").id
    assert (setup.returncode, (desktop.home / "Desktop" / "Duel Sheet.lnk").exists()) == (0, True)

    now = desktop.registry(r"HKCU\Software")
    assert (now[ENTRY]["DisplayName"], now[ENTRY]["DisplayVersion"]) == ('"Duel Sheet"', f'"{__version__}"')
    suffixes = {key.split("\\")[2] for key in now.keys() - user.keys() if key.startswith("Software\\Classes\\.")}
    assert suffixes == {".duelsheet"}
    assert {".json", ".toml", ".pdf"} <= now[r"Software\Classes\Applications\duelsheet.exe\SupportedTypes"].keys()
    assert not [key for key in desktop.registry(r"HKLM\Software").keys() - machine.keys() if "duel" in key.lower()]
    assert b'level="asInvoker"' in INSTALLER.read_bytes()


def test_a_duel_played_by_real_keys_is_saved_as_a_pdf(installed):
    program = open_from_the_start_menu(installed)
    installed.play("Return")
    play_until(installed, lambda duel: len(duel.log) > 5)
    switch_pace(installed)
    duel = play_until(installed, lambda duel: duel.result and not wizard_state(duel).stop)

    installed.press("ctrl+s")
    installed.focus("^Save PDF")
    installed.press("Return")
    record = installed.until("the PDF", lambda: list((installed.home / "Documents").glob("*.pdf")))[0].read_bytes()
    assert all(words in pdf_text(record) for words in (*duel.game.names, duel.verdict.headline))
    assert json.loads(duel_file_in(record))["log"] == json.loads(encode_duel(duel))["log"]

    installed.focus(MAIN_WINDOW)
    installed.press("ctrl+2", "ctrl+3", "ctrl+4", "ctrl+5", "ctrl+6", "ctrl+1")
    switch_pace(installed)
    for keys, title in {"F1": "^Manual", "ctrl+shift+p": "^Duel record", "ctrl+shift+b": "^Back up"}.items():
        visit_dialog(installed, keys, title)
    quit_cleanly(installed, program)


def test_a_killed_app_goes_on_where_it_was(installed):
    open_from_the_start_menu(installed)
    installed.play("Return")
    before = installed.play("space")
    installed.close()
    installed.until("the window to go", lambda: not installed.windows(MAIN_WINDOW))
    open_from_the_start_menu(installed)
    after = installed.play("Return")
    assert (after.id, after.log[: len(before.log)]) == (before.id, before.log)


def test_a_double_clicked_file_opens_and_the_next_goes_to_the_same_window(installed):
    first, second = (installed.home / "Documents" / f"{name}.duelsheet" for name in ("Дуэль 1", "龍 2"))
    for file in (first, second):
        file.write_bytes(encode_duel(duel_of(JON_FIRST, id=file.stem)))
    installed.double_click(first)
    assert installed.until("the first duel", lambda: installed.data.exists() and installed.duel()).id == first.stem
    assert installed.double_click(second).wait(timeout=60) == 0
    installed.focus("Jon")  # the question of what to do with it
    installed.press("Return")
    installed.until("the second duel", lambda: len(DataStore.open(installed.data, write=False).duels.records()) == 2)
    assert (len(installed.windows(MAIN_WINDOW)), installed.duel().id) == (1, first.stem)


def test_the_command_line_reads_and_prints_any_letters(installed):
    cli, names = installed.app / "duelsheet-cli.exe", {"Sally": "龍之介", "Jon": "خالد"}
    text = SAMPLE_DUEL.read_text(encoding="utf-8")
    for old, new in names.items():
        text = text.replace(old, new)
    (installed.home / "дуэль.json").write_text(text, encoding="utf-8")
    installed.output_of(cli, "pdf", "дуэль.json", "-o", "запись.pdf")
    assert "龍之介" in pdf_text((installed.home / "запись.pdf").read_bytes())
    assert all(name in installed.output_of(cli, "replay", "зап*.pdf") for name in names.values())

    (installed.home / "club.csv").write_bytes("name;hp\nВасилиса Премудрая;90\nИлья Муромец;80".encode("cp1251"))
    shutil.copy(SAMPLES / "roster.xlsx", installed.home)
    for file in ("club.csv", "roster.xlsx"):
        installed.output_of(cli, "roster", "import", file)
    listed = installed.output_of(cli, "roster", "list")
    assert "Илья Муромец" in listed and "Łucja the Grey" in listed


def test_the_programs_have_version_details_and_nothing_of_wines_is_carried(installed):
    for program in (INSTALLER, installed.app / "duelsheet.exe", installed.app / "duelsheet-cli.exe"):
        details = program.read_bytes().rpartition("ProductVersion".encode("utf-16-le"))[2]
        assert details[:40].decode("utf-16-le", "replace").strip("\0").startswith(__version__), program
    libraries = list(installed.app.rglob("*.dll"))
    assert "Qt6Core.dll" in [library.name for library in libraries]
    assert [library for library in libraries if stand_ins.NAMES.fullmatch(library.name)] == []
    assert [library for library in libraries if b"Wine builtin DLL" in library.read_bytes()[:128]] == []


def test_neither_an_upgrade_nor_an_uninstall_touches_an_app_that_is_running(installed):
    program = open_from_the_start_menu(installed)
    installed.play("Return")
    before = files_in(installed.app)
    assert installed.run(installed.setup, "/S") == REFUSED
    installed.run(installed.app / "Uninstall.exe", "/S")
    installed.until("the uninstaller to end", lambda: not installed.is_running("Un_"))

    setup = installed.start(installed.setup)
    installed.focus(SETUP_WINDOW)
    installed.press("Return")
    installed.until("the message", lambda: len(installed.windows(SETUP_WINDOW)) == 2)
    assert (setup.poll(), program.poll(), files_in(installed.app)) == (None, None, before)


def test_it_takes_the_place_of_an_older_version_and_not_of_a_newer(desktop):
    uninstall(desktop)
    older = another_version(desktop, "0.9.0")
    assert desktop.run(older, "/S") == 0
    assert (desktop.app / "_internal" / "outdated.dll").exists()
    assert desktop.run(desktop.setup, "/S") == 0
    assert desktop.run(older, "/S") == REFUSED
    assert not (desktop.app / "_internal" / "outdated.dll").exists()
    assert desktop.registry("HKCU")[ENTRY]["DisplayVersion"] == f'"{__version__}"'
    assert __version__ in desktop.output_of(desktop.app / "duelsheet-cli.exe", "--version")


def test_it_is_not_installed_among_the_files_of_another_program(desktop):
    library = desktop.prefix.drive / "Tools" / "_internal" / "theirs.dll"
    library.parent.mkdir(parents=True, exist_ok=True)
    library.touch()
    desktop.prefix.hand_over(library.parents[1])
    assert (desktop.run(desktop.setup, "/S", r"/D=C:\Tools"), library.exists()) == (REFUSED, True)


def test_the_uninstaller_leaves_the_data_and_nothing_else(installed):
    program = open_from_the_start_menu(installed)
    installed.play("Return")
    quit_cleanly(installed, program)
    before = files_in(installed.data)
    uninstall(installed)
    assert files_in(installed.data) == before != {}
    assert list(installed.home.rglob("Duel Sheet.lnk")) == []
    assert [key for key in installed.registry(r"HKCU\Software") if "duelsheet" in key.lower()] == []
