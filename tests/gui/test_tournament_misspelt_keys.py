"""A key that means nothing is pointed out, and the file opens all the same."""

import json

import pytest

from engine.cli import main
from engine.formats.tournament_file import encode_tournament, tournament_file_warning
from tests.gui.stored import banner
from tests.gui.tournament_steps import bracket
from tests.tournaments import played, tournament

SAID = (
    "“bestof” (did you mean “best_of”?), “stake” under “terms” (did you mean “stakes”?) and "
    "“Playr” under “entrants” (did you mean “player”?)."
)


@pytest.fixture
def misspelt(tmp_path):
    document = json.loads(encode_tournament(tournament(4))) | {"bestof": 3}
    document["terms"]["stake"] = "non_lethal"
    for entrant in document["entrants"]:
        entrant["Playr"] = "Max"
    (tmp_path / "cup.tournament.json").write_text(json.dumps(document), encoding="utf-8")
    return tmp_path / "cup.tournament.json"


def test_the_window_opens_it_and_says_what_was_left_out(gm, misspelt):
    gm.window.open_file(misspelt)
    gm.settle()
    assert bracket(gm).tournament.best_of == 1 and banner(gm).endswith(SAID)


@pytest.mark.parametrize("command", ["tournament", "import"])
def test_the_command_line_warns_and_succeeds(command, misspelt, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("DUELSHEET_DATA", str(tmp_path / "data"))
    assert main([command, str(misspelt)]) == 0
    assert SAID in capsys.readouterr().err


def test_an_export_brings_no_warning(tmp_path):
    (tmp_path / "cup.json").write_bytes(encode_tournament(played(tournament(5, prizes=((5, 5),), third_place=True))))
    assert tournament_file_warning(tmp_path / "cup.json") == ""
