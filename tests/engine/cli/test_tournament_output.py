import json

import pytest

from engine.cli import main
from engine.club.tournaments.models import Entrant, MatchResult, Tournament
from engine.formats.duel_file import encode_duel
from engine.formats.tournament_file import encode_tournament
from tests.pdfs import pdf_text
from tests.stores import bout

CUP = Tournament(
    "Midwinter cup",
    "knockout",
    (Entrant("Jon", "Alex"), Entrant("Sally", "Sam")),
    (MatchResult("W1-1", (0, 1), 0, duel="d"),),
    id="cup",
    prizes=((500, 300),),
)


@pytest.fixture
def run(store, monkeypatch, capsys):
    monkeypatch.setenv("DUELSHEET_DATA", str(store.folder.path))

    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        return "".join(capsys.readouterr())

    return run


def test_pdf_tells_a_tournament_by_its_content(run, store, tmp_path):
    source, first, second = tmp_path / "cup.duel.json", tmp_path / "1.pdf", tmp_path / "2.pdf"
    source.write_bytes(encode_tournament(CUP))
    store.duels.save(bout("d"))
    run("pdf", source, "-o", first, "--records")
    assert all(words in pdf_text(first.read_bytes()) for words in ("Jon wins", "Duel Record"))
    assert "1st: Jon" in run("tournament", first)
    run("pdf", first, "-o", second, "--blank", "--paper", "letter")
    assert "Sally" in pdf_text(second.read_bytes())
    assert "Jon wins" not in pdf_text(second.read_bytes())


def test_pdf_names_what_is_wrong(run, tmp_path):
    source, output = tmp_path / "a.json", tmp_path / "a.pdf"
    source.write_bytes(encode_tournament(CUP).replace(b'"winner":0', b'"winner":7'))
    assert "“results” 1: “winner” must be one of the pair" in run("pdf", source, "-o", output, status=2)
    source.write_bytes(encode_duel(bout("d")))
    assert "--blank is for a tournament, and this is a duel" in run("pdf", source, "-o", output, "--blank", status=2)
    assert not output.exists()


def test_a_prize_is_in_the_totals_and_among_what_is_owed(run, store):
    store.tournaments.save(CUP)
    assert "Prize for 1st place in Midwinter cup: 500 Exp and $300" in run("owed")
    assert [(row["tournament"], row["duel"]) for row in json.loads(run("owed", "--json"))] == [("cup", None)]
    assert '"exp":510' in run("roster", "list", "--json").replace(" ", "")


def test_a_pdf_is_imported_once_and_a_copy_that_differs_is_refused(run, store, tmp_path):
    source, printed = tmp_path / "cup.json", tmp_path / "cup.pdf"
    store.close()
    source.write_bytes(encode_tournament(CUP))
    run("pdf", source, "-o", printed)
    assert run("import", printed, source) == "1 tournament added; 1 tournament already in the records.\n"
    assert "Jon (Alex) is owed 500 Exp and $300." in run("owed")
    source.write_bytes(encode_tournament(CUP).replace(b'"winner":0', b'"winner":1'))
    assert "open the file in the window to choose one" in run("import", source, status=2)
