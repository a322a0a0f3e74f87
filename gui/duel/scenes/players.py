"""The parts of a duel on the players' screen."""

from engine.duel.wizard_state import WizardState, dice_on_show, last_rolled
from engine.presentation.models import Beat, Card, Die, Finding, Stop
from engine.words import figure
from gui.duel.scenes.blocks import Beside, Block, Columns, Paragraph, Stack, TextLine, Tile
from gui.duel.scenes.cast import Cast, Member
from gui.duel.scenes.pictures import Bar, Dice, FighterPortrait, ShownDie
from gui.duel.scenes.steps import PLAIN, change_line
from gui.widgets.drawing import CENTRE, LEFT, TextStyle

_GAP = 14


def fighters_scene(position: WizardState, cast: Cast) -> Block:
    return Columns(list(map(_fighter, cast, position.cards)), least=1, gap=_GAP)


def _fighter(member: Member, card: Card) -> Block:
    score, reserve = f"{figure(card.score)} {card.unit}", card.reserve
    if not card.unit:  # the second line is then what names the figure: "Last roll"
        score, reserve = f"{reserve}: {figure(card.score)}" if reserve else "", ""
    facts = card.badge, reserve * member.figures, *(chip.text for chip in card.chips if chip.active)
    words = Stack(
        TextLine(member.name, TextStyle(20, member.colour, bold=True, serif=True), LEFT),
        TextLine(score * member.figures, TextStyle(20, "harm" if card.in_danger else "text", bold=True), LEFT),
        TextLine(" · ".join(filter(None, facts)), TextStyle(13, "muted"), LEFT),
        gap=0,
    )
    head = Beside(FighterPortrait(member, 66, 80, faded=card.in_danger and card.score <= 0), words, fills=True)
    bar = Bar(None if member.secret else card, member.colour, 11)
    return Tile(Stack(head, bar, gap=5), "panel", member.colour if card.badge else "line")


def dice_scene(position: WizardState, cast: Cast) -> Block:
    """Those that are owed, or while results are read out, those with what came of each."""
    move = last_rolled(position.duel) if position.stop else None
    beats = move.passage.beats if move else ()
    shown = [dice_on_show(position, who) for who in range(len(cast))]
    lines = 2 if len(beats) > 1 else int(any(die and die.bonus for dice, _ in shown for die in dice))
    slots = max(1, *(len(dice) for dice, _ in shown))

    def side(who: int) -> Block:
        member, (dice, sides) = cast[who], shown[who]
        throws = [
            ShownDie(_without_bonus(die) if member.secret else die, _finding_of(beat, who), beat.counts)
            for beat in beats
            if (die := beat.dice[who])
        ]
        return Stack(Dice(throws or list(map(ShownDie, dice)), sides, member.colour, lines, slots, largest=170))

    return Columns([side(who) for who in range(len(cast))], least=1, gap=_GAP)


def changes_scene(position: WizardState, stop: Stop) -> Block:
    """To stand under the fighters, who show what is left."""
    sides = [
        Stack(change_line(change, 34, CENTRE), Paragraph(note, PLAIN), from_top=True)
        for change, note in zip(position.changes, stop.notes, strict=True)
    ]
    return Stack(Columns(sides, least=1, gap=_GAP))


def _without_bonus(die: Die) -> Die:
    return Die(die.natural, good=die.good, sides=die.sides)


def _finding_of(beat: Beat, who: int) -> Finding | None:
    return next((each for each in beat.findings if who == (beat.actor if each.who is None else each.who)), None)
