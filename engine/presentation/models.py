"""A duel in words and figures that no view needs the rules to show. Tuples of dice and scores are by fighter."""

from typing import Any, Literal

from msgspec import Struct

from engine.words import figure, signed

Tone = Literal["plain", "harm", "help", "special"]


class Die(Struct, frozen=True, gc=False):
    natural: int
    bonus: int | None = None
    good: bool = True  # it succeeded, or had its way
    typed: bool = False
    sides: int = 0  # of the die, where it should be drawn in its own shape
    summed: tuple[int, ...] = ()  # the dice of which `natural` is the sum, if there were several

    @property
    def total(self) -> int:
        return self.natural + (self.bonus or 0)

    def __str__(self) -> str:
        if self.bonus is None:
            return str(self.natural)
        return f"{self.natural} {signed(self.bonus)} = {figure(self.total)}"


class Finding(Struct, frozen=True, gc=False):
    """What came of one fighter's die. `why` holds the arithmetic, and says "(ruling)" where one decided it."""

    text: str
    why: str = ""
    tone: Tone = "plain"
    who: int | None = None  # whose action it is, where both fighters act in the round
    target: int | None = None  # at whom it was aimed, in a party fight


class Beat(Struct, frozen=True, gc=False):
    label: str
    dice: tuple[Die | None, ...]
    findings: tuple[Finding, ...]
    scores: tuple[int, ...]  # after the beat
    counts: bool = True  # False once the duel has stopped
    actor: int | None = None  # whose die the findings are about, where they name nobody


class Stop(Struct, frozen=True, gc=False):
    """A step at which the GM reads something out, and enters nothing."""

    step: int
    text: str
    button: str
    state: Any  # the game's state as the cards and the rail show it here
    hint: str = ""
    shows_beats: bool = False
    speaker: int | None = None  # whose emote is due
    opens: bool = False  # that emote leads into the next roll
    emote: str = ""  # what it is, to follow "emote your": "attack"
    shows: Literal["", "changes", "order"] = ""  # what the round did to each fighter, or who goes first in the next
    about: int | None = None  # the fighter whom `text` is about
    notes: tuple[str, ...] = ()  # a sentence or two on each fighter; in a party fight, on those it concerns


class Passage(Struct, frozen=True, gc=False):
    """What one log entry did."""

    lines: tuple[str, ...] = ()  # a short account that gives away no exact score
    heading: str = ""  # over the beats: "Round 3"
    actions: tuple[str, ...] = ()  # what each fighter is doing in the beats: "Jon attacks with Sword"
    beats: tuple[Beat, ...] = ()
    tally: str = ""  # the scores afterwards, if they were in play
    stops: tuple[Stop, ...] = ()
    declaration: bool = False  # its lines are told again in the `actions` of the passage that resolves it
    for_chat: str = ""  # the result in a chat's few words; without it, the beats are listed


class Stat(Struct, frozen=True):
    label: str
    value: str
    note: str = ""
    assumed: bool = False
    passing: bool = False  # of the moment, so no record lists it as a starting figure


class Chip(Struct, frozen=True):
    text: str
    detail: str = ""
    active: bool = False
    name: str = ""  # for an active one, where there is no room for its text


class Card(Struct, frozen=True):
    name: str
    subtitle: str
    score: int
    unit: str  # follows the score: "/ 120 HP"
    full: int  # the score that fills the bar
    loss: int = 0  # the last loss, drawn past the bar's end
    in_danger: bool = False
    reserve: str = ""  # a second figure: "35 / 40 MP"
    badge: str = ""
    stats: tuple[Stat, ...] = ()
    chips: tuple[Chip, ...] = ()
    # In a party fight:
    place: int = 0  # in this round's order, from 1; 0 for none
    intent: str = ""  # what they have declared: "Sword ×4"
    target: int | None = None  # at whom, if at another
    out: str = ""  # how they left: "Fell in round 3"


class Verdict(Struct, frozen=True):
    headline: str
    account: str
    standing: tuple[str, ...]  # "Winner", "Loser" or ""
    reasons: tuple[str, ...]  # why each is paid what they are
