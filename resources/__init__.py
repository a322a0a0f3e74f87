"""Files that ship with the app: fonts, icons and the manual."""

from pathlib import Path

FOLDER = Path(__file__).parent
FONTS = FOLDER / "fonts"
ICONS = FOLDER / "icons"
MANUAL = FOLDER / "manual"
