"""From a ball to a play."""

from __future__ import annotations

from workbench.baseball import modules
from workbench.baseball.diamond import BATTER, EMPTY, FIRST, OCCUPIED, SECOND, THIRD
from workbench.baseball.play import HITS, Move, Play, advance, plain_play, walk
from workbench.baseball.runners import on_error, taking_throw, thrown
from workbench.baseball.situation import DEFENSE, Situation, Topic
from workbench.chance import Dice, stage
from workbench.chance.onward import Then, follow, hands_over, once
from workbench.systems.dugout_steps import auxiliary, bunts, gloves, grounders, manager, running, stealing, throws
from workbench.systems.dugout_steps.ball import BEHIND, LEFT, OUTFIELDER, Ball, Lane
from workbench.systems.dugout_steps.card import Glove
from workbench.systems.dugout_steps.charts import Main
from workbench.systems.dugout_steps.rolls import R20, R100

DEEP_FOUL = Topic("deep_foul", DEFENSE, "A deep foul:", {"catch": "Catch it", "drop": "Let it drop"})
_FOUL = Play("", pitch="foul")
#: The bases in the order of their nearness to each fielder.
_NEAREST = {3: (1, 2, 3), 5: (3, 2, 1), 7: (2, 3, 1), 9: (1, 2, 3)}
#: For a running module: the highest depths that are short and medium.
_DEPTHS = (7, 13)


@hands_over
def field(dice: Dice, s: Situation, ball: Ball) -> Play | Then:
    kind = ball.kind
    if kind in ("1B", "2B", "3B", "ground", "line", "fly", "pop", "bloop", "foul_out"):
        return _batted(dice, s, ball)
    if kind == "K":
        moves = auxiliary.strikeout(s, ball)
        if s.calls.tactic == "hit_and_run" and ball.mark != "protected" and auxiliary.nobody_moved(s, moves):
            moves = stealing.with_the_pitch(dice, s, moves, None)
        return Play("K", tuple(moves))
    if kind in ("BB", "HBP", "IBB"):
        return Play(kind.removeprefix("I"), walk(s.bases), intentional=kind == "IBB")
    if kind == "HR":
        return plain_play(kind, s.bases)._replace(ball="fly", fielder=ball.fielder)
    if kind == "infield_hit":
        return grounders.infield_hit(dice, s, ball.fielder, OCCUPIED[s.bases], ball.error)
    if kind == "chop_out":
        return grounders.out_at_first(ball.fielder, OCCUPIED[s.bases])
    return _other_step(dice, s, ball)


def _other_step(dice: Dice, s: Situation, ball: Ball) -> Play | Then:
    """Tactics, auxiliary plays and fouls."""
    kind = ball.kind
    if kind == "steal":
        play: Play = s.calls.steal
        return play
    if kind in auxiliary.CAUSES:
        return auxiliary.loose_ball(dice, s, ball)
    if kind == "unprotected":
        return Play("", tuple(stealing.with_the_pitch(dice, s, [], ball.depth)), pitch="strike")
    if kind == "bunt":
        return bunts.bunt(dice, s)
    if kind == "chop":
        return grounders.chopper(dice, s, ball.mark == "hit")
    if kind == "interference":
        return auxiliary.interference(s)
    return _FOUL if kind == "foul" else Play("")


def _batted(dice: Dice, s: Situation, ball: Ball) -> Play | Then:
    """The batter's part is settled, and no runner has moved."""
    kind, fielder, error = ball.kind, ball.fielder, ball.error
    if kind in ("pop", "bloop") and (error or kind == "bloop"):
        if fielder < LEFT and s.bases[:2] == "12" and s.outs < 2:
            dice.note("The infield fly rule: he is out, caught or not.")
            return Play("out", (Move(BATTER, FIRST, str(fielder)),), "pop", fielder)
        if kind == "bloop":
            single = Ball(ball.code, "1B", OUTFIELDER[BEHIND[fielder]], ball.depth)
            play: Play = follow(dice, once(dice, _batted, s, single))
            return play._replace(ball="pop")
    if kind in HITS and (error or ball.mark == "ground_rule"):
        moves = (*advance(s.bases, HITS[kind]), Move(BATTER, HITS[kind]))
        if not error:
            return Play(kind, moves, "line", fielder, remark="It bounces over the fence.")
        gifts = on_error(s.bases, moves, error.bases, error.by)
        return running.on_loose_ball(dice, s, Play(kind, (*moves, *gifts), "line", fielder), fielder)
    if error and kind == "foul_out":
        return _FOUL._replace(remark="The foul pop is dropped.")
    if error:
        return (
            grounders.booted(dice, s, ball, error)
            if kind == "ground"
            else grounders.reaches_on_error(dice, s, ball, error, kind)
        )
    if s.rules.running and (by_module := _by_module(dice, s, ball)):
        return by_module
    if kind in HITS:
        return running.on_hit(dice, s, ball)
    return grounders.grounder(dice, s, ball) if kind == "ground" else _caught(dice, s, ball)


