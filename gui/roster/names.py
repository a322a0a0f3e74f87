"""A stand-in for a name that will not do, so that the rest of the GM's work is still saved."""

from collections.abc import Collection

from engine import limits
from engine.club.names import free_name
from engine.errors import DuelSheetError, MalformedError
from engine.words import quoted, sentence
from gui.widgets.forms import NameField
from gui.widgets.text import Text

UNNAMED = "Unnamed"


def usable_name(
    field: NameField,
    problem: Text,
    *,
    required: bool = True,
    noun: str = "",
    earlier: Collection[str] = (),
    typed: Collection[str] = (),
) -> str:
    """`earlier` are the names that it may not repeat, each that of a `noun`. A stand-in avoids `typed` too."""
    name, fault = field.value, ""
    try:
        limits.check_text(name, "the name", required=required)
        if name in earlier:
            raise MalformedError(f"another {noun} has this name")
    except DuelSheetError as error:
        name = free_name(name.strip() or field.original.strip() or UNNAMED, {*earlier, *typed})
        fault = f"{sentence(error.cause)} Until you fix that, it is saved as {quoted(name)}."
    problem.say(fault)
    return name
