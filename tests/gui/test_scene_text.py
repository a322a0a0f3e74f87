"""Text that a scene has to wrap."""

from gui.duel.scenes.blocks import Paragraph
from gui.duel.scenes.view import SceneView
from gui.widgets.drawing import TextStyle


def test_a_line_without_spaces_never_breaks_between_a_letter_and_its_marks(gm, monkeypatch):
    written = []
    monkeypatch.setattr("gui.duel.scenes.blocks.write", lambda _painter, _box, text, *_: written.append(text))
    view = SceneView()
    view.resize(200, 400)
    view.show_scene(Paragraph("ที่นี่" * 40, TextStyle()))
    view.grab()
    assert set(written[0].split("\u200b")) == {"ที่", "นี่"}
