"""A virtual screen, and a GM who has only its keyboard."""

import os
import re
import subprocess
import sys
import time

import pytest

from engine.formats.duel_file import encode_duel
from engine.storage.data_store import DataStore
from gui.shell.crash import LOG
from gui.shell.hard_crash import HANDLED_BY_WINDOWS
from tests.duels import JON_FIRST, duel_of

PATIENCE_SECONDS = 60
NOBODY = 65534
HARMLESS_TRACE = re.compile(rf"Windows fatal exception: {HANDLED_BY_WINDOWS}.*\n?(?:(?:Current thread|Thread| ).*|\n)*")

on_x11 = pytest.mark.skipif(sys.platform != "linux", reason="real keys are pressed with xdotool")


def wait_for(what, look):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return found


class Desktop:
    """Starts programs with a home of their own, no Python on the PATH, and never as root, who may write anywhere."""

    def __init__(self, display, home):
        self.home, self.data = home, home / "données"
        self.variables = {"DISPLAY": display, "HOME": str(home), "DUELSHEET_DATA": str(self.data), "PATH": str(home)}
        if sys.platform == "win32":  # where Python does not start without SYSTEMROOT
            kept = ("SYSTEMROOT", "TEMP", "TMP", "USERNAME", "USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA")
            self.variables |= {name: os.environ[name] for name in kept if name in os.environ}
        is_root = sys.platform == "linux" and os.geteuid() == 0
        self._user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if is_root else {}
        if self._user:
            os.chown(home, NOBODY, NOBODY)
        self._started = []

    def start(self, *command, **options):
        self._started.append(subprocess.Popen(command, env=self.variables, cwd=self.home, **self._user, **options))
        return self._started[-1]

    def output_of(self, *command):
        program = self.start(*command, stdout=subprocess.PIPE, encoding="utf-8")
        output, _ = program.communicate(timeout=PATIENCE_SECONDS)
        assert program.returncode == 0
        return output

    def close(self):
        for program in self._started:
            program.kill()
            program.wait()

    def until(self, what, look):
        def checked():
            self.assert_no_crash()
            return look()

        return wait_for(what, checked)

    def assert_no_crash(self):
        log = self.data / LOG
        logged = log.read_text(encoding="utf-8") if log.exists() else ""
        assert not HARMLESS_TRACE.sub("", logged), logged

    def windows(self, title):
        return self._xdotool("search", "--onlyvisible", "--name", title).split()

    def focus(self, title):
        """With no window manager, nothing else gives a window the keyboard."""
        window = self.until(f"the window {title}", lambda: self.windows(title))[0]
        self._xdotool("windowfocus", "--sync", window)

    def press(self, *keys):
        self._xdotool("key", *keys)

    def type(self, text):
        self._xdotool("type", "--", text)

    def settings(self):
        with DataStore.open(self.data, write=False) as store:
            return store.settings.current

    def duel(self):
        with DataStore.open(self.data, write=False) as store:
            current = store.settings.current.current_duel
            return store.duels.load(current) if current else None

    def unfinished_duel(self):
        file = self.home / "Jon v Sally, l'été.duelsheet"
        file.write_bytes(encode_duel(duel_of(JON_FIRST)))
        return file

    def takes_up_a_duel(self):
        """Whether the window opens the file that `unfinished_duel` made. That takes no key, on any system."""
        return self.until("the duel to be taken up", lambda: self.data.exists() and self.duel()).log == (JON_FIRST,)

    def play(self, key):
        """Presses a key, and gives the duel once that is saved."""
        before = self.duel()
        self.press(key)
        return self.until(f"{key} to be saved", lambda: _if_newer(self.duel(), before))

    def _xdotool(self, *words):
        variables = os.environ | {"DISPLAY": self.variables["DISPLAY"], "LC_ALL": "C.UTF-8"}
        return subprocess.run(["xdotool", *words], env=variables, stdout=subprocess.PIPE, encoding="utf-8").stdout


def _if_newer(duel, before):
    return duel if duel and (before is None or duel.revision > before.revision) else None
