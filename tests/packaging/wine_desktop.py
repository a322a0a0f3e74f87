"""The Windows user's desktop, in the prefix that `run.py windows` has set up."""

import configparser
import io
import json
import shlex
import subprocess

from tests.packaging.desktop import Desktop


class WineDesktop(Desktop):
    def __init__(self, prefix):
        self.prefix, self.home, self.variables = prefix, prefix.home, prefix.variables
        self.data = self.home / "AppData" / "Local" / "DuelSheet"
        self.app = self.home / "AppData" / "Local" / "Programs" / "Duel Sheet"
        self.shortcut = self.home / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Duel Sheet.lnk"
        self._started = []

    def start(self, *command):
        self._started.append(self.prefix.start(*command))
        return self._started[-1]

    def open_shortcut(self):
        """Wine's own shell reads only the code page's copy of a shortcut's path, which cannot hold the user's name."""
        link = self.shortcut.read_bytes()
        assert all(part.encode("utf-16-le") in link for part in (self.prefix.windows_path(self.app), "duelsheet.exe"))
        return self.start(self.app / "duelsheet.exe")

    def double_click(self, path):
        """Follows the registry as Explorer does. Wine's own shell passes over the file types of a single user."""
        classes = self.registry(r"HKCU\Software\Classes")
        file_type = json.loads(classes[rf"Software\Classes\{path.suffix}"]["@"])
        command = json.loads(classes[rf"Software\Classes\{file_type}\shell\open\command"]["@"])
        words = shlex.split(command.replace("%1", self.prefix.windows_path(path)), posix=False)
        return self.start(*(word.strip('"') for word in words))

    def run(self, *command):
        return self.prefix.run(*command, minutes=5)

    def output_of(self, *command):
        output = io.BytesIO()
        assert self.prefix.run(*command, minutes=5, output=output) == 0, output.getvalue()
        return output.getvalue().decode("utf-8")

    def is_running(self, program):
        return subprocess.run(["pgrep", program], stdout=subprocess.DEVNULL, check=False).returncode == 0

    def close(self):
        self.prefix.stop()
        for program in self._started:
            program.kill()
            program.wait()

    def registry(self, root):
        """The values of each key under it, as regedit writes them."""
        exported = self.home / "exported.reg"
        self.output_of("reg", "export", root, exported, "/y")
        keys = configparser.RawConfigParser(strict=False, allow_no_value=True, delimiters="=")
        keys.optionxform = lambda name: name.strip('"')
        keys.read_string(exported.read_text(encoding="utf-16").partition("\n")[2])
        return {key.partition("\\")[2]: dict(keys[key]) for key in keys.sections()}
