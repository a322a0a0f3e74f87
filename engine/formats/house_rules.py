"""House rules to and from one TOML file that a GM can read and edit. The format is in the manual."""

import textwrap
from collections.abc import Collection, Iterator
from typing import Any, cast

from msgspec import Struct, field
from msgspec.structs import replace

from engine import limits
from engine.club.daily_limit import HIGHEST_LIMIT, NO_LIMIT, PUBLISHED_LIMIT
from engine.club.house_rules import HouseRules, check_house_rules, format_version
from engine.conversion import convert
from engine.errors import MalformedError
from engine.formats.file_kinds import FileKind, naming_other_kinds
from engine.formats.parsing import check_format
from engine.formats.toml_text import parse_toml
from engine.games import GAMES
from engine.rules.metadata import GameMetadata, Ruling
from engine.rules.setup import ROLES, Rewards, RulingValue
from engine.rules.tables import ATTRIBUTES, BONUS_TABLES, PUBLISHED_POINTS, Tables
from engine.words import listed, quoted, signed

FORMAT = "duelsheet-house-rules"
VERSION = 2

_ROLE_MEANINGS = {
    "win": "the winner",
    "lose": "the loser",
    "yield": "who yields, or (ruling) forfeits",
    "flee": "who gets away (ruling)",
}


def house_rules_toml(rules: HouseRules) -> bytes:
    # Written line by line, because TOML writers leave no room for comments. No user's text goes into it.
    check_house_rules(rules)
    lines = [
        *_comment(
            "House rules for Duel Sheet. Edit this file in any text editor, then import it on the House rules page. "
            "Anything that you leave out uses its default. A duel keeps the rules that it began with."
        ),
        f'format = "{FORMAT}"',
        f"version = {format_version(rules)}",
        *_daily_limit_lines(rules.daily_limit),
    ]
    for game in GAMES.values():
        lines += [*_ruling_lines(game.metadata, rules), *_reward_lines(game.metadata, rules)]
    lines += [*_table_lines(rules.tables.settled()), *_experience_lines(rules.tables)]
    return "\n".join([*lines, ""]).encode("utf-8")


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, 100, initial_indent="# ", subsequent_indent="# ")


def _literal(value: RulingValue) -> str:
    return f'"{value}"' if isinstance(value, str) else str(value)


def _daily_limit_lines(limit: int) -> list[str]:
    meaning = (
        f'The duels that a player may have in a day with the same GM: from 1 to {HIGHEST_LIMIT}, or "off". '
        f"The published limit is {PUBLISHED_LIMIT}."
    )
    if limit == PUBLISHED_LIMIT:  # as a comment, so that a Duel Sheet that lacks the key can read the file
        return ["", *_comment(f"{meaning} For another, remove the # from the next line."), f"# daily_limit = {limit}"]
    return ["", *_comment(meaning), f"daily_limit = {_literal(limit or 'off')}"]


def _choice_lines(ruling: Ruling) -> list[str]:
    if not ruling.choices:
        return [f"#   from 1 to {ruling.most}; the default is {ruling.default}"]
    return [
        f"#   {_literal(value)}: {wording}{' (the default)' if value == ruling.default else ''}"
        for value, wording in ruling.choices.items()
    ]


def _ruling_lines(metadata: GameMetadata, rules: HouseRules) -> Iterator[str]:
    values = rules.rulings_for(metadata.key)
    yield from (
        "",
        "",
        f"# {metadata.title}: rulings on what the published rules leave open.",
        f"[{metadata.key}.rulings]",
    )
    for ruling in metadata.rulings:
        yield from ("", *_comment(f"{ruling.title}. {ruling.left_open}"), *_choice_lines(ruling))
        yield f"{ruling.key} = {_literal(values[ruling.key])}"


def _reward_lines(metadata: GameMetadata, rules: HouseRules) -> Iterator[str]:
    for stakes in metadata.stakes:
        what = f"{stakes.label}. {stakes.explanation}" if stakes.key else "by default it pays nothing."
        yield from ("", *_comment(f"{metadata.title} rewards: {what}"))
        yield f"[{metadata.key}.rewards{stakes.key and '.' + stakes.key}]"
        for role, (exp, money) in rules.rewards_for(metadata.key, stakes.key).items():
            condition = f", {stakes.lose_condition}" if role == "lose" and stakes.lose_condition else ""
            yield f"{role} = {{ exp = {exp}, money = {money} }}  # {_ROLE_MEANINGS[role]}{condition}"


def _table_lines(tables: Tables) -> Iterator[str]:
    for name in BONUS_TABLES:
        yield from ("", "", f"# The bonus for {name.title()}: each row holds from its score up to the next row's.")
        yield from _comment(_origin(name, tables))
        yield f"[tables.{name}]"
        if name in ATTRIBUTES:
            yield f"assumed = {str(name in tables.assumed).lower()}"
        rows = (f"  {{ from = {least}, bonus = {bonus} }}," for least, bonus in getattr(tables, name))
        yield from ("rows = [", *rows, "]")


