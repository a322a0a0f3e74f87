"""What the record of a party fight says beyond a duel's: the teams, each fighter's HP, and a table for each round."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from engine.duel.duel import Duel, Move
from engine.duel.sides import teams_of
from engine.presentation.models import Die, Finding, Passage
from engine.report.corrected_dice import marked_passages
from engine.report.record_content import Remark, remark_on
from engine.rules.entries import Adjust, Choose, Join, Roll
from engine.rules.setup import PerFighter
from engine.words import figure, signed


class TeamContent(NamedTuple):
    name: str
    members: tuple[int, ...]
    won: bool


class Turn(NamedTuple):
    """One fighter's line of a round."""

    name: str
    action: str
    dice: tuple[tuple[Die, Finding], ...]
    hp: str  # the sum: "50 −8 −16 +15 = 41"
    mp: str  # empty if none was spent
    leaves: str


class RoundTable(NamedTuple):
    title: str
    turns: tuple[Turn, ...]  # in that round's order


class Initiative(NamedTuple):
    rolls: tuple[tuple[str, Die], ...]  # in the order that came of them
    note: str


@dataclass(frozen=True)
class PartyRecord:
    teams: tuple[TeamContent, ...]
    monsters: PerFighter[bool]
    joined: dict[int, int]  # by fighter, the round in which they arrived
    fates: PerFighter[str]
    hp_left: PerFighter[str]
    hp_by_round: PerFighter[tuple[int | None, ...]]  # at the start and after each round; None before they arrive
    play: tuple[Initiative | RoundTable | Remark, ...]


def party_record_of(duel: Duel) -> PartyRecord:
    game, verdict = duel.game, duel.verdict
    winners, cards = duel.result.winners if duel.result else (), [game.card(duel.state, who) for who in game.sides]
    teams = (
        TeamContent(game.team_names[members[0]], members, any(who in winners for who in members))
        for members in teams_of(game)
    )
    return PartyRecord(
        teams=tuple(teams),
        monsters=game.monsters,
        joined={move.game.sides[-1]: move.before.round for move in duel.moves if isinstance(move.entry, Join)},
        fates=tuple(
            verdict.reasons[who] if verdict and not game.monsters[who] else card.out or "Still standing"
            for who, card in enumerate(cards)
        ),
        hp_left=tuple(f"{figure(card.score)} {card.unit}" for card in cards),
        hp_by_round=_hp_by_round(duel),
        play=tuple(_play(duel)),
    )


def _hp_by_round(duel: Duel) -> PerFighter[tuple[int | None, ...]]:
    """The start is as the first round began, so one who arrives wounded starts wounded."""
    game = duel.game
    by_round, begun = {0: game.scores(game.start())}, False
    for move in duel.moves:
        begun = begun or isinstance(move.entry, Choose)
        scores = game.scores(move.after)
        if isinstance(move.entry, Join):
            last = max(by_round) if begun else 0
            by_round[last] = (*by_round[last], scores[-1])
        elif any(move.passage.actions) or (isinstance(move.entry, Adjust) and scores != game.scores(move.before)):
            by_round[move.before.round if begun else 0] = scores
    return tuple(tuple(each[who] if who < len(each) else None for each in by_round.values()) for who in game.sides)


def _play(duel: Duel) -> Iterator[Initiative | RoundTable | Remark]:
    last_played = max((place for place, move in enumerate(duel.moves) if any(move.passage.actions)), default=-1)
    for place, (move, passage) in enumerate(zip(duel.moves, marked_passages(duel), strict=True)):
        if isinstance(move.entry, Roll | Choose) and any(passage.actions):
            yield RoundTable(passage.heading, tuple(_turns(move, passage)))
        elif passage.beats:
            [beat] = passage.beats
            found = [(each.who, each.why) for each in beat.findings if each.who is not None]
            rolls = tuple((move.game.names[who], die) for who, _ in found if (die := beat.dice[who]))
            yield Initiative(rolls, next((why for _, why in found if why), ""))
        elif not (passage.declaration and place < last_played):
            yield remark_on(move)


def _turns(move: Move, passage: Passage) -> Iterator[Turn]:
    game = move.game
    cards = {who: game.card(move.before, who) for who, action in enumerate(passage.actions) if action}
    dice: dict[int, list[tuple[Die, Finding]]] = {who: [] for who in cards}
    for beat in passage.beats:
        for finding in beat.findings:
            if finding.who is not None and (die := beat.dice[finding.who]):
                dice[finding.who].append((die, finding))
    for who in sorted(cards, key=lambda who: cards[who].place):
        before, after, name = cards[who], game.card(move.after, who), game.names[who]
        steps = [before.score, *(beat.scores[who] for beat in passage.beats)]
        changes = [signed(later - earlier) for earlier, later in pairwise(steps) if later != earlier]
        fell_in = next((beat.label for beat in passage.beats if beat.scores[who] <= 0), "")
        yield Turn(
            name,
            passage.actions[who].removeprefix(name).strip(),
            tuple(dice[who]),
            " ".join([figure(before.score), *changes, *([f"= {figure(after.score)}"] if changes else [])]),
            "" if after.reserve == before.reserve else after.reserve,
            f"Falls in {fell_in}" if fell_in else "Gets away" if after.out else "",
        )
