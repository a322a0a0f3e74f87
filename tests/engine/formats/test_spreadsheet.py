import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.formats.spreadsheet import as_text_cell, from_text_cell


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-A1", "@SUM(A1)", " =1", "\tx", "\rx", " \r", "＝1", "'=1", "007", "1/2"]
)
def test_what_a_spreadsheet_would_work_out_is_guarded(text):
    assert as_text_cell(text) == "'" + text


@pytest.mark.parametrize("text", ["", "Sally", "'Tis I", "O'Neil", "a=b", "7 of Nine"])
def test_ordinary_text_is_left_alone_both_ways(text):
    assert as_text_cell(text) == from_text_cell(text) == text


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("'=+-@ \t\r\n1a.", max_size=6) | st.text())
def test_any_text_comes_back_as_it_was(text):
    assert from_text_cell(as_text_cell(text)) == text
    assert not as_text_cell(text).lstrip(" ").startswith(tuple("=+-@\t\r"))
