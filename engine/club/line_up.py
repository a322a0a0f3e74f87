"""Who stands on which team in a quest fight, and on what terms. It names characters and monsters, and copies none."""

from typing import Any, Literal

from msgspec import Struct

from engine import limits
from engine.rules.setup import Rewards


class Member(Struct, frozen=True, omit_defaults=True):
    """A character, a guest, or a number of one kind of monster."""

    kind: Literal["character", "guest", "monster"]
    name: str
    id: str = ""  # on the list of characters or of monsters
    player: str = ""
    count: int = 1
    brings: tuple[str, ...] | None = None  # None for their first attacks
    stats: dict[str, Any] | None = None  # as a duel file has a fighter, for one of an earlier fight who is on no list
    hp: int | None = None  # what they arrive with; None is full
    mp: int | None = None


class Team(Struct, frozen=True):
    name: str
    members: tuple[Member, ...] = ()


class LineUp(Struct, frozen=True, omit_defaults=True):
    teams: tuple[Team, ...]
    options: tuple[str, ...] = ()
    deadly: bool = False
    rewards: Rewards = {}
    name: str = ""  # a saved one is known by it


def check_line_up(line_up: LineUp) -> None:
    """Only what saving it needs. Whether it can fight is found out when it is used."""
    limits.check_text(line_up.name, "the line-up's name", required=True)
