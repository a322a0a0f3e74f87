"""The commands that need no data folder. Each imports only what it uses, so that all start quickly."""

import sys
from collections.abc import Sequence
from pathlib import Path

from engine import limits
from engine.cli.terminal import DONE, complain, concerning, say, say_json, say_table, tell_each
from engine.errors import DuelSheetError


def replay(paths: Sequence[Path], *, as_json: bool) -> int:
    from engine.cli.duel_text import dispute, duel_lines
    from engine.formats.duel_file import replay_summary
    from engine.formats.opening import open_duel

    return tell_each(
        paths,
        open_duel,
        replay_summary,
        duel_lines,
        as_json=as_json,
        warning=lambda duel: dispute(duel) if duel.disputed else "",
    )


def odds(path: Path, tactics: str, *, as_json: bool) -> int:
    from engine.formats.opening import open_duel
    from engine.odds.forecasting import forecast

    with concerning(path):
        duel = open_duel(path)
        chances = forecast(duel, tactics)
    if as_json:
        remark = {"remark": chances.remark} if duel.setup.rule_set and chances.remark else {}
        say_json({"win": list(chances.win), "draw": chances.draw, "assumes": chances.assumes} | remark)
    else:
        outcomes = (*(f"{name} wins" for name in duel.game.names), "Nobody wins")
        say_table([(name, f"{p:6.1%}") for name, p in zip(outcomes, (*chances.win, chances.draw), strict=True)])
        say(" ".join(filter(None, (chances.remark if duel.setup.rule_set else "", chances.assumes))))
    return DONE


def dice(sides: int, lowest: int, *, as_json: bool) -> int:
    from engine.dice.chat import read_chat
    from engine.dice.chat.pasted import MOST_BYTES
    from engine.dice.kinds import DieKind
    from engine.formats.parsing import decode_text

    limits.check_number(sides, "--sides", 2)
    content = sys.stdin.buffer.read(MOST_BYTES + 1) if sys.stdin else b""
    with concerning("standard input"):
        if len(content) > MOST_BYTES:
            raise DuelSheetError("the paste is over the limit of 1 MB; copy only the lines with the rolls")
        pasted = read_chat(decode_text(content), DieKind(sides, lowest))
    if as_json:
        rolled = [{"name": die.name, "natural": die.natural} for die in pasted.dice]
        say_json({"dice": rolled, "warnings": pasted.warnings})
    else:
        for die in pasted.dice:
            say(f"{die.name}: {die.natural}" if die.name else str(die.natural))
        for warning in pasted.warnings:
            complain(f"warning: {warning}")
    return DONE
