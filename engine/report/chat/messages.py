"""The present step of a duel as sentences for a chat: what has just happened, and who must do what next."""

from itertools import groupby, takewhile

from engine.dice.chat import bare_numbers
from engine.duel.duel import Duel, Move
from engine.duel.wizard_state import emote_stops, emotes_given, wizard_state
from engine.presentation.models import Beat, Finding, Stop
from engine.report.chat.roll_commands import roll_command
from engine.rules.entries import Adjust, Choose, Concede, Join, Note, Roll
from engine.rules.prompts import ChoosePrompt, RollPrompt
from engine.words import figure, listed, sentence

_RULING = "(ruling)"


def step_lines(duel: Duel, chat: str = "plain", dice_source: str = "", *, hide_monsters: bool = False) -> list[str]:
    """`chat` and `dice_source`, which printed the last rolls pasted, decide how a roll is asked for."""
    tally = _tally_without_monsters(duel) if hide_monsters and any(duel.game.monsters) else duel.game.tally(duel.state)
    stop, prompt, told = wizard_state(duel).stop, duel.prompt, _moves_to_tell(duel)
    lines = list(dict.fromkeys([*_announcement(duel, tally), *_put_right(duel, tally)]))  # both may give the tally
    if stop and not stop.shows_beats and stop.speaker is None:
        return [*lines, " ".join(filter(None, (stop.text, stop.hint)))]
    lines += [line for move in told for line in _result(move)]
    if any(move.passage.tally for move in told) and tally not in lines:
        lines.append(tally)
    lines += _declared_so_far(duel)
    emotes = _emote_requests(duel, stop)
    if isinstance(prompt, ChoosePrompt):
        return [*lines, *emotes, *_choice_request(duel, prompt, explained=bool(told))]
    if isinstance(prompt, RollPrompt):
        owing = [who for who in prompt.order if _still_owed(duel, prompt, who)]
        some_have_rolled = len(owing) < sum(map(bool, prompt.owed))
        owing = [who for who in owing if not duel.game.monsters[who]]  # their dice are the GM's
        hint = prompt.hint if prompt.chat_hint is None else prompt.chat_hint
        if some_have_rolled:
            why = ""
        elif emotes or (told and told[-1].passage.for_chat):  # these have said why, unless the roll is a special one
            why = "" if all(prompt.owed) else hint
        else:
            why = f"{sentence(prompt.title)} {hint}".strip()
        return [*lines, *emotes, *filter(None, [why]), *_roll_requests(duel, prompt, owing, chat, dice_source)]
    return [*lines, *emotes, *_verdict(duel)]


def _tally_without_monsters(duel: Duel) -> str:
    game = duel.game
    cards = ((game.card(duel.state, who), game.monsters[who]) for who in game.sides)
    left = (card.name if hidden else f"{card.name}: {figure(card.score)} HP" for card, hidden in cards if not card.out)
    return f"In the fight: {' · '.join(left)}"


def _announcement(duel: Duel, tally: str) -> list[str]:
    game, setup = duel.game, duel.setup
    before_play = (Note, Adjust) if game.stakes.for_parties else (Note,)  # in a quest some arrive wounded
    if not all(isinstance(entry, before_play) for entry in duel.log) or any(duel.draft.held) or duel.state.decision:
        return []
    refereed = f", refereed by {setup.gm}" if setup.gm else ""
    lines = [f"{' against '.join(game.opponents)}{refereed}: {', '.join(game.tags)}."]
    lines += [game.rules_in_a_line(), *([tally] if any(game.scores(duel.state)) else [])]
    lines += [f"{rule.label}: {rule.explanation}" for rule in game.metadata.options if rule.key in setup.options]
    changed = (ruling for ruling in game.metadata.rulings if setup.rulings[ruling.key] != ruling.default)
    lines += [
        f"House ruling, {ruling.title.lower()}: {ruling.wording(setup.rulings[ruling.key])}." for ruling in changed
    ]
    return [*lines, at_stake] if (at_stake := game.stakes.at_stake(setup.rewards, party=game.is_party)) else lines


def _put_right(duel: Duel, tally: str) -> list[str]:
    """A correction, an adjustment, an arrival or a departure that nothing has followed yet."""
    lines = [
        f"Correction, round {amendment.round}: {amendment.text} Reason: {amendment.reason}"
        for place, amendment in enumerate(duel.amendments)
        if duel.draft.fresh_correction and place == duel.draft.fresh_correction.amendment
    ]
    if duel.log and isinstance(duel.log[-1], Adjust | Join | Concede) and not _ended_by_concession(duel):
        lines += duel.moves[-1].passage.lines
    return [*lines, tally] if lines else []


def _ended_by_concession(duel: Duel) -> bool:
    """The verdict tells of that."""
    return isinstance(duel.log[-1], Concede) and duel.state.decision is not None


