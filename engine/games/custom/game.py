"""The `custom` game: one class of rules, made into a game by each rule set."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any, ClassVar

from msgspec.structs import asdict, replace

from engine import limits
from engine.conversion import convert
from engine.dice.kinds import DieKind
from engine.duel.replay import require_plain_choice
from engine.errors import IllegalError
from engine.games.custom.blank_sheet import rule_set_sheet
from engine.games.custom.cards import card_of, score_name, scores_of
from engine.games.custom.character_sheet import RuleSetSheet
from engine.games.custom.narration import Narrator
from engine.games.custom.prompts import MOVE, PLAIN, Prompts, key_of
from engine.games.custom.steps import step_labels
from engine.games.pairs import Pair
from engine.presentation.models import Card, Passage, Stop
from engine.rule_sets import wording
from engine.rule_sets.amounts import dice_in
from engine.rule_sets.checks import check_rule_set
from engine.rule_sets.fight import Fight
from engine.rule_sets.fighter import RuleSetFighter
from engine.rule_sets.state import FightState
from engine.rules.entries import Adjust, Choose, Dice, Roll
from engine.rules.forecast import Budget, Forecast
from engine.rules.game import Figure, Game, GameType
from engine.rules.metadata import GameMetadata, Stakes
from engine.rules.outcome import Decision
from engine.rules.prompts import ChoosePrompt, RollPrompt
from engine.rules.rule_set import CUSTOM, RuleSet
from engine.rules.setup import Fighter, Setup
from engine.words import figure, listed, one_line, quoted

_MOST_RUN_TOGETHER = 5  # sentences; a longer table is told a row to a line


class Custom(Game[FightState]):
    choice_words: ClassVar = {PLAIN: ("uses no move", "choice"), MOVE: ("uses", "move")}

    def __init__(self, game_type: GameType, setup: Setup) -> None:
        fighters = tuple(map(_with_stats, setup.fighters))
        super().__init__(game_type, replace(setup, fighters=fighters))
        assert setup.rule_set
        for name, fighter in zip(self.names, fighters, strict=True):
            _check_fighter(name, fighter)
        self.rules = setup.rule_set
        self.fight = Fight(self.rules, fighters)
        self._prompts = Prompts(self.fight, self.names)
        self._narrator = Narrator(self.fight, self.names, self.scores, self.tally)

    @property
    def file_version(self) -> int:
        return 2

    def start(self) -> FightState:
        return self.fight.start()

    def prompt(self, state: FightState) -> RollPrompt | ChoosePrompt:
        return self._prompts.at(state)

    def roll(self, state: FightState, dice: Dice) -> FightState:
        return self.fight.roll(state, [sum(own) for own in dice])

    def choose(self, state: FightState, choice: Choose) -> FightState:
        if choice.action != MOVE:
            require_plain_choice(choice, PLAIN, MOVE)
            return self.fight.declare(state, None)
        offered = {self.rules.moves[place].name: place for place in self.fight.moves_for(state, choice.who)}
        if len(choice.using) != 1:
            raise IllegalError("“move” takes a “with” that names one move")
        if choice.using[0] not in offered:
            only = listed(map(quoted, offered), "or")
            raise IllegalError(f"{self.names[choice.who]} cannot use {quoted(choice.using[0])} now, only {only}")
        return self.fight.declare(state, offered[choice.using[0]])

    def adjustable(self, state: FightState, who: int) -> tuple[Figure, ...]:
        return (Figure("taken", "damage taken", figure(state.taken[who])),)

    def adjust(self, state: FightState, adjustment: Adjust) -> FightState:
        return self.fight.adjust(state, adjustment.who, adjustment.by)

    def forecast(self, state: FightState, tactics: str, budget: Budget) -> Forecast:
        from engine.rule_sets.odds.forecast import rule_set_forecast

        return rule_set_forecast(self.fight, state, budget)

    def choice_odds(self, state: FightState) -> dict[str, str]:
        if state.decision or state.phase != "move":
            return {}
        from engine.rule_sets.odds.choice_odds import move_odds

        return {key_of(place): line for place, line in move_odds(self.fight, state).items()}

    def between_rounds(self, state: FightState) -> bool:
        is_first_turn = state.first is None or state.attacker == state.first
        return is_first_turn and not (state.repeats or state.ties) and state.phase in ("move", "roll")

    def dice_to_expect(self, faces: Iterable[int]) -> Iterator[DieKind]:
        yield DieKind(self.rules.sides, self.rules.lowest)
        yield from (DieKind(dice.sides) for dice in map(dice_in, self.rules.amounts) if dice)
        yield from (DieKind(face, self.rules.lowest) for face in faces if self.rules.shrink and face > 1)

    def scores(self, state: FightState) -> Pair[int]:
        return scores_of(self.fight, state)

    def figures(self, state: FightState) -> dict[str, Any]:
        left = self.fight.hp_left(state.taken)
        return {"taken": list(state.taken), "hp": left and list(left), "first": state.first}

    def roll_figures(self, prompt: RollPrompt) -> dict[str, Any]:
        return {"sides": prompt.die.sides, "lowest": prompt.die.lowest}

    def steps(self, state: FightState) -> tuple[str, ...]:
        return step_labels(self.rules, state, self.names)

    def card(self, state: FightState, who: int) -> Card:
        return card_of(self.fight, state, who, self.names[who], self.subtitle(who))

    def upcoming_actions(self, state: FightState) -> Pair[str]:
        return self._narrator.actions(state)

    def first_emotes(self) -> tuple[Stop, ...]:
        return self._narrator.next_emote(self.start())

    def narrate(self, before: FightState, entry: Roll | Choose, after: FightState) -> Passage:
        return self._narrator.passage(before, entry, after)

    def account(self, state: FightState, decision: Decision) -> str:
        return self._narrator.account(state, decision)

    def rules_in_a_line(self) -> str:
        return " ".join(self._rules_in_paragraphs())

    def rules_in_brief(self) -> tuple[str, ...]:
        return tuple(filter(None, (one_line(self.rules.notes.strip()), *self._rules_in_paragraphs())))

    def _rules_in_paragraphs(self) -> tuple[str, ...]:
        parts = (wording.course_lines, wording.table_lines, wording.move_lines, wording.ending_lines)
        sections = (lines for part in parts if (lines := part(self.rules)))
        paragraphs = (lines if len(lines) > _MOST_RUN_TOGETHER else [" ".join(lines)] for lines in sections)
        return tuple(map(one_line, chain.from_iterable(paragraphs)))


def _with_stats(fighter: Fighter) -> RuleSetFighter:
    if isinstance(fighter, RuleSetFighter):
        return fighter
    return RuleSetFighter(fighter.name, fighter.player, fighter.level, fighter.id)


def _check_fighter(name: str, fighter: RuleSetFighter) -> None:
    if fighter.hp is not None:
        limits.check_number(fighter.hp, f"{name}'s HP", 1)
    limits.check_number(fighter.armor, f"{name}'s armor")
    limits.check_number(fighter.damage, f"{name}'s damage")
    for key, bonus in asdict(fighter.bonus).items():
        limits.check_number(bonus, f"{name}'s {key} bonus", -limits.AMOUNT)


def _read_fighter(raw: dict[str, Any], place: str) -> Fighter:
    return convert(raw, RuleSetFighter, place)


@lru_cache(maxsize=64)
def custom_game(rules: RuleSet) -> GameType:
    check_rule_set(rules, "“rule_set”")
    metadata = GameMetadata(
        key=CUSTOM,
        title=rules.name,
        summary=wording.credit_line(rules),
        authors=rules.credit.strip(),
        score_name=score_name(rules),
        rulings=(),
        stakes=(Stakes("", "", "", rules.rewards.by_role()),),
        character_sheet=RuleSetSheet(rules),
        rule_set=rules,
    )
    return GameType(metadata, Custom, rule_set_sheet, _read_fighter)
