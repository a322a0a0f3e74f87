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
_LONG_LIST, _START_OF_LIST = 12, 6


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


def stop_scene(
    position: WizardState, stop: Stop, cast: Cast, fill: str = "well", *, beside_cards: bool = True
) -> Block:
    """For a stop that shows no dice. `fill` is the colour of the tiles."""
    if stop.shows and position.duel.game.is_party:
        return _party_scene(position, stop, cast, fill, beside_cards=beside_cards)
    if stop.shows == "changes":
        return _changes(position, stop, cast, fill)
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


def _party_scene(position: WizardState, stop: Stop, cast: Cast, fill: str, *, beside_cards: bool) -> Block:
    """The worst hurt first, or else the order. Beside the cards, which say it all, a long list gives only its start."""
    cards, changes = position.cards, position.changes

    def change_tile(who: int) -> Block:
        member, out = cast[who], bool(cards[who].out)
        left = TextLine(_left(cards[who], member), SMALL, LEFT)
        lines = member.name_line(12, LEFT), change_line(changes[who], 17, LEFT), left
        return FighterTile(member, lines, "harm_wash" if out else fill, faded=out)

    def order_tile(who: int) -> Block:
        leads = cards[who].place == 1
        number = TextLine(ordinal(cards[who].place), TextStyle(12, "accent" if leads else "muted", bold=True), LEFT)
        return FighterTile(cast[who], (number, cast[who].name_line(12, LEFT)), fill, "accent" * leads)

    tile, ranks = (change_tile, changes) if stop.shows == "changes" else (order_tile, [card.place for card in cards])
    listed = sorted((who for who, rank in enumerate(ranks) if rank), key=lambda who: ranks[who])
    shown = listed[:_START_OF_LIST] if beside_cards and len(listed) > _LONG_LIST else listed
    more = [f"The cards show the other {len(listed) - len(shown)}."] * (len(shown) < len(listed))
    tiles = Columns(list(map(tile, shown)), 215, 300, gap=5, alike=True)
    body = tiles if shown else Paragraph("Nobody lost or gained any HP.", PLAIN)
    return Stack(Paragraph(stop.text, TITLE), body, Paragraph(" ".join((*more, *stop.notes)), SMALL), gap=6)
