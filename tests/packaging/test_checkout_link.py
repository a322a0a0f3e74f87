"""A real Python finds the checkout, wherever that is."""

import os
import stat
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from runner.checkout_link import mend_link
from runner.environment import Environment
from runner.shell import CHECKOUT


@pytest.fixture
def made(tmp_path):
    """As pip leaves it."""
    made = Environment(tmp_path / "Дуэли Ёж 決闘")
    venv.create(made.folder, symlinks=sys.platform != "win32")
    (made.checkout / "gui.py").write_text("print('found')", encoding="ascii")
    link_of(made).write_text(str(made.checkout), encoding="utf-8")
    return made


def link_of(made):
    return Path(sysconfig.get_path("purelib", "venv", {"base": str(made.folder)}), "_editable_impl_duel_sheet.pth")


def finds_checkout(made):
    done = subprocess.run([made.python, "-I", "-m", "gui"], env=os.environ | {"LC_ALL": "C"}, capture_output=True)
    return done.stdout.strip() == b"found"


def test_the_path_need_not_be_in_the_locales_encoding(made):
    mend_link(made.folder, made.checkout)
    assert finds_checkout(made) and link_of(made).read_bytes().isascii()


@pytest.mark.skipif(sys.platform == "linux", reason="Linux has no mark for a hidden file")
def test_a_hidden_link_is_shown_again(made):
    link = link_of(made)
    if sys.platform == "darwin":
        os.chflags(link, stat.UF_HIDDEN)
    else:
        import ctypes

        assert ctypes.windll.kernel32.SetFileAttributesW(str(link), stat.FILE_ATTRIBUTE_HIDDEN)
    mend_link(made.folder, made.checkout)
    assert finds_checkout(made)


def test_the_window_needs_no_link(tmp_path):
    command = [sys.executable, "-S", "-P", CHECKOUT / "packaging" / "runner" / "open_window.py", "--version"]
    variables = os.environ | {"PYTHONPATH": sysconfig.get_path("purelib")}  # the libraries, but no .pth file
    assert subprocess.check_output(command, cwd=tmp_path, env=variables).startswith(b"Duel Sheet ")
