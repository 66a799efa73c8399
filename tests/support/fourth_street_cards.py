"""Seeded random 4th Street cards and teams, drawn from the whole of what the rulebook allows.

Each function takes a `random.Random` or a seed. `card_data` gives a card as plain data, for an independent check.
"""

import random

import workbench as wb

COUNTS = [f"{balls}-{strikes}" for balls in range(4) for strikes in range(3)]
POSITIONS = ["P", "C", "1B", "2B", "3B", "SS", "LF", "CF", "RF"]
MATCHUPS = ["Pw", *POSITIONS, "vsP", "Prk"]
COVERS = {name: [number] for number, name in enumerate(POSITIONS, 1)} | {"S2": [4, 6], "RL": [7, 9], "OF": [7, 8, 9]}
ROWS = [code for code in range(11, 100) if code % 10 and code not in (31, 34, 36)]


def _generator(seed):
    return seed if isinstance(seed, random.Random) else random.Random(seed)


def _column(rng, low, high, fielders=()):
    tens = [code for code in range(10, 100, 10) if fielders and all(code + each in ROWS for each in fielders)]
    codes = rng.choices([*range(1, 10), *ROWS, *tens * 4], k=11)
    # One sure out in each column, so that innings end.
    codes[rng.randrange(3, 8)] = rng.choice([43, 64, 88, 95])
    return {"grade": rng.choice([low, high, *range(low, high + 1)]), "codes": codes}


def _ranges(rng, names, low, high):
    """Tops of ranges. Some are empty: left out, or ending where the last one did."""
    kept = [name for name in names if rng.random() < 0.85] or names[-1:]
    tops = sorted(rng.choice([low, *range(low, high + 1)]) for _ in kept[1:])
    return dict(zip(kept, [*tops, high], strict=True))


def _batting(rng):
    table = {
        "clutch": rng.randint(-5, 5),
        "counts": _ranges(rng, COUNTS, 80, 99),
        "bunt": _column(rng, 10, 20),
        "hit_and_run": _column(rng, 10, 20),
    }
    for side in ["vs_both"] if rng.random() < 0.3 else ["vs_left", "vs_right"]:
        table[side] = {
            "pull": rng.randint(-5, 5),
            "pitcher": _column(rng, 10, 20),
            "infield": _column(rng, 10, 20, range(1, 7)),
            "outfield": _column(rng, 10, 20, range(7, 10)),
            "power": _column(rng, -5, 5),
        }
    return table


def _pitching(rng):
    table = {
        "hold": rng.randint(-5, 5),
        "closer": rng.randint(-5, 3),
        "pitches": {"start": rng.randint(0, 130), "relief": rng.randint(0, 40)},
        "endurance": {"start": rng.randint(0, 36), "relief": rng.randint(0, 10)},
        "counts": _ranges(rng, COUNTS, 0, 79),
    }
    for side in ("vs_left", "vs_right"):
        match = _ranges(rng, MATCHUPS, 0, 99)
        table[side] = {"match": match, "fast": _column(rng, 1, 10), "breaking": _column(rng, 1, 10)}
    return table


def card_data(seed, *, pitches=False, positions=None):
    """A card that bats, and pitches if asked. `positions` are its fielding keys: by default, up to four of any."""
    rng = _generator(seed)
    if positions is None:
        positions = ["P"] if pitches else rng.sample(list(COVERS)[1:], rng.randint(1, 4))
    fielding = {"positions": {key: _column(rng, 1, 10, COVERS[key]) for key in positions}}
    if not pitches:
        fielding["arm"] = rng.randint(-5, 5)
    if "C" in positions:
        fielding["catcher_arm"] = rng.randint(-5, 5)
    return {
        "format": 1,
        "system": "fourth_street",
        "name": f"Random {rng.randrange(10**6)}",
        "invented": True,
        "bats": rng.choice("RLB"),
        "throws": rng.choice("RL"),
        "injury": rng.randint(-5, 10),
        "running": {key: rng.randint(0, 20) for key in ("run", "jump", "steal")},
        "batting": _batting(rng),
        "fielding": fielding,
        **({"pitching": _pitching(rng)} if pitches else {}),
    }


def random_batter(seed, positions=None):
    return wb.card(**card_data(seed, positions=positions))


def random_pitcher(seed):
    return wb.card(**card_data(seed, pitches=True))


def random_team(seed):
    """A team with a bench and a bullpen. About one fielder in five has a card made for no position in particular."""
    rng = _generator(seed)
    positions = rng.sample([*POSITIONS[1:], "DH"], 9)
    return wb.team(
        f"Randoms {rng.randrange(10**6)}",
        [random_batter(rng, [each] if each != "DH" and rng.random() < 0.8 else None) for each in positions],
        random_pitcher(rng),
        positions,
        bench=[random_batter(rng) for _ in range(rng.randint(0, 3))],
        bullpen=[random_pitcher(rng) for _ in range(rng.randint(0, 3))],
    )
