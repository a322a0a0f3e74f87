"""The search for cut names finds each kind of cut, and passes a name that is whole."""

import pytest
from PySide6.QtWidgets import QLabel, QListWidget, QWidget

from tests.gui.cut_names import ORDINARY, cut_names


@pytest.fixture
def page(qtbot):
    widget = QWidget()
    widget.resize(400, 200)
    qtbot.addWidget(widget)
    return widget


def faults(page):
    page.show()
    return " ".join(cut_names(page, ORDINARY))


@pytest.mark.parametrize(
    ("text", "width", "fault"),
    [("Brannoc attacks", 300, "cut short"), ("Ys… answers", 300, "cut short"), ("Brannoc Ironjaw", 40, "clipped")],
)
def test_a_cut_label_is_found(page, text, width, fault):
    QLabel(text, page).setGeometry(10, 10, width, 40)
    assert fault in faults(page)


def test_a_name_may_wrap(page):
    QLabel("Brannoc\nIronjaw hits Ysolde Vane", page).setGeometry(10, 10, 380, 90)
    assert not faults(page)


def test_names_over_each_other_are_found(page):
    for left, name in zip((10, 50), ORDINARY, strict=True):
        QLabel(name, page).setGeometry(left, 10, 300, 40)
    assert "collides" in faults(page)


def test_a_name_that_qt_itself_cuts_is_found(page):
    names = QListWidget(page)
    names.addItem("Brannoc Ironjaw")
    names.setGeometry(0, 0, 70, 100)
    assert faults(page)
