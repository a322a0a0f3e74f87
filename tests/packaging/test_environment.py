"""Real environments, but with pip's work noted instead of done."""

import shutil
import sysconfig
from pathlib import Path

import pytest

from runner import environment
from runner.environment import Environment
from runner.shell import SetupError

PYPROJECT = """
build-system.requires = ["hatchling"]
project.dependencies = ["tinydb>=4"]
project.optional-dependencies.test = ["pytest"]
"""


class Pip:
    def __init__(self):
        self.installed, self.outcome = [], 0

    def call(self, python, *words):
        if "install" in words:
            if self.outcome is KeyboardInterrupt:
                raise KeyboardInterrupt
            self.installed += words
            package(python.parents[1]).mkdir(exist_ok=True)
        return self.outcome


def package(folder):
    return Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}), "tinydb")


@pytest.fixture
def pip(monkeypatch):
    pip = Pip()
    monkeypatch.setattr(environment, "call", pip.call)
    monkeypatch.setattr(environment, "output_of", lambda python, *_: "pip" if Path(python).exists() else None)
    return pip


@pytest.fixture
def made(tmp_path, pip):
    (tmp_path / "checkout").mkdir()
    (tmp_path / "checkout" / "pyproject.toml").write_text(PYPROJECT, encoding="utf-8")
    made = Environment(tmp_path / "checkout")
    made.prepare()
    (made.folder / "witness").touch()
    pip.installed.clear()
    return made


def was_made_anew(made):
    return not (made.folder / "witness").exists()


def change_requirement(made, line):
    (made.checkout / "pyproject.toml").write_text(PYPROJECT.replace("tinydb>=4", line), encoding="utf-8")


def test_a_later_start_does_not_call_pip(made, pip):
    assert made.prepare().exists()
    assert pip.installed == []


def test_an_extra_is_added_once(made, pip):
    assert not made.is_ready("test")
    made.prepare("test")
    assert "pytest" in pip.installed
    assert made.is_ready("test") and made.is_ready() and not was_made_anew(made)


def test_a_changed_dependency_is_installed_and_so_is_a_change_back(made, pip):
    change_requirement(made, "tinydb<4")
    made.prepare()
    assert "tinydb<4" in pip.installed
    change_requirement(made, "tinydb>=4")
    assert not made.is_ready()


def test_a_moved_checkout_is_linked_again_and_keeps_its_packages(made, pip):
    moved = Environment(made.checkout.rename(made.checkout.with_name("déplacé")))
    moved.prepare()
    assert pip.installed[-2:] == ["--editable", moved.checkout]
    assert moved.is_ready() and not was_made_anew(moved)


def test_a_set_up_that_was_stopped_is_done_from_scratch(made, pip):
    pip.outcome = KeyboardInterrupt
    with pytest.raises(KeyboardInterrupt):
        made.prepare("test")
    pip.outcome = 0
    made.prepare()
    assert was_made_anew(made) and made.is_ready()


def test_failing_to_add_an_extra_leaves_the_app_ready(made, pip):
    pip.outcome = 1
    with pytest.raises(SetupError, match="Check the network"):
        made.prepare("test")
    assert made.is_ready() and not made.is_ready("test")


@pytest.mark.parametrize("harm", [lambda made: made.python.unlink(), lambda made: shutil.rmtree(package(made.folder))])
def test_an_environment_that_lost_a_part_is_made_anew(made, harm):
    harm(made)
    made.prepare()
    assert was_made_anew(made) and made.is_ready()


@pytest.mark.parametrize("content", [b"", b"[]", b'{"python": ""}'])
def test_an_environment_with_no_proper_receipt_is_filled_and_not_cleared(made, pip, content):
    next(made.folder.glob("*receipt*")).write_bytes(content)
    made.prepare()
    assert "tinydb>=4" in pip.installed and not was_made_anew(made)


def test_two_set_ups_never_run_at_once(made, monkeypatch):
    monkeypatch.setattr(environment, "call", lambda *_: Environment(made.checkout).prepare())
    with pytest.raises(SetupError, match="another window"):
        made.prepare("test")


@pytest.mark.parametrize(("system_pip", "packages"), [("installed", 0), (None, 1)])
def test_without_ensurepip_the_systems_pip_serves_or_else_debians_package(made, monkeypatch, system_pip, packages):
    asked = []
    shutil.rmtree(made.folder)
    monkeypatch.setattr("importlib.util.find_spec", lambda _name: None)
    monkeypatch.setattr(environment, "output_of", lambda *words: system_pip if "--python" in words else None)
    monkeypatch.setattr("runner.system.install", lambda lacking: asked.extend(lacking.values()))
    made.prepare()
    assert [name.endswith("-venv") for name in asked] == [True] * packages
    assert made.is_ready()
