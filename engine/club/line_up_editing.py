"""Changes to a line-up. Each gives a new one."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from msgspec.structs import replace

from engine.club.character import Character
from engine.club.line_up import LineUp, Member, Team
from engine.club.monsters import name_and_count
from engine.club.quest_plan import Lists, Place
from engine.errors import MalformedError
from engine.rules.setup import with_side
from engine.words import folded, listed, quoted

_MOST_SUGGESTED = 4


def with_team(line_up: LineUp, place: int, team: Team) -> LineUp:
    return replace(line_up, teams=with_side(line_up.teams, place, team))


def with_member(line_up: LineUp, place: Place, member: Member | None) -> LineUp:
    """None takes them out."""
    team, at = line_up.teams[place[0]], place[1]
    members = (*team.members[:at], *([member] if member else []), *team.members[at + 1 :])
    return with_team(line_up, place[0], replace(team, members=members))


def added(line_up: LineUp, team_place: int, member: Member) -> LineUp:
    """More of a monster raise its count, and a character leaves any other team."""
    if member.kind == "character":
        member = next((each for each in characters_of(line_up) if each.id == member.id), member)
        line_up = without_character(line_up, member.id)
    team = line_up.teams[team_place]
    for at, each in enumerate(team.members):
        if member.kind == "monster" and replace(each, count=member.count, brings=member.brings) == member:
            return with_member(line_up, (team_place, at), replace(each, count=each.count + member.count))
    return with_team(line_up, team_place, replace(team, members=(*team.members, member)))


def characters_of(line_up: LineUp) -> list[Member]:
    return [member for team in line_up.teams for member in team.members if member.kind == "character"]


def without_character(line_up: LineUp, character_id: str) -> LineUp:
    teams = (
        replace(
            team, members=tuple(each for each in team.members if (each.kind, each.id) != ("character", character_id))
        )
        for team in line_up.teams
    )
    return replace(line_up, teams=tuple(teams))


def healed(line_up: LineUp) -> LineUp:
    whole = replace(line_up, teams=tuple(Team(team.name) for team in line_up.teams))
    for place, team in enumerate(line_up.teams):
        for member in team.members:
            whole = added(whole, place, replace(member, hp=None, mp=None))
    return whole


def member_named(typed: str, lists: Lists) -> Member:
    """The monsters or the character that the GM has typed: "Goblin × 4", "4 goblins", "gob", "Sally"."""
    everyone = [*lists.monsters.values(), *lists.characters.values()]
    name, count = name_and_count(typed, [each.name for each in everyone])
    if not count:
        raise MalformedError("the number must be at least 1")
    found = _matching(name, everyone if count == 1 else list(lists.monsters.values()))
    if len(found) > 1:
        if len({folded(each.name) for each in found}) == 1:
            raise MalformedError(
                f"{len(found):,} characters or monsters are named {quoted(found[0].name)}. Pick the right one from "
                "the lists"
            )
        raise MalformedError(f"{quoted(name)} could be {_some(each.name for each in found)}. Type more of the name")
    if found:
        is_monster = lists.monsters.get(found[0].id) is found[0]
        return Member("monster" if is_monster else "character", found[0].name, found[0].id, count=count)
    if character := _matching(name, list(lists.characters.values())):
        raise MalformedError(f"{character[0].name} is a character, so there is only one of them")
    spelt = {folded(each.name): each.name for each in everyone}
    close = [spelt[each] for each in get_close_matches(folded(name), spelt, _MOST_SUGGESTED)]
    advice = (
        f"Did you mean {_some(close)}?" if close else "To add them under that name, click “Guest” or “New monster…”"
    )
    raise MalformedError(f"no monster or character is named {quoted(name)}. {advice}")


def _matching(name: str, everyone: Sequence[Character]) -> list[Character]:
    """Those of that very name; else those of whom it is the plural; else those with a word that begins so."""
    wanted = folded(name)
    singulars = (wanted.removesuffix("s"), wanted.removesuffix("es"), wanted.removesuffix("ves") + "f")
    return (
        [each for each in everyone if folded(each.name) == wanted]
        or [each for each in everyone if folded(each.name) in singulars]
        or [each for each in everyone if f" {wanted}" in f" {folded(each.name)}"]
    )


def _some(names: Iterable[str]) -> str:
    every = list(dict.fromkeys(names))
    return listed([*every[:_MOST_SUGGESTED], *(["another"] if every[_MOST_SUGGESTED:] else [])], "or")
