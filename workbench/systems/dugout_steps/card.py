"""A Dugout Steps card."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import BeforeValidator, Field

from workbench.baseball.diamond import POSITIONS
from workbench.baseball.skills import Skills, scaled
from workbench.errors import InputError, shown, whole
from workbench.files import card as base
from workbench.files.tables import Checked, Flag, Table, Whole, choice, named
from workbench.systems.dugout_steps.grid import FIELDS, HIT_ROWS, OUT_ROWS, Grid, grid_of

NEVER = "N"
TIERS = ("A", "B", "C", "D", "E", "F")
POWERS = ("-P", "-", "+P")
#: From the batter who is doubled up most to the one who never is.
DOUBLE_PLAY_GRADES = ("D", "C", "B", "A", "A*")
#: The ratings that may also be a mark, with the numbers that they may be.
MARKED = {
    "batting.walk": range(1, 31),
    "pitching.stamina": range(31),
    "pitching.vs_left.home_run": range(-30, 31),
    "pitching.vs_right.home_run": range(-30, 31),
    "running.attempt": range(1, 11),
}

Hundred = Annotated[int, Whole(0, 100)]
Twenty = Annotated[int, Whole(0, 20)]
Modifier = Annotated[int, Whole(-100, 100)]
Grade = Annotated[int, Whole(0, 150)]
Power = Annotated[int, Whole(-20, 40)]


def _number_or(key: str, marks: str, wording: str) -> Checked:
    numbers = MARKED[key]

    def check(value: Any) -> Any:
        if isinstance(value, str | float) and re.fullmatch(marks, mark := str(value).strip().upper()):
            return float(mark) if "." in mark else mark
        try:
            return whole("", value, numbers[0], numbers[-1])
        except InputError:
            allowed = f"a whole number from {numbers[0]} to {numbers[-1]}, or {wording}"
            raise InputError(f"{shown(value)} is not allowed. Give {allowed}.") from None

    return Checked(check)


class Hitting(Table):
    bases_empty: Modifier
    men_on: Modifier
    pull: Power = 0
    gap: Power = 0
    opposite: Power = 0


class Batting(base.ByHand):
    strikeout: Annotated[int, Whole(-20, 20)]
    walk: Annotated[int | str, _number_or("batting.walk", r"N|\+([1-9]|10)", '"+1" to "+10", or "N"')]
    sure_hit: Annotated[int, Whole(1, 101)] | None = None
    hit_by_pitch: Hundred = 0
    power: Annotated[str, choice(*POWERS)]
    offense: Twenty = 0
    double_play: Annotated[str, choice(*DOUBLE_PLAY_GRADES)]
    sacrifice: Hundred
    bunt_hit: Hundred = 0
    hit_and_run: Hundred = 0
    #: His home runs are starred: they all go to the field that he pulls to.
    pull_only: Flag = False
    vs_left: Hitting | None = None
    vs_right: Hitting | None = None
    vs_both: Hitting | None = None
    grid: Annotated[Grid, grid_of(HIT_ROWS)]


class Grades(Table):
    standard: Grade
    men_on: Grade
    inherited: Grade
    grooved: Grade
    ineffective: Grade
    home_run: Annotated[int | str, _number_or("pitching.vs_left.home_run", NEVER, '"N"')]


class Stuff(Table):
    start: Annotated[int, Whole(0, 21)] = Field(alias="from")
    strikeout: Twenty


class Pitching(Table):
    tier: Annotated[str, choice(*TIERS)]
    stuff: Stuff
    #: In innings. 0.1 and 0.2 are one out and two, and 0 is one batter.
    stamina: Annotated[float, _number_or("pitching.stamina", r"0\.[12]", "0.1 or 0.2")]
    control: Annotated[int, Whole(-20, 20)]
    #: His control is in brackets: a warm-up cannot make it worse.
    super_control: Flag = False
    hold: Annotated[int, Whole(-20, 20)]
    pickoff: Annotated[int, Whole(0, 101)]
    wild_pitch: Hundred
    balk: Hundred
    hit_batter: Hundred
    vs_left: Grades
    vs_right: Grades
    grid: Annotated[Grid, grid_of(OUT_ROWS)]


class Running(Table):
    speed: Twenty
    lead: Annotated[int, Whole(0, 40)] = 0
    steal: Grade = 0
    attempt: Annotated[int | str, _number_or("running.attempt", NEVER, '"N"')] = NEVER


class Position(Table):
    range: Twenty
    error: Hundred = 0


class Fielding(Table):
    arm: Twenty | None = None
    #: An infielder's plus or minus arm.
    relay: Annotated[int, Whole(-10, 10)] = 0
    passed_ball: Hundred | None = None
    throw: Modifier | None = None
    positions: Annotated[dict[str, Position], BeforeValidator(lambda table: named(table, POSITIONS))] = Field(
        default_factory=dict
    )


class Legs(NamedTuple):
    speed: int
    lead: int
    steal: int
    attempt: int | str
    neutral: Skills


class Glove(NamedTuple):
    """A fielder at one position. An infielder's `arm` is what he adds to a relay."""

    number: int
    range: int
    error: int
    arm: int = 0
    passed_ball: int = 0
    throw: int = 0
    neutral: Skills = Skills()


