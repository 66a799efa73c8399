"""Who manages each side, and who throws the dice."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from workbench.baseball.diamond import SIDES
from workbench.baseball.situation import Manager, Question, Situation
from workbench.chance import ScriptedDice
from workbench.chance.dice import Weights
from workbench.errors import InputError, one_of, shown

PERSON = "person"
MOST_FACES = 1_000_000

#: A person's answers in one step, by the question's key. None leaves one to the default manager.
Answers = Mapping[str, str | None]


class Unanswered(Exception):
    def __init__(self, question: Question, side: int) -> None:
        self.question, self.side = question, side


@dataclass(frozen=True)
class Person:
    """Stops the step at the first question that has no answer yet. `asked` are the topics that he wants."""

    side: int
    answers: Answers
    asked: frozenset[str] | None
    otherwise: Manager | None

    def __call__(self, question: Question, situation: Situation) -> str | Weights | None:
        if question.key not in self.answers and (self.asked is None or question.topic.name in self.asked):
            raise Unanswered(question, self.side)
        answer = self.answers.get(question.key)
        return self.otherwise(question, situation) if answer is None and self.otherwise else answer


def read_managers(managers: Any) -> tuple[Any, Any]:
    """Each side's manager: None for the rules' own, "person", or a function."""
    if isinstance(managers, Mapping):
        by_side = {one_of("managers", side, SIDES): manager for side, manager in managers.items()}
        managers = [by_side.get(side) for side in SIDES]
    elif not isinstance(managers, list | tuple):
        managers = [managers, managers]
    if len(managers) != len(SIDES):
        raise InputError(f'managers: {shown(managers)} is not allowed. Give {{"home": "person"}}, say.')
    away, home = (each if each is None or callable(each) else one_of("managers", each, [PERSON]) for each in managers)
    return away, home


def read_faces(dice: object) -> list[Any] | None:
    """The script of faces, or None for dice from the seed. A person's script is empty."""
    if dice is None:
        return None
    if isinstance(dice, str):
        one_of("dice", dice, [PERSON])
        return []
    if isinstance(dice, ScriptedDice):
        return dice.remaining()
    if not isinstance(dice, Iterable):
        raise InputError(f'dice: {shown(dice)} is not allowed. Give a list of faces, or "person".')
    return list(islice(dice, MOST_FACES))
