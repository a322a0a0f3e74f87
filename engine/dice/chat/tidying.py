"""Takes away what chat programs put around a message: colours, Markdown and time stamps."""

import re

_COLOURS = re.compile(r"\x03(?:[0-9]{1,2}(?:,[0-9]{1,2})?)?|\x04[0-9A-Fa-f]{6}|\x1b\[[0-9;]{0,20}m")
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]+")
_GLYPHS = re.compile(r"[\ue000-\uf8ff]+")
_GAME_MARKUP = re.compile(r"\|c[0-9A-Fa-f]{8}|\|H[^|\n]{1,200}+\|h|\|T[^|\n]{1,200}+\|t")
_RESPELLINGS = (("**", ""), ("`", ""), ("\\_", "_"), ("−", "-"), (":game_die:", "🎲"))

_DATE = r"(?:\d{1,4}[-/.]\d{1,2}(?:[-/.]\d{1,4})?|[A-Z][a-z]{2} \d{1,2})(?:,? |T)"
_TIME = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d{1,6})?(?:Z|[-+]\d{1,2}(?::?\d\d)?)?)?(?: ?[AaPp]\.?[Mm]\b\.?)?"
STAMP = rf"(?:{_DATE})?{_TIME}"
# Discord's "Friday, December 25, 2026 9:31 PM", which a copy takes from the tip over a time.
LONG_DATE = (
    r"(?:[A-Z][a-z]{2,5}day,? )?(?:[A-Z][a-z]{2,8}+ \d\d?,|\d\d? [A-Z][a-z]{2,8}+) \d{4}" rf"(?:,? (?:at )?{_TIME})?"
)
_LEADING_STAMP = re.compile(rf"\n(?:[\[(<]{STAMP}[\])>]|{STAMP}(?![^ \n<:])):?(?: [-|](?= ))? ?")


def tidy(text: str) -> str:
    """The text without markup or empty lines, with single spaces, and with a line break before every line."""
    text = _GLYPHS.sub(" ", _UNSEEN.sub("", _COLOURS.sub("", text)))
    text = _without_game_markup(text)
    for written, meant in _RESPELLINGS:
        text = text.replace(written, meant)
    # Only CR and LF end a line: a talker could hide any other kind of break in a message.
    lines = text.replace("\r", "\n").split("\n")
    return "\n" + "\n".join(filter(None, map(" ".join, map(str.split, filter(None, lines)))))


def _without_game_markup(text: str) -> str:
    """World of Warcraft's colours and links, which its log file and copying add-ons leave in."""
    text, found = _GAME_MARKUP.subn("", text)
    return text.replace("|h", "").replace("|r", "") if found else text


def without_stamps(tidied: str) -> str:
    return _LEADING_STAMP.sub("\n", tidied)
