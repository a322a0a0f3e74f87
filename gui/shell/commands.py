"""Every command, with its menu and its keys. The menus and the list in Help are both made from this table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from engine.duel.duel import Duel
from engine.games import every_tactic

if TYPE_CHECKING:
    from gui.duel.page import DuelPage
    from gui.duel.play_base import BasePlay
    from gui.records.page import RecordsPage
    from gui.roster.page import RosterPage
    from gui.rule_sets.page import RuleSetsPage
    from gui.rules.page import HouseRulesPage
    from gui.tournament.page import TournamentPage


class CommandTarget(Protocol):
    """What the commands ask of the main window."""

    def duel_page(self) -> "DuelPage": ...
    def play(self) -> "BasePlay": ...
    def undoable(self) -> "BasePlay | RuleSetsPage": ...
    def roster_page(self) -> "RosterPage": ...
    def records_page(self) -> "RecordsPage": ...
    def house_rules_page(self) -> "HouseRulesPage": ...
    def guild_rules_page(self) -> "RuleSetsPage": ...
    def tournament_page(self) -> "TournamentPage": ...
    def pick_file(self) -> None: ...
    def show_backups(self) -> None: ...
    def compare_conflict_copies(self) -> None: ...
    def show_players_screen(self, *, full: bool = False) -> None: ...
    def show_manual(self) -> None: ...
    def show_keys(self) -> None: ...
    def show_nicks(self) -> None: ...
    def show_about(self) -> None: ...
    def change_text_size(self, by: int) -> None: ...
    def reset_text_size(self) -> None: ...
    def close(self) -> bool: ...


def _always(_duel: Duel | None) -> bool:
    return True


def _in_duel(duel: Duel | None) -> bool:
    return duel is not None


def _adjustable(duel: Duel | None) -> bool:
    return duel is not None and duel.can_be_adjusted


def _quest_is_over(duel: Duel | None) -> bool:
    return bool(duel and duel.result and duel.game.stakes.for_parties)


def _party_fights_on(duel: Duel | None) -> bool:
    return bool(duel and duel.game.is_party and not duel.state.decision)


def _has_log(duel: Duel | None) -> bool:
    return bool(duel and duel.log)


def _can_undo(duel: Duel | None) -> bool:
    return bool(duel and duel.undo_name)


def _has_undone(duel: Duel | None) -> bool:
    return bool(duel and duel.undone)


@dataclass(frozen=True)
class Command:
    text: str
    keys: str  # several are parted by "|"
    run: Callable[[CommandTarget], object]
    available: Callable[[Duel | None], bool] = _always  # given the duel on the table
    duel_page_only: bool = False  # keys such as Ctrl+Z must not change a duel that is out of sight
    tournament_page_only: bool = False


@dataclass(frozen=True)
class Switch:
    """A setting that is on or off."""

    text: str
    keys: str
    setting: str


@dataclass(frozen=True)
class Selector:
    """A setting with several values. Its keys move to the next one."""

    text: str
    keys: str
    setting: str
    choices: Callable[[], dict[str, str]]


def _chats() -> dict[str, str]:
    from engine.report.chat.safety import CHATS

    return {key: chat.label for key, chat in CHATS.items()}


def _in_play(
    text: str, keys: str, run: Callable[[CommandTarget], object], available: Callable[[Duel | None], bool] = _in_duel
) -> Command:
    return Command(text, keys, run, available, duel_page_only=True)


def _in_bracket(text: str, keys: str, run: Callable[[CommandTarget], object]) -> Command:
    return Command(text, keys, run, tournament_page_only=True)


Item = Command | Switch | Selector | None  # None is a separator

MENUS: dict[str, tuple[Item, ...]] = {
    "&File": (
        Command("New duel", "Ctrl+N", lambda w: w.duel_page().new_duel()),
        Command("New quest fight", "Shift+F3", lambda w: w.duel_page().new_quest()),
        Command("Resume a duel…", "Ctrl+R", lambda w: w.duel_page().resume()),
        Command("Open a file or record…", "Ctrl+O", lambda w: w.pick_file()),
        None,
        _in_play("Preview the record…", "Ctrl+Shift+P", lambda w: w.play().preview_record()),
        _in_play("Save the record as PDF…", "Ctrl+S", lambda w: w.play().save_record()),
        _in_play("Print the record…", "Ctrl+P", lambda w: w.play().print_record()),
        _in_play("Save the duel file…", "Ctrl+Shift+S", lambda w: w.play().save_duel_file()),
        Command("Print a paper duel sheet…", "Ctrl+B", lambda w: w.duel_page().paper_sheet()),
        None,
        Command("Quit", "Ctrl+Q", lambda w: w.close()),
    ),
    "&Duel": (
        _in_play("Undo", "Ctrl+Z", lambda w: w.undoable().undo(), _can_undo),
        _in_play("Redo", "Ctrl+Shift+Z|Ctrl+Y", lambda w: w.undoable().redo(), _has_undone),
        None,
        _in_play("Copy for chat", "Ctrl+C", lambda w: w.play().copy_for_chat()),
        _in_play("Paste dice and emotes", "Ctrl+V", lambda w: w.play().paste()),
        _in_play("Add an emote or note", "Ctrl+T", lambda w: w.play().write_note()),
        Command("Free roll", "Ctrl+D", lambda w: w.duel_page().free_roll()),
        None,
        _in_play("Correct an entry…", "F2", lambda w: w.play().correct(), _has_log),
        _in_play("Correct the set-up…", "Shift+F2", lambda w: w.play().correct_setup()),
        _in_play("Show corrections…", "F3", lambda w: w.play().show_amendments()),
        _in_play("Adjust a stat…", "Ctrl+J", lambda w: w.play().adjust(), _adjustable),
        _in_play("Reinforcements…", "Ctrl+Shift+J", lambda w: w.play().reinforce(), _party_fights_on),
        _in_play("End or void the duel…", "F4", lambda w: w.play().end_duel()),
        _in_play("Rematch", "Ctrl+Shift+R", lambda w: w.play().rematch()),
        _in_play("Next fight of the quest", "Shift+F4", lambda w: w.play().next_fight(), _quest_is_over),
    ),
    "&Round": (),  # filled with what the wizard offers at the moment
    "&Tournament": (
        Command("New tournament", "Ctrl+E", lambda w: w.tournament_page().new_tournament()),
        Command("All tournaments", "Ctrl+F6", lambda w: w.tournament_page().show_list()),
        Command("Import a tournament…", "Ctrl+F7", lambda w: w.tournament_page().import_tournament()),
        Command("Export the tournament…", "Ctrl+F8", lambda w: w.tournament_page().bracket().export()),
        None,
        Command("Start the next match", "F12", lambda w: w.tournament_page().bracket().start_next()),
        _in_bracket("Enter a result…", "Shift+F12", lambda w: w.tournament_page().bracket().type_result()),
        _in_bracket("Undo the bracket change", "Alt+Backspace", lambda w: w.tournament_page().bracket().undo()),
        _in_bracket("Redo the bracket change", "Alt+Shift+Backspace", lambda w: w.tournament_page().bracket().redo()),
        None,
        Command(
            "Copy the next match or final places",
            "Ctrl+F12",
            lambda w: w.tournament_page().bracket().sharing.copy_for_chat(),
        ),
        Command(
            "Copy the bracket as a picture", "Alt+F12", lambda w: w.tournament_page().bracket().sharing.copy_picture()
        ),
        Command("Print the tournament…", "Ctrl+Shift+F12", lambda w: w.tournament_page().bracket().sharing.print_out()),
        None,
        Command("Find an entrant", "Ctrl+Shift+F", lambda w: w.tournament_page().bracket().find_entrant()),
        Command("Entrants and places…", "Ctrl+F3", lambda w: w.tournament_page().bracket().show_entrants()),
        Command("Edit the tournament's set-up", "Ctrl+F2", lambda w: w.tournament_page().edit_setup()),
    ),
    "&Manage": (
        Command("New character", "Ctrl+Shift+N", lambda w: w.roster_page().new_character()),
        Command("Monsters", "Ctrl+Shift+M", lambda w: w.roster_page().show_monsters()),
        Command("Import a roster…", "Ctrl+I", lambda w: w.roster_page().import_roster()),
        Command("Export the roster…", "Ctrl+Shift+I", lambda w: w.roster_page().export_roster()),
        None,
        Command("Search the records", "Ctrl+F", lambda w: w.records_page().search()),
        Command("Standings…", "Ctrl+L", lambda w: w.records_page().show_standings()),
        Command("History and head-to-head…", "Ctrl+Shift+H", lambda w: w.records_page().show_history()),
        Command("Rewards owed…", "Ctrl+Shift+L", lambda w: w.records_page().show_owed()),
        None,
        Command("Import house rules…", "Ctrl+G", lambda w: w.house_rules_page().import_rules()),
        Command("Export house rules…", "Ctrl+Shift+G", lambda w: w.house_rules_page().export_rules()),
        None,
        Command("New rule set", "Ctrl+Shift+E", lambda w: w.guild_rules_page().new_rule_set()),
        Command("Practice duel with this rule set", "Ctrl+Shift+D", lambda w: w.guild_rules_page().practise()),
        Command("Preview the rules handout…", "Ctrl+Shift+Y", lambda w: w.guild_rules_page().preview_handout()),
        Command("Import a rule set…", "Ctrl+Shift+O", lambda w: w.guild_rules_page().import_rules()),
        Command("Export the rule set…", "Ctrl+Shift+X", lambda w: w.guild_rules_page().export()),
        Command("Deleted rule sets…", "Ctrl+Shift+U", lambda w: w.guild_rules_page().show_deleted()),
        None,
        Command("Back up and restore…", "Ctrl+Shift+B", lambda w: w.show_backups()),
        Command("Compare conflicting copies…", "Ctrl+Shift+K", lambda w: w.compare_conflict_copies()),
    ),
    "&Page": (),  # filled with the buttons of the page in sight
    "&View": (
        Command("Duel", "Ctrl+1", lambda w: w.duel_page()),
        Command("Roster", "Ctrl+2", lambda w: w.roster_page()),
        Command("Records", "Ctrl+3", lambda w: w.records_page()),
        Command("House rules", "Ctrl+4", lambda w: w.house_rules_page()),
        Command("Guild rules", "Ctrl+5", lambda w: w.guild_rules_page()),
        Command("Tournament", "Ctrl+6", lambda w: w.tournament_page()),
        None,
        _in_play("Show or hide the log in a narrow window", "F6", lambda w: w.play().toggle_log()),
        Command("Players' screen", "F5", lambda w: w.show_players_screen()),
        Command("Players' screen, full screen", "F11", lambda w: w.show_players_screen(full=True)),
        Switch("Hide exact scores from the players", "Shift+F5", "hide_scores"),
        Switch("Hide the monsters' stats from the players", "Ctrl+F5", "hide_monsters"),
        None,
        Selector(
            "Theme", "Ctrl+Shift+T", "theme", lambda: {"system": "Same as the system", "light": "Light", "dark": "Dark"}
        ),
        Command("Larger text", "Ctrl++|Ctrl+=", lambda w: w.change_text_size(+10)),
        Command("Smaller text", "Ctrl+-", lambda w: w.change_text_size(-10)),
        Command("Normal text size", "Ctrl+0", lambda w: w.reset_text_size()),
    ),
    "&Settings": (
        Switch("Quick pace", "F7", "quick_pace"),
        Switch("Type dice as totals", "F8", "totals"),
        Switch("Animate dice", "Shift+F8", "tumble"),
        Switch("Show the odds", "F9", "odds"),
        Selector("Tactics used for the odds", "Shift+F9", "tactics", every_tactic),
        Selector("Chat format", "Ctrl+Shift+C", "chat", _chats),
        Command("Chat nicknames…", "Ctrl+K", lambda w: w.show_nicks()),
        Selector(
            "Paper size",
            "Ctrl+Shift+A",
            "paper",
            lambda: {"": "Standard for your region", "A4": "A4", "Letter": "Letter"},
        ),
    ),
    "&Help": (
        Command("Manual", "F1", lambda w: w.show_manual()),
        Command("Keyboard shortcuts", "Shift+F1", lambda w: w.show_keys()),
        Command("About Duel Sheet", "Ctrl+F1", lambda w: w.show_about()),
    ),
}
