"""What a game says of itself before any duel: its stakes, optional rules and rulings."""

from collections.abc import Callable, Collection
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine import limits
from engine.errors import MalformedError
from engine.rules.character_sheet import CharacterSheet
from engine.rules.outcome import pay_text, pays
from engine.rules.rule_set import RuleSet
from engine.rules.setup import NO_REWARDS, ROLES, Fighter, Rewards, RulingValue, Setup
from engine.words import listed, quoted


class Stakes(Struct, frozen=True):
    key: str
    label: str
    explanation: str
    rewards: Rewards
    limited_daily: bool = False
    lose_condition: str = ""  # when the `lose` row is paid, if not always
    for_parties: bool = False  # it allows more fighters, teams, monsters and `deadly`
    kills: bool = False  # whoever falls dies

    def at_stake(self, rewards: Rewards, *, party: bool = False) -> str:
        """What each ending pays, in a line. Empty if none pays anything."""
        if not pays(rewards):
            return ""
        condition = f", {self.lose_condition}" if self.lose_condition and any(rewards["lose"]) else ""
        win, lose, yielding = (pay_text(rewards[role]) if any(rewards[role]) else "nothing" for role in ROLES[:3])
        if party:
            return f"Each winner gets {win}. Each loser gets {lose}. Yielding pays {yielding}."
        return f"The winner gets {win}. The loser gets {lose}{condition}. Yielding pays {yielding}."


UNSTAKED = Stakes("", "", "", NO_REWARDS)


class OptionalRule(Struct, frozen=True):
    key: str
    label: str
    explanation: str
    for_parties: bool = False


class Ruling(Struct, frozen=True):
    """A switch for something that the published text leaves open."""

    key: str
    title: str
    left_open: str
    default: RulingValue
    choices: dict[RulingValue, str] = {}  # each value in words; empty for a published number, changeable up to `most`
    most: int = 0
    for_parties: bool = True  # it counts in a party fight too

    def wording(self, value: RulingValue) -> str:
        return self.choices.get(value) or f"{value}{', as published' if value == self.default else ''}"

    def check(self, value: RulingValue) -> None:
        if not self.choices and isinstance(value, int):
            limits.check_number(value, f"the ruling “{self.key}”", 1, self.most)
        elif value not in self.choices:
            allowed = listed(self.choices, "or") or f"a whole number from 1 to {self.most}"
            raise MalformedError(f"the ruling “{self.key}” must be {allowed}, not {quoted(value)}")


def _unlabelled(options: Collection[str]) -> str:
    return ""


class GameMetadata(Struct, frozen=True):
    key: str
    title: str
    summary: str
    authors: str
    score_name: str
    rulings: tuple[Ruling, ...]
    stakes: tuple[Stakes, ...] = (UNSTAKED,)  # the first is the default
    options: tuple[OptionalRule, ...] = ()
    character_sheet: CharacterSheet[Any] | None = None  # None for a game that needs only a name
    fighters: int = 2
    label: Callable[[Collection[str]], str] = _unlabelled  # the name that the rules give to a duel with these options
    tactics: dict[str, str] = {}  # that a forecast may assume, each with its label; the first is the default
    rule_set: RuleSet | None = None  # that the game is made from; None for a published game

    def stakes_named(self, key: str) -> Stakes:
        for stakes in self.stakes:
            if stakes.key == key or not key or not stakes.key:
                return stakes
        raise MalformedError(f"the stakes must be {listed((s.key for s in self.stakes), 'or')}, not {quoted(key)}")

    def checked_rulings(self, given: dict[str, RulingValue]) -> dict[str, RulingValue]:
        """Every ruling of this game, with its default where none is given."""
        known = {ruling.key: ruling for ruling in self.rulings}
        for key, value in given.items():
            if key not in known:
                raise MalformedError(f"the {self.title} has no ruling {quoted(key)}; it has {listed(known)}")
            known[key].check(value)
        return {key: given.get(key, ruling.default) for key, ruling in known.items()}

    @property
    def has_parties(self) -> bool:
        return any(stakes.for_parties for stakes in self.stakes)

    def check_count(self, fighters: int, stakes: str) -> None:
        if fighters == self.fighters:
            return
        if fighters < self.fighters or not self.has_parties:
            raise MalformedError(f"“fighters”: must be a list of {self.fighters}")
        if not self.stakes_named(stakes).for_parties:
            raise MalformedError(
                f"“fighters”: must be a list of {self.fighters}; only a quest can have more than {self.fighters}"
            )
        if fighters > limits.PARTY_FIGHTERS:
            raise MalformedError(f"there are {fighters:,} fighters, and the limit is {limits.PARTY_FIGHTERS}")

    def _checked_teams(self, setup: Setup, stakes: Stakes) -> tuple[Fighter, ...]:
        """The fighters. Teams mean nothing in a plain duel, so there they are dropped."""
        fighters, has_monster = setup.fighters, any(fighter.monster for fighter in setup.fighters)
        if not stakes.for_parties and (setup.deadly or has_monster):
            raise MalformedError(f"only a quest can {'have a monster' if has_monster else 'be deadly'}")
        if stakes.for_parties and fighters[0].team and len({fighter.team for fighter in fighters}) == 1:
            team = quoted(fighters[0].team)
            raise MalformedError(f"every fighter is on the team {team}, and a fight needs at least two teams")
        if len(fighters) > self.fighters or setup.deadly or has_monster:
            return fighters
        return tuple(replace(fighter, team="") if fighter.team else fighter for fighter in fighters)

    def completed(self, setup: Setup) -> Setup:
        """The set-up with every default written out, or a refusal."""
        self.check_count(len(setup.fighters), setup.stakes)
        for what, text in (("the GM's name", setup.gm), ("the room", setup.room)):
            limits.check_text(text, what)
        limits.check_text(setup.limit_override, "the reason for going over the daily limit", limits.NOTE_LENGTH)
        for number, fighter in enumerate(setup.fighters, 1):
            check_fighter(fighter, f"fighter {number}")
        known = [option.key for option in self.options]
        for key in setup.options:
            if key not in known:
                raise MalformedError(f"the {self.title} has no optional rule {quoted(key)}")
        stakes = self.stakes_named(setup.stakes)
        return replace(
            setup,
            fighters=self._checked_teams(setup, stakes),
            stakes=stakes.key,
            options=tuple(key for key in known if key in setup.options),
            rulings=self.checked_rulings(setup.rulings),
            rewards=checked_rewards(stakes.rewards | setup.rewards),
        )


def check_fighter(fighter: Fighter, place: str) -> None:
    limits.check_text(fighter.name, f"{place}'s name", required=True)
    limits.check_text(fighter.player, f"the name of {place}'s player")
    limits.check_text(fighter.id, f"{place}'s id")
    limits.check_number(fighter.level or 0, f"{place}'s level")
    limits.check_text(fighter.team, f"{place}'s team")


def checked_rewards(rewards: Rewards) -> Rewards:
    for role in ROLES:
        for what, amount in zip(("Exp", "money"), rewards[role], strict=True):
            limits.check_number(amount, f"the {what} for “{role}”")
    return {role: rewards[role] for role in ROLES}
