"""Small pieces of English that the whole app shares."""

from collections.abc import Iterable, Sequence


def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def money_text(money: int) -> str:
    return f"{'−' if money < 0 else ''}${abs(money):,}"


def percent(chance: float) -> str:
    """Never rounds a chance to a certainty."""
    text = f"{chance:.1%}"
    if text == "0.0%" and chance > 1e-12:
        return "under 0.1%"
    return "over 99.9%" if text == "100.0%" and chance < 1 - 1e-12 else text


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def quoted(text: object, most: int = 80) -> str:
    """Someone's text inside a one-line message."""
    flat = one_line(str(text)[: most + 1])
    return f"“{flat if len(flat) <= most else flat[:most] + '…'}”"


def quoted_whole(file_name: object) -> str:
    """With room for the longest name that a file can have."""
    return quoted(file_name, 255)


def one_line(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(" " if char < " " or "\x7f" <= char <= "\x9f" or char in "\u2028\u2029" else char for char in text)


def sentence(text: str) -> str:
    """A cause, as errors give it, made fit to stand alone."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")


def folded(name: str) -> str:
    """A name as it is compared: without regard to case or outer spaces."""
    return name.strip().casefold()


def first_name(name: str) -> str:
    """What someone is called for short: Brannoc for "Brannoc Ironjaw", "Sir Brannoc" or "★ Brannoc"."""
    titles = ("the", "a", "sir", "dame", "lord", "lady", "captain", "king", "queen")
    words = (word for word in name.split() if any(map(str.isalnum, word)))
    return next((word for word in words if word.casefold() not in titles), name)


def grouped(names: Sequence[str]) -> str:
    """With a count if all are alike, and else each in turn."""
    return f"{names[0]} ×{len(names)}" if len(names) > 1 and len(set(names)) == 1 else ", ".join(names)
