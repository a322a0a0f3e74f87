"""What the record of a duel says, whatever the game and however it is drawn."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from engine.duel.amendments import Amendment
from engine.duel.duel import Duel, Move
from engine.duel.narration import describe_set_aside
from engine.presentation.models import Beat, Card, Verdict
from engine.report.corrected_dice import marked_passages
from engine.report.terms import Term, rewards_in_force, rulings_in_force
from engine.rules.entries import Adjust, Call, Concede, Join, Note
from engine.rules.game import Game
from engine.rules.metadata import GameMetadata
from engine.rules.outcome import pay_text, pays
from engine.rules.prompts import Finished
from engine.rules.setup import Fighter, PerFighter
from engine.words import counted, figure, listed, sentence

# Not strftime's, which follow the locale while the rest of the record is in English.
_MONTHS = "January February March April May June July August September October November December"
_AMENDMENT_KINDS = {
    "setup": "Set-up corrected",
    "reroll": "Reroll",
    "restored": "Entries restored",
    "taken_back": "Undone",
    "declared": "Recorded result",
}

AMENDMENTS_TITLE = "Corrections and rerolls"


class Entrant(NamedTuple):
    start: Card
    standing: str
    won: bool
    pay: str
    reason: str
    last_score: str


class Band(NamedTuple):
    """The line over a round's beats."""

    text: str


class Remark(NamedTuple):
    """An entry without dice."""

    label: str
    text: str
    outcome: str = ""
    scores: PerFighter[int] | None = None
    by_the_gm: bool = False


class Change(NamedTuple):
    kind: str
    when: str
    round: int
    text: str
    reason: str
    set_aside: tuple[str, ...]


Row = Band | Beat | Remark


@dataclass(frozen=True)
class Record:
    occasion: tuple[str, ...]
    tags: str
    names: PerFighter[str]
    headline: str
    account: str
    notices: tuple[tuple[str, str], ...]  # what a reader must not miss: a title and a text each
    entrants: PerFighter[Entrant]
    score_name: str
    scores: tuple[PerFighter[int], ...]  # at the start, and after each round
    rows: tuple[Row, ...]
    changes: tuple[Change, ...]
    rulings: tuple[Term, ...]
    rewards: tuple[Term, ...]
    rewards_source: str  # for rewards that have no default
    rules: tuple[str, ...]
    credit: str
    signers: tuple[str, ...]


def record_of(duel: Duel) -> Record:
    game, setup, verdict = duel.game, duel.setup, _verdict(duel)
    place = " · ".join(filter(None, (date_text(setup.started) if setup.started else "", setup.room)))
    return Record(
        occasion=tuple(filter(None, (place, setup.gm and f"Officiated by {setup.gm}"))),
        tags=" · ".join(game.tags),
        names=game.names,
        headline=verdict.headline,
        account=verdict.account,
        notices=_notices(duel),
        entrants=tuple(_entrant(duel, verdict, who) for who in game.sides),
        score_name=game.metadata.score_name,
        scores=() if game.is_party else _scores_by_round(duel),
        rows=() if game.is_party else _rows(duel),
        changes=tuple(_change(duel, amendment) for amendment in duel.amendments),
        rulings=rulings_in_force(game.metadata, setup),
        rewards=rewards_in_force(game.stakes, setup.rewards),
        rewards_source=_rewards_source(game),
        rules=game.rules_in_brief(),
        credit=credit_for(game.metadata),
        signers=signers_of(setup.gm, game.fighters, game.names),
    )


def _rewards_source(game: Game[Any]) -> str:
    if game.stakes.for_parties:
        return "As the GM set it for this quest"
    return "As the rule set gives it" if game.metadata.rule_set else ""


def date_text(time: datetime) -> str:
    return f"{time.day} {_MONTHS.split()[time.month - 1]} {time.year}, {time:%H:%M}"


def credit_for(metadata: GameMetadata) -> str:
    if metadata.rule_set:
        credit = f" Credit: {sentence(metadata.authors)}" if metadata.authors else ""
        return (
            f"Fought under the rule set “{metadata.title}”.{credit} Anything marked “ruling” was decided by Duel "
            "Sheet, and is not part of that rule set."
        )
    return (
        f"Rules by {metadata.authors}. Anything marked “ruling” was decided by Duel Sheet or by the club, and is not "
        "part of the published rules."
    )


def signers_of(gm: str, fighters: PerFighter[Fighter], names: PerFighter[str]) -> tuple[str, ...]:
    players = (
        f"{fighter.player}, for {name}" if fighter.player else f"For {name}"
        for fighter, name in zip(fighters, names, strict=True)
        if not fighter.monster
    )
    return (f"{gm}, GM" if gm else "GM", *players)


