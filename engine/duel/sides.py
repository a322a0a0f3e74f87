"""Who fights whom, in few enough words for a list or a title, however many they are."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from engine.rules.game import Game

_MOST_LETTERS, _MOST_SIDES = 34, 3  # what a column of the records holds
_NUMBER = re.compile(r"(?<=\S) [0-9]{1,2}$")


def teams_of(game: Game[Any]) -> tuple[tuple[int, ...], ...]:
    """Each team's members. In a duel each fighter is a team."""
    return tuple(tuple(who for who in game.sides if game.teams[who] == team) for team in dict.fromkeys(game.teams))


def kind_of(monster_name: str) -> str:
    """Goblin for "Goblin 3"."""
    return _NUMBER.sub("", monster_name)


def group_text(names: Sequence[str], monsters: Sequence[bool], members: Iterable[int]) -> str:
    """Such as "Jon, Sally" or "Goblin × 4, Wolf and 2 more". The first is always named in full."""
    members = list(members)
    kinds = [kind_of(names[who]) if monsters[who] else names[who] for who in members]
    counts, alone = Counter(kinds), {kind: names[who] for kind, who in zip(kinds, members, strict=True)}
    parts = [f"{kind} × {count}" if count > 1 else alone[kind] for kind, count in counts.items()]
    sizes, text = list(counts.values()), ""
    for named in range(len(parts), 0, -1):
        text = ", ".join(parts[:named]) + (f" and {sum(sizes[named:])} more" if sizes[named:] else "")
        if len(text) <= _MOST_LETTERS:
            break
    return text


def side_texts(game: Game[Any]) -> tuple[str, ...]:
    """One for each team, or for the first few and then the rest."""
    if not game.is_party:
        return game.names
    texts = [group_text(game.names, game.monsters, members) for members in teams_of(game)]
    if len(texts) > _MOST_SIDES:
        texts[_MOST_SIDES - 1 :] = [f"{len(texts) - _MOST_SIDES + 1} more teams"]
    return tuple(texts)


def versus(game: Game[Any]) -> str:
    return " v ".join(side_texts(game))
