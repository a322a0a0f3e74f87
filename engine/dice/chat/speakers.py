"""Tells who is speaking, and so a roll from talk that imitates one."""

import re

_NICK = re.compile(
    r"< ?[~&@%+]?(?P<angled>[^<>:]{1,40}+)> ?"
    r"|-(?P<noticed>[^ :]{1,40})- "
    r"|(?P<plain>[^:<>\t]{1,40}+): "
)
_SPEECH = re.compile(r" (?:says|said|yells|shouts|whispers|tells you|sagt|dit|dice(?=:)|говорит)\b")
_BOT = re.compile(r"(?i:\bbot\b|\bdice|\b(?:rollbot|sopel|limnoria|avrae)\b)|Bot\b|Serv\b")
_WRAPPED = re.compile(r"\[([^\[\]]+)\]|\*([^*]+)\*|__(.+)__")
# An emote's star, a quotation, a channel such as [Party], or a speaker in brackets.
_NO_NAME = re.compile(r"""^[*"“«„]|^[\[(].*[\])] |^[^(]*+(?<=\) )\(| ["“«„][^"”»“]*+$""")
_TAG = re.compile(r"^[\[(][^\[\]()]{1,20}+[\])] ")
_MOST_WORDS = 6


def split_nick(line: str) -> tuple[str, str] | None:
    """The nick in front of a line, and the message after it."""
    found = _NICK.match(line)
    if not found:
        return None
    nick = as_name(found["angled"] or found["noticed"] or found["plain"])
    return (nick, line[found.end() :]) if nick else None


def as_name(words: str, *, tagged: bool = False) -> str | None:
    """The name that stands before a roll, or None if those words are the start of some talk."""
    words = words.strip()
    if wrapped := _WRAPPED.fullmatch(words):
        words = wrapped[1] or wrapped[2] or wrapped[3]
    if (
        words.count(" ") >= _MOST_WORDS
        or _NO_NAME.search(_TAG.sub("", words) if tagged else words)
        or is_speech(words + ":")
    ):
        return None
    return words.strip() or None


def is_speech(line: str) -> bool:
    """Whether the line opens like "Bob says:"."""
    colon = line.find(":")
    return _SPEECH.search(line, 0, colon + 1) is not None


def sounds_like_a_bot(nick: str) -> bool:
    return _BOT.search(nick) is not None
