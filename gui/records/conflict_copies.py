"""Settling the second copies that sync programs leave in the data folder."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.club.house_rule_changes import differences
from engine.club.summary import summary_of
from engine.duel.duel import Duel
from engine.errors import CancelledError, ConflictError, DuelSheetError, StorageError
from engine.formats.duel_file import same_content
from engine.formats.roster.import_plan import ImportPlan
from engine.storage.house_rules_store import StoredHouseRules
from engine.storage.roster_store import Roster
from engine.storage.tournament_store import StoredTournaments
from engine.words import listed, quoted, quoted_whole, sentence
from gui.duel_controller import DuelController
from gui.records.two_copies import ChoiceOfCopy, TwoDuels, settled_by_logs
from gui.widgets.dialogs import Dialog, Question
from gui.widgets.progress import progress
from gui.widgets.text import Text

MakeDialog = Callable[[QWidget], Dialog]
_TOURNAMENT_NEWS = {
    "added": "{} was found in the data folder, and is now on the Tournament page.",
    "replaced": (
        "A conflicting copy of {} had more results, so it is now used. Yours is on the Tournament page, under Deleted."
    ),
    "kept": (
        "A conflicting copy of {} was found. Yours is kept, and the other is on the Tournament page, under Deleted."
    ),
}


@dataclass
class Findings:
    news: list[str] = field(default_factory=list)  # of the copies that needed no question
    questions: dict[Path, MakeDialog] = field(default_factory=dict)
    about_table: Path | None = None  # the one that is a copy of the duel on the table


def settle_copies(controller: DuelController, paths: list[Path]) -> Findings:
    """Settles those that need no question. It raises DuelSheetError if nothing can be saved."""
    findings = Findings()
    with progress("Comparing conflicting copies") as shown:
        for done, path in enumerate(paths):
            shown(done, len(paths))
            try:
                outcome = _settle(controller, path, findings)
            except (CancelledError, StorageError):
                raise
            except DuelSheetError as error:
                outcome = partial(_unreadable, controller, path, error.cause)
            if isinstance(outcome, str):
                findings.news.append(outcome)
            else:
                findings.questions[path] = outcome
    return findings


def _settle(controller: DuelController, path: Path, findings: Findings) -> str | MakeDialog:
    store = controller.session.store
    try:
        other = store.conflict_copies.read(path)
    except DuelSheetError as error:
        return partial(_unreadable, controller, path, error.cause)
    if isinstance(other, Duel):
        outcome = _settle_duel(controller, path, other)
        if controller.duel and controller.duel.id == other.id and not isinstance(outcome, str):
            findings.about_table = path
        return outcome
    if isinstance(other, Roster):
        if (
            store.conflict_copies.roster_merge(other).characters
            or store.conflict_copies.monster_merge(other).characters
        ):
            return partial(_two_rosters, controller, path, other)
        line_ups = store.roster.line_ups.saved
        store.conflict_copies.settle_roster(path, other, take=False)
        if store.roster.line_ups.saved != line_ups:
            return "A conflicting copy of the roster held other line-ups for quest fights. They were added to yours."
        return "A conflicting copy of the roster had nothing new."
    if isinstance(other, tuple):
        names = listed(map(quoted, store.conflict_copies.settle_rule_sets(path, other)))
        return (
            f"A conflicting copy of your guild rules {f'differed, and added {names}' if names else 'had nothing new'}."
        )
    if isinstance(other, StoredTournaments):
        outcomes = store.conflict_copies.settle_tournaments(path, other)
        news = (_TOURNAMENT_NEWS[outcome].format(name) for name, outcome in outcomes.items())
        return " ".join(news) or "A conflicting copy of the tournaments had nothing new."
    if not isinstance(other, StoredHouseRules):
        new = store.conflict_copies.settle_payments(path, other)
        return f"A conflicting copy of the list of payments {'was added to yours' if new else 'had nothing new'}."
    if other.rules != store.house_rules.current:
        return partial(_two_sets_of_rules, controller, path, other)
    store.conflict_copies.settle_house_rules(path, other, take=False)
    return "A conflicting copy of the house rules had nothing new."


def _settle_duel(controller: DuelController, path: Path, duel: Duel) -> str | MakeDialog:
    store, fighters = controller.session.store, summary_of(duel).title
    stored, take_in = store.duels.readable(duel.id), partial(store.conflict_copies.settle_duel, path, duel)
    if stored and not same_content(stored, duel):
        try:
            return settled_by_logs(controller.session, stored, duel, take_in)
        except ConflictError:
            return lambda parent: TwoDuels(parent, controller, quoted_whole(path.name), stored, duel, take_in, None)
    outcome = take_in()
    return {
        "added": f"{fighters} was found in the data folder, and is now in Records.",
        "kept": f"A copy of {fighters}, which you had deleted, was found. It is in Records, under Deleted.",
    }.get(outcome, f"A conflicting copy of {fighters} had nothing new.")


def _two_rosters(controller: DuelController, path: Path, other: Roster, parent: QWidget) -> Dialog:
    session, plan = controller.session, controller.session.store.conflict_copies.roster_merge(other)

    def settle(take: bool) -> None:
        kept = session.store.conflict_copies.settle_roster(path, other, take=take)
        session.tell(f"The other roster is kept in {kept}. To use it, import it on the Roster page.", stays=True)

    dialog = ChoiceOfCopy(parent, settle)
    dialog.add(Text(f"There are two copies of the roster: yours, and one in {quoted_whole(path.name)}."))
    monsters = session.store.conflict_copies.monster_merge(other)
    dialog.add_differences([*_differences(plan, ""), *_differences(monsters, " (monster)")])
    kept = "If you keep the file's copy, characters and ledger entries that are only in yours are kept too."
    saved = "The copy that you do not keep is saved as a file that you can import."
    deleted = " Monsters that you do not keep go to the deleted monsters." if monsters.characters else ""
    dialog.pin(Text(f"{kept} {saved}{deleted}", "muted"))
    return dialog


def _differences(plan: ImportPlan, kind: str) -> list[str]:
    changes = [f"{change.before.name}{kind}: {line}" for change in plan.changed for line in change.differences]
    return [*(f"Only in the file: {character.name}{kind}" for character in plan.added), *changes]


def _two_sets_of_rules(controller: DuelController, path: Path, other: StoredHouseRules, parent: QWidget) -> Dialog:
    session = controller.session

    def settle(take: bool) -> None:
        kept = session.store.conflict_copies.settle_house_rules(path, other, take=take)
        session.tell(
            f"The other house rules are kept in {kept}. To use them, import them on the House rules page.", stays=True
        )

    dialog = ChoiceOfCopy(parent, settle)
    dialog.add(Text(f"There are two copies of the house rules: yours, and one in {quoted_whole(path.name)}."))
    dialog.add_differences(
        [f"{part} · {line}" for part, line in differences(session.store.house_rules.current, other.rules)]
    )
    dialog.pin(Text("The copy that you do not keep is saved as a file that you can import.", "muted"))
    return dialog


def _unreadable(controller: DuelController, path: Path, cause: str, parent: QWidget) -> Dialog:
    def put_aside() -> None:
        controller.session.tell(f"The file is now at {controller.session.store.conflict_copies.put_aside(path)}")

    words = (
        "This file in your data folder cannot be read, so it is ignored. If a sync program is still downloading it, "
        "decide later. Otherwise move it to the folder for damaged files, where it is kept."
        f"\n\n{path}\n{sentence(cause)}"
    )
    return Question(parent, "A conflicting copy cannot be used", words, "Move it", put_aside, "Decide later")
