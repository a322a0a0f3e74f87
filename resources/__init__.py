"""Files that ship with the app: fonts, icons, example rule sets and the manual."""

from pathlib import Path

FOLDER = Path(__file__).parent
FONTS = FOLDER / "fonts"
ICONS = FOLDER / "icons"
MANUAL = FOLDER / "manual"
RULE_SETS = FOLDER / "rule_sets"
