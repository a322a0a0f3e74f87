"""A character's stats for one game, built from the description of that game's sheet."""

from msgspec.structs import asdict, replace

from engine.club.character import Character, character_sheets, stat_label, stats_of, with_stats
from engine.games import GAMES
from engine.rules.tables import Tables
from gui.roster.bonuses import BonusEditor
from gui.roster.names import usable_name
from gui.widgets.flow import Flow
from gui.widgets.forms import Form, section
from gui.widgets.layout import column, fill
from gui.widgets.list_editor import ListsEditor
from gui.widgets.sheet_controls import FieldControls
from gui.widgets.text import Text


class StatsEditor(Form):
    """The main game's `fields` and `lacking` are left for the caller to place, beside the level."""

    def __init__(self, game: str) -> None:
        super().__init__()
        self.game, self.sheet = game, character_sheets()[game]
        sheet, prefix = self.sheet, stat_label(game, "")
        self.fields, self.lacking = FieldControls(sheet.fields, self, prefix), Text("", "muted")
        self._lists = ListsEditor(sheet.lists, prefix)
        self._bonuses = BonusEditor(sheet.bonuses, prefix) if sheet.bonuses else None
        parts = column()
        if not sheet.is_main:
            figures = Flow(*self.fields.cells(), gap=8, on_baseline=True)
            parts.addWidget(section(GAMES[game].metadata.title, figures, self.lacking))
        for part in filter(None, (self._lists, self._bonuses)):
            self.include(part)
            parts.addWidget(part)
        fill(self, parts)
        self._lists.setVisible(bool(sheet.lists))

    def put(self, character: Character) -> None:
        values = asdict(stats_of(character, self.game))
        with self.filling():
            self.fields.put(values)
            self._lists.put(values)
            if self._bonuses:
                self._bonuses.put(values)

    def applied_to(self, character: Character) -> Character:
        names = iter(self._row_names())
        values = {key: tuple(replace(r, name=next(names)) for r in rows) for key, rows in self._lists.values().items()}
        values |= self.fields.values() | (self._bonuses.values() if self._bonuses else {})
        before = stats_of(character, self.game)
        after = replace(before, **values)
        return character if after == before else with_stats(character, self.game, after)

    def work_out(self, character: Character, tables: Tables) -> None:
        stats = stats_of(character, self.game)
        if self._bonuses:
            self._bonuses.show_sums(self.sheet.bonus_sums(character.level, stats, tables))
        self.lacking.say(self.sheet.lacking(stats))

    def _row_names(self) -> list[str]:
        names: list[str] = []
        typed = {field.value for field, _ in self._lists.names}
        for field, problem in self._lists.names:
            names.append(usable_name(field, problem, noun=self.sheet.row_noun, earlier=names, typed=typed))
        return names
