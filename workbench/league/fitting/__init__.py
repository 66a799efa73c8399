"""Cards from real records: for each rule system, a search among its legal cards that the exact engine checks."""

from __future__ import annotations

from functools import lru_cache

from workbench.baseball.system import system_named
from workbench.errors import InputError
from workbench.league.fitting.dugout_steps import DugoutStepsFitter
from workbench.league.fitting.fitter import Fitter
from workbench.league.fitting.fourth_street import FourthStreetFitter
from workbench.league.fitting.reference import ReferenceFitter
from workbench.league.fitting.report import Repair, Report
from workbench.league.fitting.run_rule import RunRuleFitter
from workbench.league.record import Totals

__all__ = ["Fitter", "Repair", "Report", "fitter_for"]

FITTERS: dict[str, type[Fitter]] = {
    kind.system: kind for kind in (FourthStreetFitter, DugoutStepsFitter, RunRuleFitter, ReferenceFitter)
}


def fitter_for(system: str, totals: Totals) -> Fitter:
    """The maker of a system's cards for the league with these totals."""
    name = system_named(system).name
    if name not in FITTERS:
        raise InputError(f"system: cards cannot be fitted for {name}. Allowed: {', '.join(FITTERS)}.")
    return _fitter(name, totals)


@lru_cache(maxsize=8)
def _fitter(name: str, totals: Totals) -> Fitter:
    return FITTERS[name](totals)
