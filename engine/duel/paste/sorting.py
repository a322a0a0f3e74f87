"""Says of each pasted line whose it is, and whether it is a roll, an emote or neither. It plays nothing."""

import re
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from engine import limits
from engine.dice.chat import ChatLine
from engine.dice.chat.reader import quoted_roll
from engine.dice.chat.suspects import faces_in
from engine.duel.duel import Duel
from engine.duel.paste.models import NOBODY, LineChange, Paste, Row, Use
from engine.duel.paste.names import FighterNames, comparable
from engine.words import first_name

_NOT_USED = {
    "unusable": "This roll cannot count",
    "suspect": "Not read as a roll",
    "command": "A request for a roll",
    "heading": "A name and a time",
    "clutter": "Not a message",
    "unread": "The paste is too long",
}
_SOMEONE_ACTS = re.compile(
    r"(?!(?:He|She|It|They|His|Her|Its|Their|The|An?|Then|This|That)\b)[A-Z][\w'-]++(?: [A-Z][\w'-]++)? [a-z]+s\b"
)
_UNFINISHED = ("...", "…", ">", "+", ",", "-")


class SortedLine(Struct, frozen=True):
    place: int
    line: ChatLine
    change: LineChange
    use: Use
    who: int | None
    text: str  # as it would go on the record
    reason: str = ""  # why it is left out
    faces: tuple[int, ...] = ()
    nick: str = ""
    warning: str = ""
    is_action: bool = False  # plainly an emote, so worth keeping even out of turn
    continues: bool = False  # it belongs with the line before it
    unknown_roller: bool = False
    rolled: frozenset[int] = frozenset()  # the sides whose dice for the next roll stand above it

    def row(self, detail: str = "") -> Row:
        return Row(
            self.place, self.who, self.use, self.text, detail or self.reason, self.faces, self.nick, self.warning
        )

    def left_out(self, reason: str, warning: str = "") -> "SortedLine":
        return replace(self, use="left_out", reason=reason, warning=warning)


def sort_lines(duel: Duel, paste: Paste, remembered: Mapping[str, str]) -> list[SortedLine]:
    rollers = {line.name for line in paste.lines if line.name and line.kind == "roll"}
    sorter = _Sorter(duel, paste, FighterNames(duel.fighters, remembered, paste.nicks, rollers))
    lines: list[SortedLine] = []
    for place in range(len(paste.lines)):
        lines.append(sorter.sort(place, lines[-1] if lines else None))
    return _without_chatter(lines)


