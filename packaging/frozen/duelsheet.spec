# PyInstaller's recipe. `packaging/run.py build` runs it.
import sys

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE

from engine.version import __version__
from frozen import contents
from frozen.build import MAC_APP, WORK
from frozen.icon import write_icon
from frozen.licences import licences_of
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

icon_name = {"win32": "duelsheet.ico", "darwin": "duelsheet.icns"}.get(sys.platform)
icon = icon_name and str(write_icon(WORK / icon_name))

# Each program, and whether it has a console.
programs = {"duelsheet": False, "duelsheet-cli": True} | ({"add-to-menu": False} if sys.platform == "linux" else {})
modules = PYZ(found.pure)
# Whatever the locale, or Python may not read the accents in the app's own path.
options = [("X utf8", None, "OPTION")]
starters = [
    EXE(modules, found.scripts, options, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)
    for name, console in programs.items()
]
folder = COLLECT(*starters, files, name="duelsheet", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=MAC_APP,
        icon=icon,
        bundle_identifier="app.duelsheet.DuelSheet",
        version=__version__,
        # Left alone, the bundle would take after the console program, and have no place in the Dock.
        info_plist={"CFBundleExecutable": "duelsheet", "LSBackgroundOnly": False, "NSHighResolutionCapable": True},
    )
