"""One fighter's half of the set-up."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout

from engine.club.character import Character, fighter_of, sheet_of
from engine.games.vega.cards import item_detail
from engine.games.vega.sheet import MOST_ATTACKS, UNREGISTERED_HP, UNREGISTERED_WEAPON, unregistered
from engine.rules.metadata import GameMetadata
from engine.rules.setup import Fighter
from engine.words import folded
from gui.session import Session
from gui.widgets import theme
from gui.widgets.controls import Check, Choice, Field
from gui.widgets.layout import Panel, column, discard, fill, holder, labelled, row
from gui.widgets.text import Text, problem_label, set_tip

NOT_ON_ROSTER, AS_BEFORE = "", "\0as before"
_ATTACK_NAME_LENGTH = 18


class FighterForm(Panel):
    changed = Signal()

    def __init__(self, session: Session, who: int) -> None:
        super().__init__()
        self._session, self._title = session, f"Fighter {who + 1}"
        self._metadata: GameMetadata | None = None
        self._characters: dict[str, Character] = {}
        self._carried: Fighter | None = None  # from a rematch, when they are not on the roster
        self._brought: dict[str, Check] = {}
        self.source = Choice(self._title, {NOT_ON_ROSTER: ""})
        self.name = Field(f"{self._title}'s name", placeholder=_stand_in_name(who))
        self._player = Field(f"{self._title}'s player", placeholder="Optional")
        self._typed = holder(row((labelled("Name", self.name), 1), (labelled("Player", self._player), 1)))
        self._attacks = QGridLayout()
        self._bringing = holder(column(Text(f"Brings (at most {MOST_ATTACKS})", "caption"), self._attacks, gap=4))
        self._stats = Text("", "muted")
        self.standing, self.warning, self.problem = Text(), Text("", "accent"), problem_label()
        head = row(Text(self._title, theme.side(who), wrap=False), (self.source, 1), gap=14)
        parts = column(
            head, self._typed, self._stats, self._bringing, self.standing, self.warning, self.problem, None, gap=8
        )
        fill(self, parts, (16, 12, 16, 6))
        self.source.currentIndexChanged.connect(self._follow_source)
        self.name.textEdited.connect(self.changed)
        self._player.textEdited.connect(self.changed)

    @property
    def character(self) -> Character | None:
        return self._characters.get(self.source.value)

    def offer(self, metadata: GameMetadata, characters: dict[str, Character], labels: dict[str, str]) -> None:
        """Takes a new game or roster, and keeps what was picked."""
        before = self.character, self._metadata
        self._metadata, self._characters = metadata, characters
        first = {NOT_ON_ROSTER: "Unregistered" if metadata.uses_stats else "Not on the roster"}
        carried = {AS_BEFORE: f"{self._carried.name}, as in the last duel"} if self._carried else {}
        self.source.offer(first | carried | labels, self.source.value)
        if before != (self.character, metadata):
            self._show_source([name for name, box in self._brought.items() if box.isChecked()])

    def carry(self, fighter: Fighter) -> None:
        """Makes ready to offer the fighter of an earlier duel, if they have stats that the roster lacks."""
        self._carried = fighter if getattr(fighter, "registered", False) else None

    def pick(self, character_id: str, fighter: Fighter | None = None) -> None:
        if character_id in self._characters:
            self._carried = None
        elif fighter:
            self.name.setText(fighter.name)
            self._player.setText(fighter.player)
        self.source.choose(character_id if character_id in self._characters else AS_BEFORE if self._carried else "")
        self._show_source([attack.name for attack in getattr(fighter, "attacks", ())])
        self.changed.emit()

    def fighter(self) -> Fighter:
        character, uses_stats = self.character, bool(self._metadata and self._metadata.uses_stats)
        if character and uses_stats:
            brings = [name for name, box in self._brought.items() if box.isChecked()]
            return sheet_of(character, self._session.books.house_rules.current.tables, brings)
        if character:
            return fighter_of(character)
        if self.source.value == AS_BEFORE and self._carried:
            carried = self._carried
            return carried if uses_stats else Fighter(carried.name, carried.player, carried.level, carried.id)
        name, player = self.name.text().strip() or self.name.placeholderText(), self._player.text().strip()
        return unregistered(name, player) if uses_stats else Fighter(name, player)

    def _follow_source(self) -> None:
        self._show_source([])
        self.changed.emit()

    def _show_source(self, brought: list[str]) -> None:
        character, uses_stats = self.character, bool(self._metadata and self._metadata.uses_stats)
        self._typed.setVisible(self.source.value == NOT_ON_ROSTER)
        attacks = character.attacks if character and uses_stats else ()
        names = [attack.name for attack in attacks]
        brought = [name for name in brought if name in names] or names[:MOST_ATTACKS]
        discard(*self._brought.values())
        self._brought = {}
        for place, attack in enumerate(attacks):
            short = attack.name if len(attack.name) <= _ATTACK_NAME_LENGTH else attack.name[:_ATTACK_NAME_LENGTH] + "…"
            box = self._brought[attack.name] = Check(f"{short} {attack.damage:,}", attack.name in brought)
            box.setAccessibleName(f"{self._title} brings {attack.name}")
            set_tip(box, f"{attack.name}: {item_detail(attack)}")
            box.toggled.connect(self.changed)
            self._attacks.addWidget(box, *divmod(place, 2))
        self._bringing.setVisible(bool(attacks))
        self._stats.say(self._stats_text() if uses_stats else "")

    def _stats_text(self) -> str:
        character = self.character
        if self.source.value == NOT_ON_ROSTER:
            return f"{UNREGISTERED_HP} HP, {UNREGISTERED_WEAPON.damage} damage a hit, no bonuses."
        if character is None:
            return "With the stats that the last duel began with."
        parts = [f"Level {character.level}", f"{character.hp:,} HP" if character.hp else "no HP"]
        parts += [f"{character.mp:,} MP"] if character.mp is not None else []
        parts += [f"armor {character.armor:,}"] if character.armor else []
        parts += [", ".join(spell.name for spell in character.spells[:6]) + "…" * (len(character.spells) > 6)]
        return " · ".join(filter(None, parts))


def _stand_in_name(who: int) -> str:
    """As their card is coloured."""
    return theme.SIDE_COLOURS[who % len(theme.SIDE_COLOURS)]


def roster_labels(characters: dict[str, Character]) -> dict[str, str]:
    labels = {}
    for character in sorted(characters.values(), key=lambda character: folded(character.name)):
        about = ", ".join(filter(None, (character.player, "sample" if character.sample else "")))
        labels[character.id] = f"{character.name} ({about})" if about else character.name
    return labels