def _origin(name: str, tables: Tables) -> str:
    if name in tables.assumed:
        score, bonus = PUBLISHED_POINTS[name]
        return (
            f"ASSUMED: the published rules give only {signed(bonus)} at {score}, and the rest is a guess. "
            "The table counts as entered once you change a number, or set assumed to false."
        )
    if name in ATTRIBUTES or tables.level != Tables().level:
        return "Entered by the GM."
    return "As published. Level 14 is printed as +6, though +7 may have been meant."


def _experience_lines(tables: Tables) -> Iterator[str]:
    yield from ("", "", "# The total Exp needed for each level.", "[tables.experience]", "levels = [")
    yield from (f"  {needed},  # level {level}" for level, needed in enumerate(tables.experience, 2))
    yield from ("]", f"each_further_level = {tables.experience_step}")


class _Pay(Struct, forbid_unknown_fields=True):
    exp: int | None = None
    money: int | None = None


class _Step(Struct, forbid_unknown_fields=True):
    least: int = field(name="from")
    bonus: int


class _BonusTable(Struct):
    rows: tuple[_Step, ...] | None = None
    assumed: bool = True


class _Experience(Struct, forbid_unknown_fields=True):
    levels: tuple[int, ...] = Tables().experience
    each_further_level: int = Tables().experience_step


def read_house_rules(content: bytes) -> HouseRules:
    """What is absent takes its default. An unknown key or a bad value refuses the whole file."""
    with naming_other_kinds(content, FileKind.HOUSE_RULES):
        document = parse_toml(content)
        check_format(document, FORMAT, VERSION, "house-rules file")
    _section(document, "", ("format", "version", "daily_limit", *GAMES, "tables"))
    rulings, rewards = {}, {}
    for key, game in GAMES.items():
        section = _section(document.get(key, {}), key, ("rulings", "rewards"))
        rulings[key] = _rulings(section.get("rulings", {}), game.metadata)
        rewards[key] = _rewards(section.get("rewards", {}), game.metadata)
    limit = _daily_limit(document.get("daily_limit", PUBLISHED_LIMIT))
    rules = HouseRules(rulings, rewards, _tables(document.get("tables", {})), limit)
    check_house_rules(rules)
    return rules


def _section(raw: Any, path: str, known: Collection[str]) -> dict[str, Any]:
    place = f"[{path}]" if path else "the file"
    section = convert(raw, dict[str, Any], place)
    for key in section:
        if key not in known:
            raise MalformedError(f"{quoted(key)} is not known in {place}, which may hold {listed(known)}")
    return section


def _daily_limit(raw: Any) -> int:
    if raw is False or (isinstance(raw, str) and raw.lower() == "off"):
        return NO_LIMIT
    if type(raw) is not int or not 1 <= raw <= HIGHEST_LIMIT:  # 0 could mean no limit, or no duels
        raise MalformedError(f'“daily_limit” must be a whole number from 1 to {HIGHEST_LIMIT}, or "off"')
    return raw


def _rulings(raw: Any, metadata: GameMetadata) -> dict[str, RulingValue]:
    path, shape = f"{metadata.key}.rulings", cast(type[RulingValue], RulingValue)
    section = _section(raw, path, [ruling.key for ruling in metadata.rulings])
    rulings = {key: convert(value, shape, f"[{path}] “{key}”") for key, value in section.items()}
    for key, value in rulings.items():
        if isinstance(value, int):  # TOML's integers have no bound, and a huge one cannot even be quoted
            limits.check_number(value, f"[{path}] “{key}”", -limits.AMOUNT)
    return rulings


def _rewards(raw: Any, metadata: GameMetadata) -> dict[str, Rewards]:
    path, by_key = f"{metadata.key}.rewards", {stakes.key: stakes for stakes in metadata.stakes}
    tables = {"": raw} if "" in by_key else _section(raw, path, by_key)
    return {key: _pay(table, f"{path}.{key}".rstrip("."), by_key[key].rewards) for key, table in tables.items()}


def _pay(raw: Any, path: str, defaults: Rewards) -> Rewards:
    rewards = {}
    for role, given in _section(raw, path, ROLES).items():
        pay, (exp, money) = convert(given, _Pay, f"[{path}] “{role}”"), defaults[role]
        rewards[role] = (exp if pay.exp is None else pay.exp, money if pay.money is None else pay.money)
    return rewards


def _tables(raw: Any) -> Tables:
    section = _section(raw, "tables", (*BONUS_TABLES, "experience"))
    chart = convert(section.get("experience", {}), _Experience, "[tables.experience]")
    tables = Tables(experience=chart.levels, experience_step=chart.each_further_level)
    for name in BONUS_TABLES:
        path, known = f"tables.{name}", ("assumed", "rows") if name in ATTRIBUTES else ("rows",)
        table = convert(_section(section.get(name, {}), path, known), _BonusTable, f"[{path}]")
        if table.rows is not None:
            tables = replace(tables, **{name: tuple((step.least, step.bonus) for step in table.rows)})
        if not table.assumed:
            tables = replace(tables, assumed=tuple(other for other in tables.assumed if other != name))
    return tables.settled()
