"""What stands around the messages in a copied chat: who speaks next, commands to a bot, and the program's clutter."""

import re
from typing import NamedTuple

from engine.dice.chat.tidying import LONG_DATE, STAMP

# "Today at 9:30 PM", or a date and a time.
_WHEN = re.compile(rf"(?:[^\W\d]++(?: [^\W\d]++)?,? )?{STAMP}(?: Uhr)?")
_LONG_DATE = re.compile(LONG_DATE)
_AFTER_THE_NAME = re.compile(r" ?(?:APP|BOT)$| OP$|,? ?Role icon, .*")
_FOUNDRY = re.compile(r"\[(?P<when>\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}, [\d:]{7,8}(?: [AP]M)?)\] (?P<name>[^:<>\t]{1,64})")
_BADGE = re.compile(r"(?:Verified )?(?:APP|App|BOT|OP)|Role icon, .{1,60}")
_CLUTTER = re.compile(
    r"\(edited\)|Click to react|Add Reaction|Reply|Forward|More|Edit|Image|NEW|Jump|Spoiler|-{3,}"
    r"|(?::[\w+-]{1,40}: ?)++\d*+"
    rf"|(?:\(edited\) ?)?{LONG_DATE}"
    r"|.{1,60} (?:is|are) typing(?:…|\.\.\.)|Message #\S++|\d++ total\.|Total: -?\d++"
)
# What World of Warcraft and IRC say about a player. It starts with a name, as an emote does.
_NOTICE = re.compile(
    r"(?:(?:\*{1,3}|-!-|-->|<--) )?(?:[^ :<>]++ ){1,3}?(?:[(\[][^ ]++ )?"
    r"(?:has (?:come online|gone offline)\.?"
    r"|(?:is|are) (?:now |no longer )?(?:Away(?: [Ff]rom Keyboard)?|AFK|Busy|DND|marked (?:Away|Busy))(?:\.|: .*)?"
    r"|does not wish to be disturbed(?:\.|: .*)?"
    r"|(?:joins|leaves|has joined|has left) the (?:party|raid group|instance group|guild|channel)\.?"
    r"|has earned the achievement .*|has (?:joined|left) #.*|has quit(?: IRC)?(?: [(\[].*)?|is now known as [^ ]++)"
)
_COMMAND = re.compile(
    r"[/!.](?:r|rr|roll|exroll|random|dice|trp3 roll)\b.*|(?:\d++#)?\d*+d\d++(?:ns)?[-+\d d]*+", re.IGNORECASE
)
_SLASH_COMMAND = re.compile(r"(?P<name>[^:]{1,64}?) used /?r(?:oll)?")
_LONGEST = 200


class Heading(NamedTuple):
    name: str | None  # None where the name stood on a line of its own, above
    when: str


def heading_of(stamped_line: str) -> Heading | None:
    """Discord and Foundry name the speaker on a line above their messages."""
    if len(stamped_line) > _LONGEST:
        return None
    name, dash, when = stamped_line.rpartition("— ")
    if dash and ": " not in name and (when := _time_in(when)):
        return Heading(_AFTER_THE_NAME.sub("", name.strip()) or None, when)
    found = _FOUNDRY.fullmatch(stamped_line)
    return Heading(found["name"], found["when"]) if found else None


def _time_in(words: str) -> str:
    """The time that ends a heading, or nothing. Its long form may follow it, or stand in its place."""
    long_date = _LONG_DATE.search(words)
    if long_date and long_date.end() == len(words):
        words = words[: long_date.start()].strip()
        if not words:
            return long_date[0] if ":" in long_date[0] else ""
    return words if _WHEN.fullmatch(words) else ""


def is_long_date(line: str) -> bool:
    return _LONG_DATE.fullmatch(line) is not None


def is_badge(line: str) -> bool:
    """Whether this is a mark that Discord puts between a name and its time."""
    return _BADGE.fullmatch(line) is not None


def is_clutter(line: str) -> bool:
    return len(line) <= _LONGEST and any(form.fullmatch(line) for form in (_BADGE, _CLUTTER, _NOTICE))


def is_command(message: str) -> bool:
    """Whether the message asks a bot for a roll."""
    return _COMMAND.fullmatch(message) is not None


def user_of_command(line: str) -> str | None:
    """The name in Discord's "Tala used /roll"."""
    found = _SLASH_COMMAND.fullmatch(line) if line.endswith(("roll", "/r")) else None
    return found["name"] if found else None