def _moves_to_tell(duel: Duel) -> list[Move]:
    """All that the latest paste played, or else the roll or choice whose result is on show."""
    start, stop = duel.draft.pasted_from, wizard_state(duel).stop
    if start is not None and not duel.just_corrected:
        return [move for move in duel.moves[start:] if isinstance(move.entry, Roll | Choose)]
    played = (move for move in reversed(duel.moves) if isinstance(move.entry, Roll | Choose))
    move, before = next(played, None), next(played, None)
    if move is None:
        return []
    if stop is None:
        return [move] if _awaits_its_outcome(move) and move.after is duel.state else []
    if not stop.shows_beats:
        return [move] if move.passage.for_chat and not move.passage.beats else []
    return [before, move] if before and _awaits_its_outcome(before) else [move]


def _awaits_its_outcome(move: Move) -> bool:
    """Whether this is a roll that the wizard does not stop at, because a choice settles it."""
    return bool(move.passage.beats and move.passage.for_chat and not move.passage.stops)


def _result(move: Move) -> list[str]:
    passage = move.passage
    if passage.for_chat or not passage.beats:
        return [passage.for_chat] if passage.for_chat else list(passage.lines)
    order = move.prompt.order if isinstance(move.prompt, RollPrompt) else tuple(move.game.sides)
    actions = "; ".join(passage.actions[who] for who in order if passage.actions and passage.actions[who])
    heading = [f"{passage.heading}: {actions}."] if actions else []
    return [*heading, *(_beat(move.game.names, beat, order) for beat in passage.beats if beat.counts)]


def _beat(names: tuple[str, ...], beat: Beat, order: tuple[int, ...]) -> str:
    actors = [finding.who for finding in beat.findings if finding.who is not None]
    dice = ", ".join(f"{names[who]} {die.total}" for who in dict.fromkeys((*actors, *order)) if (die := beat.dice[who]))
    findings = "; ".join(_finding(names, each, named=len(beat.findings) > 1) for each in beat.findings)
    return ": ".join(filter(None, (f"{beat.label}{f' ({dice})' if dice else ''}", findings)))


def _finding(names: tuple[str, ...], finding: Finding, *, named: bool) -> str:
    whose = f"{names[finding.who]}: " if named and finding.who is not None else ""
    mark = f" {_RULING}" if _RULING in finding.why and _RULING not in finding.text else ""
    return f"{whose}{finding.text}{mark}"


def _declared_so_far(duel: Duel) -> list[str]:
    """In a duel the prompt says this. A party has too many for a prompt."""
    if not duel.game.is_party or duel.state.decision:
        return []
    this_round = takewhile(lambda move: move.before.round == duel.state.round, reversed(duel.moves))
    told = [move.passage.lines[0] for move in this_round if move.passage.declaration]
    return [" ".join(reversed(told))] if told else []


def _emote_requests(duel: Duel, shown: Stop | None) -> list[str]:
    """The emotes from the wizard's stop onward that come after any already on the record."""
    if shown is None:
        return []
    given, due = emotes_given(duel), list[Stop]()
    for stop in emote_stops(duel):
        if (stop.speaker, stop.opens) in given:
            due = []
        elif stop.opens or not shown.opens:
            due.append(stop)
    return [
        f"{duel.game.names[who or 0]}, emote your {', then your '.join(stop.emote or 'action' for stop in stops)}."
        for who, stops in groupby(due, lambda stop: stop.speaker)
    ]


def _choice_request(duel: Duel, prompt: ChoosePrompt, *, explained: bool) -> list[str]:
    labels = (option.label.rstrip("…").lower() for option in prompt.options() if not option.barred)
    question = f"{prompt.title} ({listed(labels, 'or')})"
    if duel.state.decision:
        return [prompt.hint, question]
    if duel.game.monsters[prompt.who]:  # the GM answers for it
        return [f"{duel.game.names[prompt.who]} is next to declare."]
    return [question] if explained else [f"Round {duel.state.round}: {prompt.hint}", question]


def _still_owed(duel: Duel, prompt: RollPrompt, who: int) -> int:
    typed = bare_numbers(duel.draft.typing[who]) or ()
    return max(0, prompt.counts[who] - len(duel.draft.held[who] or typed))


def _roll_requests(duel: Duel, prompt: RollPrompt, owing: list[int], chat: str, dice_source: str) -> list[str]:
    def request(who: int) -> str:
        command = roll_command(_still_owed(duel, prompt, who), prompt.die, chat, dice_source)
        has_figures = any(die.bonus is not None or die.needs for die in prompt.owed[who])
        return f"{command} ({prompt.purposes(who)})" if has_figures else command

    def addressed(sides: list[int]) -> str:
        if len(sides) == len(duel.game.sides) > 1:
            return "Both" if len(sides) == 2 else "Everyone"
        return listed(duel.game.names[who] for who in sides)

    return [f"{addressed(list(sides))}: {words}" for words, sides in groupby(owing, request)]


def _verdict(duel: Duel) -> list[str]:
    verdict = duel.verdict
    assert verdict
    disputed = (
        ["Replaying the dice gives a different result, but the recorded result still counts."] if duel.disputed else []
    )
    return [f"{verdict.headline}. {verdict.account}", *duel.pay_lines, *disputed]
