"""Each system's card, as the game prints it."""

from workbench.views.faces.face import Face
from workbench.views.faces.fourth_street import FourthStreetFace
from workbench.views.faces.pen import Pen

_FACES: dict[str, Face] = {"fourth_street": FourthStreetFace()}


def face_of(system: str) -> Face:
    return _FACES.get(system) or Face()


__all__ = ["Face", "Pen", "face_of"]
