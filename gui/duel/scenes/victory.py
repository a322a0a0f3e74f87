"""The verdict: who won and how, and what each is paid."""

from engine.duel.duel import Duel
from engine.rules.outcome import pay_text, pays
from gui.duel.scenes.blocks import Beside, Block, Columns, Paragraph, Stack, TextLine, Tile
from gui.duel.scenes.cast import Cast
from gui.duel.scenes.pictures import FighterPortrait
from gui.duel.scenes.steps import PLAIN, SMALL
from gui.widgets.drawing import CENTRE, LEFT, TextStyle

DISPUTED = (
    "Replaying the dice gives a different result from the recorded one. The recorded rewards, shown here, still count."
)
_HEADLINE, _STANDING = TextStyle(23, bold=True, serif=True), TextStyle(12, "accent", bold=True)
_MOST_ABREAST = 5  # portraits; a larger party gets a small tile each


def victory_scene(duel: Duel, cast: Cast, fill: str = "well") -> Block:
    """`duel` must be finished. `fill` is the colour of the tiles."""
    verdict, result = duel.verdict, duel.result
    assert verdict and result
    paid, winners, is_party = duel.disputed or pays(duel.setup.rewards), result.winners, duel.game.is_party
    shown = [who for who in duel.game.sides if not (is_party and duel.game.monsters[who])]
    abreast = is_party and len(shown) <= _MOST_ABREAST

    def tile(who: int) -> Block:
        won, align = who in winners, CENTRE if abreast else LEFT
        pay = TextLine(pay_text(result.rewards[who]), TextStyle(14 if is_party else 17, bold=True), align)
        reason = Paragraph(verdict.reasons[who] if paid or is_party else "No reward", SMALL, align)
        words = cast[who].name_line(13, align), pay if paid else None, reason
        faded, edge = bool(winners) and not won, "accent" * (won and not is_party)
        if abreast:
            return Tile(Stack(FighterPortrait(cast[who], 44, 130, won, faded), *words, gap=2, from_top=True), fill)
        return Tile(
            Beside(FighterPortrait(cast[who], 36, 48, faded=faded), Stack(*words, gap=1), fills=True), fill, edge, pad=5
        )

    def told(align: int) -> list[Block]:
        return [
            Paragraph(verdict.headline, _HEADLINE._replace(colour="accent" if is_party and winners else "text"), align),
            Paragraph(verdict.account, PLAIN, align),
            Paragraph(DISPUTED * duel.disputed, TextStyle(12, "harm"), align),
        ]

    head: Block = Stack(*told(CENTRE))
    if len(winners) == 1 and not is_party:
        standing = TextLine(verdict.standing[winners[0]].upper(), _STANDING, LEFT)
        head = Beside(FighterPortrait(cast[winners[0]], 70, 220, wreath=True), Stack(standing, *told(LEFT)), share=0.34)
    tiles = Columns(
        [tile(who) for who in shown],
        least=150 if abreast else 250 if is_party else 200,
        most=260 if abreast else 400,
        gap=6,
    )
    return Stack(head, tiles if shown else None, gap=8)
