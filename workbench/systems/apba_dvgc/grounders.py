"""Grounders. The sheet gives only the drawn-in infield; the rest is its one sum, on stand-in numbers."""

from __future__ import annotations

from workbench.baseball import runners
from workbench.baseball.diamond import BASE_NAMES, BATTER, FIRST, HOME, OCCUPIED, POSITIONS, SECOND, THIRD, forced
from workbench.baseball.modules import CATCHER, PITCHER, Ball
from workbench.baseball.play import Move
from workbench.systems.apba_dvgc import manager, throws
from workbench.systems.apba_dvgc.field import Field
from workbench.systems.apba_dvgc.running import chance_number, is_sent

#: The default defense takes the sure out at first unless the runner's number is below this.
WORTH_A_THROW = 24


def grounder(field: Field, ball: Ball) -> list[Move]:
    s, fielder = field.s, ball.fielder
    chart = field.chart("hit_valuation").consult(field.dice)
    row, moving = chart.grounder[POSITIONS[fielder - 1]], set(forced(s.bases))
    sent: dict[str, tuple[int, int]] = {}
    for base in OCCUPIED[s.bases]:
        if base in moving or (str(base + 1) in s.bases and base + 1 not in moving):
            continue
        hvn = row.second if base == SECOND else row.infield_in if ball.infield_in else row.third
        number = chance_number(field, base, base + 1, hvn + chart.depth[ball.depth], fielder)
        if is_sent(field, manager.ADVANCE, base, number, manager.send(number, base + 1, s.outs)):
            moving.add(base)
            sent[BASE_NAMES[base]] = (base, number)
    if sent:
        usual = next((name for name, (_, number) in sent.items() if number < WORTH_A_THROW), "batter")
        if chosen := sent.get(s.ask(field.dice, manager.THROW_AT, ("batter", *sent), usual)):
            return _fielders_choice(field, fielder, moving, *chosen)
    if FIRST not in moving or (ball.infield_in and s.bases == "1-3"):
        return runners.on_grounder(fielder, moving)
    race = chart.double_play[ball.depth]
    force_at = HOME if s.bases == "123" and (ball.infield_in or fielder in (PITCHER, CATCHER)) else SECOND
    if _beats(field, force_at - 1, force_at, race.force, fielder, "the force"):
        return runners.on_grounder(fielder, moving)
    safe = _beats(field, BATTER, FIRST, race.relay, runners.taking_throw(fielder, force_at), "the relay")
    return runners.on_grounder(fielder, moving, force_at, not safe)


def _beats(field: Field, runner: int, to: int, hvn: int, thrower: int, label: str) -> bool:
    return throws.beats(field.dice, field.chart("line_two"), chance_number(field, runner, to, hvn, thrower), label)


def _fielders_choice(field: Field, fielder: int, moving: set[int], runner: int, number: int) -> list[Move]:
    baseman = runners.taking_throw(fielder, runner + 1)
    if baseman == fielder:
        baseman = PITCHER if runner == THIRD else 6
    others = [Move(base, base + 1) for base in sorted({*moving, BATTER} - {runner}, reverse=True)]
    call, _ = field.throw(number, fielder, baseman, runner + 1)
    return field.after(call, [], Move(runner, runner + 1), (fielder, baseman), others)
