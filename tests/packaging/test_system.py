import sys

import pytest

from runner import system
from runner.shell import SetupError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems need no libraries")

NEEDS = {"libabsent-glib.so.0": "libglib2.0-0", "libabsent-egl.so.1": "libegl1", "libm.so.6": "libc6"}


@pytest.fixture
def commands(monkeypatch):
    """A Debian 13 on which commands are noted instead of run."""
    noted = []
    monkeypatch.setattr(system, "call", lambda *command: noted.append(command) or 0)
    monkeypatch.setattr(system, "output_of", lambda *_: "libglib2.0-0t64\n")
    monkeypatch.setattr("platform.freedesktop_os_release", lambda: {"ID": "linuxmint", "ID_LIKE": "ubuntu debian"})
    monkeypatch.setattr("shutil.which", lambda name: f"/usr/bin/{name}")
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    return noted


def test_root_installs_only_what_is_missing_under_its_name_here(commands, monkeypatch):
    monkeypatch.setattr("os.geteuid", lambda: 0)
    system.install(system.missing(NEEDS))
    assert commands[0][:2] == ("apt-get", "update")
    assert commands[1][-3:] == ("--no-install-recommends", "libegl1", "libglib2.0-0t64")


def test_a_user_who_agrees_installs_through_sudo(commands, monkeypatch):
    monkeypatch.setattr(system, "agrees", lambda _question: True)
    system.install(system.missing(NEEDS))
    assert [command[0] for command in commands] == ["sudo", "sudo"]


def test_with_nobody_to_ask_nothing_is_installed_and_the_command_is_given(commands, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(SetupError, match=r"sudo apt-get install libegl1 libglib2\.0-0t64$"):
        system.provide(NEEDS)
    assert commands == []


def test_other_systems_are_told_the_libraries(commands, monkeypatch):
    monkeypatch.setattr("platform.freedesktop_os_release", lambda: {"ID": "fedora"})
    with pytest.raises(SetupError, match=r"lacks libabsent-glib\.so\.0, libabsent-egl\.so\.1\."):
        system.provide(NEEDS)
    assert commands == []


def test_an_install_that_does_not_help_is_reported(commands, monkeypatch):
    monkeypatch.setattr("os.geteuid", lambda: 0)
    with pytest.raises(SetupError, match="cannot be loaded: libabsent-glib"):
        system.provide(NEEDS)


@pytest.mark.parametrize(
    ("variables", "libraries"),
    [
        ({}, None),
        ({"QT_QPA_PLATFORM": "xcb"}, None),
        ({"QT_QPA_PLATFORM": "offscreen"}, system.QT),
        ({"DISPLAY": ":0"}, system.QT | system.X11),
        ({"WAYLAND_DISPLAY": "wayland-0"}, system.QT | system.WAYLAND),
    ],
)
def test_the_libraries_asked_for_follow_the_display(monkeypatch, variables, libraries):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system.window_libraries() == libraries
