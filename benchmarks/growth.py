"""Time and memory at ten times a usual job. Work that grows in step with its size costs about ten times as much."""

from __future__ import annotations

import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path

import workbench as wb
from benchmarks.harness import Figure, job, seconds

#: Twice what growth in step would give, for a noisy clock. Growth with the square would give 100.
MOST_TIMES = 20


def _peak(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _tenfold(what: str, usual: int, work: Callable[[int], object]) -> Iterator[Figure]:
    work(usual)
    for cost, measure in (("time", seconds), ("memory", _peak)):
        ratio = measure(lambda: work(10 * usual)) / measure(lambda: work(usual))
        yield Figure(f"{10 * usual:,} {what} against {usual:,}: {cost}", ratio, "times", at_most=MOST_TIMES)


@job
def tenfold() -> Iterator[Figure]:
    away, home = wb.sample_teams()
    batter, league = away.lineup[0], wb.load_league(1927, "reference")

    def sweep(points: int) -> object:
        grades = [10 + point % 11 for point in range(points)]
        return wb.sweep(
            batter, "batting.vs_left.pitcher.grade", grades, lambda card: wb.result_codes(card, home.pitcher)
        )

    def statistics(rows: int) -> object:
        lines = (f"Player {row},500,{100 + row % 60},{row % 30},50,90" for row in range(rows))
        return wb.read_stats("\n".join(["Name,AB,H,HR,BB,SO", *lines]))

    def card_set(cards: int) -> object:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "set.csv"
            wb.save_cards([batter.edit({"name": f"Player {each}"}) for each in range(cards)], path)
            return wb.load_cards(path)

    yield from _tenfold("bulk games", 200_000, lambda games: wb.sample_scores(away, home, games, 1, progress=False))
    yield from _tenfold("stepwise games", 30, lambda games: [wb.Game(away, home, seed).play() for seed in range(games)])
    yield from _tenfold("sweep points", 100, sweep)
    yield from _tenfold("rows of statistics", 1000, statistics)
    yield from _tenfold("cards saved and opened", 40, card_set)
    yield from _tenfold("replayed seasons", 20, lambda seasons: league.replay(seasons, seed=1, progress=False))
