"""The fight that a line-up makes today, or what bars it, each fault beside its cause."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from engine import limits
from engine.club.character import Character, character_sheets, main_game, stats_of
from engine.club.fighters import fighter_in
from engine.club.house_rules import HouseRules
from engine.club.line_up import LineUp, Member
from engine.club.names import numbered
from engine.duel.duel import Duel
from engine.errors import DuelSheetError, MalformedError
from engine.games import GAMES, game_for
from engine.rules.character_sheet import Bringable
from engine.rules.entries import Adjust
from engine.rules.metadata import GameMetadata, Stakes
from engine.rules.setup import Fighter, Setup
from engine.words import folded, quoted, sentence

Place = tuple[int, int]  # of a team, and of a member in it
_ARRIVAL = {"hp": "Arrives wounded", "mp": "Arrives with MP spent"}


def quest_game() -> GameMetadata:
    return GAMES[main_game()].metadata


def quest_stakes() -> Stakes:
    return next(stakes for stakes in quest_game().stakes if stakes.for_parties)


@dataclass(frozen=True)
class Lists:
    """What a line-up's members are looked up in."""

    characters: Mapping[str, Character]
    monsters: Mapping[str, Character]
    house_rules: HouseRules

    def find(self, member: Member) -> Character | None:
        """A monster that was deleted and made anew is found by its name."""
        if member.kind != "monster":
            return self.characters.get(member.id)
        namesakes = (each for each in self.monsters.values() if folded(each.name) == folded(member.name))
        return self.monsters.get(member.id) or (None if member.stats else next(namesakes, None))


@dataclass(frozen=True)
class PlannedMember:
    name: str
    fighter: Fighter | None = None  # None if they cannot fight
    problem: str = ""
    hp: int = 0  # when full
    mp: int | None = None
    attacks: str = ""
    bringable: tuple[Bringable, ...] = ()
    brought: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass
class QuestPlan:
    members: dict[Place, PlannedMember]
    size: int
    team_problems: dict[int, str] = field(default_factory=dict)
    option_problems: dict[str, str] = field(default_factory=dict)
    problem: str = ""  # why it cannot start, whatever the cause
    duel: Duel | None = None  # with the wounds of those who arrive hurt


def plan_quest(line_up: LineUp, lists: Lists, occasion: Mapping[str, Any] | None = None) -> QuestPlan:
    """`occasion` has the set-up's GM, room and time."""
    members = dict(_members(line_up))
    planned = {place: _planned(member, lists) for place, member in members.items()}
    plan = QuestPlan(planned, sum(member.count for member in members.values()))
    plan.team_problems = dict(_team_problems(line_up))
    plan.option_problems = {
        option.key: f"{option.label} is only for a fight of two (ruling). Untick it."
        for option in quest_game().options
        if option.key in line_up.options and not option.for_parties and plan.size > 2
    }
    causes = (
        *(each.problem for each in planned.values()),
        *plan.team_problems.values(),
        *plan.option_problems.values(),
    )
    plan.problem = next(filter(None, causes), "")
    if not plan.problem:
        try:
            plan.duel = _duel(line_up, planned, lists.house_rules, occasion or {})
        except DuelSheetError as error:
            plan.problem = sentence(error.cause)
    return plan


def _members(line_up: LineUp) -> Iterator[tuple[Place, Member]]:
    for team_place, team in enumerate(line_up.teams):
        for place, member in enumerate(team.members):
            yield (team_place, place), member


def _planned(member: Member, lists: Lists) -> PlannedMember:
    game, character = main_game(), lists.find(member)
    sheet, name = character_sheets()[game], character.name if character else member.name
    owned = sheet.bringable(stats_of(character, game)) if character else ()
    names = [each.name for each in owned]
    brought = tuple(names[: sheet.most_brought])
    if member.brings is not None and len(owned) > sheet.most_brought:
        brought = tuple(each for each in names if each in member.brings)
    if character and (lacks := sheet.lacks(stats_of(character, game))):
        problem = f"{name} needs {lacks} for a quest fight. Fix that on the Roster page. This line-up is kept."
        return PlannedMember(name, None, problem, bringable=owned, brought=brought)
    try:
        limits.check_text(name, "the name", required=True)
        limits.check_number(member.count, f"the number of {quoted(name)}", 1)
        fighter = (
            fighter_in(character, GAMES[game].metadata, lists.house_rules.tables, brought)
            if character
            else _unlisted(member)
        )
        fighter = replace(fighter, team="", monster=False)
        alone = game_for(Setup(game, (fighter, fighter)))
    except DuelSheetError as error:
        return PlannedMember(name, None, sentence(error.cause), bringable=owned, brought=brought)
    start = alone.start()
    figures, attacks = alone.figures(start), ", ".join(chip.text for chip in alone.card(start, 0).chips)
    warnings = tuple(sheet.warnings(fighter))
    return PlannedMember(name, fighter, "", figures["hp"][0], figures["mp"][0], attacks, owned, brought, warnings)


