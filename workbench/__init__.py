"""Diamond Workbench: exact odds and step-by-step play for tabletop baseball and softball."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from workbench import systems
from workbench.baseball.system import System, register_system
from workbench.chance import Distribution
from workbench.errors import InputError
from workbench.files.library import card, load, sample_teams, team
from workbench.files.rule_sets import rules
from workbench.game import Game
from workbench.odds.plate import matchup_odds, plate_appearance, result_codes, steal_odds
from workbench.odds.sweep import sweep

if TYPE_CHECKING:
    from workbench.odds.bulk import sample_scores
    from workbench.odds.inning import inning_runs, run_expectancy
    from workbench.odds.whole_game import game_odds
    from workbench.odds.worth import card_worth

__version__ = "0.1.0"

# These need NumPy, SciPy or pandas, which are loaded only when one is first used.
_LATER = {
    "card_worth": "odds.worth",
    "game_odds": "odds.whole_game",
    "inning_runs": "odds.inning",
    "run_expectancy": "odds.inning",
    "sample_scores": "odds.bulk",
}

__all__ = [
    "Distribution",
    "Game",
    "InputError",
    "System",
    "card",
    "card_worth",
    "game_odds",
    "inning_runs",
    "load",
    "matchup_odds",
    "plate_appearance",
    "register_system",
    "result_codes",
    "rules",
    "run_expectancy",
    "sample_scores",
    "sample_teams",
    "steal_odds",
    "sweep",
    "systems",
    "team",
]


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module 'workbench' has no attribute {name!r}")
    return getattr(import_module(f"workbench.{_LATER[name]}"), name)


def __dir__() -> list[str]:
    return __all__
