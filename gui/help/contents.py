"""The manual's parts and pages, as its first page lists them."""

import re
from functools import cache
from typing import NamedTuple

import resources
from gui.help.topics import CONTENTS

_PART = re.compile(r"^## (.+)\n((?:(?!## ).*\n)*)", re.MULTILINE)
_LISTED_PAGE = re.compile(r"^- \[(.+?)\]\((.+?)\)", re.MULTILINE)


class ManualPage(NamedTuple):
    title: str
    path: str  # from the manual's folder


@cache
def parts() -> dict[str, list[ManualPage]]:
    """By the title of each part, the GM's first."""
    text = (resources.MANUAL / CONTENTS.page).read_text(encoding="utf-8")
    return {title: [ManualPage(*page) for page in _LISTED_PAGE.findall(body)] for title, body in _PART.findall(text)}


def anchor_of(heading: str) -> str:
    """As a link names a heading after its "#"."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
