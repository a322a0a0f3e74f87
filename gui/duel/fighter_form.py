"""One fighter's half of the set-up."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Signal

from engine.club.character import Character
from engine.club.fighters import fighter_in, guest_in
from engine.club.names import alphabetical
from engine.club.rule_set_stats import stats_in
from engine.rules.character_sheet import CharacterSheet
from engine.rules.metadata import GameMetadata
from engine.rules.setup import Fighter
from gui.session import Session
from gui.widgets import theme
from gui.widgets.controls import Check, Choice, Field
from gui.widgets.flow import Cell, Flow
from gui.widgets.layout import Panel, column, discard, fill, holder, labelled, row
from gui.widgets.text import Text, problem_label, set_tip

if TYPE_CHECKING:
    from gui.duel.figures_form import FiguresForm

NOT_ON_ROSTER, AS_BEFORE = "", "\0as before"
_BROUGHT_NAME_LENGTH = 30


class FighterForm(Panel):
    changed = Signal()

    def __init__(self, session: Session, who: int) -> None:
        super().__init__()
        self._session, self._title = session, f"Fighter {who + 1}"
        self._metadata: GameMetadata | None = None
        self._characters: dict[str, Character] = {}
        self._carried: Fighter | None = None  # from a rematch, when they are not on the roster
        self._carried_from = ""  # the key of that duel's game
        self._brought: dict[str, Check] = {}
        self.source = Choice(self._title, {NOT_ON_ROSTER: ""})
        self.name = Field(f"{self._title}'s name", placeholder=_stand_in_name(who))
        self._player = Field(f"{self._title}'s player", placeholder="Optional")
        self._typed = holder(row((labelled("Name", self.name), 1), (labelled("Player", self._player), 1)))
        self._boxes, self._most_brought = Flow(gap=8), Text("", "caption")
        self._bringing = holder(column(self._most_brought, holder(self._boxes), gap=4))
        self._stats, self._figures_place = Text("", "muted"), column()
        self._figures_from: tuple[str, str, Any] | None = None  # the source, set and stats that they were filled from
        self.standing, self.warning, self.problem = Text(), Text("", "accent"), problem_label()
        head = row(Text(self._title, theme.side(who), wrap=False), (self.source, 1), gap=14)
        remarks = (self.standing, self.warning, self.problem)
        parts = column(head, self._typed, self._figures_place, self._stats, self._bringing, *remarks, None, gap=8)
        fill(self, parts, (16, 12, 16, 6))
        self.source.currentIndexChanged.connect(self._follow_source)
        self.name.textEdited.connect(self.changed)
        self._player.textEdited.connect(self.changed)

    @cached_property
    def _figures(self) -> "FiguresForm":
        """Made at the first rule set, to keep the start quick."""
        from gui.duel.figures_form import FiguresForm

        form = FiguresForm(f"{self._title}'s ")
        form.changed.connect(self.changed)
        self._figures_place.addWidget(form)
        return form

    @property
    def character(self) -> Character | None:
        return self._characters.get(self.source.value)

    @property
    def _sheet(self) -> CharacterSheet[Any] | None:
        return self._metadata.character_sheet if self._metadata else None

    @property
    def _game(self) -> str:
        return self._metadata.key if self._metadata else ""

    def offer(self, metadata: GameMetadata, characters: dict[str, Character], labels: dict[str, str]) -> None:
        """Takes a new game or roster, and keeps what was picked."""
        before = self.character, self._metadata
        self._metadata, self._characters = metadata, characters
        first = {NOT_ON_ROSTER: self._sheet.guest_label if self._sheet else "Guest (not on the roster)"}
        carried = {AS_BEFORE: f"{self._carried.name}, as in the last duel"} if self._carried else {}
        self.source.offer(first | carried | labels, self.source.value)
        if before != (self.character, metadata):
            self._show_source([name for name, box in self._brought.items() if box.isChecked()])

    def carry(self, fighter: Fighter, game: GameMetadata) -> None:
        """Makes ready to offer the fighter of an earlier duel, if they have stats that the roster lacks."""
        sheet, self._carried_from = game.character_sheet, game.key
        self._carried = fighter if sheet and not game.rule_set and sheet.has_own_stats(fighter) else None

    def pick(self, character_id: str, fighter: Fighter | None = None) -> None:
        if character_id in self._characters:
            self._carried = None
        elif fighter:
            self.name.setText(fighter.name)
            self._player.setText(fighter.player)
        self.source.choose(character_id if character_id in self._characters else AS_BEFORE if self._carried else "")
        self._show_source(self._sheet.brought(fighter) if self._sheet and fighter else [])
        if fighter and self._sheet and self._has_figures and self._sheet.has_own_stats(fighter):
            self._figures.put(self._sheet, self._sheet.stats_type(**self._sheet.correction_values(fighter)))
        self.changed.emit()

    @property
    def _has_figures(self) -> bool:
        """Under a rule set they are few enough to be changed here, for this duel alone."""
        return bool(self._metadata and self._metadata.rule_set)

    def fighter(self) -> Fighter:
        fighter = self._as_picked()
        if self._sheet and self._has_figures:
            who = Fighter(fighter.name, fighter.player, fighter.level, fighter.id)
            return self._sheet.fighter(who, self._figures.stats, self._session.store.house_rules.current.tables)
        return fighter

    def _as_picked(self) -> Fighter:
        assert self._metadata
        if character := self.character:
            brings = [name for name, box in self._brought.items() if box.isChecked()]
            return fighter_in(character, self._metadata, self._session.store.house_rules.current.tables, brings)
        if self.source.value == AS_BEFORE and (carried := self._carried):
            if self._game == self._carried_from:
                return carried
            guest = Fighter(carried.name, carried.player, carried.level, carried.id)
        else:
            guest = Fighter(self.name.text().strip() or self.name.placeholderText(), self._player.text().strip())
        return guest_in(guest.name, guest.player, self._metadata) if self._sheet else guest

    def _follow_source(self) -> None:
        self._show_source([])
        self.changed.emit()

    def _show_source(self, brought: list[str]) -> None:
        character, sheet = self.character, self._sheet
        self._typed.setVisible(self.source.value == NOT_ON_ROSTER)
        stats = stats_in(character, self._metadata) if character and sheet and self._metadata else None
        owned = sheet.bringable(stats) if sheet and stats is not None else ()
        names, most = [each.name for each in owned], sheet.most_brought if sheet else 0
        brought = [name for name in brought if name in names] or names[:most]
        discard(*self._brought.values())
        self._brought = {}
        for each in owned:
            short = each.name if len(each.name) <= _BROUGHT_NAME_LENGTH else each.name[:_BROUGHT_NAME_LENGTH] + "…"
            box = self._brought[each.name] = Check(f"{short} {each.figure}", each.name in brought)
            box.setAccessibleName(f"{self._title} brings {each.name}")
            set_tip(box, f"{each.name}: {each.detail}")
            box.toggled.connect(self.changed)
            self._boxes.add(Cell(box))
        self._most_brought.setText(f"Attacks for this duel (up to {most})")
        self._bringing.setVisible(bool(owned))
        self._stats.say(self._stats_text(sheet, stats) if sheet else "")
        if self._has_figures or self._figures_from:
            self._figures.setVisible(self._has_figures)
        if sheet and self._metadata and self._has_figures:
            source = self.source.value, self._metadata.title, sheet.blank if stats is None else stats
            self._figures.put(sheet, self._figures.stats if source == self._figures_from else source[2])
            self._figures_from = source

    def _stats_text(self, sheet: CharacterSheet[Any], stats: Any) -> str:
        if self._has_figures:
            return "Changes here apply to this duel only. The character on the roster is not changed." * bool(
                self.character
            )
        if character := self.character:
            return " · ".join([f"Level {character.level}", *sheet.summary(stats)])
        as_before = self.source.value == AS_BEFORE and self._game == self._carried_from
        return "Uses the stats from the start of the last duel." if as_before else sheet.guest_summary


def _stand_in_name(who: int) -> str:
    """As their card is coloured."""
    return theme.SIDE_COLOURS[who % len(theme.SIDE_COLOURS)]


def roster_labels(characters: dict[str, Character]) -> dict[str, str]:
    labels = {}
    for character in sorted(characters.values(), key=lambda character: alphabetical(character.name)):
        about = ", ".join(filter(None, (character.player, "sample" if character.sample else "")))
        labels[character.id] = f"{character.name} ({about})" if about else character.name
    return labels
