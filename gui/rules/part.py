"""What every part of the house rules page does."""

from engine.club.house_rules import HouseRules
from gui.widgets.forms import Form
from gui.widgets.text import Text


class RulesPart(Form):
    def put(self, rules: HouseRules) -> None:
        raise NotImplementedError

    def applied_to(self, rules: HouseRules) -> HouseRules:
        """`rules` with this part as typed, and its marks brought up to date. A fault is said in place, and left out."""
        raise NotImplementedError


class Origin(Text):
    """Where a value comes from. One that departs from our default stands out, in words and in weight."""

    def __init__(self) -> None:
        super().__init__("", "muted")

    def mark(self, text: str, *, stands_out: bool) -> None:
        self.say(text)
        role = "mark" if stands_out else "muted"
        if self.property("role") != role:
            self.setProperty("role", role)
            self.style().polish(self)
