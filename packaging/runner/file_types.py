"""Tells a Linux desktop of `.duelsheet` files, and keeps the programs that open JSON, TOML and PDF as they are."""

import re
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path

from runner.shell import output_of

OWN_TYPE = "application/x-duelsheet"

_DEFINITION = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{OWN_TYPE}">
    <comment>Duel Sheet file</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.duelsheet"/>
  </mime-type>
</mime-info>
"""
_run = partial(output_of, seconds=30)


def keep_default_of(mime_type: str) -> bool:
    """Whether the type can be offered under Open with without being taken over.

    Where no default is written down, a desktop picks the user's own menu entries first. So the program that opens the
    type today is written down as its default. A type that nothing opens would fall to us, and is not offered.
    """
    said = _run("gio", "mime", mime_type) or _run("xdg-mime", "query", "default", mime_type) or ""
    current = re.search(r"\S+\.desktop$", said.partition("\n")[0])
    return current is not None and _set_default(mime_type, current[0])


def register_own_type(data_home: Path, entry: Path, icon: Path) -> None:
    definition = data_home / "mime" / "packages" / "duelsheet.xml"
    definition.parent.mkdir(parents=True, exist_ok=True)
    definition.write_text(_DEFINITION, encoding="utf-8")
    with suppress(OSError):  # the files open without their icon too
        icons = data_home / "icons" / "hicolor" / "scalable" / "mimetypes"
        icons.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(icon, icons / f"{OWN_TYPE.replace('/', '-')}.svg")
    _run("update-mime-database", str(data_home / "mime"))
    _run("update-desktop-database", str(entry.parent))
    _set_default(OWN_TYPE, entry.name)


def _set_default(mime_type: str, entry_name: str) -> bool:
    commands = ("gio", "mime", mime_type, entry_name), ("xdg-mime", "default", entry_name, mime_type)
    return any(_run(*command) is not None for command in commands)