def _by_module(dice: Dice, s: Situation, ball: Ball) -> Play | Then | None:
    """A close play at the bag, a slow roller and hustle decide the batter's own fate, so they stay with this game."""
    kind, lane = ball.kind, ball.lane or Lane()
    is_race = ball.mark == "close" or (kind == "ground" and (lane.slow or ball.doubles))
    if is_race or kind not in ("1B", "2B", "ground", "fly") or s.calls.tactic == "hit_and_run":
        return None
    if kind == "ground":
        depth = "short" if lane.force == "advance" and "1" in s.bases else "medium"
        return modules.hand_over(dice, s, modules.Ball("out", kind, ball.fielder, depth, s.calls.infield == "in"))
    depth = "medium" if ball.doubles == "odd" else modules.DEPTHS[sum(ball.depth > top for top in _DEPTHS)]
    outcome, flight = ("out", "fly") if kind == "fly" else (kind, "line")
    return modules.hand_over(dice, s, modules.Ball(outcome, flight, ball.fielder, depth))


def _caught(dice: Dice, s: Situation, ball: Ball) -> Play | Then:
    kind, fielder = ball.kind, ball.fielder
    catch = Play("out", (Move(BATTER, FIRST, str(fielder)),), kind, fielder)
    if kind == "foul_out":
        catch = catch._replace(ball="fly" if fielder >= LEFT else "pop", remark="In foul ground.")
    if kind == "pop" or s.bases == EMPTY or s.outs == 2:
        return catch
    if kind == "line":
        return catch._replace(moves=tuple(_double_off(dice, s, ball, [*catch.moves])))
    if ball.mark == "deep" and s.ask(dice, DEEP_FOUL, ("catch", "drop"), manager.deep_foul(s)) == "drop":
        return _FOUL
    return running.tag_up(dice, s, ball, catch)


def _double_off(dice: Dice, s: Situation, ball: Ball, moves: list[Move]) -> list[Move]:
    fielder, number, strategy = ball.fielder, ball.depth, s.rules.charts["strategy"]
    nearest = [base for base in _NEAREST.get(fielder, (SECOND, FIRST, THIRD)) if str(base) in s.bases]
    if s.calls.tactic == "hit_and_run":
        number += strategy.consult(dice).hit_and_run_doubled_off
    elif fielder < LEFT and s.calls.infield == "in":
        number += strategy.consult(dice).infield_in_doubled_off
    if number <= 0:
        return moves
    base = nearest[0]
    taker = taking_throw(fielder, base)
    main, speed = s.rules.charts["main"], s.runner(base).speed
    out, wild = _back_to_the_bag(dice, main, number, base, speed, throws.glove(s, fielder), throws.glove(s, taker))
    if not out:
        return moves + on_error(s.bases, moves, wild, fielder)
    moves = [*moves, Move(base, base, thrown(fielder, base), "doubled_off")]
    if len(nearest) > 1 and s.outs == 0:
        dice.note("It is a triple play on a 1.")
        if dice.roll(R20, "the triple play").at_most(1):
            moves.append(Move(nearest[1], nearest[1], thrown(taker, nearest[1]), "doubled_off"))
    return moves


@stage
def _back_to_the_bag(
    dice: Dice, main: Main, number: int, runner: int, speed: int, fielder: Glove, taker: Glove
) -> tuple[bool, int]:
    """Whether he is doubled off, and the bases that a wild throw gives."""
    r100, r20 = dice.roll(R100, "doubling him off"), dice.roll(R20, "doubling him off")
    dice.note("He is doubled off on {} or less.", number)
    if fielder.number != taker.number and r100.at_most(fielder.error) and gloves.errs(dice, fielder):
        return False, gloves.bases_given(dice, main, "infield")
    return not throws.close_play(dice, main, r20.read(throws.margins(number, -1)), runner, speed, taker), 0
