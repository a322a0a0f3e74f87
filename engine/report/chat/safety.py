"""Makes sentences fit a chat, and keeps the names and notes in them from becoming commands, pings or markup."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from engine.errors import MalformedError

GUARD = "» "  # stands before a line that would otherwise start like a command

_JOINER = "\u200d"
_BREAKER = "\u200b"  # unseen; a backslash alone does not stop a Discord ping
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
# What may never be cut: an escape, a broken ping, a flag, or else one code point.
_UNCUT = re.compile(rf"\\.|[@#]{_BREAKER}|[\U0001f1e6-\U0001f1ff]{{2}}|.")
_LONGEST_CHARACTER = 16  # code points; a taller pile of accents is cut, so that it fits a line


def _utf8_bytes(text: str) -> int:
    return len(text.encode("utf-8"))


def _utf16_units(text: str) -> int:
    """Never less than the number of characters, however a chat counts an emoji."""
    return len(text.encode("utf-16-le")) // 2


@dataclass(frozen=True)
class Chat:
    """What one kind of chat allows."""

    label: str
    unsafe_start: str  # a pattern for the start of a line that needs the guard
    rewrites: tuple[tuple[str, str], ...] = ()  # patterns and their harmless replacements, applied in order
    limit: int | None = None  # of one message, as `size` measures it
    size: Callable[[str], int] = _utf8_bytes
    many_lines: bool = False  # lines pasted together are sent as one message


CHATS: dict[str, Chat] = {
    "plain": Chat("Plain text", unsafe_start="/", many_lines=True),
    "irc": Chat("IRC", unsafe_start=r"[/!.]", limit=380),
    "wow": Chat(
        "World of Warcraft",
        unsafe_start="/",
        rewrites=((r"\|", "¦"), (r"\{", "("), (r"\}", ")"), (r"%(?=[^\W\d_])", "% ")),
        limit=255,
    ),
    "discord": Chat(
        "Discord",
        # Commands, quotations, small print, edits and reactions; then headings and lists.
        unsafe_start=r"[/!.>]|-#|s/|\+\\?:|(?:#+|[-+]|\d+[.)])(?: |$)",
        rewrites=(
            # Markdown, <tags>, and the colon that makes a link or an :emoji:.
            (r"[\\*_~`|\[\]<]|:(?=/|[\w+-]{1,64}:)", r"\\\g<0>"),
            (r"@|#(?=[^\W\d])", rf"\g<0>{_BREAKER}"),
        ),
        limit=2000,
        size=_utf16_units,
        many_lines=True,
    ),
}


def chat_messages(lines: Iterable[str], chat: str) -> list[str]:
    """The sentences as safe messages: as few as the chat's limit allows, and parted between sentences if possible."""
    if chat not in CHATS:
        raise MalformedError(f"There is no kind of chat called “{chat}”. Choose one of: {', '.join(CHATS)}.")
    kind = CHATS[chat]
    messages: list[str] = []
    for sentence in lines:
        for place, line in enumerate(_wrapped(_harmless(sentence, kind), kind)):
            if messages and not place and _fits(longer := _joined(messages[-1], line, kind), kind):
                messages[-1] = longer
            else:
                messages.append(line)
    return messages


def _joined(message: str, line: str, chat: Chat) -> str:
    if chat.many_lines:
        return f"{message}\n{line}"
    return f"{message}{' ' if message.endswith(('.', '!', '?')) else '. '}{line}"


def _harmless(sentence: str, chat: Chat) -> str:
    # Unseen codes go first, so that taking one out cannot close up a ping or a tag.
    sentence = " ".join(_UNSEEN.sub("", sentence).split())
    for pattern, replacement in chat.rewrites:
        sentence = re.sub(pattern, replacement, sentence)
    return sentence


def _guarded(line: str, chat: Chat) -> str:
    return GUARD + line if re.match(chat.unsafe_start, line) else line


def _fits(text: str, chat: Chat) -> bool:
    return chat.limit is None or chat.size(text) <= chat.limit


def _wrapped(sentence: str, chat: Chat) -> Iterator[str]:
    line = ""
    for word in sentence.split():
        space = " "
        for piece in [word] if _fits(_guarded(word, chat), chat) else _characters(word):
            longer = line + space + piece if line else piece
            if _fits(_guarded(longer, chat), chat):
                line = longer
            else:
                yield _guarded(line, chat)
                line = piece
            space = ""
    if line:
        yield _guarded(line, chat)


def _characters(word: str) -> Iterator[str]:
    """The word as a reader sees it: a letter keeps its accents, and an emoji its parts."""
    character = ""
    for piece in _UNCUT.findall(word):
        clings = (
            _JOINER in (piece, character[-1:])
            or unicodedata.category(piece[0]).startswith("M")
            or "\U0001f3fb" <= piece <= "\U0001f3ff"  # skin tones
        )
        if character and not (clings and len(character) < _LONGEST_CHARACTER):
            yield character
            character = ""
        character += piece
    yield character
