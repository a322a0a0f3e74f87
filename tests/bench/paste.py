"""Times the chat reader and the preview on the most awkward 1 MB pastes: python -m tests.bench.paste"""

import itertools
import random
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from PySide6.QtWidgets import QApplication

from engine.dice.chat import read_chat
from engine.dice.chat.lines import MOST_LINES, MOST_ROLL_LINES
from engine.dice.chat.pasted import MOST_BYTES
from engine.dice.chat.reader import MOST_ROLL_CHARACTERS, MOST_ROLLS
from engine.errors import MalformedError
from tests.duels import JON_FIRST, duel_of
from tests.gui.gm import GM

RUNS = 3


def filled(pieces):
    """As much of the pieces, end to end, as a paste may hold."""
    paste = bytearray()
    for piece in pieces:
        paste += piece.encode("utf-8")
        if len(paste) >= MOST_BYTES:
            break
    return paste[:MOST_BYTES].decode("utf-8", "ignore")


def repeated(piece):
    return filled([piece * (MOST_BYTES // len(piece) + 1)])


def numbered(line, most=None):
    """Lines that all differ, so that none is read from memory."""
    return filled(line.replace("№", str(number)) + "\n" for number in itertools.islice(itertools.count(), most))


def pastes():
    noise = random.Random(20)
    runs = ("1", "(", "[", "<", "@", " ", "\n", "\x031", "a\ue000", "1d20+", "1 ", ": 1", "rolling 1d", "@a🎲\n")
    for piece in (*runs, "1\n", "a\n", "a:\n", "1:11\n", "a: 1\n", "\nTotal: 1", "[1:11] a\n1\n", "rolling d2\n1\n"):
        yield f"{piece!r} over and over", repeated(piece)
    yield "one roll over and over", repeated("Korrin rolls 17 (1-20)\n")
    yield "typed dice after talk", filled(["hello\n", repeated("1 2\n")])
    yield "random symbols", filled(noise.choices("0123456789d+-=()[]<>:, \n", k=MOST_BYTES))
    yield "short lines, all different", numbered("x№")
    yield "numbers, all different", numbered("№")
    yield "a log of talk", numbered("2/15 21:30:45.123  Brakka says: № gold that you miss")
    yield "too many different rolls", numbered("K№ rolls 17 (1-20)")
    yield "different lines that look like rolls", numbered("K№ tosses a d20 and gets 9")
    yield "near misses of a roll", numbered("№" + " d20 a" * 160)
    yield "rolls under headings", numbered("K — 1:11\na\na\na\na\n№ ⟵ [1]1d20", 9_000)
    yield (
        "the longest duel that is played",
        numbered("1:11:11.№ Ash rolls 9 (1-20)\n1:11:11.№ Bryn rolls 9 (1-20)", MOST_ROLL_LINES // 2),
    )
    exchange = f"Ash № {'swings ' * 150}\nBryn № {'ducks ' * 150}\nAsh rolls 9 (1-20)\nBryn rolls 9 (1-20)"
    yield "long emotes and rolls", numbered(exchange, MOST_ROLL_LINES // 2)
    yield "long emotes and no roll", numbered("Ash № " + "a " * 200, MOST_LINES)
    yield "a nick for every line", numbered("[1:11] N№: " + "a-b " * 100, MOST_LINES)
    yield "near misses of a heading", numbered("№" + " APP" * 45 + " — x", MOST_LINES)
    for label, line in {
        "bot rolls": "<Bot> J№ rolled 1d20: 17 <Total: 17(+6) = 23>",
        "long formulas": f"J№ rolls {'+'.join(['d20'] * 14)}: {'+'.join('1' * 14)} = 14",
        "long bonuses": f"J№ rolls d20{'+1' * 22}: 1{'+1' * 22} = 23",
        "long lists": f"<Roll for J№ [40~1d20]: {' '.join('1' * 40)}>",
        "long Avrae rolls": f"<b№> Result: d20(1){'+1' * 38} = 39",
        "every cue": "<b№> a: Random! -sided di <Total: <Roll [dice] Result: Request: rolls d2 = 1 = (1-2) = ",
        "lines of keywords": "№" + " rolls 1d20" * 88,
        "lines of brackets": "№" + ")" * 980 + "-1)",
        "lines of spaced digits": "№" + ": 1" * 160 + " 1" * 240 + "x",
    }.items():
        # As many as the reader takes on, and then the slowest kind of talk.
        rolls = numbered(line, min(MOST_ROLLS, MOST_ROLL_CHARACTERS // (len(line) + 3)))
        yield f"{label}, all different, then talk", filled([rolls, repeated("a\n")])


def answer(text):
    try:
        return f"{len(read_chat(text).dice):,} dice"
    except MalformedError:
        return "refused"


def preview(gm, text):
    """From Ctrl+V in a Bolsar duel until the preview or the refusal is drawn, and then for one change to it."""
    opening = timed(lambda: gm.paste(text))
    if gm.front is gm.window:
        return opening, 0.0
    change = timed(lambda: gm.press("End", "L"))
    gm.press("Escape")
    return opening, change


def timed(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def measure(gm):
    gm.take_up(duel_of(JON_FIRST, game="bolsar"))
    slowest = [0.0] * 3
    print(f"Seconds of processor time, median of {RUNS} runs")
    print(f"{'paste':52}{'bytes':>10}{'reader':>9}{'preview':>9}{'change':>9}  the reader's answer")
    for label, text in pastes():
        runs = [(timed(partial(answer, text)), *preview(gm, text)) for _ in range(RUNS)]
        seconds = list(map(median, zip(*runs, strict=True)))
        slowest = list(map(max, slowest, seconds))
        print(
            f"{label:52}{len(text.encode('utf-8')):>10,}{''.join(f'{each:9.3f}' for each in seconds)}  {answer(text)}"
        )
    print("Slowest: reader {:.3f} s, preview {:.3f} s, change {:.3f} s. The target is under 1 s.".format(*slowest))


def main():
    _app = QApplication.instance() or QApplication(["paste", "-platform", "offscreen"])
    with tempfile.TemporaryDirectory() as folder:
        gm = GM(None, Path(folder) / "data")
        measure(gm)
        gm.quit()


if __name__ == "__main__":
    main()
