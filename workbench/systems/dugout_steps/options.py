"""The optional rules."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, model_validator

from workbench.files import rule_sets
from workbench.files.tables import Flag, Text, Whole, choice

#: What `basic=True` sets, unless it is given too.
BASIC = {
    "range_checks": False,
    "park_home_runs": False,
    "pivots": False,
    "close_doubles": False,
    "advancement": "automatic",
}
#: The options that need a game's history, with the values that turn them off.
NEEDS_HISTORY: Mapping[str, object] = {
    **dict.fromkeys(("warm_up", "inherited_runners", "fatigue", "injuries", "arguments", "grudges"), False),
    "weather": None,
}


class Options(rule_sets.Options):
    basic: Flag = False
    range_checks: Flag = True
    #: The park, the wind and the pitcher turn flies into home runs and back.
    park_home_runs: Flag = True
    pivots: Flag = True
    close_doubles: Flag = True
    #: The slowest runners can be thrown out at home on a hit that should score them.
    plate_plays: Flag = False
    #: Double evens make a runner go on after a loose ball.
    blunders: Flag = False
    distraction: Flag = False
    advancement: Annotated[str, choice("chance", "automatic")] = "chance"
    steals: Annotated[str | None, choice("usual", "aggressive", None)] = "usual"
    #: The default manager bunts and calls the hit and run.
    wheels: Flag = True
    warm_up: Flag = True
    inherited_runners: Flag = True
    fatigue: Flag = True
    injuries: Flag = True
    arguments: Flag = True
    grudges: Flag = True
    #: The season's usual temperature, in degrees Fahrenheit. None plays the game in still, dry air.
    weather: Annotated[int, Whole(20, 110)] | None = None
    #: The names of the pitchers who are short of rest.
    tired: tuple[Text, ...] = Field((), max_length=200)

    @model_validator(mode="before")
    @classmethod
    def _basic_game(cls, given: Any) -> Any:
        return BASIC | given if isinstance(given, dict) and given.get("basic") is True else given
