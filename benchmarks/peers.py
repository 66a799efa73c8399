"""The same questions, put to icepool."""

from __future__ import annotations

from typing import Any

import icepool

import workbench as wb

#: Each is enough for the mean to be right to six places.
MOST_BATTERS, MOST_RUNS = 30, 16
POSITIONS = ("P", "C", "1B", "2B", "3B", "SS", "LF", "CF", "RF")


def half_inning() -> None:
    """Solved as an absorbing chain in exact fractions, however many batters it takes."""
    _half_inning("inf")


def half_inning_cut_off() -> None:
    """Stepped forward a fixed number of times, which is far quicker and leaves a tail."""
    _half_inning(MOST_BATTERS)


def _half_inning(repeat: Any) -> None:
    """Nine batters whose runners move as many bases as they do."""
    hits = [{1: 160 - 3 * i, 2: 45, 3: 4, 4: 42 - 3 * i, 5: 110 - 5 * i} for i in range(9)]
    batters = [icepool.Die({0: 1000 - sum(each.values()), **each}) for each in hits]

    def after(state: tuple[int, int, int, int], result: int) -> tuple[int, int, int, int]:
        due, outs, bases, runs = state
        if result == 0:
            return (0, 3, 0, runs) if outs == 2 else ((due + 1) % 9, outs + 1, bases, runs)
        bases = bases | (bases + 1) if result == 5 else (bases << result) | (1 << (result - 1))
        return (due + 1) % 9, outs, bases & 7, min(MOST_RUNS, runs + (bases >> 3).bit_count())

    def turn(state: tuple[int, int, int, int]) -> Any:
        return state if state[1] == 3 else batters[state[0]].map(lambda result: after(state, result))

    ends = icepool.Die([(0, 0, 0, 0)]).map(turn, star=False, repeat=repeat)
    if abs(ends.marginals[3].mean() - 0.452946) > 1e-6:
        raise AssertionError("icepool was not asked the same question.")


def _ranges(tops: dict[str, int], below: int = -1) -> dict[str, int]:
    ordered = sorted(tops.items(), key=lambda item: item[1])
    starts = [below, *(top for _, top in ordered)]
    return {name: top - start for (name, top), start in zip(ordered, starts, strict=False)}


def result_codes(batter: Any, pitcher: Any, defense: Any) -> Any:
    """4th Street's result codes, for a batter who is not a switch hitter, with the count left to the dice."""
    hitting = batter.get("batting.vs_left" if pitcher.throws == "L" else "batting.vs_right")
    pitches = pitcher.get("pitching.vs_left" if batter.bats == "L" else "pitching.vs_right")
    gloves = [(pitcher if position == "P" else defense).glove(position) for position in POSITIONS]
    on_pitcher = pitcher.get("pitching.counts")
    ranges = (_ranges(on_pitcher), _ranges(batter.get("batting.counts"), max(on_pitcher.values())))
    counts = [(int(count[0]) - int(count[2]), ways) for each in ranges for count, ways in each.items()]
    ahead = icepool.Die([lead for lead, _ in counts], times=[ways for _, ways in counts])
    row = wb.rules().charts["selector"].row(pitches["fast"]["grade"] - pitches["breaking"]["grade"])
    two_d6 = 2 @ icepool.d6

    def column(codes: list[int], fielder: int) -> Any:
        return two_d6.map(lambda total: str(code + fielder if (code := codes[total - 2]) % 10 == 0 else code))

    columns = {"Prk": icepool.Die(["Prk"]), "Pw": column(hitting["power"]["codes"], 8)}
    duels = {}
    for name in ("fast", "breaking", *POSITIONS):
        fielder = POSITIONS.index(name) + 1 if name in POSITIONS else 1
        mine = hitting["pitcher" if name in pitches else "infield" if fielder < 7 else "outfield"]
        grade, codes = (pitches[name]["grade"], pitches[name]["codes"]) if name in pitches else gloves[fielder - 1][:2]
        columns |= {f"{name}+": column(mine["codes"], fielder), f"{name}-": column(codes, fielder)}
        duels[name] = mine["grade"] - grade

    # Equal edges and equal columns are merged before the next roll, as the workbench's stages do.
    def edge(lead: int, fast: bool, guess_fast: bool) -> tuple[bool, int]:
        return fast, lead + (2 if fast == guess_fast else -2)

    def contest(pitch: tuple[bool, int], matchup: str) -> Any:
        if matchup in ("Prk", "Pw"):
            return matchup
        name = matchup if matchup != "vsP" else "fast" if pitch[0] else "breaking"
        wins = max(0, min(20, duels[name] + pitch[1]))
        return icepool.Die({f"{name}+": wins, f"{name}-": 20 - wins})

    guess = two_d6.map(lambda total: total in row.guess_fast)
    edges = icepool.map(edge, ahead, icepool.d20 <= row.fast, guess)
    return icepool.map(contest, edges, icepool.Die(_ranges(pitches["match"])), star=False).map(columns)
