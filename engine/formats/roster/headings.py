"""Which of the roster's columns a spreadsheet's heading means."""

import re
from collections.abc import Sequence

from engine.formats.roster.columns import TOTAL_COLUMNS, roster_columns

# Words that a form's question or a careful heading adds: "What is your character's name?", "Starting gold".
_FILLER = re.compile(r"\b(?:what|whats|is|the|your|of|s|starting|start|base)\b")
_MAXIMUM = re.compile(r"^max(?:imum)?|max(?:imum)?$")
_BRACKETS = re.compile(r"\(.*?\)|\[.*?\]")
_OF_THE_CHARACTER = re.compile(r"^char(?:acter)?")
_LONGEST = 200

# How surely a heading means its column. Of two headings for one column, the surer is taken.
_OWN, _AT_MOST, _OTHER_WORD, _LOOSELY, _AS_TOTAL = range(5)


def bare(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.casefold())


class Headings:
    def __init__(self) -> None:
        self.columns = columns = roster_columns()
        self._known = {bare(word): (key, _OTHER_WORD) for key, each in columns.items() for word in each.other_headings}
        self._known |= {bare(key): (key, _OWN) for key in columns}
        self._found: dict[str, tuple[str, int] | None] = {}

    def columns_for(self, header: Sequence[str]) -> list[str]:
        """For each heading, the column that it means, or "". Two that mean one column equally surely both get it."""
        meanings = [self._meaning(heading) for heading in header]
        if ("name", _OTHER_WORD) in meanings:
            # On a sign-up form, Name beside Character Name is the name of whoever filled it in.
            meanings = [("player", _LOOSELY) if each == ("name", _OWN) else each for each in meanings]
        surest: dict[str, int] = {}
        for column, sureness in filter(None, meanings):
            surest[column] = min(sureness, surest.get(column, sureness))
        # Without the column that it needs, "Damage" may be anything. Under its own heading it is a slip to be told of.
        for column, sureness in list(surest.items()):
            if sureness != _OWN and (needed := self.columns[column].needs) and needed not in surest:
                del surest[column]
        return [each[0] if each and each[1] == surest.get(each[0]) else "" for each in meanings]

    def is_total(self, heading: str) -> bool:
        """Whether it says that its Exp or money has the rewards in it."""
        return (self._meaning(heading) or ("", _OWN))[1] == _AS_TOTAL

    def missing(self, found: Sequence[str]) -> list[str]:
        """The required columns that are not among those found. A file for other games needs none of the main one's."""
        games = {self.columns[key].game for key in found if key} - {""}
        required = [key for key, each in self.columns.items() if each.required and (each.game in games or not games)]
        return [key for key in ("name", *(required if games else required[:1])) if key not in found]

    def _meaning(self, heading: str) -> tuple[str, int] | None:
        if heading not in self._found:
            self._found[heading] = self._look_up(heading) if 0 < len(heading) <= _LONGEST else None
        return self._found[heading]

    def _look_up(self, heading: str) -> tuple[str, int] | None:
        if found := self._known.get(bare(heading)):
            return found
        words = bare(_FILLER.sub(" ", heading.casefold().replace("_", " ")))
        if found := self._known.get(words):
            return found[0], _OTHER_WORD if found != ("name", _OWN) else _OWN
        if (found := self._known.get(_MAXIMUM.sub("", words))) and self.columns[found[0]].game:
            return found[0], _AT_MOST
        total = self._known.get(re.sub(r"^(?:total|current)|total$", "", words))
        if total and f"total {total[0]}" in TOTAL_COLUMNS:
            return total[0], _AS_TOTAL
        if (found := self._known.get(_OF_THE_CHARACTER.sub("", words))) and found[0] != "id":
            return found[0], _LOOSELY
        if (plain := _BRACKETS.sub("", heading)) != heading and (found := self._look_up(plain)):
            return found[0], found[1] if found[0] == "name" and found[1] != _OWN else max(found[1], _LOOSELY)
        return None