def _unlisted(member: Member) -> Fighter:
    if member.stats is not None:
        fighter = GAMES[main_game()].read_fighter(member.stats, quoted(member.name))
        return replace(fighter, name=member.name, player=member.player)
    if member.kind == "guest":
        return character_sheets()[main_game()].guest(member.name, member.player)
    raise MalformedError(f"{member.name} has been deleted. Remove them here, or restore them on the Roster page")


def _team_problems(line_up: LineUp) -> Iterator[tuple[int, str]]:
    manned = sum(bool(team.members) for team in line_up.teams)
    size, over = sum(member.count for _, member in _members(line_up)), False
    so_far, names = 0, set()
    if len(line_up.teams) < 2:
        yield 0, "A fight needs at least two teams. Add another."
    for place, team in enumerate(line_up.teams):
        so_far += sum(member.count for member in team.members)
        if not team.members:
            if manned < 2:
                which = quoted(team.name) if team.name.strip() else "this team"
                yield place, f"Add someone to {which}: a fight needs at least two teams."
            continue
        if so_far > limits.PARTY_FIGHTERS and not over:
            over, extra = True, size - limits.PARTY_FIGHTERS
            yield place, f"That makes {size:,} fighters, and the limit is {limits.PARTY_FIGHTERS}. Remove {extra:,}."
        elif not team.name.strip() or len(team.name) > limits.NAME_LENGTH:
            yield place, f"Give this team a name of up to {limits.NAME_LENGTH} characters."
        elif folded(team.name) in names:
            yield place, f"Another team is named {quoted(team.name)}. Give this one a name of its own."
        names.add(folded(team.name))


def _duel(
    line_up: LineUp, planned: Mapping[Place, PlannedMember], house: HouseRules, occasion: Mapping[str, Any]
) -> Duel:
    members = dict(_members(line_up))
    size, names = sum(member.count for member in members.values()), _monster_names(members, planned)
    fighters: list[Fighter] = []
    opening = []
    for place, member in members.items():
        each, monster = planned[place], member.kind == "monster"
        assert each.fighter
        for _ in range(member.count):
            for stat, left, least, full in (("hp", member.hp, 1, each.hp), ("mp", member.mp, 0, each.mp)):
                if left is not None and full is not None and max(least, left) < full:
                    opening.append(Adjust(len(fighters), stat, max(least, left) - full, _ARRIVAL[stat]))
            name = next(names[folded(each.name)]) if monster else each.name
            team = line_up.teams[place[0]].name.strip() if size > 2 else ""
            fighters.append(replace(each.fighter, name=name, team=team, monster=monster))
    setup = Setup(main_game(), tuple(fighters), stakes=quest_stakes().key, options=line_up.options)
    setup = house.applied_to(replace(setup, deadly=line_up.deadly, **occasion))
    return Duel(game_for(replace(setup, rewards=setup.rewards | line_up.rewards))).played(opening)


def _monster_names(members: Mapping[Place, Member], planned: Mapping[Place, PlannedMember]) -> dict[str, Iterator[str]]:
    """The numbers of one kind run on from team to team."""
    taken = [planned[place].name for place, member in members.items() if member.kind != "monster"]
    counts: Counter[str] = Counter()
    spelt = {}
    for place, member in members.items():
        if member.kind == "monster":
            spelt[kind := folded(planned[place].name)] = planned[place].name
            counts[kind] += member.count
    names = {}
    for kind, count in counts.items():
        given = numbered(spelt[kind], count, taken)
        taken += given
        names[kind] = iter(given)
    return names
