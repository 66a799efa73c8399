"""Replaying a season, here or on any executor."""

from __future__ import annotations

import secrets
import warnings
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor, as_completed
from contextlib import contextmanager
from multiprocessing import current_process
from typing import Any, TypeVar

from workbench.baseball.rules import Rules
from workbench.errors import InputError, shown, whole
from workbench.files.team import BATTERS
from workbench.league.cache import CardCache
from workbench.league.record import BATTER, PITCHER
from workbench.league.replay import shelf
from workbench.league.replay.games import Played, play_seasons
from workbench.league.replay.playing_time import schedule
from workbench.league.replay.result import Replay
from workbench.league.replay.tables import Tables, tables_of
from workbench.league.roster import Player, players_of
from workbench.league.season import Club, Season
from workbench.odds.progress import progress_bar

__all__ = ["Progress", "Replay", "Replayer"]

T = TypeVar("T")
#: Whether to show a bar, or a function of the work done, the work in all and its unit.
Progress = bool | Callable[[int, int, str], object]

MOST_SEASONS = 2000
MOST_GAMES = 50_000
#: Each task carries all the tables, so there are no more than this many.
MOST_TASKS = 20
#: Each worker's caches grow to hundreds of megabytes, so more than these must be asked for.
WORKERS = 2
MANY_RECORDS = 200
_TURNS_AN_INNING = 4.25


@contextmanager
def _meter(total: int, unit: str, progress: Progress) -> Iterator[Callable[[int], None]]:
    done = 0

    def advance(by: int) -> None:
        nonlocal done
        done += by
        if callable(progress):
            progress(done, total, unit)
        bar.update(by)

    with progress_bar(total, unit, not callable(progress) and progress) as bar:
        if total:
            advance(0)
        yield advance


def _each(
    work: Callable[..., T],
    tasks: Mapping[int, tuple[Any, ...]],
    executor: Executor | None,
    done: Callable[[int, T], None],
) -> None:
    """Hands on each result with its task's number. If one fails or the user stops it, the rest are withdrawn."""
    if executor is None:
        for number, task in tasks.items():
            done(number, work(*task))
        return
    futures = {executor.submit(work, *task): number for number, task in tasks.items()}
    try:
        for future in as_completed(futures):
            done(futures[future], future.result())
    finally:
        for future in futures:
            future.cancel()


@contextmanager
def _on_two_cores(executor: Executor | None, worthwhile: bool) -> Iterator[Executor | None]:
    """The executor that was given, or else for a long job two processes, which last as long as it does."""
    # loky's workers do not run the user's script again, as the standard library's do.
    import loky

    if executor is not None or not worthwhile or loky.cpu_count() < WORKERS or current_process().daemon:
        yield executor
        return
    # loky replaces a worker whose caches have grown, which keeps memory down, and takes that for a leak.
    warnings.filterwarnings("ignore", "A worker was restarted", UserWarning, "loky")
    pool = loky.ProcessPoolExecutor(WORKERS, env={"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"})
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


def _games(club: Club, players: list[Player], innings: int) -> int:
    """The games that it won or lost, or else as many as its playing time would fill."""
    if club.wins is not None and club.losses is not None and club.wins + club.losses:
        return club.wins + club.losses
    batted, faced = ([each.trips for each in players if each.season.role == role] for role in (BATTER, PITCHER))
    turns = max(sum(batted) * max(1, BATTERS / max(1, len(batted))), sum(faced))
    return max(1, round(turns / innings / _TURNS_AN_INNING))


class Replayer:
    """Keeps the tables of the last rules that it played, which are most of the work."""

    def __init__(self, season: Season, cards: CardCache) -> None:
        self._season, self._cards = season, cards
        self._tables: dict[Rules, list[Tables]] = {}

    def replay(self, seasons: int, seed: int | None, executor: Any, rules: Rules, progress: Progress) -> Replay:
        season, clubs = self._season, self._season.clubs
        seasons = whole("seasons", seasons, 1, MOST_SEASONS)
        seed = secrets.randbits(32) if seed is None else whole("seed", seed, 0, 2**128)
        if hasattr(executor, "get_executor"):
            executor = executor.get_executor()
        if executor is not None and not isinstance(executor, Executor):
            raise InputError(f"executor: {shown(executor)} is not a concurrent.futures executor.")
        if len(clubs) < 2:
            raise InputError(f"{season.name}: has one team. A replay needs a team column, or a file for each team.")
        rosters = [players_of(season.records, club.id) for club in clubs]
        games = [_games(*team, rules.ending.innings) for team in zip(clubs, rosters, strict=True)]
        if sum(games) > 2 * MOST_GAMES:
            raise InputError(f"{season.name}: has {sum(games) // 2:,} games. A season has at most {MOST_GAMES:,}.")
        tables = self._tables.get(rules) or self._solved(rules, rosters, executor, progress)
        self._tables = {rules: tables}
        fixtures, step = schedule(games), -(-seasons // MOST_TASKS)
        tasks = {
            first: (tables, fixtures, rules.ending, seed, range(seasons)[first : first + step])
            for first in range(0, seasons, step)
        }
        played: dict[int, Played] = {}
        with _meter(seasons, "seasons", progress) as advance:

            def done(first: int, part: list[Played]) -> None:
                played.update(enumerate(part, first))
                advance(len(part))

            _each(play_seasons, tasks, executor, done)
        return Replay(season, rules, seed, [team.time for team in tables], [played[each] for each in range(seasons)])

    def _solved(
        self, rules: Rules, rosters: list[list[Player]], executor: Executor | None, progress: Progress
    ) -> list[Tables]:
        """Each team's tables are kept as they come, so a replay that is stopped loses little."""
        teams = [(club.id, players) for club, players in zip(self._season.clubs, rosters, strict=True)]
        paths = [shelf.path_of(self._cards, rules, *team) for team in teams]
        found = {at: kept for at, path in enumerate(paths) if path and (kept := shelf.load(path, *teams[at]))}
        tasks = {at: (self._cards, rules, *team) for at, team in enumerate(teams) if at not in found}
        # A manager may be code that cannot be sent to another process.
        worthwhile = sum(len(rosters[at]) for at in tasks) > MANY_RECORDS and rules.manager is None
        with _on_two_cores(executor, worthwhile) as pool, _meter(len(tasks), "teams", progress) as advance:

            def done(at: int, tables: Tables) -> None:
                found[at] = tables
                if path := paths[at]:
                    shelf.save(path, tables)
                advance(1)

            _each(tables_of, tasks, pool, done)
        return [found[at] for at in range(len(teams))]
