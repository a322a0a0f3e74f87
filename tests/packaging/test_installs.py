"""`pip install` into a clean environment gives both commands, far from the checkout."""

import os
import subprocess
import sys
import venv

import pytest

from runner.shell import CHECKOUT
from tests.pdfs import pdf_text

pytestmark = pytest.mark.smoke

PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


def wheel(folder):
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT], check=True)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    """It holds what is committed, so a file that was never added shows up here."""
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_makes_a_record_and_opens_the_window(source, tmp_path, desktop):
    programs = tmp_path / "environment" / ("Scripts" if sys.platform == "win32" else "bin")
    venv.create(programs.parent, symlinks=sys.platform != "win32")
    subprocess.run([*PIP, "--python", programs.parent, "install", "--no-compile", source(tmp_path)], check=True)
    variables = desktop.variables | {"PATH": os.defpath}

    sample = CHECKOUT / "tests" / "samples" / "jon-v-sally.duel.json"
    printing = [programs / "duelsheet-cli", "pdf", sample, "-o", "record.pdf"]
    subprocess.run(printing, cwd=tmp_path, env=variables, check=True)
    text = pdf_text((tmp_path / "record.pdf").read_bytes())
    assert "Jon" in text and "Sally" in text

    with subprocess.Popen([programs / "duelsheet", desktop.unfinished_duel()], cwd=tmp_path, env=variables) as app:
        try:
            assert desktop.takes_up_a_duel()
        finally:
            app.kill()
