"""The named colours, fonts and sizes that everything is drawn with."""

from dataclasses import asdict, dataclass
from functools import cache
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication

import resources
from gui.widgets.style_sheet import current_style_sheet, use_style_sheet

SANS, SERIF = "DejaVu Sans", "DejaVu Serif"
BODY = 13
SIDE_COLOURS = ("Blue", "Orange", "Teal", "Pink")


@dataclass(frozen=True)
class Colours:
    name: str
    window: str
    panel: str
    well: str
    chip: str
    line: str
    edge: str
    text: str
    muted: str
    accent: str
    on_fill: str  # text on the accent or on a fighter's colour
    side0: str
    side1: str
    side2: str
    side3: str
    harm: str
    harm_wash: str
    loss: str
    help: str
    special: str
    special_wash: str
    under_icons: str = "#d8d3c8"  # Qt's own icons are black in either theme


DARK = Colours(
    name="dark",
    window="#15171c",
    panel="#1f222a",
    well="#14161a",
    chip="#2b2f39",
    line="#2f3440",
    edge="#4b5261",
    text="#e9e7e2",
    muted="#a3a9b5",
    accent="#e3b655",
    on_fill="#16140e",
    side0="#6fb1ea",
    side1="#f09a68",
    side2="#63cbb8",
    side3="#e89ccb",
    harm="#f58484",
    harm_wash="#38262b",
    loss="#843c42",
    help="#82d19d",
    special="#cfaaf7",
    special_wash="#322a45",
)
LIGHT = Colours(
    name="light",
    window="#efebe2",
    panel="#fffdf8",
    well="#f4f0e7",
    chip="#e9e3d6",
    line="#dbd4c5",
    edge="#b0a894",
    text="#1f2128",
    muted="#555b66",
    accent="#805900",
    on_fill="#ffffff",
    side0="#1a5e9e",
    side1="#a2430e",
    side2="#09665c",
    side3="#982a70",
    harm="#ae231c",
    harm_wash="#fbe8e4",
    loss="#eaa9a2",
    help="#1a6a39",
    special="#6634a8",
    special_wash="#efe6fb",
)


class _Look:
    colours = DARK
    percent = 100


def colour(name: str) -> QColor:
    return _colour(getattr(_Look.colours, name))


def side(who: int) -> str:
    """The name of a fighter's colour, which is a label's role too."""
    return f"side{who % len(SIDE_COLOURS)}"


def px(size: float) -> int:
    """A size that grows with the GM's text size."""
    return round(size * _Look.percent / 100)


def font(size: int = BODY, *, bold: bool = False, serif: bool = False) -> QFont:
    return _font(px(size), bold, serif)


def metrics(size: int = BODY, *, bold: bool = False, serif: bool = False) -> QFontMetrics:
    return _metrics(px(size), bold, serif)


def choose(theme: str, text_percent: int) -> None:
    """Sets the colours and sizes to draw with. `theme` is "light", "dark", or anything else to follow the system."""
    system_is_light = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Light
    _Look.colours = {"light": LIGHT, "dark": DARK}.get(theme, LIGHT if system_is_light else DARK)
    _Look.percent = text_percent
    _load_style_and_fonts()


def apply(theme: str, text_percent: int) -> None:
    """Chooses, and dresses the whole app in that."""
    choose(theme, text_percent)
    sizes = {f"px{size}": f"{px(size)}px" for size in range(8, 32)}
    sizes["tick_radius"] = f"{px(14) // 2 + 1}px"  # Qt draws square corners if a radius is over half the side
    fonts = {"sans": SANS, "serif": SERIF}
    sheet = _template().substitute(asdict(_Look.colours) | sizes | fonts, icons=resources.ICONS.as_posix())
    if sheet != current_style_sheet():
        QApplication.setFont(font())
        QApplication.setPalette(_palette())
        use_style_sheet(sheet)


@cache
def _template() -> Template:
    return Template((resources.FOLDER / "style.qss").read_text(encoding="utf-8"))


@cache
def _load_style_and_fonts() -> None:
    QApplication.setStyle("Fusion")
    for path in sorted(resources.FONTS.glob("*.tt[fc]")):
        if QFontDatabase.addApplicationFont(str(path)) < 0:  # FreeType on Windows opens no path outside the code page
            QFontDatabase.addApplicationFontFromData(path.read_bytes())


def _palette() -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(colour("panel"), colour("window"))
    for name, roles in {
        "text": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        "well": (role.Base,),
        "panel": (role.AlternateBase, role.ToolTipBase),
        "accent": (role.Highlight, role.Link, role.LinkVisited, role.Accent),
        "on_fill": (role.HighlightedText,),
        "muted": (role.PlaceholderText,),
    }.items():
        for each in roles:
            palette.setColor(each, colour(name))
    return palette


@cache
def _colour(code: str) -> QColor:
    return QColor(code)


@cache
def _font(pixels: int, bold: bool, serif: bool) -> QFont:
    made = QFont(SERIF if serif else SANS)
    made.setPixelSize(pixels)
    made.setBold(bold)
    return made


@cache
def _metrics(pixels: int, bold: bool, serif: bool) -> QFontMetrics:
    return QFontMetrics(_font(pixels, bold, serif))
