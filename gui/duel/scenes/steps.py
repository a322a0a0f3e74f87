"""The scenes of the steps that come before and after a roll's results."""

from collections.abc import Sequence

from engine.duel.wizard_state import WizardState
from engine.presentation.models import Card, Die, Stop
from engine.rules.prompts import RollPrompt
from engine.words import figure, ordinal, signed
from gui.duel.scenes.blocks import Beside, Block, Columns, Paragraph, Stack, TextLine, Tile
from gui.duel.scenes.cast import Cast, Member
from gui.duel.scenes.pictures import Bar, Dice, FighterPortrait, FighterTile, ShownDie
from gui.widgets.drawing import LEFT, TextStyle

TITLE, PLAIN, SMALL = TextStyle(19, bold=True, serif=True), TextStyle(13), TextStyle(12, "muted")


def announcement(title: str, hint: str = "", member: Member | None = None, *, least: int = 40) -> Block:
    """With the portrait of the fighter whose turn it is."""
    if member is None:
        return Stack(Paragraph(title, TITLE), Paragraph(hint, PLAIN))
    words = Stack(Paragraph(title, TITLE, LEFT), Paragraph(hint, PLAIN, LEFT), gap=2)
    return Beside(FighterPortrait(member, least, 92), words)


def roll_scene(prompt: RollPrompt, cast: Cast, in_hand: Sequence[Sequence[int]]) -> Block:
    def side(who: int) -> Block:
        known = [ShownDie(Die(natural)) for natural in in_hand[who]]
        throws = known + [ShownDie(None)] * (prompt.counts[who] - len(known))
        dice = Dice(throws, prompt.die.sides, cast[who].colour, slots=max(prompt.counts), least=0)
        return Stack(cast[who].name_line(), dice, TextLine(prompt.purposes(who), SMALL), gap=2)

    sides = Columns([side(who) for who, count in enumerate(prompt.counts) if count], least=100, most=330, gap=24)
    return Stack(
        Stack(Paragraph(prompt.title, TITLE._replace(size=16)), Paragraph(prompt.hint, SMALL), gap=2), sides, gap=10
    )


def stop_scene(position: WizardState, stop: Stop, cast: Cast, fill: str = "well") -> Block:
    """For a stop that shows no dice. `fill` is the colour of the tiles."""
    if stop.shows == "changes":
        return (_party_changes if position.duel.game.is_party else _changes)(position, stop, cast, fill)
    if stop.shows == "order" and position.duel.game.is_party:
        return _party_order(position, stop, cast, fill)
    who = stop.speaker if stop.about is None else stop.about
    lead = announcement(stop.text, stop.hint, None if who is None else cast[who])
    if not (stop.notes and all(member.figures for member in cast)):  # they give the HP away
        return Stack(lead)
    notes = [
        Tile(Stack(member.name_line(), Paragraph(note, PLAIN), gap=2, from_top=True), fill)
        for member, note in zip(cast, stop.notes, strict=True)
    ]
    return Stack(lead, Columns(notes), gap=12)


def change_line(change: int, size: int, align: int) -> TextLine:
    text, colour = (f"{signed(change)} HP", "harm" if change < 0 else "help") if change else ("No HP lost", "muted")
    return TextLine(text, TextStyle(size, colour, bold=True), align)


def _left(card: Card, member: Member) -> str:
    return card.out or (f"{figure(card.score)} of {figure(card.full)} HP left" if member.figures else "")


def _changes(position: WizardState, stop: Stop, cast: Cast, fill: str) -> Block:
    def side(member: Member, card: Card, change: int, note: str) -> Block:
        figures = Stack(change_line(change, 26, LEFT), TextLine(_left(card, member), PLAIN, LEFT), gap=0)
        head = Beside(FighterPortrait(member, 44, 76), figures, fills=True)
        bar = Bar(None if member.secret else card, member.colour)
        return Tile(
            Stack(member.name_line(14, LEFT), head, bar, Paragraph(note, PLAIN, LEFT), gap=5, from_top=True), fill
        )

    sides = list(map(side, cast, position.cards, position.changes, stop.notes))
    return Stack(Paragraph(stop.text, TITLE), Columns(sides), gap=6)


def _party_changes(position: WizardState, stop: Stop, cast: Cast, fill: str) -> Block:
    def tile(member: Member, card: Card, change: int) -> Block:
        lines = member.name_line(12, LEFT), change_line(change, 17, LEFT), TextLine(_left(card, member), SMALL, LEFT)
        return FighterTile(member, lines, "harm_wash" if card.out else fill, faded=bool(card.out))

    fighters = sorted(zip(cast, position.cards, position.changes, strict=True), key=lambda each: each[2])
    tiles = [tile(*each) for each in fighters if each[2]]
    ended = " ".join(stop.notes)
    changes = (
        Columns(tiles, 215, 300, gap=5, alike=True) if tiles else Paragraph("Nobody lost or gained any HP.", PLAIN)
    )
    return Stack(Paragraph(stop.text, TITLE), changes, Paragraph(ended, SMALL), gap=6)


def _party_order(position: WizardState, stop: Stop, cast: Cast, fill: str) -> Block:
    def tile(place: int, member: Member) -> Block:
        number = TextLine(ordinal(place), TextStyle(12, "accent" if place == 1 else "muted", bold=True), LEFT)
        return FighterTile(member, (number, member.name_line(12, LEFT)), fill, "accent" * (place == 1))

    order = sorted((card.place, who) for who, card in enumerate(position.cards) if card.place)
    tiles = [tile(place, cast[who]) for place, who in order]
    return Stack(Paragraph(stop.text, TITLE), Columns(tiles, 215, 300, gap=5, alike=True), gap=8)
