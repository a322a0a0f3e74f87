import subprocess
import sys

import pytest

from engine.report.pdf.paper_sizes import locale_paper


@pytest.mark.parametrize(
    ("lang", "lc_paper", "paper"),
    [("en_US.UTF-8", "", "Letter"), ("fr_CA", "", "Letter"), ("en_US", "de_DE.UTF-8", "A4"), ("C.UTF-8", "", "A4")],
)
def test_the_paper_follows_the_locale(monkeypatch, lang, lc_paper, paper):
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.setenv("LANG", lang)
    monkeypatch.setenv("LC_PAPER", lc_paper)
    assert locale_paper() == paper


def test_names_papers_and_standings_load_no_pdf_library():
    script = "import sys; import engine.formats.pdf_attachment, engine.report.pdf.paper_sizes; "
    script += "from engine.report import file_names, standings; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True).stdout
    assert not {"reportlab", "pypdf"} & set(loaded.split())
