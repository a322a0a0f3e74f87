"""What the records, the ledger and the daily limit need of a duel, without its log."""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from typing import Any

from msgspec import Struct

from engine.duel.duel import Duel
from engine.duel.sides import group_text, side_texts
from engine.duel.wizard_state import wizard_state
from engine.rules.game import Game
from engine.rules.outcome import Result
from engine.rules.setup import Fighter, PerFighter, padded
from engine.words import listed

_UNDATED = -1e15  # before any date
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class QuestSummary(Struct, frozen=True, array_like=True, gc=False):
    """Only for a fight with teams, a monster or deadly terms."""

    sides: tuple[str, ...]  # each team's members, in a few words
    teams: PerFighter[int]
    team_names: tuple[str, ...]
    monsters: PerFighter[bool]
    roles: PerFighter[str | None]  # the row of the reward table that each one's fate took


class Summary(Struct, frozen=True, array_like=True, gc=False):
    id: str
    revision: int
    game: str
    game_title: str
    stakes: str
    tags: tuple[str, ...]
    gm: str
    room: str
    started: datetime | None
    day: date | None  # as the clock showed it where the duel was fought
    order: float  # sorts by `started`, whether or not that has an offset
    names: PerFighter[str]
    players: PerFighter[str]
    round: int
    entries: int
    result: Result | None
    disputed: bool
    headline: str
    fighter_ids: PerFighter[str]  # as the duel's own roster knew them
    pinned: PerFighter[str]  # this roster's ids, for an imported duel
    registered: PerFighter[bool]
    limited_daily: bool
    died: PerFighter[bool]
    stayed_dead: PerFighter[bool]
    corrected: bool
    quest: QuestSummary | None
    copy: int = 0  # its number among the deleted copies of this duel; 0 for the one in the records

    @property
    def void(self) -> bool:
        return self.result is not None and self.result.ending == "void"

    @property
    def sides(self) -> tuple[str, ...]:
        return self.quest.sides if self.quest else self.names

    @property
    def title(self) -> str:
        return " v ".join(self.sides)

    def is_monster(self, who: int) -> bool:
        return self.quest is not None and self.quest.monsters[who]

    def enemies_of(self, who: int) -> list[int]:
        teams = self.quest.teams if self.quest else range(len(self.names))
        return [other for other, team in enumerate(teams) if team != teams[who]]

    def group_text(self, members: Iterable[int]) -> str:
        return (
            group_text(self.names, self.quest.monsters, members)
            if self.quest
            else listed(self.names[who] for who in members)
        )

    def way_out(self, who: int) -> str:
        """For one who did not win: "yield", "forfeit" or "fled" if that is how they lost."""
        ending = self.result.ending if self.result else ""
        if self.quest and ending == "last_team":
            return {"yield": "yield", "flee": "fled"}.get(self.quest.roles[who] or "", "")
        return ending if ending in ("yield", "forfeit", "fled") else ""


def summary_of(duel: Duel) -> Summary:
    setup, result, decision = duel.setup, duel.result, duel.state.decision
    fighters = duel.fighters
    # A declared result says who won, but not who died. The replay is believed only where it has the same winner.
    agrees = result and decision and (result.ending, result.winner) == (decision.ending, decision.winner)
    fatal = decision if agrees and decision and not decision.finisher else None  # a fatality is only played out
    return Summary(
        id=duel.id,
        revision=duel.revision,
        game=setup.game,
        game_title=duel.game.metadata.title,
        stakes=setup.stakes,
        tags=duel.game.tags,
        gm=setup.gm,
        room=setup.room,
        started=setup.started,
        day=setup.started.date() if setup.started else None,
        order=time_order(setup.started),
        names=tuple([fighter.name for fighter in fighters]),
        players=tuple([fighter.player for fighter in fighters]),
        round=(duel.state if result else wizard_state(duel).state).round,  # results being read out are the last round's
        entries=len(duel.log),
        result=result,
        disputed=duel.disputed,
        headline=_headline(duel),
        fighter_ids=tuple([fighter.id for fighter in fighters]),
        pinned=duel.characters,
        registered=tuple(map(is_registered, fighters)),
        limited_daily=duel.game.stakes.limited_daily,
        died=padded(fatal.died if fatal else (), len(fighters), False),
        stayed_dead=padded(fatal.stayed_dead if fatal else (), len(fighters), False),
        corrected=_is_corrected(duel),
        quest=_quest(duel.game, fatal.roles if fatal else ()) if duel.game.has_quest_terms else None,
    )


def _quest(game: Game[Any], roles: PerFighter[str | None]) -> QuestSummary:
    names = tuple(dict.fromkeys(fighter.team for fighter in game.fighters if fighter.team))
    return QuestSummary(side_texts(game), game.teams, names, game.monsters, padded(roles, len(game.sides), None))


def is_registered(fighter: Fighter) -> bool:
    return getattr(fighter, "registered", True)


def time_order(at: datetime | None) -> float:
    # Not timestamp(), which fails on Windows for a time before 1970 that has no offset.
    return (at.replace(tzinfo=at.tzinfo or UTC) - _EPOCH).total_seconds() if at else _UNDATED


def _is_corrected(duel: Duel) -> bool:
    """Not by a correction that was taken back, nor by a plain undo."""
    kinds = [amendment.kind for amendment in duel.amendments if amendment.kind not in ("reroll", "declared")]
    return len(kinds) > 2 * kinds.count("taken_back")


def _headline(duel: Duel) -> str:
    if duel.declared and duel.disputed:
        winner = duel.declared.winner
        return "Recorded with no winner" if winner is None else f"Recorded as a win for {duel.game.team_names[winner]}"
    verdict = duel.verdict
    return verdict.headline if verdict else ""
