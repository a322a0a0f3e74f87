"""One game's rulings and rewards, made from what the game says of itself."""

from msgspec.structs import replace

from engine.club.house_rules import HouseRules
from engine.rules.metadata import GameMetadata, Ruling, Stakes
from engine.rules.outcome import pay_text, pays
from engine.rules.setup import ROLES, RulingValue
from gui.rules.part import Origin, RulesPart
from gui.widgets.controls import Choice, Number
from gui.widgets.flow import Cell, Flow
from gui.widgets.forms import section
from gui.widgets.layout import Panel, column, fill, holder
from gui.widgets.text import Text


class _RulingRow(RulesPart):
    def __init__(self, metadata: GameMetadata, ruling: Ruling) -> None:
        super().__init__()
        self._game, self._ruling = metadata.key, ruling
        self._control: Choice[RulingValue] | Number
        if ruling.choices:
            self._control = Choice(ruling.title, ruling.choices)
            self._control.currentIndexChanged.connect(self.changed)
        else:
            self._control = Number(ruling.title, 1, 1, ruling.most)
            self._control.valueChanged.connect(self.changed)
        self._control.setAccessibleDescription(ruling.left_open)
        self._origin = Origin()
        question = holder(column(Text(ruling.title, "strong"), Text(ruling.left_open, "muted"), None, gap=3))
        answer = holder(column(self._control, self._origin, None, gap=3))
        flow = Flow(Cell(question, 520, grows=True), Cell(answer, 330), gap=8)
        fill(self, column(Panel(column(flow), "group", (12, 8, 12, 8))))

    def put(self, rules: HouseRules) -> None:
        value = rules.rulings_for(self._game)[self._ruling.key]
        if isinstance(self._control, Choice):
            self._control.choose(value)
        else:
            self._control.setValue(int(value))

    def applied_to(self, rules: HouseRules) -> HouseRules:
        ruling = self._ruling
        value = self._control.value if isinstance(self._control, Choice) else self._control.value()
        differs = value != ruling.default
        default = f"House rule. Default: {ruling.wording(ruling.default)}" if differs else "Default"
        self._origin.mark(default, stands_out=differs)
        own = rules.rulings.get(self._game, {}) | {ruling.key: value}
        if not differs:
            del own[ruling.key]
        return replace(rules, rulings=rules.rulings | {self._game: own})


class _RewardRow(RulesPart):
    def __init__(self, metadata: GameMetadata, stakes: Stakes, role: str) -> None:
        super().__init__()
        self._game, self._stakes, self._role = metadata.key, stakes, role
        name = f"{stakes.label} {role}".strip().capitalize()
        self._exp, self._money = Number(f"{name} Exp"), Number(f"{name} money")
        for number in (self._exp, self._money):
            number.valueChanged.connect(self.changed)
        self._origin = Origin()
        title = "Yield or forfeit" if role == "yield" else role.title()
        title += f", {stakes.lose_condition}" if role == "lose" and stakes.lose_condition else ""
        words = holder(column(Text(title, "strong"), self._origin, None, gap=2))
        self._exp.setSuffix(" Exp")
        self._money.setPrefix("$")
        figures = Cell(holder(column(self._exp, None)), 92), Cell(holder(column(self._money, None)), 76)
        fill(self, column(Flow(Cell(words, 150, grows=True), *figures, gap=8)))

    def put(self, rules: HouseRules) -> None:
        exp, money = rules.rewards_for(self._game, self._stakes.key)[self._role]
        self._exp.setValue(exp)
        self._money.setValue(money)

    def applied_to(self, rules: HouseRules) -> HouseRules:
        pay, default = (self._exp.value(), self._money.value()), self._stakes.rewards[self._role]
        tables = rules.rewards.get(self._game, {})
        own = tables.get(self._stakes.key, {}) | {self._role: pay}
        if pay == default:
            del own[self._role]
            forfeit = "; paying the same for a forfeit is a ruling" if self._role == "yield" and self._published else ""
            self._origin.mark(self._source + forfeit, stands_out=False)
        else:
            self._origin.mark(f"House rule. {self._source}: {pay_text(default)}", stands_out=True)
        return replace(rules, rewards=rules.rewards | {self._game: tables | {self._stakes.key: own}})

    @property
    def _published(self) -> bool:
        """The texts give a table only for stakes that pay, and it has no row for one who flees."""
        return pays(self._stakes.rewards) and self._role != "flee"

    @property
    def _source(self) -> str:
        return "Published" if self._published else "Ruling" if self._stakes.key else "Default"


class GameRules(RulesPart):
    def __init__(self, metadata: GameMetadata) -> None:
        super().__init__()
        self._rows: list[RulesPart] = [_RulingRow(metadata, ruling) for ruling in metadata.rulings]
        source = Text(
            f"The published rules are by {metadata.authors}. You decide the points that they leave open.", "muted"
        )
        rulings = section("Rulings", source, column(*self._rows, gap=6))
        several = len(metadata.stakes) > 1
        width = 380 if several else 660
        rewards = Flow(*(Cell(self._rewards(metadata, stakes), width, grows=several) for stakes in metadata.stakes))
        for each in self._rows:
            self.include(each)
        fill(self, column(rulings, rewards))

    def _rewards(self, metadata: GameMetadata, stakes: Stakes) -> Panel:
        rows = [_RewardRow(metadata, stakes, role) for role in ROLES]
        self._rows += rows
        note = stakes.explanation or "This game has no rewards unless you enter some here."
        return section(f"{stakes.label} rewards".strip().capitalize(), Text(note, "muted"), *rows)

    def put(self, rules: HouseRules) -> None:
        for each in self._rows:
            each.put(rules)

    def applied_to(self, rules: HouseRules) -> HouseRules:
        for each in self._rows:
            rules = each.applied_to(rules)
        return rules
