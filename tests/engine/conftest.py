import pytest

from tests.stores import club


@pytest.fixture
def store(tmp_path):
    with club(tmp_path) as opened:
        yield opened
