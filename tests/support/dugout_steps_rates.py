"""Dugout Steps' stand-ins against the major leagues of 2013. Run it as a module for the tables in the docs.

The information used here was obtained free of charge from and is copyrighted by Retrosheet. Interested parties may
contact Retrosheet at "www.retrosheet.org".
"""

from collections import Counter
from dataclasses import replace

import workbench as wb
from workbench.baseball import credit
from workbench.baseball.play import Move, settle
from workbench.baseball.situation import Orders
from workbench.chance.exact import tally
from workbench.odds.scene import scene

BATTER, PITCHER = (wb.load(f"dugout_steps/average_{role}") for role in ("batter", "pitcher"))
#: The plate appearances of 2013 with none, one and two out, by the bases.
TIMES = {"1--": (9758, 11643, 11834), "-2-": (2448, 4206, 5292), "--3": (308, 1403, 2354)}


def plays(bases, outs):
    """Each play that ends an average batter's turn with these runners, and its weight."""
    start = scene(BATTER, PITCHER, bases=bases, outs=outs)
    system = start.rules.system
    start.calls = next(
        iter(tally(system.call, replace(start, managers=(Orders((("tactic", "swing"),)), None))).chances())
    )
    for ball, chance in tally(system.pitch, start).chances().items():
        for play, share in tally(system.field, start, ball).chances().items():
            if play.outcome:
                yield play, settle(play, bases, outs), float(chance * share) * TIMES[bases][outs]


def extra_base(hit, base):
    """The shares of runners who take the extra base on a hit with no error, and who are thrown out."""
    seen = Counter()
    for outs in range(3):
        for play, done, weight in plays("1--" if base == 1 else "-2-", outs):
            if play.outcome == hit and not credit.errors(done.moves):
                last = [Move(base, base), *(move for move in done.moves if move.runner == base)][-1]
                seen["out" if last.out_by else "safe" if last.to > base + int(hit[0]) else "held"] += weight
    return seen["safe"] / seen.total(), seen["out"] / seen.total()


def _share(bases, ball, happened):
    seen = Counter()
    for outs in range(2):
        for play, done, weight in plays(bases, outs):
            if play.outcome == "out" and play.ball == ball:
                seen[bool(happened(done))] += weight
    return seen[True] / seen.total()


def double_plays():
    """Of ground-ball outs with a runner on first alone and fewer than two out."""
    return _share("1--", "ground", lambda done: done.grounded_into_two)


def sacrifice_flies():
    """Of fly outs with a runner on third alone and fewer than two out."""
    return _share("--3", "fly", lambda done: done.sacrifice == "SF")


def runner_moves_up(bases, ball):
    return _share(bases, ball, lambda done: any(move.runner and not move.out_by for move in done.moves))


def per_game(games):
    """Each event per team and game. The sample teams take turns at home, and half the games have no DH."""
    teams, seen = wb.sample_teams("dugout_steps"), Counter()
    rules = [wb.rules("dugout_steps", designated_hitter=used) for used in (True, False)]
    for seed in range(games):
        game = wb.Game(*(teams if seed % 4 < 2 else teams[::-1]), seed=seed, rules=rules[seed % 2]).play()
        seen["runs"] += sum(game.score)
        for entry in game.log:
            seen.update(change.role for change in entry.step.changes)
            if entry.play:
                moves = entry.settled.moves
                seen["errors"] += len(credit.errors(moves))
                seen["stolen bases"] += len(credit.stolen_bases(moves))
                seen["caught stealing"] += len(credit.caught_stealing(moves))
                seen["wild pitches and passed balls"] += credit.miscue(moves) in ("wild_pitch", "passed_ball")
                seen.update(filter(None, [entry.settled.sacrifice, entry.play.outcome]))
    return {event: total / games / 2 for event, total in sorted(seen.items())}


if __name__ == "__main__":
    odds = wb.plate_appearance(BATTER, PITCHER)
    print(odds, *(f"{float(rate):.3f}" for rate in (odds.avg, odds.obp, odds.slg)))
    for hit, base in (("1B", 1), ("1B", 2), ("2B", 1)):
        print("{}, from base {}: {:.1%} safe, {:.1%} out".format(hit, base, *extra_base(hit, base)))
    print(f"double plays {double_plays():.1%}, sacrifice flies {sacrifice_flies():.1%}")
    for bases, ball in (("-2-", "fly"), ("-2-", "ground"), ("--3", "ground")):
        print(f"{bases}, {ball}: {runner_moves_up(bases, ball):.1%} move up")
    for event, rate in per_game(2000).items():
        print(f"{event}: {rate:.2f}")
