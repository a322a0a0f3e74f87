"""What differs between two duels, or two set-ups, in words."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct, structs

from engine.duel.duel import Duel
from engine.duel.narration import describe
from engine.presentation.differences import Difference, differing
from engine.rules.game import Game
from engine.rules.outcome import pay_text
from engine.words import counted, figure, listed, sentence

_LABELS = {"hp": "HP", "mp": "MP", "gm": "GM", "attacks": "attack", "spells": "spell"}
_UNTOLD = ("id", "assumed")  # they mean nothing to a reader
_BLANK = {None, "0", "no"}
_RESULT, _UNDECIDED = "Result", "nobody has won yet"
_CALLS = {"draw": "it is a draw", "void": "the duel is void"}
_HOW_WON = {"points": " on points", "counter": " with a counterattack"}
_HOW_LOST = {  # said of one loser, and of several
    "death": ("dies", "die"),
    "knockout": ("is knocked out", "are knocked out"),
    "fled": ("gets away", "get away"),
    "yield": ("yields", "yield"),
    "forfeit": ("forfeits", "forfeit"),
}

Wording = Callable[[Difference[str]], str]


def changes_between(old: Duel, new: Duel, say: Wording | None = None) -> list[str]:
    say = say or _as_a_change
    before, after = _facts(old), _facts(new)
    old_values, new_values = ({key: value for key, (_, value) in facts.items()} for facts in (before, after))
    return [say(each._replace(key=(after | before)[each.key][0])) for each in differing(old_values, new_values)]


def _ending(duel: Duel) -> str:
    """Such as "Brannoc dies; Ysolde wins". It is known before any closing question is answered."""
    game, end = duel.game, duel.result or duel.state.decision
    if end is None:
        return _UNDECIDED
    if end.ending in _CALLS:
        return _CALLS[end.ending]
    winner = "nobody" if end.winner is None else game.team_names[end.winner]
    won = f"{winner} wins{_HOW_WON.get(end.ending, '')}"
    losers = [game.names[who] for who in game.sides if who not in end.winners]
    if game.is_party or end.ending not in _HOW_LOST:
        return won
    return f"{listed(losers)} {_HOW_LOST[end.ending][len(losers) > 1]}; {won}"


def _as_a_change(each: Difference[str]) -> str:
    if each.key != _RESULT:
        return each.line()
    after = sentence(each.after or "")
    return after if each.before == _UNDECIDED else f"{after} (Before: {each.before}.)"


def _facts(duel: Duel) -> dict[str, tuple[str, str]]:
    """Each fact's label and value, under a key that a corrected name does not change."""
    game, result = duel.game, duel.result
    cards = [game.card(duel.state, who) for who in game.sides]
    facts = {"ending": (_RESULT, _ending(duel))}
    for who, card in enumerate(cards):
        facts[f"pay {who}"] = (f"{card.name}'s reward", pay_text(result.rewards[who]) if result else "none")
    for who, card in enumerate(cards):
        facts[f"score {who}"] = (f"{card.name}, {game.metadata.score_name.lower()}", figure(card.score))
        facts[f"reserve {who}"] = (card.name, card.reserve)
        in_force = ", ".join(chip.text for chip in card.chips if chip.active)
        facts[f"active {who}"] = (f"Effects on {card.name}", in_force or "nothing")
        facts[f"out {who}"] = (card.name, card.out.lower() or "in the fight")
    order = "".join(f", {card.name} {card.badge.lower()}" for card in cards if card.badge)
    facts["order"] = ("Current round", f"round {duel.state.round}{order}")
    return facts


def copies_differ(mine: Duel, theirs: Duel) -> list[str]:
    lines = setup_changes(mine.game, theirs.game)
    for number, (own, other) in enumerate(zip(mine.log, theirs.log, strict=False), 1):
        if own != other:
            lines.append(
                f"The first difference is at entry {number}: {describe(mine.game, own)} → "
                f"{describe(theirs.game, other)}"
            )
            break
    for label, own_count, other_count in (
        ("Entries", len(mine.log), len(theirs.log)),
        ("Entries undone", len(mine.undone), len(theirs.undone)),
        ("Corrections", len(mine.amendments), len(theirs.amendments)),
    ):
        if own_count != other_count:
            lines.append(f"{label}: {own_count:,} → {other_count:,}")
    lines += changes_between(mine, theirs, Difference.line)
    if mine.declared != theirs.declared and (mine.disputed or theirs.disputed):
        lines.append("The recorded results differ.")
    return lines or ["The copies differ only in what was undone or corrected."]


