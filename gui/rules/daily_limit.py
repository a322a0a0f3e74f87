"""The daily limit's part of the House rules page."""

from msgspec.structs import replace

from engine.club.daily_limit import HIGHEST_LIMIT, NO_LIMIT, PUBLISHED_LIMIT, limit_text
from engine.club.house_rules import HouseRules
from gui.rules.part import Origin, RulesPart
from gui.widgets.controls import Check, Number
from gui.widgets.flow import Flow, captioned
from gui.widgets.forms import section
from gui.widgets.layout import column, fill
from gui.widgets.text import Text

_PUBLISHED = (
    "The published Vega rules give each player two duels a day with the same GM. "
    "The New duel page shows the count, and asks you for a reason before it allows a duel over the limit."
)
_COUNTING = (
    "Duels are counted by player, on the date that they started. Lethal and non-lethal Vega duels count, finished or "
    "not. Void duels, quests and other games do not. A tournament's duels count only if its set-up says so."
)


class DailyLimit(RulesPart):
    def __init__(self) -> None:
        super().__init__()
        self._on = Check("Limit each player's duels in a day", True)
        self._most = Number("Duels per day", PUBLISHED_LIMIT, 1, HIGHEST_LIMIT)
        self._origin = Origin()
        self._on.toggled.connect(self.changed)
        self._most.valueChanged.connect(self.changed)
        number = Flow(captioned("Duels per day", self._most, 110))
        limit = section("Daily limit", Text(_PUBLISHED, "muted"), self._on, number, self._origin)
        fill(self, column(limit, section("Which duels count (ruling)", Text(_COUNTING))))

    def put(self, rules: HouseRules) -> None:
        self._on.setChecked(rules.daily_limit != NO_LIMIT)
        self._most.setValue(rules.daily_limit or PUBLISHED_LIMIT)

    def applied_to(self, rules: HouseRules) -> HouseRules:
        limit = self._most.value() if self._on.isChecked() else NO_LIMIT
        self._most.setEnabled(limit != NO_LIMIT)
        differs = limit != PUBLISHED_LIMIT
        house_rule = f"House rule: {limit_text(limit)}. Published: {limit_text(PUBLISHED_LIMIT)}"
        self._origin.mark(house_rule if differs else "Published", stands_out=differs)
        return replace(rules, daily_limit=limit)
