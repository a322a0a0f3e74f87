"""Which die is meant."""

from msgspec import Struct


class DieKind(Struct, frozen=True, gc=False):
    sides: int  # its highest face
    lowest: int = 1

    @property
    def faces(self) -> range:
        return range(self.lowest, self.sides + 1)

    def __str__(self) -> str:
        return f"d{self.sides}" if self.lowest == 1 else f"{self.lowest}-{self.sides} die"


D20 = DieKind(20)
