"""What the sample teams do under the default manager. Run it as a module for the table in the docs."""

from collections import Counter

import workbench as wb

#: By the hit and the runner's base: the extra base.
EXTRA = {("1B", 1): 3, ("1B", 2): 4, ("2B", 1): 4}


def _count(seen, entry):
    seen.update(change.role for change in entry.step.changes)
    if not entry.play:
        return
    moves = entry.settled.moves
    causes = {move.cause for move in moves}
    seen["intentional walks"] += entry.play.intentional
    seen["sacrifice bunts"] += entry.settled.sacrifice == "SH"
    seen["errors"] += "error" in causes
    seen["wild pitches and passed balls"] += bool(causes & {"wild_pitch", "passed_ball"})
    seen.update("caught stealing" if move.out_by else "stolen bases" for move in moves if move.cause == "steal")
    for runner, last in {move.runner: move for move in moves}.items():
        if (key := (entry.play.outcome, runner)) in EXTRA and "error" not in causes:
            seen[*key, "out" if last.out_by else "took" if last.to >= EXTRA[key] else "held"] += 1


def rates(games):
    """Each event per team and game. The teams take turns at home, and half the games have a designated hitter."""
    teams, seen = wb.sample_teams("fourth_street"), Counter()
    rules = [wb.rules(designated_hitter=used) for used in (True, False)]
    for seed in range(games):
        away, home = teams if seed % 4 < 2 else teams[::-1]
        game = wb.Game(away, home, seed=seed, rules=rules[seed % 2]).play()
        seen["runs"] += sum(game.score)
        for entry in game.log:
            _count(seen, entry)
    return {event: total / games / 2 for event, total in seen.items()}


if __name__ == "__main__":
    found = rates(4000)
    for event in sorted(each for each in found if isinstance(each, str)):
        print(f"{event}: {found[event]:.2f}")
    for hit, base in EXTRA:
        took, out, held = (found[hit, base, fate] for fate in ("took", "out", "held"))
        print(f"{hit}, from base {base}: {took / (took + out + held):.1%} safe, {out / (took + out + held):.1%} out")
