"""The GM's own rule sets as the page has them, which one is shown, and the steps that Undo takes back."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from engine.club.names import numbered
from engine.formats.rule_set_file import bundled_rule_sets
from engine.rules.rule_set import RuleSet
from engine.storage.data_store import DataStore
from engine.storage.rule_set_renaming import Renaming
from engine.storage.rule_set_store import check_set_name
from engine.words import folded

NEW_NAME = "My rules"
_MOST_STEPS = 500


class _State(NamedTuple):
    sets: tuple[RuleSet, ...]
    shown: str  # by name, of an own set or a bundled one
    deleted: tuple[RuleSet, ...]


class _Step(NamedTuple):
    name: str
    before: _State
    after: _State
    renaming: Renaming | None = None


class History:
    """Nothing reaches the store until `save`."""

    def __init__(self, store: DataStore) -> None:
        self._store = store
        self._stored, self._stored_deleted = store.rule_sets.own, store.rule_sets.deleted
        self._state = _State(self._stored, "", self._stored_deleted)
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        self._typed_in: object = None
        self._renames: list[Callable[[], None]] = []  # that the characters' stats have yet to follow

    @property
    def own(self) -> tuple[RuleSet, ...]:
        return self._state.sets

    @property
    def deleted(self) -> tuple[RuleSet, ...]:
        return self._state.deleted

    @property
    def bundled(self) -> list[RuleSet]:
        return [each for each in bundled_rule_sets() if folded(each.name) not in (folded(own.name) for own in self.own)]

    @property
    def shown(self) -> RuleSet:
        every = (*self.own, *self.bundled)
        return next((each for each in every if each.name == self._state.shown), every[0])

    @property
    def shows_own(self) -> bool:
        return self.shown in self.own

    @property
    def undo_name(self) -> str:
        return self._done[-1].name if self._done else ""

    @property
    def redo_name(self) -> str:
        return self._undone[-1].name if self._undone else ""

    def check_name(self, name: str) -> None:
        """As a new one for the shown set."""
        others = (each for each in (*self.own, *self.bundled) if each is not self.shown or not self.shows_own)
        check_set_name(name, {folded(each.name) for each in others})

    def show(self, name: str) -> None:
        self._state, self._typed_in = self._state._replace(shown=name), None

    def edit(self, rules: RuleSet, step: str, typed_in: object = None) -> None:
        """The shown set takes all but the name of `rules`. Keys typed one after another in a field are one step."""
        rules = replace(rules, name=self.shown.name)
        if rules == self.shown:
            return
        goes_on = typed_in is not None and typed_in is self._typed_in
        if not self.shows_own:
            self.add(self._made_own(rules, self._free_name(NEW_NAME)), step)
        elif goes_on:
            self._state = self._with_shown_as(rules)
            self._done[-1] = self._done[-1]._replace(after=self._state)
        else:
            self._take(step, self._with_shown_as(rules))
        self._typed_in = typed_in

    def rename(self, name: str) -> None:
        if not self.shows_own:
            self.add(self._made_own(self.shown, name), "the new name")
            return
        renaming = Renaming(self._store, self.shown.name, name)
        self._renames.append(renaming.apply)
        self._take("the new name", self._with_shown_as(replace(self.shown, name=name)), renaming)

    def duplicate(self) -> None:
        name = self._free_name(self.shown.name if self.shows_own else NEW_NAME)
        self.add(replace(self.shown, name=name) if self.shows_own else self._made_own(self.shown, name), "the copy")

    def start_new(self) -> None:
        name = self._free_name(NEW_NAME)
        self.add(replace(bundled_rule_sets()[0], name=name, credit="", notes=""), "the new rule set")

    def add(self, rules: RuleSet, step: str) -> None:
        """In the place of any own set that has its name, which goes among the deleted."""
        same = [at for at, each in enumerate(self.own) if folded(each.name) == folded(rules.name)]
        at = same[0] if same else len(self.own)
        deleted = (*self.deleted, *self.own[at : at + 1])
        self._take(step, _State((*self.own[:at], rules, *self.own[at + 1 :]), rules.name, deleted))

    def delete(self) -> None:
        kept = tuple(each for each in self.own if each is not self.shown)
        self._take("deleting the rule set", _State(kept, "", (*self.deleted, self.shown)))

    def bring_back(self, at: int) -> None:
        """By its place among the deleted."""
        rules = replace(self.deleted[at], name=self._free_name(self.deleted[at].name))
        others = (*self.deleted[:at], *self.deleted[at + 1 :])
        self._take("restoring the rule set", _State((*self.own, rules), rules.name, others))

    def undo(self) -> None:
        step = self._done.pop()
        self._undone.append(step)
        self._go(step.before, step.renaming.undo if step.renaming else None)

    def redo(self) -> None:
        step = self._undone.pop()
        self._done.append(step)
        self._go(step.after, step.renaming.apply if step.renaming else None)

    def save(self) -> None:
        with self._store.folder.batch():  # so that the page does not take its own save for someone else's
            self._store.rule_sets.save_all(self.own, self.deleted)
            self._stored, self._stored_deleted = self.own, self._store.rule_sets.deleted
            while self._renames:
                self._renames[0]()
                del self._renames[0]

    def follow_store(self) -> bool:
        """Whether something else has changed the sets, as a restore does. Undo must not take that back unseen.

        What could not be saved until now is kept beside them.
        """
        stored = self._store.rule_sets.own, self._store.rule_sets.deleted
        if stored == (self._stored, self._stored_deleted):
            return False
        unsaved = [each for each in self.own if each not in self._stored]
        self._stored, self._stored_deleted = stored
        self._state = self._state._replace(sets=self._stored, deleted=self._stored_deleted)
        for rules in unsaved:
            self.add(replace(rules, name=self._free_name(rules.name)), "")
        self._done, self._undone, self._renames, self._typed_in = [], [], [], None
        return True

    def _free_name(self, wanted: str) -> str:
        return numbered(wanted.strip(), 1, [each.name for each in (*self.own, *self.bundled)])[0]

    def _made_own(self, rules: RuleSet, name: str) -> RuleSet:
        """The example's notes and credit would be untrue of the GM's copy."""
        example = self.shown
        texts = {key: "" for key in ("credit", "notes") if getattr(rules, key) == getattr(example, key)}
        return replace(rules, name=name, **texts)

    def _with_shown_as(self, rules: RuleSet) -> _State:
        shown = self.shown
        return _State(tuple(rules if each is shown else each for each in self.own), rules.name, self.deleted)

    def _take(self, name: str, after: _State, renaming: Renaming | None = None) -> None:
        before = self._state._replace(shown=self.shown.name)
        self._done = [*self._done[-_MOST_STEPS:], _Step(name, before, after, renaming)]
        self._state, self._undone, self._typed_in = after, [], None

    def _go(self, target: _State, rename: Callable[[], None] | None) -> None:
        self._renames += [rename] if rename else []
        self._state, self._typed_in = target, None
