"""Narrowing the records to a game, a stretch of days, a GM or a tournament."""

from dataclasses import dataclass
from datetime import date

from engine.club.summary import Summary
from engine.words import folded

QUEST_TERMS: dict[bool | None, str] = {False: "All but quest fights", True: "Quest fights"}


def is_quest(duel: Summary) -> bool:
    return duel.stakes == "quest"


@dataclass(frozen=True)
class Period:
    """Both days are included. An end that is None is open."""

    since: date | None = None
    until: date | None = None

    def holds(self, day: date | None) -> bool:
        """What has no date is only in a period that is open at both ends."""
        return (self.since or day) <= day <= (self.until or day) if day else not (self.since or self.until)

    def __str__(self) -> str:
        if self.since and self.until:
            return str(self.since) if self.since == self.until else f"{self.since} to {self.until}"
        return f"From {self.since}" if self.since else f"Until {self.until}" if self.until else "All time"


@dataclass(frozen=True)
class DuelFilter:
    """What is left empty keeps every duel."""

    game: tuple[str, str] | None = None  # its key and its title, since all rule sets share one key
    period: Period = Period()
    gm: str = ""
    tournament: str = ""  # its name
    tournament_duels: frozenset[str] | None = None
    quests: bool | None = None  # only quest fights, or all but those

    def keeps(self, duel: Summary) -> bool:
        return (
            (self.game is None or self.game == (duel.game, duel.game_title))
            and (self.quests is None or self.quests == is_quest(duel))
            and self.period.holds(duel.day)
            and (not self.gm or folded(duel.gm) == folded(self.gm))
            and (self.tournament_duels is None or duel.id in self.tournament_duels)
        )

    @property
    def terms(self) -> list[str]:
        """In words, for a heading. The period is always among them."""
        game = self.game[1] if self.game else QUEST_TERMS.get(self.quests, "")
        terms = (self.tournament, game, str(self.period), self.gm and f"GM {self.gm}")
        return list(filter(None, terms))


EVERY_DUEL = DuelFilter()
