"""Seeded random Dugout Steps cards, parks and teams, from the whole range of each rating."""

import workbench as wb
from workbench.baseball.diamond import POSITIONS
from workbench.files.library import from_data


def _grid(rng, rows):
    """Rows with three cells, one cell or none, and many empty ranges."""
    sizes = {row: rng.choice((1, 1, 0) if row in ("K", "PC") else (3, 3, 3, 1, 0)) for row in rows[:-1]} | {rows[-1]: 1}
    tops = sorted(rng.choice((0, 100, *rng.sample(range(101), 18))) for _ in range(sum(sizes.values()) - 1))
    cells = iter([*tops, 100])
    return {row: [next(cells) for _ in range(3)] if size == 3 else next(cells) for row, size in sizes.items() if size}


def _hitting(rng):
    power = {key: rng.randint(0, 20) for key in ("pull", "gap", "opposite") if rng.random() < 0.8}
    return {"bases_empty": rng.randint(-20, 20), "men_on": rng.randint(-20, 20), **power}


def _grades(rng):
    grades = {key: rng.randint(55, 100) for key in ("standard", "men_on", "inherited", "grooved", "ineffective")}
    return grades | {"home_run": rng.choice(("N", *range(-10, 6)))}


def _rare(rng):
    return rng.choice((*range(11), 14, 30))


def random_card(rng, name="Random"):
    hands = ("vs_both",) if rng.random() < 0.3 else ("vs_left", "vs_right")
    batting = {
        "strikeout": rng.randint(-12, 12),
        "walk": rng.choice(("N", "+1", "+3", *range(9, 21))),
        "hit_by_pitch": _rare(rng),
        "power": rng.choice(("-P", "-", "+P")),
        "offense": rng.randint(0, 10),
        "double_play": rng.choice(("D", "C", "B", "A", "A*")),
        "pull_only": rng.random() < 0.2,
        **{key: rng.randint(0, 100) for key in ("sacrifice", "bunt_hit", "hit_and_run")},
        **({"sure_hit": rng.randint(60, 100)} if rng.random() < 0.8 else {}),
        **{hand: _hitting(rng) for hand in hands},
        "grid": _grid(rng, ("HR", "D", "T", "S", "IH")),
    }
    pitching = {
        "tier": rng.choice("ABCDEF"),
        "stuff": {"from": rng.randint(1, 21), "strikeout": rng.randint(0, 12)},
        "stamina": rng.choice((0, 0.1, 0.2, *range(1, 10))),
        "control": rng.randint(-10, 10),
        "super_control": rng.random() < 0.2,
        "hold": rng.randint(-10, 10),
        "pickoff": rng.randint(60, 101),
        **{key: _rare(rng) for key in ("wild_pitch", "balk", "hit_batter")},
        "vs_left": _grades(rng),
        "vs_right": _grades(rng),
        "grid": _grid(rng, ("K", "GB", "FB", "LO", "PC", "PO", "FL")),
    }
    running = {
        "speed": rng.randint(0, 12),
        "lead": rng.randint(0, 20),
        "steal": rng.randint(0, 100),
        "attempt": rng.choice(("N", *range(1, 8))),
    }
    fielding = {
        "arm": rng.randint(0, 10),
        "relay": rng.randint(-3, 3),
        "passed_ball": rng.randint(0, 10),
        "throw": rng.randint(-25, 25),
        "positions": {
            at: {"range": rng.randint(0, 12), "error": rng.randint(0, 100)} for at in rng.sample(POSITIONS, 7)
        },
    }
    tables = {"batting": batting, "pitching": pitching, "running": running, "fielding": fielding}
    return wb.card("dugout_steps", name, bats=rng.choice("RLB"), throws=rng.choice("RL"), invented=True, **tables)


def random_park(rng):
    def fence():
        return {
            **({"fly_to_home_run": rng.randint(17, 20)} if rng.random() < 0.8 else {}),
            "home_run_to_fly": rng.randint(0, 8),
            "spray": [rng.randint(-6, 6) for _ in range(3)],
            "feet": rng.randint(300, 440),
            "wall": rng.choice(("short", "normal", "high", "too_high")),
        }

    park = {"format": 1, "system": "dugout_steps", "kind": "park", "name": "Random park"}
    park |= {"outs_to_hits": rng.randint(0, 30), "hits_to_outs": rng.randint(75, 101), "wind": "D", "rain": "D"}
    return from_data(
        park | {"out_of_play": rng.sample(range(1, 21), 6), "LF": fence(), "CF": fence(), "RF": fence()}, "park"
    )


def random_team(rng, name):
    cards = [random_card(rng, f"{name} {number}") for number in range(16)]
    return wb.team(name, cards[:9], cards[9], bench=cards[10:13], bullpen=cards[13:], park=random_park(rng))
