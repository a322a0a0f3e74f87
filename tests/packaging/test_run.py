"""run.py and the launchers, in a copy of the checkout that has no environment."""

import os
import shutil
import subprocess
import sys

import pytest

from runner import commands
from runner.shell import CHECKOUT

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")


@pytest.fixture
def checkout(tmp_path):
    copy = tmp_path / "Jeux de rôle"
    shutil.copytree(CHECKOUT / "packaging", copy / "packaging")
    shutil.copy(CHECKOUT / "pyproject.toml", copy)
    return copy


def run(*command, typed=subprocess.DEVNULL, **variables):
    variables = os.environ | {"DISPLAY": "", "WAYLAND_DISPLAY": "", "QT_QPA_PLATFORM": ""} | variables
    return subprocess.run(
        command, env=variables, stdin=typed, capture_output=True, encoding="utf-8", errors="replace", timeout=60
    )


def run_py(checkout, *arguments):
    return run(sys.executable, "-S", checkout / "packaging" / "run.py", *arguments)  # -S: nothing is installed


@on_linux
def test_no_display_is_said_before_any_set_up(checkout):
    done = run_py(checkout)
    assert done.returncode == 2
    assert done.stderr.startswith("There is no display")
    assert not (checkout / ".venv").exists()


def test_a_mistyped_command_is_not_taken_for_a_file(checkout):
    done = run_py(checkout, "tset")
    assert done.returncode == 2
    assert "is neither a file nor a command" in done.stderr


def test_an_old_python_is_named(checkout):
    script = "import runpy, sys; sys.version_info, sys.version = (3, 9), '3.9.2'; runpy.run_path(sys.argv[1])"
    done = run(sys.executable, "-c", script, checkout / "packaging" / "run.py")
    assert done.returncode == 1
    assert done.stderr.startswith("Duel Sheet needs Python 3.11 or newer, and this is Python 3.9.2.")


@on_linux
def test_a_double_click_opens_a_terminal_for_the_set_up(checkout, tmp_path):
    terminal = tmp_path / "x-terminal-emulator"
    terminal.write_text('#!/bin/sh\necho "in a terminal"\nshift\n"$@" 2>&1\n', encoding="utf-8")
    terminal.chmod(0o755)
    path = os.pathsep.join([str(tmp_path), os.environ["PATH"]])
    done = run(checkout / "packaging" / "launchers" / "duelsheet-linux.sh", PATH=path)
    assert done.stdout.startswith("in a terminal\nThere is no display")


@on_linux
@pytest.mark.parametrize("launcher", ["duelsheet-linux.sh", "duelsheet-macos.command"])
def test_a_launcher_keeps_an_error_on_screen(checkout, launcher):
    keyboard, terminal = os.openpty()
    with os.fdopen(keyboard, "wb", buffering=0) as keys, os.fdopen(terminal, "rb") as typed:
        keys.write(b"\n")
        done = run(checkout / "packaging" / "launchers" / launcher, typed=typed)
    assert done.returncode == 2
    assert "There is no display" in done.stderr
    assert "Press Enter" in done.stdout


def test_soak_hands_its_words_to_the_monkey(monkeypatch, capfd):
    monkeypatch.setattr(commands.system, "provide", lambda _libraries: None)
    monkeypatch.setattr(commands._environment, "prepare", lambda *_extras: sys.executable)
    assert commands.main(["soak", "--seed", "7", "--actions", "5"]) == 0
    assert "Seed 7 passed 5 actions." in capfd.readouterr().out
    assert "soak [--seed N] [--actions N]" in commands.USAGE