class _Sorter:
    def __init__(self, duel: Duel, paste: Paste, names: FighterNames) -> None:
        self._setup, self._fighters, self._paste, self._names = duel.setup, duel.fighters, paste, names
        self._is_log = any(line.name or line.stamp for line in paste.lines)

    def sort(self, place: int, above: SortedLine | None) -> SortedLine:
        line, change = self._paste.lines[place], self._paste.changes.get(place, LineChange())
        who = self._names.side_of(line.name) if line.name else None
        nick = line.name if line.name and not self._names.is_own_name(line.name) else ""
        item = SortedLine(place, line, change, "left_out", who, line.text, nick=nick, warning=line.warning)
        if line.kind in ("roll", "typed"):
            item = replace(item, use="roll", faces=line.faces)
            if line.doubtful_roller and change.who is None:
                doubt = f"It is not clear who asked for {quoted_roll(line.text)}. Check whose roll it is."
                item = replace(item, warning=f"{doubt} {line.warning}".strip())
        elif line.kind == "talk":
            item = self._talk(item, above)
        else:
            named = None if line.name else self._names.at_start_of(line.text)
            item = replace(item, reason=_NOT_USED[line.kind], who=named[1] if named else who)
        return self._as_the_gm_says(item)

    def _talk(self, item: SortedLine, above: SortedLine | None) -> SortedLine:
        line = item.line
        if item.who is None and line.heading is None:
            item = self._named_by_its_start(item)
        else:
            item = replace(item, text=line.words)
        starts = self._names.at_start_of(item.text.lstrip("*_"))
        is_action = line.manner == "action" or bool(starts and starts[1] == item.who and line.manner == "plain")
        item = replace(item, use="emote", is_action=is_action)
        if line.manner == "aside":
            return item.left_out("Out of character")
        if not any(map(str.isalpha, item.text)):
            return item.left_out("No words, and no die named" if item.text.isdecimal() else "No words")
        follows = above is not None and above.use == "emote"
        unfinished = above and follows and above.who == item.who and above.text.rstrip("”").endswith(_UNFINISHED)
        if line.manner == "speech":
            quoted = item.text if item.text[0] in '"“' else f"“{item.text}”"
            return replace(item, text=quoted, continues=bool(unfinished))
        if item.who is None and not line.name:
            if line.stamp or line.manner == "action" or (self._is_log and _SOMEONE_ACTS.match(item.text)):
                return item.left_out("No fighter is named")
            if above and follows and above.who is not None and not above.change.use:
                return replace(item, who=above.who, continues=True, is_action=above.is_action)
        return replace(item, continues=bool(unfinished and not starts) or item.text.startswith(_UNFINISHED))

    def _named_by_its_start(self, item: SortedLine) -> SortedLine:
        """For a line such as "Brannoc-Draenor lunges", or one whose speaker was read wrongly."""
        words = item.line.text if item.line.name else item.line.words
        found = self._names.at_start_of(words)
        if found is None or (item.line.name and not words.startswith((f"{found[0]} ", f"{found[0]}:"))):
            return replace(item, text=item.line.words)
        name, who = found
        rest, fighter = words[len(name) :], self._fighters[who]
        if item.line.name and comparable(item.line.name).startswith(comparable(name) + " "):
            return replace(item, text=item.line.words)  # Jon Smith is not Jon
        nick = "" if self._names.is_own_name(name) else name
        if rest.startswith(": "):
            return replace(item, who=who, text=rest[2:], nick=nick)
        if rest.startswith(("'", "’")) and not self._is_log:  # "Ash's blow glances off" may be anyone's emote
            return replace(item, text=words)
        shown = (
            each for each in (fighter.name, first_name(fighter.name)) if comparable(name).startswith(comparable(each))
        )
        return replace(item, who=who, text=next(shown, fighter.name) + rest, nick=nick)

    def _as_the_gm_says(self, item: SortedLine) -> SortedLine:
        change, line = item.change, item.line
        if change.who is not None:
            named_now = item.reason == "No fighter is named"
            item = replace(item, who=change.who, use="emote" if named_now else item.use)
        if change.text is not None and not line.faces:
            item = replace(item, text=change.text)
        if change.use == "left_out":
            return replace(item.left_out("You chose this"), who=None if item.who == NOBODY else item.who)
        if change.use == "emote":
            item = replace(item, use="emote", warning="", faces=())
        elif change.use == "roll" and line.kind != "unusable" and not line.faces:
            faces = faces_in(item.text, self._paste.die)
            item = replace(item, use="roll", faces=faces, warning="")
            item = item if faces else item.left_out(f"No {self._paste.die} result in it")
        return self._checked(item)

    def _checked(self, item: SortedLine) -> SortedLine:
        name = item.line.name
        is_gm = bool(name and item.who is None and comparable(name) == comparable(self._setup.gm))
        if is_gm and not item.change.use:
            return item.left_out("From the GM")
        if item.who == NOBODY:
            return replace(item if item.use == "left_out" else item.left_out("Not a fighter"), who=None)
        if item.use == "roll" and name and item.who is None:
            warning = f"{quoted_roll(item.text)} was not used, because {name} is not known to be a fighter."
            return replace(item.left_out("Who is this?", warning), unknown_roller=True)
        if item.use == "emote" and name and item.who is None and not item.change.use:
            return item.left_out("Not a fighter")
        if item.use == "emote" and not item.text.strip():
            return item.left_out("No words")
        if item.use == "emote" and len(item.text) > limits.NOTE_LENGTH:
            warning = f"An emote is over {limits.NOTE_LENGTH:,} characters, and is left out until it is shortened."
            return item.left_out("Too long", warning)
        return item


def _without_chatter(lines: list[SortedLine]) -> list[SortedLine]:
    """Beside a player's proper emotes, their short remarks such as "good roll" are talk."""
    actors = {item.who for item in lines if item.use == "emote" and item.is_action}

    def is_remark(item: SortedLine) -> bool:
        loose = item.text[:1].islower() and not item.text.endswith(".") and len(item.text) < 40
        return loose and item.who in actors and not (item.is_action or item.continues or item.change.use)

    return [item.left_out("Out of character") if item.use == "emote" and is_remark(item) else item for item in lines]
