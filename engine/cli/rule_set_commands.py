"""The `rules` command. It imports only when it runs, so that the others start quickly."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from engine.cli.terminal import DONE, complain, concerning, say, say_json
from engine.words import percent

if TYPE_CHECKING:
    from engine.rule_sets.analysis import Analysis
    from engine.rules.rule_set import RuleSet


def rules(path: Path, *, as_json: bool) -> int:
    from engine.formats.rule_set_file import open_rule_set
    from engine.odds.budget import TooLargeError
    from engine.rule_sets.analysis import Analysis, analyse
    from engine.rule_sets.analysis_wording import TOO_LARGE
    from engine.rule_sets.warnings import warnings
    from engine.rule_sets.wording import rules_as_text

    with concerning(path):
        rule_set = open_rule_set(path)
    try:
        found: Analysis | None = analyse(rule_set)
    except TooLargeError:
        found = None
    warned, text = list(map(str, warnings(rule_set))), rules_as_text(rule_set)
    if as_json:
        figures = {key: found and getattr(found, key) for key in ("first_wins", "second_wins", "draw", "rounds")}
        say_json({"name": rule_set.name, **figures, "warnings": warned, "text": text})
    else:
        for line in (*text.splitlines(), "", "The odds", *(_odds_lines(rule_set, found) if found else [TOO_LARGE])):
            say(line)
    for warning in warned:
        complain(f"{path}: warning: {warning}")
    return DONE


def _odds_lines(rules: "RuleSet", found: "Analysis") -> Iterator[str]:
    from engine.rule_sets import analysis_wording as wording

    parts = {wording.outcomes_title(rules): wording.outcome_chances(rules, found)}
    for title, chances in (parts | {"Who wins": wording.win_chances(rules, found)}).items():
        yield f"- {title}: {' · '.join(f'{label} {percent(chance)}' for label, chance in chances) or wording.TOO_LARGE}"
    yield f"- How long: {wording.length_text(found) or wording.TOO_LARGE}"
    worth = " · ".join(map(" ".join, wording.worth_lines(found)))
    yield f"- An advantage: {f'{worth}. {wording.worth_baseline(found)}' if worth else wording.TOO_LARGE}"
    yield wording.ASSUMES
