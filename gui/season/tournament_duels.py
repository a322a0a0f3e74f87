"""Which duels were fought in a tournament."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from engine.errors import DuelSheetError
from engine.storage.layout import TOURNAMENTS_FILE
from gui.session import Session

if TYPE_CHECKING:
    from engine.club.tournaments.models import Tournament


def tournaments_by_duel(session: Session) -> Mapping[str, "Tournament"]:
    """None while their file cannot be read, which the Tournament page explains."""
    try:
        # A club that holds none is spared loading their code.
        return session.store.tournaments.by_duel() if _file_exists(session) else {}
    except (DuelSheetError, OSError):
        return {}


def _file_exists(session: Session) -> bool:
    return (session.store.folder.root / TOURNAMENTS_FILE).exists()
