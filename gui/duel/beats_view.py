"""A roll's results."""

from engine.presentation.models import Passage
from gui.duel.scenes.cast import Cast
from gui.duel.scenes.results import results_in_words, results_scene
from gui.duel.scenes.view import SceneView


class BeatsView(SceneView):
    def __init__(self) -> None:
        super().__init__("Results")

    def present(self, passage: Passage, cast: Cast) -> None:
        self.show_scene(results_scene(passage, cast), results_in_words(passage, cast))
