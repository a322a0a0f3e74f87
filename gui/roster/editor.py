"""A character's sheet. Whatever is typed in it makes a character that can be saved."""

from msgspec.structs import asdict, replace

from engine.club.character import MOST_MONEY, Character, character_sheets, main_game
from engine.rules.sheet_fields import NumberField
from engine.rules.tables import Tables
from gui.roster.lists import RosterList
from gui.roster.names import UNNAMED, usable_name
from gui.roster.notes import NotesEditor
from gui.roster.rule_set_stats import RuleSetStatsEditor
from gui.roster.stats_editor import StatsEditor
from gui.widgets.flow import Flow, captioned
from gui.widgets.forms import Form, NameField
from gui.widgets.layout import Panel, column, discard, fill
from gui.widgets.sheet_controls import FieldControls
from gui.widgets.text import problem_label

_FIELDS = (
    NumberField("level", "Level", 1),
    NumberField("exp", "Starting Exp", most=MOST_MONEY, width=108),
    NumberField("money", "Starting money", -MOST_MONEY, MOST_MONEY, width=108),
)


class CharacterEditor(Form):
    def __init__(self) -> None:
        super().__init__()
        self._opened = Character(UNNAMED)
        self.name, self.player = NameField("Name"), NameField("Player", placeholder="Who plays them")
        self._name_problem, self._player_problem = problem_label(), problem_label()
        self._figures, main = FieldControls(_FIELDS, self), StatsEditor(main_game())
        self._stats = {main.game: main}
        for field in (self.name, self.player):
            field.textChanged.connect(self.changed)
        self.include(main)
        player = captioned("Player", self.player, 250, grows=True)
        names = Flow(captioned("Name", self.name, 250, grows=True), player)
        level, *earnings = self._figures.cells()
        self._for_players = [cell.widget for cell in (player, *earnings)]
        figures = Flow(level, *main.fields.cells(), *earnings, gap=8)
        self.notes = NotesEditor()
        self.include(self.notes)
        basics = Panel(column(names, self._name_problem, self._player_problem, figures, main.lacking, self.notes))
        self.rule_sets = RuleSetStatsEditor()
        self.include(self.rule_sets)
        self._for_players.append(self.rule_sets)
        self._parts = column(basics, main)
        fill(self, column(self._parts, self.rule_sets))

    def turn_to(self, kind: RosterList) -> None:
        for widget in self._for_players:
            widget.setVisible(kind.of_players)

    def follow_games(self) -> bool:
        """Gives each game with stats its section, as games may come and go. Says whether any has changed."""
        sheets = character_sheets()
        gone = [game for game, editor in self._stats.items() if sheets.get(game) is not editor.sheet]
        discard(*(self._stats.pop(game) for game in gone))
        new = [game for game in sheets if game not in self._stats]
        for game in new:
            editor = self._stats[game] = StatsEditor(game)
            self.include(editor)
            self._parts.addWidget(editor)
        return bool(gone or new)

    def put(self, character: Character) -> None:
        self._opened = character
        with self.filling():
            self.name.put(character.name)
            self.player.put(character.player)
            self.notes.field.put(character.notes)
            self._figures.put(asdict(character))
            for editor in self._stats.values():
                editor.put(character)
            self.rule_sets.put(character)
        self.applied_to(character)  # for what it says of the names

    def applied_to(self, character: Character) -> Character:
        name = usable_name(self.name, self._name_problem)
        for editor in self._stats.values():
            character = editor.applied_to(character)
        return replace(
            self.rule_sets.applied_to(character),
            name=name,
            player=usable_name(self.player, self._player_problem, required=False),
            sample=self._opened.sample and name == self._opened.name,  # a new name makes a sample the GM's own
            notes=self.notes.usable_text(),
            **self._figures.values(),
        )

    def work_out(self, character: Character, tables: Tables) -> None:
        for editor in self._stats.values():
            editor.work_out(character, tables)

    @property
    def naming(self) -> bool:
        return self.name.hasFocus() or self.player.hasFocus()
