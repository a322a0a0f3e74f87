"""Searching and sorting the stored duels. What does not depend on the typed words is kept between key presses."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from operator import attrgetter
from typing import Any

from engine.club.duel_filter import EVERY_DUEL, DuelFilter
from engine.club.summary import Summary

_ACCENTS = re.compile("[\u0300-\u036f]")
_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905


def plain(text: str) -> str:
    """As it is searched and sorted: "Zoë" is found by "zoe"."""
    return text.lower() if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()


@lru_cache(maxsize=8192)
def _day_words(day: date | None) -> str:
    return f"{day} {_MONTHS[day.month - 1]}" if day else ""


def _fighters(duel: Summary) -> str:
    return " ".join((*duel.names, *duel.quest.team_names) if duel.quest else duel.names)


def _players(duel: Summary) -> str:
    return " ".join(duel.players)


def _everything(duel: Summary) -> str:
    ending = duel.result.ending if duel.result else ""
    return " ".join((_fighters(duel), *duel.players, duel.gm, duel.room, *duel.tags, ending, _day_words(duel.day)))


FIELDS: dict[str, Callable[[Summary], str]] = {
    "All fields": _everything,
    "Fighters": _fighters,
    "Players": _players,
    "GM": attrgetter("gm"),
}
KINDS: dict[str, Callable[[Summary], bool] | None] = {
    "All duels": None,
    "Finished": lambda duel: duel.result is not None and not duel.void,
    "Unfinished": lambda duel: duel.result is None,
    "Void": attrgetter("void"),
    "Corrected": attrgetter("corrected"),
    "Disputed": attrgetter("disputed"),
}
ORDERS: dict[str, Callable[[Summary], Any]] = {
    "Date": attrgetter("order"),
    "Fighter": lambda duel: plain(duel.sides[0]),
    "Opponent": lambda duel: plain(duel.sides[1]),
    "Game": attrgetter("tags"),
    "GM": lambda duel: plain(duel.gm),
    "Result": lambda duel: plain(duel.headline),
}


@dataclass(frozen=True)
class Filters:
    wanted: DuelFilter = EVERY_DUEL
    kind: str = "All duels"
    order: str = "Date"
    descending: bool = True


class DuelSearch:
    def __init__(self, newest_first: Sequence[Summary]) -> None:
        self.duels = newest_first
        self._filtered: tuple[Filters, list[Summary]] | None = None
        self._texts: dict[str, list[str]] = {}

    def find(self, filters: Filters, field: str, typed: str) -> list[Summary]:
        """The duels in which every typed word is found."""
        if self._filtered is None or self._filtered[0] != filters:
            self._filtered, self._texts = (filters, self._narrow(filters)), {}
        duels, words = self._filtered[1], plain(typed).split()
        if not words:
            return duels
        if field not in self._texts:
            self._texts[field] = list(map(plain, map(FIELDS[field], duels)))
        texts = self._texts[field]
        places: Sequence[int] = range(len(duels))
        for word in words:
            places = [at for at in places if word in texts[at]]
        return [duels[at] for at in places]

    def _narrow(self, filters: Filters) -> list[Summary]:
        duels = list(filter(KINDS.get(filters.kind), self.duels))
        if filters.wanted != EVERY_DUEL:
            duels = list(filter(filters.wanted.keeps, duels))
        return sorted(duels, key=ORDERS[filters.order], reverse=filters.descending)
