"""Made-up chat logs of whole duels, as World of Warcraft and Discord give them when they are copied."""

from typing import NamedTuple

FIGHTERS = [{"name": "Brannoc Ironjaw", "player": "Dave"}, {"name": "Ysolde Thornwood", "player": "Priya"}]
FIRST_NAMES = ("Brannoc", "Ysolde")
ATTACKS = ("swings an axe at knee height.", "darts in with the rapier low.", "feints left, and lunges.")
RESPONSES = ("reels back, cursing.", "turns a shoulder to the blow.", "spits, and finds firmer footing.")


class Exchange(NamedTuple):
    attack: int
    defence: int
    counter: int = 0  # the counterattacker's new die
    choice: str = ""  # the key of the higher roller's choice


BOLSAR = [
    Exchange(*dice)
    for dice in ((14, 3), (9, 12), (4, 17, 8), (20, 9), (11, 11), (13, 6), (19, 2), (7, 5), (16, 8), (2, 6))
]
FREE_FIGHT = [
    Exchange(attack, defence, choice=key)
    for attack, defence, key in (
        *((14, 3, "H"), (9, 12, "D"), (11, 11, ""), (20, 9, "S"), (4, 17, "H")),
        *((13, 6, "H"), (19, 2, "H"), (7, 15, "D"), (16, 8, "H"), (2, 6, "D")),
    )
]


class Warcraft:
    chat = "wow"

    def __init__(self):
        self.seconds = 0

    def line(self, text):
        self.seconds += 7
        return f"12/25 21:{self.seconds // 60:02}:{self.seconds % 60:02}.120  {text}\n"

    def emote(self, who, words):
        return self.line(f"{FIRST_NAMES[who]}-ArgentDawn {words}")

    def roll(self, who, face):
        return self.line(f"{FIRST_NAMES[who]} rolls {face} (1-20)")

    def noise(self):
        return self.line("Marla cheers at Brannoc!") + self.line("[Party] Ysolde-ArgentDawn: one sec, the cat")

    def from_the_gm(self, text):
        return self.line(f"[Party Leader] Mira-ArgentDawn: {text}")


class Discord:
    chat = "discord"

    def __init__(self):
        self.minutes = 0

    def message(self, name, text):
        self.minutes += 1
        return f"{name} — Today at {8 + self.minutes // 60}:{self.minutes % 60:02} PM\n{text}\n"

    def emote(self, who, words):
        return self.message(FIGHTERS[who]["name"], f"{FIRST_NAMES[who]} {words} (edited)")

    def roll(self, who, face):
        name = FIGHTERS[who]["name"]
        answer = f"@{name}  :game_die:\nResult: 1d20 ({face})\nTotal: {face}"
        return self.message(name, "!r 1d20") + self.message("Avrae\nAPP\n", answer)

    def noise(self):
        return self.message("Marla", "Go Brannoc!") + ":fire:\n2\nAdd Reaction\n"

    def from_the_gm(self, text):
        return self.message("Mira", text)


def stretches(log, exchanges):
    """What the GM copies each time: the opening, then each exchange with the response to the one before it."""
    yield log.roll(0, 15) + log.roll(1, 7), ""
    owed = ""
    for number, (attack, defence, counter, choice) in enumerate(exchanges):
        attacker, defender = number % 2, 1 - number % 2
        text = log.emote(owed[0], owed[1]) if owed else ""
        text += log.noise() + log.emote(attacker, ATTACKS[number % 3])
        text += log.roll(attacker, attack) + log.roll(defender, defence)
        if counter:
            text += log.emote(defender, "slips inside the swing and strikes back.") + log.roll(defender, counter)
        owed = attacker if counter else defender, RESPONSES[number % 3]
        yield text, choice
    yield log.emote(*owed), ""


def expected_emotes(exchanges):
    """Each as its speaker, whether it opens an exchange, and its text."""
    for number, exchange in enumerate(exchanges):
        attacker, defender = number % 2, 1 - number % 2
        yield attacker, True, f"{FIRST_NAMES[attacker]} {ATTACKS[number % 3]}"
        if exchange.counter:
            yield defender, False, f"{FIRST_NAMES[defender]} slips inside the swing and strikes back."
        hurt = attacker if exchange.counter else defender
        yield hurt, False, f"{FIRST_NAMES[hurt]} {RESPONSES[number % 3]}"