def copies_explained(mine: Duel, theirs: Duel) -> list[str]:
    """As `copies_differ`, in whole sentences for the GM who must choose."""
    lines = game_changes(mine.game.at_start, theirs.game.at_start, _in_each_copy)
    parting = next((pair for pair in zip(mine.moves, theirs.moves, strict=False) if pair[0].entry != pair[1].entry), ())
    if parting:
        own, other = (describe(move.game, move.entry) for move in parting)
        lines.append(
            f"They first differ in round {parting[0].before.round}. Your copy has “{own}”, and the file's has "
            f"“{other}”."
        )
    elif len(mine.log) != len(theirs.log):
        whose, longer = ("Your copy", mine) if len(mine.log) > len(theirs.log) else ("The file's copy", theirs)
        move = longer.moves[min(len(mine.log), len(theirs.log))]
        lines.append(
            f"{whose} goes further: in round {move.before.round} it continues with “{describe(move.game, move.entry)}”."
        )
    for whose, duel, other_copy in (("Your copy", mine, theirs), ("The file's copy", theirs, mine)):
        changes = (each.text for each in duel.amendments if each not in other_copy.amendments)
        lines += [f"{whose} has a correction that the other lacks: {text}" for text in changes]
        if duel.undone and duel.undone != other_copy.undone:
            lines.append(f"{whose} has {counted(len(duel.undone), 'undone entry', 'undone entries')}.")
    lines += changes_between(mine, theirs, _in_each_copy)
    if mine.declared != theirs.declared and (mine.disputed or theirs.disputed):
        lines.append("The two copies have different recorded results.")
    return lines or ["The copies differ only in what was undone or corrected."]


def _in_each_copy(each: Difference[str]) -> str:
    if each.key == _RESULT:
        return f"In your copy, {each.before}. In the file's copy, {each.after}."
    label = each.key[:1].upper() + each.key[1:]
    return f"{label}: {each.before or 'none'} in your copy, but {each.after or 'none'} in the file's."


def setup_changes(old: Game[Any], new: Game[Any]) -> list[str]:
    return game_changes(old.at_start, new.at_start)


def game_changes(old: Game[Any], new: Game[Any], say: Wording = Difference.line) -> list[str]:
    """In the set-up, and in those who have joined."""
    if len(old.sides) != len(new.sides):
        return [say(Difference("Fighters", listed(old.names), listed(new.names)))]
    before, after = dict(_settings(old, old)), dict(_settings(new, old))
    relinked = [
        f"{new.names[who]}'s rewards go to a different character on the roster"
        for who in old.sides
        if old.fighters[who].id != new.fighters[who].id
    ]
    told = (each for each in differing(before, after) if {each.before, each.after} - _BLANK or each.key.endswith("MP"))
    return [*relinked, *map(say, told)]


def _settings(game: Game[Any], named_as: Game[Any]) -> Iterator[tuple[str, str]]:
    setup = structs.asdict(game.setup)
    del setup["fighters"]
    for name, fighter in zip(named_as.names, game.fighters, strict=True):
        yield from _flattened(f"{name}'s", fighter)
    setup["stakes"], setup["options"] = game.stakes.label, game.metadata.label(game.setup.options)
    setup["rewards"] = {role: pay_text(pay) for role, pay in game.setup.rewards.items()}
    yield from _flattened("", setup)


def _flattened(label: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, Struct):
        value = structs.asdict(value)
    if isinstance(value, dict):
        for key in value:
            if key not in _UNTOLD:
                yield from _flattened(f"{label} {_LABELS.get(key, key.replace('_', ' '))}".strip(), value[key])
    elif isinstance(value, list | tuple):
        for number, inner in enumerate(value, 1):
            yield from _flattened(f"{label} {number}", inner)
    elif value not in ("", None):
        yield label, {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)
