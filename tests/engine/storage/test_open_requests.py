import os
import time
from pathlib import Path

import pytest

from engine.storage import open_requests
from engine.storage.open_requests import OpenRequest, SentRequest, take_requests


@pytest.fixture(autouse=True)
def requests(tmp_path, monkeypatch):
    monkeypatch.setattr(open_requests, "user_cache_path", lambda: tmp_path / "cache")
    return open_requests.requests_folder()


def send(folder, *files):
    sent = SentRequest(folder, OpenRequest(list(map(Path, files))))
    assert sent.renew()
    return sent


def test_a_request_is_taken_once_with_its_paths_made_absolute(tmp_path, requests):
    sent = send(tmp_path, "Бой.duelsheet", "not unicode \udcff")
    assert sent.renew()
    assert take_requests(tmp_path) == [OpenRequest([Path.cwd() / "Бой.duelsheet", Path.cwd() / "not unicode \udcff"])]
    assert not sent.renew()
    assert take_requests(tmp_path) == []
    sent.withdraw()
    assert not requests.exists()


def test_a_window_on_another_folder_or_machine_leaves_it_alone(tmp_path, monkeypatch):
    (other := tmp_path / "other").mkdir()
    sent = send(tmp_path, "a")
    assert take_requests(other) == []
    monkeypatch.setattr(open_requests, "_machine", lambda: "the club's laptop")
    assert take_requests(tmp_path) == []
    assert sent.renew()


def test_a_request_whose_sender_gave_up_or_was_killed_opens_nothing(tmp_path, requests):
    send(tmp_path, "given up").withdraw()
    send(tmp_path, "killed")
    waiting = send(tmp_path, "waiting")
    for path in requests.iterdir():
        os.utime(path, (time.time() - 60,) * 2)
    waiting.renew()
    assert take_requests(tmp_path) == [OpenRequest([Path.cwd() / "waiting"])]
    assert list(requests.iterdir()) == []


@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b"\xff", b'{"format": "x", "version": 2, "machine": ""}'])
def test_a_damaged_request_does_not_stop_the_next(tmp_path, requests, content):
    send(tmp_path)
    (requests / "0.json").write_bytes(content)
    assert take_requests(tmp_path) == [OpenRequest([])]


def test_a_request_that_cannot_be_written_is_not_taken_for_answered(tmp_path):
    (tmp_path / "cache").touch()
    assert send(tmp_path, "a").renew()
    assert take_requests(tmp_path) == []
