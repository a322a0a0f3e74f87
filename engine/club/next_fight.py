"""The line-ups that follow from a fight: the same again, and the next one of the quest."""

from collections.abc import Iterable
from itertools import takewhile

from msgspec import json
from msgspec.structs import replace

from engine.club.character import character_sheets
from engine.club.line_up import LineUp, Member, Team
from engine.club.line_up_editing import added
from engine.club.names import free_name
from engine.club.quest_plan import Lists
from engine.duel.duel import Duel
from engine.duel.sides import kind_of
from engine.rules.entries import Adjust
from engine.rules.outcome import pay_text
from engine.rules.setup import Fighter, PerFighter
from engine.words import listed

PARTY, FOES = "Party", "Foes"
EMPTY = LineUp((Team(PARTY), Team(FOES)))


def needs_quest_setup(duel: Duel, lists: Lists) -> bool:
    """Whether the plain set-up could not offer it again."""
    setup = duel.setup
    own_pay = duel.game.stakes.for_parties and setup.rewards != lists.house_rules.rewards_for(setup.game, setup.stakes)
    return duel.game.has_quest_terms or own_pay


def as_it_began(duel: Duel) -> Duel:
    """With only the wounds that anyone arrived with."""
    wounds = takewhile(
        lambda move: isinstance(move.entry, Adjust) and min(move.game.scores(move.after)) > 0, duel.moves
    )
    return duel.cut_to(len(list(wounds)))


def same_again(duel: Duel, characters: PerFighter[str], lists: Lists) -> LineUp:
    """`characters` has each fighter's id on the roster."""
    start = as_it_began(duel)
    return replace(_line_up(start, start.game.sides, characters, lists), rewards=duel.setup.rewards)


def next_fight(duel: Duel, characters: PerFighter[str], lists: Lists) -> tuple[LineUp, str]:
    """With the HP and MP that each has left, and what the GM should know of it."""
    game, state, result = duel.game, duel.state, duel.result
    winners, hp = result.winners if result else (), game.scores(state)

    def goes_on(who: int) -> bool:
        beaten = game.is_out(state, who) or bool(winners and who not in winners)
        return hp[who] > 0 and not (game.monsters[who] and beaten)

    news = ["Everyone starts with the HP and MP that they had left."]
    if fallen := [game.names[who] for who in game.sides if hp[who] <= 0 and not game.monsters[who]]:
        news.append(f"{listed(fallen)} fell, and {'is' if len(fallen) == 1 else 'are'} left out.")
    line_up = _line_up(duel, filter(goes_on, game.sides), characters, lists)
    if result and any(map(any, result.rewards)):
        news.append(
            f"The last fight already paid up to {pay_text(max(result.rewards))} each, so this one starts with no "
            "rewards."
        )
        line_up = replace(line_up, rewards=dict.fromkeys(duel.setup.rewards, (0, 0)))
    else:
        line_up = replace(line_up, rewards=duel.setup.rewards)
    return line_up, " ".join(news)


def _line_up(duel: Duel, fighters: Iterable[int], characters: PerFighter[str], lists: Lists) -> LineUp:
    game = duel.game
    teams: dict[int, str] = {}
    for who, first in enumerate(game.teams):
        if first not in teams:
            usual = FOES if game.monsters[who] else PARTY
            teams[first] = free_name(game.fighters[who].team or usual, teams.values())
    line_up = LineUp(tuple(map(Team, teams.values())), duel.setup.options, duel.setup.deadly)
    left = game.figures(duel.state)
    for who in fighters:
        fighter = game.fighters[who]
        hp, mp = (None if left[key][who] == getattr(fighter, key) else left[key][who] for key in ("hp", "mp"))
        member = replace(_member(fighter, characters[who], game.setup.game, lists), hp=hp, mp=mp)
        line_up = added(line_up, list(teams).index(game.teams[who]), member)
    return line_up


def _member(fighter: Fighter, character_id: str, game: str, lists: Lists) -> Member:
    sheet = character_sheets()[game]
    listed_as = lists.monsters.get(fighter.id) if fighter.monster else lists.characters.get(character_id)
    # A guest who is paid as a character of that name still fought without their sheet.
    if listed_as and sheet.has_own_stats(fighter):
        member = Member("monster" if fighter.monster else "character", listed_as.name, listed_as.id)
        return replace(member, brings=tuple(sheet.brought(fighter)))
    name = kind_of(fighter.name) if fighter.monster else fighter.name
    keeps_stats = fighter.monster or sheet.has_own_stats(fighter)
    stats = json.decode(json.encode(replace(fighter, name=name, team=""))) if keeps_stats else None
    return Member("monster" if fighter.monster else "guest", name, player=fighter.player, stats=stats)
