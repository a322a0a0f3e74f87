"""A game with stats that exists only in the tests. No other module knows of it."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from engine.conversion import convert
from engine.dice.kinds import DieKind
from engine.rules.character_sheet import Bringable, CharacterSheet
from engine.rules.game import Game, GameType, State
from engine.rules.metadata import GameMetadata
from engine.rules.outcome import won_by
from engine.rules.prompts import OwedDie, RollPrompt
from engine.rules.setup import Fighter
from engine.rules.sheet_fields import ChoiceField, FlagField, NumberField, RowColumns, RowList


class Lance(Struct, frozen=True):
    name: str
    reach: int = 1
    wood: str = "ash"
    barbs: int = 0


class JoustStats(Struct, frozen=True):
    hp: int = 10
    mount: str = "horse"
    shield: bool = False
    lances: tuple[Lance, ...] = ()


class Knight(Fighter, frozen=True):
    hp: int = 10
    mount: str = "horse"
    shield: bool = False
    lances: tuple[Lance, ...] = ()


_LANCE_FIELDS = (
    NumberField("reach", "reach", 1, 9),
    ChoiceField("wood", "wood", {"ash": "Ash", "iron": "Ironwood"}, width=110),
    NumberField("barbs", "barbs", shown_for=("iron",)),
)


class JoustSheet(CharacterSheet):
    stats_type = JoustStats
    fields = (
        NumberField("hp", "HP", 1, 99),
        ChoiceField("mount", "Mount", {"horse": "Horse", "boar": "Wild boar"}, width=120),
        FlagField("shield", "Shield"),
    )
    lists = (RowList("lances", "Lances", "A knight brings one.", "Lance", _LANCE_FIELDS, (Lance("Lance"),), "wood"),)
    row_noun = "lance"
    row_columns = RowColumns("lances", "lance", "reach", 1, Lance(""))
    samples = (JoustStats(hp=12), JoustStats(hp=14))
    most_brought = 1

    def fighter(self, who, stats, tables, brings=None):
        lances = stats.lances[:1] if brings is None else tuple(each for each in stats.lances if each.name in brings)
        return Knight(**asdict(who), **asdict(replace(stats, lances=lances)))

    def guest(self, name, player):
        return Knight(name, player)

    def bringable(self, stats):
        return tuple(Bringable(each.name, str(each.reach), self.row_detail(each)) for each in stats.lances)

    def brought(self, fighter):
        return [lance.name for lance in fighter.lances]


class JoustState(State, frozen=True):
    hp: tuple[int, ...]


class Joust(Game):
    """Each loses what the other rolls."""

    def start(self):
        return JoustState(tuple(knight.hp for knight in self.setup.fighters))

    def scores(self, state):
        return state.hp

    def prompt(self, state):
        return RollPrompt(0, f"round {state.round}", "Both charge", "A d6 each.", ((OwedDie("Hit"),),) * 2, DieKind(6))

    def roll(self, state, dice):
        hp = tuple(state.hp[who] - dice[1 - who][0] for who in self.sides)
        if min(hp) > 0:
            return JoustState(hp, round=state.round + 1)
        return replace(state, hp=hp, decision=won_by(hp.index(max(hp)), 2, "knockout"))


JOUST = GameType(
    GameMetadata("joust", "Joust", "Charge until one falls.", "the tests", "HP", (), character_sheet=JoustSheet()),
    Joust,
    read_fighter=lambda raw, place: convert(raw, Knight, place),
)
