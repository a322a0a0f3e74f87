"""How large things may be, and the refusals that name each limit."""

from engine.errors import MalformedError

FILE_BYTES = 5 * 1024 * 1024
LOG_ENTRIES = 20_000
NAME_LENGTH = 80
NOTE_LENGTH = 4_000
CHARACTER_NOTES_LENGTH = 20_000
AMOUNT = 1_000_000
BONUS = 50
SPELLS = 100
ROUNDS = 100
PARTY_FIGHTERS = 24
PORTRAIT_PIXELS = 512  # along each side of a stored picture


def check_text(text: str, what: str, most: int = NAME_LENGTH, *, required: bool = False) -> None:
    if required and not text.strip():
        raise MalformedError(f"{what} is empty")
    if len(text) > most:
        raise MalformedError(f"{what} has {len(text):,} characters; the limit is {most:,}")


def check_number(number: int, what: str, least: int = 0, most: int = AMOUNT) -> None:
    if not least <= number <= most:
        shown = f"{number:,}" if abs(number) < 10**15 else "far out of range"
        raise MalformedError(f"{what} is {shown}; it must be from {least:,} to {most:,}")


def check_bonus(bonus: int, what: str) -> None:
    check_number(bonus, what, -BONUS, BONUS)
