"""One line of a team: a character, a guest, or a number of monsters."""

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Signal

from engine.club.line_up import Member
from engine.club.quest_plan import PlannedMember
from gui.widgets.controls import Button, Check, Field, Number
from gui.widgets.flow import Cell, Flow
from gui.widgets.forms import Form
from gui.widgets.layout import Panel, column, discard, fill, holder, row
from gui.widgets.text import Text, problem_label, set_tip
from gui.widgets.theme import px

MOST_TYPED_COUNT = 999_999
_BROUGHT_NAME_LENGTH = 30


class _Figure(Number):
    """With the words that go after it."""

    _digits = 2

    def __init__(self, form: Form, least: int) -> None:
        super().__init__("", least, least)
        self.after = Text("", "muted", wrap=False)
        self.box = holder(row(self, (self.after, 100), None, gap=4))
        self.valueChanged.connect(form.changed)

    def put(self, name: str, value: int, most: int, after: str) -> None:
        self.setAccessibleName(name)
        if self.maximum() != most:
            self.setMaximum(most)
        if self.value() != value:  # or what is half typed would be put back
            self.setValue(value)
        self._digits = max(3 if after else 2, len(str(most if after else value)))
        self._fit_digits()
        self.after.say(after)

    def _fit_digits(self) -> None:
        self.setFixedWidth(px(24 + 9 * self._digits))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:  # the text size may have changed
            self._fit_digits()

    @property
    def unless_full(self) -> int | None:
        return None if self.value() == self.maximum() else self.value()


class MemberRow(Form):
    removed = Signal()

    def __init__(self, most_brought: int) -> None:
        super().__init__()
        self._member, self._most_brought = Member("guest", ""), most_brought
        self._name, self._about = Text("", "strong"), Text("", "muted")
        self.guest_name, self._guest_player = Field("", placeholder="Name"), Field("", placeholder="Player")
        self._typed = holder(row((self.guest_name, 3), (self._guest_player, 2), gap=6))
        for field in (self.guest_name, self._guest_player):
            field.textEdited.connect(self.changed)
        self._count, self._hp, self._mp = _Figure(self, 1), _Figure(self, 1), _Figure(self, 0)
        self._counted = holder(row(Text("×", "strong", wrap=False), self._count.box, gap=4))
        set_tip(self._hp, "HP at the start of the fight")
        set_tip(self._mp, "MP at the start of the fight")
        self._remove = Button("Remove", self.removed.emit, "small")
        self._brought: dict[str, Check] = {}
        self._boxes = Flow(Text(f"Attacks for this fight (up to {most_brought})", "caption", wrap=False))
        self._bringing = holder(self._boxes)
        self._warning, self._problem = Text("", "mark"), problem_label()
        who = holder(column(self._name, self._typed, self._about, gap=1))
        policy = self._mp.box.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # so that the figures of a team stand in columns
        self._mp.box.setSizePolicy(policy)
        figures = holder(Flow(Cell(self._hp.box, 122), Cell(self._mp.box, 116), self._remove, gap=4))
        line = Flow(Cell(who, 150, grows=True), self._counted, Cell(figures, 322), gap=8)
        fill(
            self,
            column(Panel(column(line, self._bringing, self._warning, self._problem, gap=4), "group", (10, 4, 8, 4))),
        )

    def put(self, member: Member, planned: PlannedMember, warning: str) -> None:
        self._member, name, guest = member, planned.name.strip() or "the guest", member.kind == "guest"
        with self.filling():
            self._name.say("" if guest else planned.name)
            self._typed.setVisible(guest)
            for field, text, what in (
                (self.guest_name, member.name, "name"),
                (self._guest_player, member.player, "player"),
            ):
                field.setAccessibleName(f"Guest's {what}")
                if field.text().strip() != text:
                    field.setText(text)
                    field.setCursorPosition(0)
            self._count.put(f"Number of {name}", member.count, MOST_TYPED_COUNT, "")
            self._counted.setVisible(member.kind == "monster")
            for figure, unit, left, full in (
                (self._hp, "HP", member.hp, planned.hp),
                (self._mp, "MP", member.mp, planned.mp),
            ):
                figure.box.setVisible(bool(full))
                if full:
                    figure.put(
                        f"{name}'s {unit}",
                        full if left is None else min(left, full),
                        full,
                        f"/ {full:,} {unit}" if full < 1000 else unit,
                    )
            self._put_attacks(planned)
        self._remove.setAccessibleName(f"Remove {name}")
        origin = "As in the earlier fight" if member.stats else "Guest" if guest else ""
        self._about.say(" · ".join(filter(None, (origin, planned.attacks))))
        self._warning.say("\n".join(filter(None, (warning, *planned.warnings))))
        self._problem.say(planned.problem)

    def _put_attacks(self, planned: PlannedMember) -> None:
        owned = planned.bringable if len(planned.bringable) > self._most_brought else ()
        if list(self._brought) != [each.name for each in owned]:
            discard(*self._brought.values())
            self._brought = {}
            for each in owned:
                short = each.name[:_BROUGHT_NAME_LENGTH] + "…" * (len(each.name) > _BROUGHT_NAME_LENGTH)
                box = self._brought[each.name] = Check(short)
                box.toggled.connect(self.changed)
                self._boxes.add(Cell(box))
        for each in owned:
            box = self._brought[each.name]
            box.setChecked(each.name in planned.brought)
            box.setAccessibleName(f"{planned.name} brings {each.name}")
            set_tip(box, f"{each.name}: {each.detail}")
        self._bringing.setVisible(bool(owned))

    def typed(self) -> Member:
        member = replace(self._member, count=self._count.value())
        if member.kind == "guest":
            member = replace(member, name=self.guest_name.text().strip(), player=self._guest_player.text().strip())
        if self._brought:
            member = replace(member, brings=tuple(name for name, box in self._brought.items() if box.isChecked()))
        shown = {"hp": self._hp, "mp": self._mp}
        return replace(member, **{key: each.unless_full for key, each in shown.items() if not each.box.isHidden()})
