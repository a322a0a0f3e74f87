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
_STARTING = re.compile(r"(?<![a-z])start(?:ing)?(?![a-z])")
# "Character full name", "Name (IC)". "Character's pet name" is not one.
_CHARACTER_NAME = re.compile(r"(?:full)?name(?:char|character|pc|ic)|(?:char|character|pc|ic|incharacter)(?:full)?name")
# These may also be a player's account.
_NAME_IN_GAME = re.compile(r"(?:full)?name(?:ingame|toon|rp)|(?:ingame|toon|rp)(?:char|character)?(?:full)?name|ign")

# How surely a heading means its column. Of two headings for one column, the surer is taken.
_OWN, _USUAL, _AT_MOST, _OTHER_WORD, _LOOSELY, _AS_HANDLE, _AS_TOTAL = range(7)
# Clubs' files rely on these spellings, so a looser word beside one of them must never take its column.
_USUAL_SPELLINGS = (
    *("character name", "player name", "experience", "xp"),
    *("dex", "int", "hit points", "magic points", "armour", "weapon 1", "weapon 1 damage"),
)
_SURENESS = dict.fromkeys(_USUAL_SPELLINGS, _USUAL) | {"character": _AT_MOST, "discord name": _AS_HANDLE}

Meaning = tuple[str, int]  # a column, and how surely


def bare(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.casefold())


def _main_words(heading: str) -> str:
    return bare(_FILLER.sub(" ", heading.casefold().replace("_", " ")))


def _is_worded(heading: str, pattern: re.Pattern[str]) -> bool:
    return any(pattern.fullmatch(_main_words(each)) for each in (heading, _BRACKETS.sub("", heading)))


class Headings:
    def __init__(self) -> None:
        self.columns = columns = roster_columns()
        self._known = {bare(word): (key, _OTHER_WORD) for key, each in columns.items() for word in each.other_headings}
        for word, sureness in _SURENESS.items():
            if known := self._known.get(bare(word)):
                self._known[bare(word)] = known[0], sureness
        self._known |= {bare(key): (key, _OWN) for key in columns}
        self._found: dict[str, Meaning | None] = {}

    def columns_for(self, header: Sequence[str]) -> list[str]:
        """For each heading, the column that it means, or "". Of two that mean one equally surely, the first gets it.

        Only a column's own heading gets it twice, as that is a slip to be told of. Two of Notes are not.
        """
        meanings = {place: found for place, heading in enumerate(header) if (found := self._meaning(heading))}
        meanings |= _sign_up_meanings(header, meanings)
        surest: dict[str, int] = {}  # by column, its place
        for place in sorted(meanings, key=lambda place: meanings[place][1]):
            surest.setdefault(meanings[place][0], place)
        # Without the column that it needs, "Damage" may be anything.
        for column in self.columns:
            if (needed := self.columns[column].needs) and needed not in surest:
                surest.pop(column, None)
        used = {place: column for column, place in surest.items()}
        used |= {
            place: column for place, (column, sureness) in meanings.items() if sureness == _OWN and column != "notes"
        }
        return [used.get(place, "") for place in range(len(header))]

    def total_of(self, heading: str) -> str:
        """The column, Exp or money, if the heading says that the rewards are in it."""
        found = self._meaning(heading)
        return found[0] if found and found[1] == _AS_TOTAL else ""

    def says_starting(self, heading: str) -> bool:
        return bool(_STARTING.search(heading.casefold()))

    def missing(self, found: Sequence[str]) -> list[str]:
        """The required columns that are not among those found. A file for other games needs none of the main one's."""
        games = {self.columns[key].game for key in found if key} - {""}
        required = [key for key, each in self.columns.items() if each.required and (each.game in games or not games)]
        return [key for key in ("name", *(required if games else required[:1])) if key not in found]

    def _meaning(self, heading: str) -> Meaning | None:
        if heading not in self._found:
            self._found[heading] = self._look_up(heading) if 0 < len(heading) <= _LONGEST else None
        return self._found[heading]

    def _look_up(self, heading: str) -> Meaning | None:
        if found := self._known.get(bare(heading)):
            return found
        words = _main_words(heading)
        if found := self._known.get(words):
            return found[0], max(found[1], _OTHER_WORD)
        if _CHARACTER_NAME.fullmatch(words) or _NAME_IN_GAME.fullmatch(words):
            return "name", _OTHER_WORD
        if (found := self._known.get(_MAXIMUM.sub("", words))) and self.columns[found[0]].game:
            return found[0], _AT_MOST
        total = self._known.get(re.sub(r"^(?:total|current)|total$", "", words))
        if total and f"total {total[0]}" in TOTAL_COLUMNS:
            return total[0], _AS_TOTAL
        if (found := self._known.get(_OF_THE_CHARACTER.sub("", words))) and found[0] != "id":
            return found[0], _LOOSELY
        if (plain := _BRACKETS.sub("", heading)) != heading and (found := self._look_up(plain)):
            return found[0], max(found[1], _LOOSELY)
        return None


def _sign_up_meanings(header: Sequence[str], meanings: dict[int, Meaning]) -> dict[int, Meaning]:
    """On a sign-up form, Name beside Character Name is the name of whoever filled it in. Empty for any other header."""
    names = {place: header[place] for place, (column, _) in meanings.items() if column == "name"}
    others = {place: heading for place, heading in names.items() if not _is_plain_name(heading)}
    plain = names.keys() - others.keys()
    if not (plain and others):
        return {}
    characters = [place for place, heading in others.items() if _is_worded(heading, _CHARACTER_NAME)]
    # Beside a Player column, Name is the character unless another heading says outright that it is.
    if not any(column == "player" and sureness != _AS_HANDLE for column, sureness in meanings.values()):
        characters += [place for place, heading in others.items() if _main_words(heading) == "character"]
        characters += [place for place, heading in others.items() if _is_worded(heading, _NAME_IN_GAME)]
    # "PC" or "Char" may head a yes or a score, so they count only where the form asks for "your name".
    if all("your" in names[place].casefold() for place in plain):
        characters += others
    if not characters:
        return {}
    # Player and Player Name are surer than such a Name; Owner and Discord name are not.
    return dict.fromkeys(plain, ("player", _AT_MOST)) | {characters[0]: ("name", _OWN)}


def _is_plain_name(heading: str) -> bool:
    """Name, "Your name" or "Name (first and last)", which do not say whose it is."""
    says_whose = _is_worded(heading, _CHARACTER_NAME) or _is_worded(heading, _NAME_IN_GAME)
    return _main_words(_BRACKETS.sub("", heading)) == "name" and not says_whose
