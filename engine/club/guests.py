"""Which guests are one person. A GM may type a guest's player one night and leave it out the next."""

from collections.abc import Iterable

from engine.club.matching import Identity, identity

Appearance = tuple[str, str, str]  # the id of a duel or a tournament, and a guest's name and player in it


class Guests:
    """One with no player is their namesake who has one, unless there are several, or the two have met (ruling)."""

    def __init__(self, appearances: Iterable[Appearance]) -> None:
        occasions: dict[tuple[str, str], list[str]] = {}
        for occasion, name, player in appearances:
            occasions.setdefault((name, player), []).append(occasion)
        seen_at: dict[Identity, set[str]] = {}
        players: dict[str, dict[str, str]] = {}  # by name: each of its players, and how that is spelt
        for (name, player), ids in occasions.items():
            known_as = identity(name, player)
            seen_at.setdefault(known_as, set()).update(ids)
            if known_as[1]:
                players.setdefault(known_as[0], {})[known_as[1]] = player
        self._players = {
            name: spelt
            for name, known in players.items()
            for player, spelt in known.items()
            if len(known) == 1 and seen_at[name, player].isdisjoint(seen_at.get((name, ""), ()))
        }

    def completed(self, name: str, player: str) -> tuple[str, str]:
        """With the player that was left out, if it is known."""
        folded_name, folded_player = identity(name, player)
        return name, player if folded_player else self._players.get(folded_name, player)

    def key(self, name: str, player: str) -> Identity:
        return identity(*self.completed(name, player))
