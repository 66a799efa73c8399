"""A throw to a base: the Line II roll, and the dropped or wild throw that doubles may bring."""

from __future__ import annotations

from typing import NamedTuple

from workbench.chance import Dice, Die, stage
from workbench.systems.apba_dvgc.charts import Line

#: The red die and then the white one.
RED_AND_WHITE = Die("red and white (11-66)", (10 * red + white for red in range(1, 7) for white in range(1, 7)))


class Verdict(NamedTuple):
    #: "safe", "out", "dropped" or "wild". He is safe on the last two.
    call: str
    line_three: int = 0


@stage
def beats(dice: Dice, line_two: Line, number: int, label: str) -> bool:
    """A race that cannot end in an error."""
    line_two.consult(dice)
    safe = dice.roll(RED_AND_WHITE, label).by(lambda faces: line_two.read(faces) <= number)
    dice.note("He wins the race on {} or less on Line II.", number)
    return safe


@stage
def throw(
    dice: Dice, line_two: Line, number: int, hands: int, accuracy: int, label: str, line_three: Line | None = None
) -> Verdict:
    """`accuracy` is the thrower's throw rating. Line III is read only if a second throw may follow."""
    line_two.consult(dice)
    roll = dice.roll(RED_AND_WHITE, label)
    safe = roll.by(lambda faces: line_two.read(faces) <= number)
    if dice.explaining:
        dice.note("That is {} on Line II. He is safe on {} or less.", line_two.read(roll.face()), number)
    time_left = roll.by(line_three.consult(dice).read) if line_three else 0
    if not roll.by(lambda faces: faces % 11 == 0):
        return Verdict("safe" if safe else "out", time_left)
    again = dice.roll(RED_AND_WHITE, "a wild throw" if safe else "a dropped throw")
    if safe:
        dice.note("Doubles: the throw is wild if red less white is over {}.", accuracy)
        return Verdict("wild" if again.by(lambda faces: faces // 10 - faces % 10 > accuracy) else "safe", time_left)
    dice.note("Doubles: the throw is dropped if red plus white is over {}.", hands)
    return Verdict("dropped" if again.by(lambda faces: faces // 10 + faces % 10 > hands) else "out", time_left)
