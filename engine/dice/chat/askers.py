"""Tells whose roll it is when a bot's answer names nobody, from the requests above it."""

from collections import deque
from typing import NamedTuple

# How a request starts, for the bots whose answers may name nobody. Rollem takes a bare formula.
_PREFIXES = {"Sopel": ".", "DiceServ": "!", "Avrae": "!", "Dice Maiden": "/", "Rollem": ""}
_MOST_WAITING = 40


class _Request(NamedTuple):
    name: str | None
    prefix: str


class Askers:
    """A bot answers in turn, but passes over a request that it does not know. That shows only when one is left over."""

    def __init__(self) -> None:
        self._waiting: deque[_Request] = deque(maxlen=_MOST_WAITING)
        self._has_requests = False
        self._answered: list[int] = []  # the places of the rolls given out since the last time that nobody waited
        self._contested: list[int] = []  # those of them for which several people waited
        self._doubtful: set[int] = set()

    def ask(self, name: str | None, command: str) -> None:
        if not self._waiting:
            self._answered, self._contested = [], []
        times, repeats, _ = command.partition("#")  # Rollem answers 2#1d20 with two rolls
        count = int(times) if repeats and times.isdecimal() and len(times) < 3 else 1
        self._waiting.extend([_Request(name, command[0] if command[0] in "/!." else "")] * count)
        self._has_requests = True

    def is_anyone_waiting(self) -> bool:
        return bool(self._waiting)

    def answered_by_name(self, name: str) -> None:
        own = next((each for each in self._waiting if (each.name or "").casefold() == name.casefold()), None)
        if own:
            self._waiting.remove(own)

    def roller(self, place: int, source: str) -> str | None:
        """Who asked for the roll at this place, which `source` printed."""
        if not self._waiting:
            if self._has_requests:  # a request is missing, so the answers before this one may be out of step too
                self._doubtful.update(self._answered, [place])
                self._answered = []
            return None
        prefix = _PREFIXES.get(source.partition(",")[0])
        # A room may have given its bot another prefix.
        fitting = [each for each in self._waiting if each.prefix == prefix] or list(self._waiting)
        while self._waiting.popleft() != fitting[0]:
            pass
        self._answered.append(place)
        if len({each.name for each in fitting}) > 1:
            self._contested.append(place)
        return fitting[0].name

    def give_up(self) -> None:
        """No more answers will come to the requests so far."""
        if self._waiting:
            self._doubtful.update(self._contested)
        self._waiting.clear()
        self._answered, self._contested = [], []

    def doubtful_places(self) -> set[int]:
        """Once the paste has ended, the rolls that may have gone to the wrong person."""
        self.give_up()
        return self._doubtful
