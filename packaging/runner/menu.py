"""Duel Sheet's entry in a Linux applications menu, for a checkout and for the double-click app alike."""

import os
import re
from pathlib import Path

from runner.file_types import OWN_TYPE, keep_default_of, register_own_type

TEMPLATE = Path(__file__).with_name("duelsheet.desktop")


def add_to_menu(program: Path, icon: Path) -> Path:
    """Gives the entry's file. Menus hide the entry once `program` is gone."""
    # GNOME rejects an entry whose program has % in its path, and the standard bars =. An argument may have both.
    command = " ".join(map(_argument, ("/bin/sh", "-c", 'exec "$0" "$@"', str(program))))
    values = {"Exec": f"{command} %F", "TryExec": str(program), "Icon": str(icon)}
    lines = []
    for line in TEMPLATE.read_text(encoding="utf-8").splitlines():
        key, _, value = line.partition("=")
        if key == "MimeType":
            types = filter(None, value.split(";"))
            values[key] = "".join(f"{each};" for each in types if each == OWN_TYPE or keep_default_of(each))
        lines.append(f"{key}={_value(values[key])}\n" if key in values else f"{line}\n")
    data_home = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    entry = data_home / "applications" / TEMPLATE.name
    entry.parent.mkdir(parents=True, exist_ok=True)
    entry.write_text("".join(lines), encoding="utf-8", errors="surrogateescape")
    register_own_type(data_home, entry, icon)
    return entry


def _argument(word: str) -> str:
    return (
        word if re.fullmatch(r"[\w/.-]+", word) else '"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"'
    )


def _value(text: str) -> str:
    return text.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t")
