"""`.duelsheet` is ours, and JSON, TOML and PDF are never taken over."""

import plistlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from frozen.document_types import document_types
from runner.menu import add_to_menu

TOOLS = ("gio", "update-mime-database", "update-desktop-database")


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


@pytest.mark.smoke
@pytest.mark.skipif(sys.platform != "linux" or not all(map(shutil.which, TOOLS)), reason="it needs a Linux desktop")
def test_a_linux_desktop_opens_our_suffix_and_keeps_its_other_programs(tmp_path, monkeypatch):
    system = tmp_path / "system"
    (system / "applications").mkdir(parents=True)
    (system / "mime").symlink_to("/usr/share/mime")
    for name, opens in (("editor", "text/plain"), ("reader", "application/pdf")):
        entry = f"[Desktop Entry]\nType=Application\nName={name}\nExec=/bin/true %f\nMimeType={opens};\n"
        (system / "applications" / f"{name}.desktop").write_text(entry, encoding="utf-8")
    output_of("update-desktop-database", system / "applications")
    for name in ("DATA_HOME", "CONFIG_HOME", "CONFIG_DIRS"):
        monkeypatch.setenv(f"XDG_{name}", str(tmp_path / name))
    monkeypatch.setenv("XDG_DATA_DIRS", str(system))
    for _ in range(2):
        add_to_menu(Path("/bin/true"), tmp_path / "no icon")
    (file := tmp_path / "Jon v Sally.duelsheet").write_text('{"format": "duelsheet-duel"}', encoding="utf-8")
    assert "application/x-duelsheet" in output_of("gio", "info", "-a", "standard::content-type", file)
    defaults = {"x-duelsheet": "duelsheet", "json": "editor", "toml": "editor", "pdf": "reader"}
    for kind, program in defaults.items():
        default, _, offered = output_of("gio", "mime", f"application/{kind}").partition("\n")
        assert default.endswith(f" {program}.desktop")
        assert "duelsheet.desktop" in offered


@pytest.mark.skipif(sys.platform != "linux", reason="menu entries are Linux's")
def test_a_type_whose_default_cannot_be_kept_is_not_offered(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    lines = add_to_menu(Path("/bin/true"), tmp_path / "no icon").read_text(encoding="utf-8").splitlines()
    assert "MimeType=application/x-duelsheet;" in lines
    assert any(line.startswith("Exec=") and line.endswith(" %F") for line in lines)


def test_the_macos_bundle_owns_only_the_type_that_it_exports():
    keys = plistlib.loads(plistlib.dumps(document_types("duelsheet.icns")))
    (exported,), (own, *others) = keys["UTExportedTypeDeclarations"], keys["CFBundleDocumentTypes"]
    assert exported["UTTypeTagSpecification"] == {"public.filename-extension": ["duelsheet"]}
    assert (own["LSHandlerRank"], own["LSItemContentTypes"]) == ("Owner", [exported["UTTypeIdentifier"]])
    assert [each["LSHandlerRank"] for each in others] == ["Alternate"] * 3
