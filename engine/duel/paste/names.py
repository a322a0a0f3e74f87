"""Tells which fighter a name in a chat stands for."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from itertools import islice

from engine.duel.paste.models import NOBODY
from engine.rules.setup import Fighter
from engine.words import first_name

_Known = list[tuple[str, int]]
_OPENING_WORDS = re.compile(r"[^\s,.:;!?*]++")
_END_OF_WORD = re.compile(r"\W")
_TAGS = re.compile(r"\[[^\[\]]*+\]|\([^()]*+\)")  # a Discord nick often has some: [GM] Dave (he/him)
_REALM_OR_TAG = re.compile(r"[-\[(]")
_POSSESSIVE = re.compile(r"['’]s?$")
# Final Fantasy XIV joins a visitor's home world to their surname, with a sign between that copying may drop.
_HOME_WORLD = re.compile(r"(\S++ \S*[a-z])[\ue000-\uf8ff]?[A-Z][a-z]{3,}")
_MOST_WORDS = 6
_LONGEST_NAME = 200


def comparable(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


class FighterNames:
    def __init__(
        self,
        fighters: Sequence[Fighter],
        remembered: Mapping[str, str],
        answers: Mapping[str, int],
        rollers: Collection[str] = (),
    ) -> None:
        """`remembered` gives a player's or character's name for a nick. `answers` are the GM's, and win."""
        self._own = [
            (comparable(name), who) for who, each in enumerate(fighters) for name in (each.name, each.player) if name
        ]
        self._answers = [(comparable(nick), who) for nick, who in answers.items()]
        self._known = self._own + [
            (comparable(nick), who) for nick, name in remembered.items() for who in _same(comparable(name), self._own)
        ]
        # World of Warcraft's names are one word. If Jon Vale rolls under that name, though, Jon is someone else.
        in_full = set(map(comparable, rollers))
        self._first_names = [
            (comparable(first_name(each.name)), who)
            for who, each in enumerate(fighters)
            if comparable(each.name) not in in_full
        ]
        aliases = [alias for alias, _ in self._known + self._answers + self._first_names]
        self._first_words = set(map(_first_word, aliases))
        self._without_realms = {alias.partition("-")[0] for alias in aliases}
        self._sides: dict[str, int | None] = {}
        self._starts: dict[str, tuple[str, int] | None] = {}

    def side_of(self, name: str) -> int | None:
        """A side, NOBODY if the GM has said so, or None if the name fits no fighter or several."""
        if name not in self._sides:
            side = self._look_up(comparable(name[:_LONGEST_NAME]))
            if side is None and (visitor := _HOME_WORLD.fullmatch(name[:_LONGEST_NAME])):
                side = self._look_up(comparable(visitor[1]))
            self._sides[name] = side
        return self._sides[name]

    def is_own_name(self, name: str) -> bool:
        """Whether it needs no nick to be known: a fighter's or a player's name, in full or for short."""
        name = comparable(name[:_LONGEST_NAME])
        if _same(name, self._answers + self._known[len(self._own) :]):
            return False
        return any(
            len(_same(name, own) or _same_but_for_realm(name, own)) == 1 for own in (self._own, self._first_names)
        )

    def at_start_of(self, words: str) -> tuple[str, int] | None:
        """The fighter's name that the words begin with, as it is written there, and their side."""
        start = words[:_LONGEST_NAME]
        if start not in self._starts:
            self._starts[start] = self._name_that_opens(start)
        return self._starts[start]

    def _name_that_opens(self, words: str) -> tuple[str, int] | None:
        if _first_word(comparable(words)) not in self._first_words:
            return None
        ends = [word.end() for word in islice(_OPENING_WORDS.finditer(words), _MOST_WORDS)]
        for end in reversed(ends):
            name = _POSSESSIVE.sub("", words[:end])
            # Only the last word may be a realm, or all of "Al-Draenor swings" would pass for Al.
            if "-" in name.rpartition(" ")[0] and not _same(comparable(name), self._known + self._answers):
                continue
            if (who := self.side_of(name)) not in (None, NOBODY):
                assert who is not None
                return name, who
        return None

    def _look_up(self, name: str) -> int | None:
        if _REALM_OR_TAG.search(name) is None and name not in self._without_realms:
            return None  # as nearly always for the first words of an emote, and quickly
        # A name in full is the better clue: an answer about Korrin-Draenor says nothing of a fighter called Korrin.
        sides = (
            _same(name, self._answers)
            or _same(name, self._known)
            or _same_but_for_realm(name, self._answers)
            or _same_but_for_realm(name, self._known)
            or _same(name, self._first_names)
            or _same_but_for_realm(name, self._first_names)
            or _same(_TAGS.sub("", name).strip(), self._known)
        )
        return sides.pop() if len(sides) == 1 else None


def nicks_after(
    remembered: Mapping[str, str], answers: Mapping[str, int], fighters: Sequence[Fighter]
) -> dict[str, str]:
    """The nicks to remember after the GM's answers. One that is nobody's is forgotten."""
    answered = set(map(comparable, answers))
    nicks = {nick: name for nick, name in remembered.items() if comparable(nick) not in answered}
    players = [comparable(each.player) for each in fighters]
    for nick, who in answers.items():
        if who != NOBODY:
            # A player's nick serves for their other characters too, unless they play two in this duel.
            alone = players[who] and players.count(players[who]) == 1
            nicks[nick] = fighters[who].player if alone else fighters[who].name
    return nicks


def _first_word(words: str) -> str:
    return _END_OF_WORD.split(words, maxsplit=1)[0]


def _same(name: str, known: _Known) -> set[int]:
    return {who for alias, who in known if alias == name}


def _same_but_for_realm(name: str, known: _Known) -> set[int]:
    # Only one of the two may lose its ending, or Jean-Luc would pass for Jean-Paul.
    return {who for alias, who in known if alias and (name.startswith(alias + "-") or alias.startswith(name + "-"))}