AVERAGE = 5
AVERAGE_STEAL = 66
AVERAGE_MOUND = Position(range=AVERAGE, error=20)


class Card(base.Card):
    cell_names: ClassVar[Mapping[int, Sequence[str]]] = {len(FIELDS): FIELDS}

    bats: Annotated[str, choice("R", "L", "B")]
    throws: Annotated[str, choice("R", "L")]
    batting: Batting | None = None
    pitching: Pitching | None = None
    running: Running | None = None
    fielding: Fielding | None = None

    @cached_property
    def legs(self) -> Legs:
        running = self.running or Running(speed=AVERAGE)
        neutral = self.skills(
            speed=scaled(running.speed, 1, AVERAGE, 10), stealing=scaled(running.steal, 30, AVERAGE_STEAL, 95)
        )
        return Legs(running.speed, running.lead, running.steal, running.attempt, neutral)

    @property
    def speed(self) -> float:
        return min(1, self.legs.speed / 10)

    def side_against(self, throws: str) -> str:
        """A switch hitter takes the side opposite the pitcher's arm."""
        return self.bats if self.bats != "B" else "R" if throws == "L" else "L"

    def plays(self, position: str) -> bool:
        return self.fielding is not None and position in self.fielding.positions

    @cached_property
    def mound(self) -> Glove:
        """His glove as the pitcher."""
        return self.glove("P")

    def glove(self, position: str) -> Glove:
        return self._gloves.get(position) or self._gloves.setdefault(position, self._with_skills(position))

    @cached_property
    def _gloves(self) -> dict[str, Glove]:
        return {}

    def _with_skills(self, position: str) -> Glove:
        glove = self._glove(position)
        arm = scaled(glove.arm, 1, AVERAGE, 10) if position in FIELDS else scaled(glove.arm, -3, 0, 3)
        neutral = self.skills(
            arm=scaled(glove.throw, 25, 0, -25) if position == "C" else arm,
            defense=scaled(glove.range, 1, AVERAGE, 10),
            hold=scaled(self.pitching.hold, 10, 0, -10) if self.pitching and position == "P" else 0,
        )
        return glove._replace(neutral=neutral)

    def _glove(self, position: str) -> Glove:
        """At a position that his card does not list, he has the rulebook's ratings for a man out of place."""
        number, fielding = POSITIONS.index(position) + 1, self.fielding or Fielding()
        rated = fielding.positions.get(position) or (AVERAGE_MOUND if position == "P" and self.pitching else None)
        glove = Glove(number, rated.range, rated.error) if rated else Glove(number, 1, 33)
        if position == "C":
            if rated or fielding.passed_ball is not None or fielding.throw is not None:
                return glove._replace(passed_ball=fielding.passed_ball or 0, throw=fielding.throw or 0)
            return glove._replace(passed_ball=6, throw=25)
        if position in FIELDS:
            return glove._replace(arm=2 if not rated else AVERAGE if fielding.arm is None else fielding.arm)
        return glove._replace(arm=fielding.relay if rated else -3)

    def ratings(self) -> dict[str, range]:
        return super().ratings() | {key: values for key, values in MARKED.items() if type(self.get(key)) is int}
