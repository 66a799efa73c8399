"""A person's own plan, written as standing orders."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from workbench.baseball.diamond import BASES
from workbench.baseball.situation import Manager, Question, Situation, Topic
from workbench.chance.dice import Weights
from workbench.errors import InputError, one_of, shown, whole

EXAMPLE = '{("1--", 0): "sacrifice"}'
#: The bases, the outs, the batter's place from 0 or None for anyone, and the topic.
_Key = tuple[str, int, int | None, str]


@dataclass(frozen=True, eq=False)
class OneDugout:
    """Lets `manager` run one dugout while one side bats."""

    manager: Manager
    half: int
    side: int
    otherwise: Manager | None

    def __call__(self, question: Question, situation: Situation) -> str | Weights | None:
        mine = question.topic.side == self.side and situation.half == self.half
        answer = self.manager(question, situation) if mine else None
        return self.otherwise(question, situation) if answer is None and self.otherwise else answer


@dataclass(frozen=True, eq=False)
class Playbook:
    """Each order is followed on every pitch that allows it."""

    orders: Mapping[_Key, str]

    def __call__(self, question: Question, s: Situation) -> str | None:
        topic, where = question.topic.name, (s.bases, s.outs)
        if any(key[:2] == where and key[2] is not None and key[3] == topic for key in self.orders):
            answer = self.orders.get((*where, s.place, topic)) or self.orders.get((*where, None, topic))
        else:
            answer = self.orders.get((*where, None, topic))
        return answer if answer in question.options else None


def read_playbook(plan: object, topics: Sequence[Topic]) -> Playbook:
    """`topics` are those of the dugout that the plan is for."""
    if not isinstance(plan, Mapping):
        raise InputError(f"plan: {shown(plan)} is not allowed. Give a manager, or orders such as {EXAMPLE}.")
    by_name = {topic.name: topic for topic in topics}
    owners = {choice: topic.name for topic in reversed(topics) for choice in topic.choices}
    orders: dict[_Key, str] = {}
    for key, order in plan.items():
        if not isinstance(key, tuple) or len(key) not in (2, 3):
            raise InputError(f"plan: {shown(key)} is not (bases, outs) or (bases, outs, batter), as in {EXAMPLE}.")
        place = whole("plan: batter", key[2], 1, 9) - 1 if len(key) == 3 else None
        where = one_of("plan: bases", key[0], BASES), whole("plan: outs", key[1], 0, 2), place
        if not isinstance(order, Mapping):
            order = {owners[one_of(f"plan: {key}", order, reversed(owners))]: order}
        for name, choice in order.items():
            topic = by_name[one_of(f"plan: {key}", name, by_name)]
            orders[*where, topic.name] = one_of(f"plan: {key}: {topic.name}", choice, topic.choices)
    return Playbook(orders)
