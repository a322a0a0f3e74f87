import tempfile
from pathlib import Path

import pytest

from runner.display import virtual_display
from tests.packaging.desktop import Desktop


@pytest.fixture(scope="session")
def display():
    with virtual_display() as name:
        yield name


@pytest.fixture
def desktop(display):
    # Not tmp_path, which only its owner may enter.
    with tempfile.TemporaryDirectory(prefix="duelsheet-home-") as home:
        draft = Desktop(display, Path(home))
        yield draft
        draft.close()
        draft.assert_no_crash()
