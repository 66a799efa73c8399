"""Dice, stages and distributions. A rule is a function of a `Dice`; three kinds of dice can run it."""

from workbench.chance.dice import D6, D10, D20, D100, TWO_D6, Dice, Die, Roll
from workbench.chance.distribution import Distribution
from workbench.chance.exact import exact, stage
from workbench.chance.thrown import Note, OutOfFaces, ScriptedDice, SeededDice

__all__ = [
    "D6",
    "D10",
    "D20",
    "D100",
    "TWO_D6",
    "Dice",
    "Die",
    "Distribution",
    "Note",
    "OutOfFaces",
    "Roll",
    "ScriptedDice",
    "SeededDice",
    "exact",
    "stage",
]
