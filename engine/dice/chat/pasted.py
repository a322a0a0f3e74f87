"""What a paste holds."""

from dataclasses import dataclass

MOST_BYTES = 1_048_576


@dataclass(frozen=True, slots=True)
class PastedDie:
    """One die as it fell, and who rolled it if the chat says."""

    name: str | None
    natural: int


@dataclass(frozen=True, slots=True)
class Pasted:
    """The usable dice in the order of the text, and what the GM should know about them and the rest."""

    dice: tuple[PastedDie, ...]
    warnings: tuple[str, ...]


def too_large(text: str) -> bool:
    return len(text) > MOST_BYTES or len(text.encode("utf-8", "surrogatepass")) > MOST_BYTES