def _verdict(duel: Duel) -> Verdict:
    if duel.verdict:
        return duel.verdict
    assert not isinstance(duel.prompt, Finished)
    account = f"{duel.game.title} is in round {duel.state.round}. Next: {sentence(duel.prompt.title)}"
    unpaid = "Nothing is paid until the duel is finished"
    return Verdict("This duel is unfinished", account, ("",) * len(duel.game.sides), (unpaid,) * len(duel.game.sides))


def _entrant(duel: Duel, verdict: Verdict, who: int) -> Entrant:
    game, result = duel.game, duel.result
    pay = "No reward" if result else "No reward yet"
    if result and not game.monsters[who] and (pays(duel.setup.rewards) or any(result.rewards[who])):
        pay = "{:,} Exp   ${:,}".format(*result.rewards[who])
    last = game.card(duel.state, who)
    return Entrant(
        game.card(game.start(), who),
        verdict.standing[who],
        result is not None and who in result.winners,
        pay,
        verdict.reasons[who],
        f"{'At the end:' if result else 'Now:'} {figure(last.score)} {last.unit}",
    )


def _notices(duel: Duel) -> tuple[tuple[str, str], ...]:
    notices = []
    if duel.disputed:
        replay = "does not finish the duel."
        if (verdict := duel.replayed_verdict) and (result := duel.replayed_result):
            paid = listed(f"{duel.game.names[who]} {pay_text(result.rewards[who])}" for who in duel.game.sides)
            replay = f"gives a different one: {verdict.headline}. {verdict.account} It would pay {paid}."
        notices.append(("Disputed result", f"The recorded result still counts, but replaying the dice {replay}"))
    if duel.setup.limit_override:
        notices.append(("Daily limit", f"The GM overrode the daily limit. Reason: {duel.setup.limit_override}"))
    if duel.amendments:
        kinds = Counter(amendment.kind for amendment in duel.amendments)
        corrections = kinds.total() - sum(kinds[kind] for kind in ("reroll", "restored", "taken_back", "declared"))
        taken_back = f" ({kinds['taken_back']} undone)" if kinds["taken_back"] else ""
        counts = (
            corrections and counted(corrections, "correction") + taken_back,
            kinds["reroll"] and counted(kinds["reroll"], "reroll"),
        )
        notices.append(
            ("Corrected", f"This duel has {listed(filter(None, counts)) or 'changes'}. See “{AMENDMENTS_TITLE}”.")
        )
    return tuple(notices)


def _scores_by_round(duel: Duel) -> tuple[PerFighter[int], ...]:
    game = duel.game
    by_round = {0: game.scores(game.start())}
    for move in duel.moves:
        if any(move.passage.actions) or game.scores(move.before) != game.scores(move.after):
            by_round[move.before.round] = game.scores(move.after)
    return tuple(by_round.values())


def _rows(duel: Duel) -> tuple[Row, ...]:
    last_narrated = max((place for place, move in enumerate(duel.moves) if any(move.passage.actions)), default=-1)
    rows: list[Row] = []
    band = None
    for place, (move, passage) in enumerate(zip(duel.moves, marked_passages(duel), strict=True)):
        if passage.declaration and place < last_narrated:
            continue
        title = passage.heading
        over = Band(" · ".join(filter(None, (title, *_actions_in_order(move)))))
        named_by_its_beat = bool(passage.beats) and passage.beats[0].label == over.text
        if title and over != band and not named_by_its_beat:
            rows.append(band := over)
        rows += passage.beats or [remark_on(move)]
    return tuple(rows)


def _actions_in_order(move: Move) -> PerFighter[str]:
    """A card's badge marks who goes first."""
    actions = move.passage.actions
    badged = (who for who in range(1, len(actions)) if any(actions) and move.game.card(move.before, who).badge)
    first = next(badged, 0)
    return (*actions[first:], *actions[:first])


def remark_on(move: Move) -> Remark:
    words = " ".join(move.passage.lines)
    match move.entry:
        case Note():
            return Remark("Note" if move.entry.who is None else "Emote", words)
        case Adjust():
            return Remark("Adjustment", words, move.passage.tally, move.game.scores(move.after), by_the_gm=True)
        case Join():
            return Remark("Arrival", words, by_the_gm=True)
        case Concede() if move.game.is_party:
            return Remark("Leaves", words, by_the_gm=True)
        case Concede():
            return Remark(move.entry.how.title(), words)
        case Call():
            return Remark("GM's call", words, by_the_gm=True)
        case _:
            return Remark("Declared" if move.passage.declaration else "Choice", words)


def _change(duel: Duel, amendment: Amendment) -> Change:
    try:
        when = date_text(datetime.fromisoformat(amendment.at))
    except ValueError:
        when = amendment.at
    return Change(
        _AMENDMENT_KINDS.get(amendment.kind, "Correction"),
        when,
        amendment.round,
        amendment.text,
        amendment.reason,
        tuple(describe_set_aside(duel.game, item) for item in amendment.set_aside),
    )
