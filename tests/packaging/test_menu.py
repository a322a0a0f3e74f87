import shutil
import subprocess
import sys
from configparser import RawConfigParser
from pathlib import Path

import pytest

from runner.menu import add_to_menu
from tests.packaging.desktop import wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="menu entries are Linux's")


@pytest.fixture(autouse=True)
def data_home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))


def test_adding_again_replaces_the_entry(tmp_path):
    add_to_menu(Path("/old/duelsheet"), Path("/old/icon.svg"))
    entry = add_to_menu(Path("/new\nName=Other/duelsheet"), Path("/new/icon.svg"))
    assert list((tmp_path / "share" / "applications").glob("*.desktop")) == [entry]
    parser = RawConfigParser()
    parser.read(entry, encoding="utf-8")
    values = parser["Desktop Entry"]
    assert (values["Name"], values["Icon"]) == ("Duel Sheet", "/new/icon.svg")
    assert values["TryExec"] == r"/new\nName=Other/duelsheet"


@pytest.mark.smoke
@pytest.mark.parametrize("folder", ["plain", "Jeux de rôle", "100% %f a=b", 'it\'s "here"', "$HOME `id` back\\slash;"])
def test_the_desktop_starts_the_program_whatever_its_folder_is_called(tmp_path, folder):
    program = tmp_path / folder / "duelsheet"
    program.parent.mkdir()
    program.write_text('#!/bin/sh\nprintf %s "$1" > "$0.part" && mv "$0.part" "$0.ran"\n', encoding="utf-8")
    program.chmod(0o755)
    file = tmp_path / "Jon v Sally.json"
    subprocess.run([shutil.which("gio"), "launch", add_to_menu(program, program), file], check=True)
    ran = program.with_suffix(".ran")
    wait_for("the program to run", ran.exists)
    assert ran.read_text(encoding="utf-8") == str(file)
