from types import SimpleNamespace

import pytest

from runner import qt_support
from runner.environment import Environment
from runner.shell import CHECKOUT, SetupError


def pretend(monkeypatch, platform, version, bits=64):
    monkeypatch.setattr(qt_support, "sys", SimpleNamespace(platform=platform, maxsize=2 ** (bits - 1) - 1))
    monkeypatch.setattr(qt_support, "output_of", lambda *_: f"{version}\n")
    monkeypatch.setattr("platform.libc_ver", lambda: ("glibc", version))


@pytest.mark.parametrize(
    ("system", "message"),
    [
        (("darwin", "13.7.1"), r"needs macOS 14 \(Sonoma\) or newer, and this is macOS 13.7.1"),
        (("darwin", "10.15"), "needs macOS 14"),
        (("linux", "2.31"), "glibc 2.34 or newer. This one has glibc 2.31"),
        (("win32", "", 32), "needs a 64-bit Python"),
    ],
)
def test_a_system_that_is_too_old_is_named_before_anything_is_made(monkeypatch, tmp_path, system, message):
    pretend(monkeypatch, *system)
    (tmp_path / "pyproject.toml").write_bytes((CHECKOUT / "pyproject.toml").read_bytes())
    with pytest.raises(SetupError, match=message):
        Environment(tmp_path).prepare()
    assert not (tmp_path / ".venv").exists()


@pytest.mark.parametrize("system", [("darwin", "14.0"), ("darwin", "26"), ("darwin", ""), ("linux", "2.34")])
def test_any_other_is_let_through(monkeypatch, system):
    pretend(monkeypatch, *system)
    assert qt_support.require_supported_system() is None
