"""Plays a paste through a duel, line by line, as far as it can go without the GM."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from datetime import datetime

from msgspec.structs import replace

from engine.dice.chat import read_lines
from engine.dice.chat.reader import at_most, quoted_roll
from engine.dice.typed import read_typed
from engine.duel import pending_roll
from engine.duel.duel import Duel
from engine.duel.paste import repeats, strays
from engine.duel.paste.emotes import file_emotes, takes_emotes
from engine.duel.paste.models import Paste, Plan, Row
from engine.duel.paste.sorting import SortedLine, sort_lines
from engine.duel.wizard_state import emote_stops, past_emotes_given
from engine.errors import MalformedError
from engine.rules.entries import Choose, Note
from engine.rules.prompts import ChoosePrompt, RollPrompt
from engine.words import counted, folded, sentence

_MOST_WARNINGS = 4
_TOO_LONG = "This paste is so long that only its rolls were read. Paste fewer lines to enter emotes too."


def plan_paste(duel: Duel, paste: Paste, nicks: Mapping[str, str], now: datetime) -> Plan:
    """What entering the paste would do. `nicks` are those remembered from earlier."""
    lines = repeats.without_repeats(duel, sort_lines(duel, paste, nicks))
    playing = _Playing(duel, paste, now, lines)
    for item in lines:
        playing.take(item)
    return playing.finish(lines)


class _Playing:
    def __init__(self, duel: Duel, paste: Paste, now: datetime, lines: Sequence[SortedLine]) -> None:
        self._before, self._duel, self._paste, self._now = duel, duel, paste, now
        self._in_use = [item for item in lines if item.use != "left_out"]
        self._has_emotes = any(item.use == "emote" for item in self._in_use)
        self._rows: dict[int, Row] = {}
        self._choice_rows: dict[int, list[Row]] = {}  # by the place of the line that they stand before
        self._talk: list[SortedLine] = []  # since the last roll or choice
        self._dice: dict[int, list[SortedLine]] = {}  # each side's lines toward the roll that is owed
        self._used: list[tuple[SortedLine, int]] = []  # each with the number of its roll
        self._first_roll = self._roll_number = repeats.rolls_entered(duel)
        self._last_options: set[str] = set()
        self._began_at = len(duel.log) if paste.began_at is None else paste.began_at
        self._problem = ""
        self._waiting_from: int | None = None

    def take(self, item: SortedLine) -> None:
        if item.use != "left_out" and not self._stopped and not self._fits_before_the_choice(item):
            self._make_choices(item.place)
            if isinstance(self._duel.prompt, ChoosePrompt) and takes_emotes(self._duel):
                self._waiting_from = item.place
        if item.use == "left_out":
            self._rows[item.place] = self._warned_for_the_die_owed(item).row()
        elif self._stopped:
            why = "For the line marked above" if self._problem else "For the choice above"
            self._rows[item.place] = replace(item.row(why), use="waiting")
        elif item.use == "roll":
            self._take_dice(item)
        elif not item.change.use and folded(item.text).strip("“”.!").removeprefix("i ") in self._last_options:
            self._rows[item.place] = item.left_out("It only states a choice").row()
        else:
            self._talk.append(replace(item, rolled=frozenset(self._dice)))

    def _warned_for_the_die_owed(self, item: SortedLine) -> SortedLine:
        """Its warning names the die that the paste was read for, which by now may not be the one to roll."""
        prompt = self._duel.prompt
        if item.line.kind != "unusable" or not item.warning or item.warning != item.line.warning:
            return item
        if not isinstance(prompt, RollPrompt) or prompt.die == self._paste.die:
            return item
        plain = f"{quoted_roll(item.text)} was not used, because a {prompt.die} is needed at that point."
        return replace(item, warning=next((each.warning for each in read_lines(item.text, prompt.die)), "") or plain)

    @property
    def _stopped(self) -> bool:
        return bool(self._problem) or self._waiting_from is not None

    def _fits_before_the_choice(self, item: SortedLine) -> bool:
        return item.use == "emote" and any(item.who in (None, stop.speaker) for stop in emote_stops(self._duel))

    def _make_choices(self, place: int) -> None:
        """Offers each choice that the duel waits for, and makes those that the GM has answered."""
        while isinstance(prompt := self._duel.prompt, ChoosePrompt) and takes_emotes(self._duel):
            options = tuple(each for each in prompt.options() if not (each.barred or each.picks or each.targets))
            chosen = next((each for each in options if each.key == self._paste.choices.get(prompt.moment)), None)
            row = Row(None, prompt.who, "choice", f"{prompt.title} {prompt.hint}", f"Round {self._duel.state.round}")
            label = chosen.label if chosen else ""
            self._choice_rows.setdefault(place, []).append(
                replace(row, needs_answer=not chosen, moment=prompt.moment, options=options, chosen=label)
            )
            if chosen is None:
                return
            self._enter_talk(dice_follow=False)
            self._duel = self._duel.enter(Choose(prompt.who, chosen.action, chosen.using), self._now)
            self._last_options = {folded(each.label) for each in options}

    def _take_dice(self, item: SortedLine) -> None:
        prompt, die = self._duel.prompt, item.line.die or self._paste.die
        if not isinstance(prompt, RollPrompt) or prompt.die != die:
            why = "After a choice" if isinstance(prompt, ChoosePrompt) else "That die is not needed"
            warning = f"{quoted_roll(item.text)} was not used, because no {die} is needed at that point."
            self._rows[item.place] = item.left_out(why, warning).row()
            return
        who = self._side_for_nameless(prompt) if item.who is None else item.who
        item, have, name = replace(item, who=who), self._faces(who), self._duel.game.names[who]
        if self._is_second_copy(item, room=len(have) < self._owed(who)):
            self._rows[item.place] = item.left_out("Pasted twice", item.warning).row()
            return
        if self._is_stray(item, prompt):
            warning = f"{quoted_roll(item.text)} was not used, because it came before the attack. Press R to count it."
            self._rows[item.place] = item.left_out("Rolled out of turn", warning).row()
            return
        if item.line.kind == "typed" and self._paste.totals and len(item.faces) <= self._owed(who):
            try:
                faces = read_typed(item.text.rstrip("."), prompt.die, prompt.bonuses(who), totals=True, partly=True)
            except MalformedError as error:
                self._stop_at(item, "Not a possible total", sentence(error.cause))
                return
            item = replace(item, faces=faces)
        if len(have) + len(item.faces) > self._owed(who):
            self._stop_at(item, "Too many dice", _too_many(name, len(have) + len(item.faces), self._owed(who)))
            return
        if not have and self._duel.draft.held[who] and not item.warning:
            item = replace(item, warning=f"These dice replace those that {name} has in the dice tray.")
        self._dice.setdefault(who, []).append(item)
        self._used.append((item, self._roll_number))
        self._rows[item.place] = item.row(f"Round {self._duel.state.round}: {prompt.owed[who][len(have)].purpose}")
        if len(self._faces(who)) == self._owed(who):
            self._duel = pending_roll.hold(self._duel, who, self._faces(who), typed=True)
            self._enter_roll_if_whole()

    def _owed(self, who: int) -> int:
        return 0 if pending_roll.is_settled(self._duel, who) else pending_roll.owed_by(self._duel).counts[who]

    def _faces(self, who: int) -> tuple[int, ...]:
        return tuple(face for item in self._dice.get(who, ()) for face in item.faces)

    def _side_for_nameless(self, prompt: RollPrompt) -> int:
        focus = [self._paste.focus] if self._paste.focus is not None and self._roll_number == self._first_roll else []
        empty_handed = [who for who in prompt.order if not self._duel.draft.held[who]]
        sides = [*focus, *empty_handed, *prompt.order]
        return next((who for who in sides if len(self._faces(who)) < self._owed(who)), sides[0])

    def _is_second_copy(self, item: SortedLine, *, room: bool) -> bool:
        """A macro may roll the same face twice in one instant, so a copy counts while its roll needs more dice."""
        if item.change.use or not item.warning or not repeats.stamped_to_the_second(item.line):
            return False
        earlier = [number for other, number in self._used if other.line == item.line]
        return bool(earlier) and not (room and earlier[0] == self._roll_number)

    def _is_stray(self, item: SortedLine, prompt: RollPrompt) -> bool:
        if item.change.use or not self._has_emotes or any(self._duel.draft.held):
            return False
        if not strays.attack_is_yet_to_come(self._duel, self._talk):
            return False
        at = bisect_left(self._in_use, item.place, key=lambda each: each.place)
        follows_a_roll = self._roll_number > self._first_roll and not self._talk
        return strays.is_stray(prompt, self._in_use[at : at + strays.LOOK_AHEAD], ends_an_exchange=follows_a_roll)

    def _stop_at(self, item: SortedLine, detail: str, problem: str) -> None:
        self._rows[item.place], self._problem = replace(item.row(detail), needs_answer=True), problem

    def _enter_roll_if_whole(self) -> None:
        if any(len(self._faces(who)) < self._owed(who) for who in self._dice):
            return
        try:
            if pending_roll.entered_if_whole(self._duel, self._now, totals=self._paste.totals) is self._duel:
                return
        except MalformedError:
            return  # another side's typing is wrong, and the tray flags it
        self._enter_talk(dice_follow=True)
        self._duel = pending_roll.entered_if_whole(self._duel, self._now, totals=self._paste.totals)
        self._dice, self._last_options = {}, set()
        self._roll_number += 1

    def _enter_talk(self, *, dice_follow: bool) -> None:
        if self._talk:
            rows, notes = file_emotes(self._duel, self._talk, dice_follow=dice_follow)
            self._rows |= {item.place: row for item, row in zip(self._talk, rows, strict=True)}
            self._duel, self._talk = self._duel.played(notes), []

    def finish(self, lines: Sequence[SortedLine]) -> Plan:
        if not self._stopped:
            self._make_choices(len(lines))
        self._enter_talk(dice_follow=bool(self._dice))
        self._check_counts(lines)
        self._ask_about_unknown_rollers(lines)
        rows: list[Row] = []
        for place in range(len(lines) + 1):
            rows += [*self._choice_rows.get(place, ()), *([self._rows[place]] if place < len(lines) else ())]
        if not self._problem and not any(row.use in ("roll", "emote") or row.chosen for row in rows):
            waits = self._waiting_from is not None
            self._problem = (
                "Make the choice first." if waits else "Every line is left out, so there is nothing to enter."
            )
        warnings = [_TOO_LONG] if any(item.line.kind == "unread" for item in lines) and takes_emotes(self._duel) else []
        warnings += dict.fromkeys(row.warning for row in rows if row.warning and not row.needs_answer)
        rest = None if self._waiting_from is None else self._paste.starting_at(self._waiting_from, self._began_at)
        return Plan(
            tuple(rows), self._duel_to_go_on_from(lines), self._problem, at_most(_MOST_WARNINGS, warnings), rest
        )

    def _check_counts(self, lines: Sequence[SortedLine]) -> None:
        if self._problem:
            return
        for who, items in self._dice.items():
            if (found := len(self._faces(who))) < (owed := self._owed(who)):
                has = f"The paste has {counted(found, 'die', 'dice')} for {self._duel.game.names[who]}"
                self._stop_at(
                    items[-1], "Too few dice", f"Too few dice. {has}, who needs {owed}. Ask for {owed - found} more."
                )
                return
        # Dice after a choice are the next round's only if others rolled again too. Otherwise one side rolled too many.
        late = [item for item in lines if item.use == "roll" and self._rows[item.place].detail == "After a choice"]
        if late and len({item.who for item in late}) == 1:
            advice = "Leave out the rolls that do not count."
            self._stop_at(
                late[0], "Too many dice", f"Too many dice. The roll is complete without the marked line. {advice}"
            )

    def _ask_about_unknown_rollers(self, lines: Sequence[SortedLine]) -> None:
        """Where every fighter's dice are there without them, they are onlookers."""
        unknown = [item for item in lines if item.unknown_roller]
        if unknown and (self._problem or self._dice or self._roll_number == self._first_roll):
            self._rows = {place: replace(row, needs_answer=False) for place, row in self._rows.items()}
            for item in unknown:
                self._rows[item.place] = replace(self._rows[item.place], needs_answer=True)
            self._problem = f"Who is {unknown[0].line.name}? Press a fighter's number, or 0 if they are not fighting."

    def _duel_to_go_on_from(self, lines: Sequence[SortedLine]) -> Duel:
        """The duel, with the wizard where the GM goes on from."""
        before, duel = self._before, self._duel
        played = any(not isinstance(entry, Note) for entry in duel.log[len(before.log) :])
        if self._paste.has_typed_emote and self._rows[0].use == "emote":
            duel = duel.with_draft(emote="")
        keep_results = played and not isinstance(duel.prompt, ChoosePrompt)  # or the choice's key would start an emote
        duel = duel.with_draft(stop=None) if self._dice else past_emotes_given(duel, keep_results=keep_results)
        duel = duel.with_draft(pasted_from=self._began_at if played or self._paste.began_at is not None else None)
        return repeats.remembering(duel, before, lines, {item.place: number for item, number in self._used})


def _too_many(name: str, found: int, owed: int) -> str:
    has = f"The paste has {counted(found, 'die', 'dice')} for {name}"
    if not owed:
        return f"{has}, who has nothing to roll at that point. Leave the line out, or give it to another fighter."
    return f"Too many dice. {has}, who needs only {owed}. Leave out the rolls that do not count."
