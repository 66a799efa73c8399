"""A calculator's arguments as a situation. Whatever they leave out is average."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any

from workbench.baseball.diamond import BASES, EMPTY, POSITIONS, Count, read_count
from workbench.baseball.rules import Rules
from workbench.baseball.situation import Fielders, Manager, Orders, Situation, Topic
from workbench.chance.dice import Dice
from workbench.chance.exact import tally
from workbench.chance.tally import Tally
from workbench.errors import InputError, one_of, shown, whole
from workbench.files.card import Card, need
from workbench.files.library import stock
from workbench.files.rule_sets import park_for, rules_for
from workbench.files.team import Team
from workbench.odds.memo import parts_of


def average(rules: Rules, role: str, otherwise: Card) -> Card:
    """A system's average "batter", "pitcher" or "defense", if it has one."""
    card: Card = stock(rules.system.name, f"average_{role}") or otherwise
    return card


def scene(
    batter: Card,
    pitcher: Card,
    rules: Rules | None = None,
    *,
    count: str | None = None,
    bases: str = EMPTY,
    outs: int = 0,
    runners: Mapping[int, Card] | None = None,
    defense: Mapping[str, Card] | Team | None = None,
    park: Any = None,
) -> Situation:
    need(batter, "batter", "batting")
    need(pitcher, "pitcher", "pitching")
    gloves = _defense(defense)
    on_base = {
        whole("runners: the base", base, 1, 3): need(card, "runner")
        for base, card in _mapping("runners", runners, "{1: card}").items()
    }
    chosen = rules_for(rules, batter, pitcher, *gloves.values(), *on_base.values()).solvable
    bases = one_of("bases", bases, BASES)
    for base in on_base:
        if str(base) not in bases:
            raise InputError(f"runners: base {base} is empty, for the bases are {bases}.")
    if count is not None and not chosen.system.has_count:
        raise InputError(f"count: {chosen.system.name} has no count.")
    anyone, runner = average(chosen, "defense", batter), average(chosen, "batter", batter)
    first, second, third = (on_base.get(base, runner).legs if str(base) in bases else None for base in (1, 2, 3))
    return Situation(
        chosen,
        batter,
        pitcher,
        Fielders(
            (gloves.get(position, anyone).glove(position) for position in POSITIONS[1:]),
            defense.ratings if isinstance(defense, Team) else None,
        ),
        park_for(chosen, given=park),
        whole("outs", outs, 0, 2),
        bases,
        batter.legs,
        first,
        second,
        third,
        read_count(count),
        managers=both_dugouts(chosen.manager),
    )


def both_dugouts(manager: Manager | None) -> tuple[Manager, Manager] | None:
    return (manager, manager) if manager else None


def give_orders(situation: Situation, choices: Mapping[str, Any]) -> None:
    """Have both managers answer as a calculator's arguments say, such as `tactic="sacrifice"`."""
    if answers := situation.rules.system.orders(situation, **choices):
        situation.managers = both_dugouts(Orders(answers, situation.rules.manager))
        _need_a_chance(situation, dict(answers))


def opening(situation: Situation) -> Tally[Count | None]:
    """The count that a batter starts with."""
    if situation.count is None and situation.rules.system.has_count:
        return parts_of(situation.rules).opening(situation).tally
    return Tally(((situation.count, False, 1),), 1)


class _Overheard(Situation):
    """Keeps the options of every question that is asked."""

    offered: dict[str, dict[str, None]]

    def ask(self, dice: Dice, topic: Topic, options: Sequence[str], *rest: Any, **named: Any) -> str:
        self.offered.setdefault(topic.name, {}).update(dict.fromkeys(options))
        return super().ask(dice, topic, options, *rest, **named)


def _offers(start: Situation) -> Iterator[dict[str, dict[str, None]]]:
    """The options put to the managers so far, as each part of the first step is played out in turn."""
    system = start.rules.system
    here = _Overheard(**{field.name: getattr(start, field.name) for field in fields(start)})
    here.offered = {}
    pitches = []
    for here.count in opening(start).chances():
        pitches += [(here.count, calls) for calls in tally(system.call, here).chances()]
        yield here.offered
    balls: dict[tuple[Any, Any], None] = {}
    for here.count, here.calls in pitches:
        balls |= dict.fromkeys((here.calls, result) for result in tally(system.pitch, here).chances())
        yield here.offered
    here.count = None
    for here.calls, result in balls:
        tally(start.rules.move_runners, here, result)
        yield here.offered


def _need_a_chance(start: Situation, orders: dict[str, str]) -> None:
    """Refuse an order that the first step cannot follow. A topic's first choice, to do nothing, always can be."""
    nothing = {topic.name: next(iter(topic.choices)) for topic in start.rules.topics}
    waiting = [name for name, answer in orders.items() if answer != nothing.get(name)]
    for offered in _offers(start):
        waiting = [name for name in waiting if orders[name] not in offered.get(name, ())]
        if not waiting:
            return
    name = waiting[0]
    count = f" on a {start.count} count" if start.count else ""
    allowed = f"Allowed here: {', '.join(offered[name])}." if name in offered else "The question does not come up."
    raise InputError(
        f"{name}: {orders[name]!r} cannot be called with the bases {start.bases} and {start.outs} out{count}. {allowed}"
    )


def _mapping(what: str, given: object, example: str) -> Mapping[Any, Any]:
    if given is not None and not isinstance(given, Mapping):
        raise InputError(f"{what}: {shown(given)} is not allowed. Give {example}.")
    return given or {}


def _defense(defense: object) -> dict[str, Card]:
    if isinstance(defense, Team):
        spots = zip(defense.positions, defense.lineup, strict=True)
        return {position: card for position, card in spots if position in POSITIONS[1:]}
    return {
        one_of("defense", position, POSITIONS[1:]): need(card, "fielder")
        for position, card in _mapping("defense", defense, '{"2B": card} or a team').items()
    }
