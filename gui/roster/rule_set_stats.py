"""A character's HP and bonuses under each rule set, one set at a time."""

from engine.club.character import Character
from engine.club.rule_set_stats import has_stats_for, stats_in, with_stats_for
from engine.games import game_named
from engine.rules.rule_set import CUSTOM, RuleSet
from gui.duel.figures_form import FiguresForm
from gui.widgets.controls import Choice
from gui.widgets.flow import Flow, captioned
from gui.widgets.forms import Form, section
from gui.widgets.layout import column, fill
from gui.widgets.text import Text


class RuleSetStatsEditor(Form):
    def __init__(self) -> None:
        super().__init__()
        self._sets: dict[str, RuleSet] = {}
        self._character: Character | None = None
        self._picked: Choice[str] = Choice("Rule set", {})
        self._figures = FiguresForm("Rule set ")
        self.include(self._figures)
        note = Text(
            "A character has separate stats for each rule set. Leave HP empty to use the rule set's HP.", "muted"
        )
        fill(
            self,
            column(
                section("Stats for guild duels", Flow(captioned("Rule set", self._picked, 280)), self._figures, note)
            ),
        )
        self._picked.currentIndexChanged.connect(self._show)

    def offer(self, sets: list[RuleSet]) -> None:
        if sets != list(self._sets.values()):
            picked = self._picked.value if self._sets else None
            self._sets = {each.name: each for each in sets}
            self._picked.offer({name: name for name in self._sets}, picked)
            self._show()

    def put(self, character: Character) -> None:
        """Turns to a set that they have figures for, if they have none for the one shown."""
        self._character = character
        own = [name for name in self._sets if has_stats_for(character, name)]
        if own and self._picked.value not in own:
            self._picked.choose(own[0])
        self._show()

    def applied_to(self, character: Character) -> Character:
        if self._sets and self._character:
            character = with_stats_for(character, self._picked.value, self._figures.stats)
        self._character = character
        return character

    def _show(self) -> None:
        if self._sets and self._character:
            game = game_named(CUSTOM, self._sets[self._picked.value]).metadata
            assert game.character_sheet
            self._figures.put(game.character_sheet, stats_in(self._character, game))
