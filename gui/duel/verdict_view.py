"""The verdict, and each reward with its reason."""

from engine.duel.duel import Duel
from gui.duel.scenes.cast import Cast, cast_of
from gui.duel.scenes.victory import victory_scene
from gui.duel.scenes.view import SceneView


class VerdictView(SceneView):
    least_zoom = 0.75  # its letters are large already, and the buttons below it must stay in sight

    def __init__(self) -> None:
        super().__init__("Result of the duel")

    def present(self, duel: Duel, cast: Cast = ()) -> None:
        """`duel` must be finished."""
        self.show_scene(victory_scene(duel, cast or cast_of(duel)))
