"""Takes the characters' stats for a rule set along to its new name, and back again."""

from engine.club.character import Character
from engine.club.rule_set_stats import stats_by_set, with_stats_for
from engine.errors import DuelSheetError
from engine.storage.data_store import DataStore
from engine.words import folded


class Renaming:
    """A character may have stats under the new name already, from a set that was deleted. `undo` gives those back."""

    def __init__(self, store: DataStore, old: str, new: str) -> None:
        self._store, self._old, self._new = store, folded(old), folded(new)
        self._before: dict[str, dict[str, object]] = {}  # by id, the stats of those who have some under the new name

    def apply(self) -> None:
        keeps_old = self._is_in_a_tournament(self._old)
        self._before = {}

        def renamed(character: Character) -> Character:
            if self._new in (stats := stats_by_set(character)):
                self._before[character.id] = stats
            return _moved(character, self._old, self._new, keep=keeps_old)

        self._store.roster.change_stats(renamed)

    def undo(self) -> None:
        keeps_new = self._is_in_a_tournament(self._new)

        def as_before(character: Character) -> Character:
            if (before := self._before.get(character.id)) is None:
                return _moved(character, self._new, self._old, keep=keeps_new)
            if self._old not in before or self._old == self._new:
                return character
            return with_stats_for(_moved(character, self._new, self._old, keep=True), self._new, before[self._new])

        self._store.roster.change_stats(as_before)

    def _is_in_a_tournament(self, name: str) -> bool:
        """Such a one has its own copy of the set, and goes on asking for the stats by that name."""
        try:
            stored = self._store.tournaments
        except DuelSheetError:
            return True  # it may be, once their file is put right
        every = (*stored.current.values(), *filter(None, [stored.draft]))
        return any(each.terms.rule_set and folded(each.terms.rule_set.name) == name for each in every)


def _moved(character: Character, old: str, new: str, *, keep: bool) -> Character:
    stats = stats_by_set(character)
    if old not in stats:
        return character
    return with_stats_for(character if keep else with_stats_for(character, old, {}), new, stats[old])
