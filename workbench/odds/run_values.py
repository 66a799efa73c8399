"""What each outcome and each result code adds to the runs that an inning can expect."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from workbench.baseball.play import INTERRUPTED, OUTCOMES
from workbench.odds.chain import BATTERS, Chain, state_number
from workbench.odds.inning import turns_a_game
from workbench.odds.states import EFFECTS, EXITS, THREE_OUT, Exit, Floats


def _table(name: str, labels: Iterable[str], times: Floats, gains: Floats, order: Iterable[str]) -> pd.DataFrame:
    frame = pd.DataFrame({name: labels, "times": times, "runs": times * gains}).groupby(name).sum()
    frame = frame.reindex([label for label in order if label in frame.index and frame.times[label] > 0])
    return pd.DataFrame({"times": frame.times, "run_value": frame.runs / frame.times, "runs": frame.runs})


def outcome_values(chain: Chain, batters: Iterable[int], innings: int) -> pd.DataFrame:
    """For these places in the order: how often each outcome comes in a game, its run value, and the product."""
    times = chain.visits(innings)[chain.start] * chain.chance
    mine = np.isin(chain.batter, list(batters)) & (times > 0)
    runs = chain.expected_runs
    gains = (chain.runs + np.where(chain.ends, 0, runs[chain.to]))[mine] - runs[chain.start[mine]]
    return _table("outcome", chain.label("outcome")[mine], times[mine], gains, (*OUTCOMES, INTERRUPTED))


def code_values(chain: Chain, batters: Iterable[int], innings: int) -> pd.DataFrame:
    """The same for each result code. A ball or a strike is worth what it does to the count."""
    visits = turns_a_game(chain, innings)
    parts = [_steps_of(chain, due, visits[due]) for due in batters]
    labels, times, gains = (np.concatenate(each) for each in zip(*parts, strict=True))
    rules = chain.turns[0].defense.rules
    return _table("code", labels, times, gains, dict.fromkeys([*rules.system.codes(rules), *labels]))


def _steps_of(chain: Chain, due: int, starts: Floats) -> tuple[Any, Any, Floats]:
    """Values here are the runs to come less the level, whose change is a play's runs plus what it sets up."""
    turn = chain.turns[due]
    runs = np.nan_to_num(chain.expected_runs, posinf=0)

    def value(end: Exit) -> float:
        later = 0 if end.spot == THREE_OUT else runs[state_number((due + 1) % BATTERS, end.spot)]
        return float(later - end.level)

    visits, values = turn.odds.by_count(starts, np.array([value(end) for end in turn.odds.exits]))
    to_result, to_effect, effects, leads, results = turn.steps()
    size = len(turn.counts)
    after = np.zeros((len(leads), size))
    for column, (effect, lead) in enumerate(zip(effects.tolist(), leads.tolist(), strict=True)):
        if lead >= 0:
            after[column] = value(EXITS.things[lead])
            continue
        for number, count in enumerate(turn.counts):
            then = count and count.after(EFFECTS.things[effect].pitch)
            if then in turn.counts:
                after[column, number] = values[(-1 - lead) * size + turn.counts.index(then)]
    step = to_result.tocoo()
    gains = (to_effect @ after)[step.col, step.row % size] - values[step.row]
    result, often = step.col % len(results), visits[step.row] * step.data
    times, gained = (np.bincount(result, weights, len(results)) for weights in (often, often * gains))
    codes = np.array([turn.defense.rules.system.code_of(each) for each in results])
    return codes[times > 0], times[times > 0], gained[times > 0] / times[times > 0]
