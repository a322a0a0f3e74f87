"""What `run.py build` made, on whichever system this is. No key is pressed."""

import json
import os
import plistlib
import shutil
import subprocess
import sys

import pytest

from frozen.build import DISK_IMAGE, INSTALLER, MAC_APP
from runner.shell import CHECKOUT
from tests.duels import SAMPLES
from tests.pdfs import pdf_text

pytestmark = pytest.mark.smoke


def resources_of(app):
    return (app.parent / "Resources" if sys.platform == "darwin" else app / "_internal") / "resources"


def test_the_window_opens_on_the_file_that_it_is_given(app, desktop):
    program = desktop.start(app / "duelsheet", desktop.unfinished_duel())
    assert desktop.takes_up_a_duel() and program.poll() is None


def test_the_command_line_prints_and_reads_a_record(app, desktop):
    duel = json.loads((SAMPLES / "jon-v-sally.duel.json").read_text(encoding="utf-8").replace("Sally", "龍之介"))
    (desktop.home / "duel.json").write_text(json.dumps(duel), encoding="utf-8")
    desktop.output_of(app / "duelsheet-cli", "pdf", "duel.json", "-o", "record.pdf")
    assert "龍之介" in pdf_text((desktop.home / "record.pdf").read_bytes())
    assert "龍之介" in desktop.output_of(app / "duelsheet-cli", "replay", "record.pdf")


def test_it_shapes_every_script_and_prints_pictographs(app, desktop):
    """Without uharfbuzz there would be a warning, and without a font an error."""
    words = ["محمد", "שרה", "น้ำผึ้ง", "क्षत्रिय", "🐉"]
    duel = (SAMPLES / "jon-v-sally.duel.json").read_text(encoding="utf-8").replace("Sally", " ".join(words))
    (desktop.home / "duel.json").write_text(duel, encoding="utf-8")
    program = desktop.start(app / "duelsheet-cli", "pdf", "duel.json", "-o", "record.pdf", stderr=subprocess.PIPE)
    assert b"cannot be drawn" not in program.communicate(timeout=60)[1]
    text = pdf_text((desktop.home / "record.pdf").read_bytes())
    assert all(word in text for word in words)


def test_it_guesses_a_code_page_and_reads_a_workbook(app, desktop):
    (desktop.home / "club.csv").write_bytes("name;hp\nВасилиса Премудрая;90\nИлья Муромец;80".encode("cp1251"))
    shutil.copy(SAMPLES / "roster.xlsx", desktop.home)
    for file in ("club.csv", "roster.xlsx"):
        desktop.output_of(app / "duelsheet-cli", "roster", "import", file)
    listed = desktop.output_of(app / "duelsheet-cli", "roster", "list")
    assert "Илья Муромец" in listed and "Łucja the Grey" in listed


def test_it_has_rule_sets_party_fights_and_tournaments(app, desktop):
    saved, cli = shutil.copytree(CHECKOUT / "tests" / "data" / "v2", desktop.home / "saved"), app / "duelsheet-cli"
    assert len(list(resources_of(app).rglob("*.rules.toml"))) == 5
    assert json.loads(desktop.output_of(cli, "rules", saved / "wolves.rules.toml", "--json"))["first_wins"] > 0.5
    for path in (*saved.glob("books/duels/*.json"), saved / "midwinter.tournament.json"):
        desktop.output_of(cli, "pdf", path, "-o", "out.pdf")
        assert (desktop.home / "out.pdf").read_bytes().startswith(b"%PDF-")
    assert "Midwinter cup" in pdf_text((desktop.home / "out.pdf").read_bytes())


def test_it_imports_and_prints_a_portrait(app, desktop):
    saved, cli = CHECKOUT / "tests" / "data", app / "duelsheet-cli"
    cup = json.loads((saved / "v2" / "midwinter.tournament.json").read_bytes())
    assert "jon" in [each.get("character") for each in cup["entrants"]]
    (desktop.home / "cup.json").write_text(json.dumps(cup), encoding="utf-8")
    shutil.copy(saved / "roster-v3" / "roster.json", desktop.home)
    desktop.output_of(cli, "roster", "import", "roster.json")
    desktop.output_of(cli, "pdf", "cup.json", "--records", "-o", "cup.pdf")
    assert b"/DCTDecode" in (desktop.home / "cup.pdf").read_bytes()


def test_the_resources_and_licences_are_carried(app):
    carried = resources_of(app)
    for name in ("style.qss", "icons/duelsheet.svg", "fonts/DejaVu-LICENSE.txt", "manual/installing.md"):
        assert (carried / name).is_file()
    assert all((carried / "fonts" / f"{name}-LICENSE.txt").is_file() for name in ("Noto", "Symbola"))
    licences = {path.stem: path.read_text(encoding="utf-8") for path in (carried / "licences").glob("*.txt")}
    packages = {"reportlab", "pillow", "pypdf", "tinydb", "msgspec", "platformdirs", "charset-normalizer"}
    packages |= {"chardet", "python-calamine", "uharfbuzz", "HarfBuzz"}
    inside_qt = {"PDFium", "ICU", "HarfBuzz", "PCRE2", "md4c", "Code inside Qt"}
    assert {"Python", "Qt and PySide6", "LGPL-3", "GPL-3", *packages, *inside_qt} <= licences.keys()
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in licences["LGPL-3"]


@pytest.mark.skipif(sys.platform != "darwin", reason="only macOS makes a disk image")
def test_the_disk_image_holds_a_whole_app_that_asks_for_macos_14(desktop, tmp_path):
    volume = tmp_path / "volume"
    subprocess.run(["hdiutil", "attach", "-nobrowse", "-readonly", "-mountpoint", volume, DISK_IMAGE], check=True)
    try:
        assert (volume / "Applications").is_symlink()
        subprocess.run(["ditto", volume / MAC_APP, tmp_path / MAC_APP], check=True)
    finally:
        subprocess.run(["hdiutil", "detach", "-force", volume], check=False)
    subprocess.run(["codesign", "--verify", "--deep", tmp_path / MAC_APP], check=True)
    details = plistlib.loads((tmp_path / MAC_APP / "Contents" / "Info.plist").read_bytes())
    assert details["LSMinimumSystemVersion"] == "14.0"
    desktop.start(tmp_path / MAC_APP / "Contents" / "MacOS" / details["CFBundleExecutable"], desktop.unfinished_duel())
    assert desktop.takes_up_a_duel()


@pytest.mark.skipif(sys.platform != "win32", reason="test_windows_installer.py tries it under Wine")
@pytest.mark.skipif("CI" not in os.environ, reason="it would take the place of this user's own Duel Sheet")
def test_the_installer_installs_an_app_that_opens_and_its_uninstaller_leaves_the_data(desktop):
    folder = desktop.home / "Duel Sheet"
    subprocess.run(f'"{INSTALLER}" /S /D={folder}', check=True)  # NSIS takes no quotes round that folder
    desktop.start(folder / "duelsheet.exe", desktop.unfinished_duel())
    assert desktop.takes_up_a_duel()
    desktop.close()
    subprocess.run([folder / "Uninstall.exe", "/S"], check=True)
    desktop.until("the app to go", lambda: not folder.exists())
    assert desktop.duel()
