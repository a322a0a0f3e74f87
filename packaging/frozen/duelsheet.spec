# PyInstaller's recipe. `packaging/run.py build` runs it.
import sys

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE

from engine.version import __version__
from frozen import contents, installer
from frozen.build import MAC_APP, WORK
from frozen.document_types import document_types
from frozen.icon import write_icon, write_side_picture
from frozen.licences import licences_of
from frozen.version_details import version_details
from runner.qt_support import OLDEST_MACOS
from runner.shell import CHECKOUT

found = Analysis(
    [str(CHECKOUT / "packaging" / "frozen" / "entry.py")],
    pathex=[str(CHECKOUT), str(CHECKOUT / "packaging")],
    datas=contents.own_files() + contents.chardet_files(),
    hiddenimports=contents.own_modules() + contents.chardet_modules(),
    excludes=contents.UNUSED_MODULES,
)
files = contents.trimmed(found.binaries + found.datas)
files += licences_of(files + found.pure, WORK / "licences")

icon_name = {"win32": installer.ICON, "darwin": "duelsheet.icns"}.get(sys.platform)
icon = icon_name and str(write_icon(WORK / icon_name))
if sys.platform == "win32":
    write_side_picture(WORK / installer.SIDE_PICTURE)

# Each program, and whether it has a console.
programs = {"duelsheet": False, "duelsheet-cli": True} | ({"add-to-menu": False} if sys.platform == "linux" else {})
modules = PYZ(found.pure)
# Whatever the locale, or Python may not read the accents in the app's own path.
options = [("X utf8", None, "OPTION")]


def starter(name, console):
    description = "Duel Sheet command line" if console else "Duel Sheet"
    details = version_details(name, description) if sys.platform == "win32" else None
    looks = {"name": name, "console": console, "icon": icon, "version": details}
    return EXE(modules, found.scripts, options, exclude_binaries=True, upx=False, **looks)


folder = COLLECT(*(starter(name, console) for name, console in programs.items()), files, name="duelsheet", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=MAC_APP,
        icon=icon,
        bundle_identifier="app.duelsheet.DuelSheet",
        version=__version__,
        # Left alone, the bundle would take after the console program, and have no place in the Dock.
        info_plist={"CFBundleExecutable": "duelsheet", "LSBackgroundOnly": False, "NSHighResolutionCapable": True}
        | {"LSMinimumSystemVersion": f"{OLDEST_MACOS}.0"}
        | document_types(icon_name),
    )
