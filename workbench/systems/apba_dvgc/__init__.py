"""The DVGC house rules for the APBA Master Game. This project is not affiliated with APBA or the DVGC."""

from workbench.baseball.modules import register_module
from workbench.systems.apba_dvgc.calculators import (
    advance_chance,
    cut_off_chance,
    secondary_chance,
    steal_chance,
    throw_odds,
)
from workbench.systems.apba_dvgc.module import HouseRules
from workbench.systems.apba_dvgc.results import outfield_in, pitched_around, pitcher_grade, sacrifice_holds_third

register_module(HouseRules)

__all__ = [
    "advance_chance",
    "cut_off_chance",
    "outfield_in",
    "pitched_around",
    "pitcher_grade",
    "sacrifice_holds_third",
    "secondary_chance",
    "steal_chance",
    "throw_odds",
]
