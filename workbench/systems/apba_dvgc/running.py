"""Extra bases on hits and flies: who goes, where the throw goes, who follows it, and the cut-off."""

from __future__ import annotations

from typing import NamedTuple

from workbench.baseball import runners
from workbench.baseball.diamond import BASE_NAMES, BATTER, FIRST, HOME, THIRD
from workbench.baseball.modules import PITCHER, Ball
from workbench.baseball.play import Move
from workbench.baseball.situation import Topic
from workbench.chance import D6
from workbench.systems.apba_dvgc import manager, numbers
from workbench.systems.apba_dvgc.field import Field

FIRST_BASEMAN, SHORTSTOP = 3, 6


class Try(NamedTuple):
    move: Move
    hvn: int
    number: int


def is_sent(field: Field, topic: Topic, runner: int, number: int, usual: str) -> bool:
    return field.s.ask(field.dice, topic, ("hold", "send"), usual, runner, number / numbers.THROWS) == "send"


def chance_number(field: Field, runner: int, to: int, hvn: int, thrower: int, modifier: int = 0) -> int:
    speed, arm = field.runner(runner, "speed"), field.fielder(thrower, "arm")
    number = numbers.advance(hvn, speed, arm, modifier)
    if field.dice.explaining:
        more = f" {modifier:+} (his lead)" if modifier else ""
        field.dice.note("For {}: HVN {} + speed {} - arm {}{}: {}.", BASE_NAMES[to], hvn, speed, arm, more, number)
    return number


def extra_bases(field: Field, ball: Ball, moves: list[Move]) -> list[Move]:
    tries, target, following, cut = field.once(_before_the_throw, ball, moves)
    if target is None:
        return moves + [each.move for each in tries]
    throw = _Throw(field, ball, moves, tries, target)
    return throw.cut_off(*cut, [*following]) if cut else throw.through([*following])


class _Choices(NamedTuple):
    """All that the managers settle while the ball is in the air."""

    tries: tuple[Try, ...]
    target: Try | None = None
    following: tuple[Move, ...] = ()
    #: If the throw is cut off: who is chased, and his number.
    cut: tuple[Move, int] | None = None


def _before_the_throw(field: Field, ball: Ball, moves: list[Move]) -> _Choices:
    tries = tuple(_declared(field, ball, moves))
    if not tries:
        return _Choices(tries)
    names = {BASE_NAMES[each.move.runner]: each for each in tries}
    best = min(tries, key=lambda each: each.number + manager.LEAD_RUNNER * (each is not tries[0]))
    usual = BASE_NAMES[best.move.runner] if best.number < numbers.THROWS else "nobody"
    target = names.get(field.s.ask(field.dice, manager.THROW_AT, ("nobody", *names), usual))
    if target is None:
        return _Choices(tries)
    throw = _Throw(field, ball, moves, tries, target)
    following = throw.on_the_throw()
    return _Choices(tries, target, tuple(following), throw.is_cut(following) if following else None)


def _declared(field: Field, ball: Ball, moves: list[Move]) -> list[Try]:
    """The runners who are sent on the ball, the lead runner first."""
    s, dice, chart = field.s, field.dice, field.chart("hit_valuation")
    tries: list[Try] = []
    ahead, pair = HOME + 1, None
    for runner, base in runners.still_running(s.bases, moves).items():
        if runner == BATTER or base + 1 == ahead:
            ahead = base
            continue
        modifier = 0
        if ball.outcome == "out":
            hvn = chart.on_fly(dice, ball.fielder, ball.depth, runner)
        else:
            pair = dice.roll(D6, "the hit valuation").band((2, 4)) if pair is None else pair
            hvn = chart.on_hit(dice, ball.outcome, ball.fielder, ball.depth, runner, pair, s.outs == 2)
            modifier = _lead(field) if runner == FIRST else 0
        hvn += numbers.OUTFIELD_IN[ball.outcome] * field.stance.outfield_in
        number = chance_number(field, runner, base + 1, hvn, ball.fielder, modifier)
        usual = manager.send(number, base + 1, runners.outs_after(s.outs, moves))
        sent = is_sent(field, manager.ADVANCE, runner, number, usual)
        tries += [Try(Move(runner, base + 1, "", "extra"), hvn, number)] * sent
        ahead = base + sent
    return tries


def _lead(field: Field) -> int:
    held, windup, _ = field.stance
    move = field.fielder(PITCHER, "move") if held and not windup else 0
    return numbers.lead_off_first(field.runner(FIRST, "speed") <= field.s.rules.options.slow_speed, held, windup, move)


class _Throw:
    """From the outfielder's throw at one runner to the end of the play. The others who were sent are safe."""

    def __init__(self, field: Field, ball: Ball, moves: list[Move], tries: tuple[Try, ...], target: Try) -> None:
        self.field, self.outfielder, self.target = field, ball.fielder, target
        place = tries.index(target)
        self.before = moves + [each.move for each in tries[:place]]
        self.behind = [each.move for each in tries[place + 1 :]]
        self.cut_off_man = FIRST_BASEMAN if target.move.to == HOME else SHORTSTOP

    def is_cut(self, following: list[Move]) -> tuple[Move, int] | None:
        field = self.field
        number, chased = min((self._cut_off_number(move.runner), move) for move in following)
        usual = "cut" if number + manager.LEAD_RUNNER < self.target.number else "through"
        cut = field.s.ask(field.dice, manager.CUT_OFF, ("through", "cut"), usual) == "cut"
        return (chased, number) if cut else None

    def through(self, following: list[Move]) -> list[Move]:
        field, target = self.field, self.target
        base = target.move.to
        baseman = runners.taking_throw(self.outfielder, base)
        call, time_left = field.throw(target.number, self.outfielder, baseman, base, more=bool(following))
        by = (self.outfielder, baseman)
        moves = field.after(call, self.before, target.move, by, self.behind + following)
        if not following or call in ("wild", "dropped") or runners.outs_after(field.s.outs, moves) == 3:
            return moves
        arm = field.fielder(baseman, "arm")
        number, chased = min(
            (numbers.secondary(time_left, field.runner(move.runner, "speed"), arm, base, move.to), move)
            for move in following
        )
        usual = "yes" if number < numbers.THROWS else "no"
        chance = number / numbers.THROWS
        if field.s.ask(field.dice, manager.SECOND_THROW, ("no", "yes"), usual, chased.runner, chance) == "no":
            return moves
        return self._play_on(chased, number, (baseman,), [move for move in moves if move != chased])

    def _cut_off_number(self, runner: int) -> int:
        field, (move, hvn, _) = self.field, self.target
        arms = (field.fielder(self.outfielder, "arm"), field.fielder(self.cut_off_man, "arm"))
        return numbers.cut_off(hvn, field.runner(runner, "speed"), arms, self.outfielder, move.to)

    def on_the_throw(self) -> list[Move]:
        """The runners behind the throw who held on the ball, and now go."""
        field, thrown_at = self.field, self.target.move
        sent = [*self.before, thrown_at, *self.behind]
        gone = {move.runner for move in self.behind}
        following, ahead = [], thrown_at.to
        for runner, base in runners.still_running(field.s.bases, sent).items():
            if runner >= thrown_at.runner:
                continue
            goes = runner not in gone and base + 1 < ahead
            if goes:
                number = self._cut_off_number(runner)
                usual = "send" if number >= manager.ON_THE_THROW else "hold"
                goes = is_sent(field, manager.ON_THROW, runner, number, usual)
            following += [Move(runner, base + 1, "", "throw")] * goes
            ahead = base + goes
        return following

    def _play_on(self, move: Move, number: int, by: tuple[int, ...], moves: list[Move]) -> list[Move]:
        baseman = runners.taking_throw(by[-1], move.to)
        call, _ = self.field.throw(number, by[-1], baseman, move.to)
        return self.field.after(call, moves, move, (*by, baseman))

    def cut_off(self, chased: Move, number: int, following: list[Move]) -> list[Move]:
        """The first runner is conceded. If that leaves him on third, he may try for home behind the play."""
        field, lead = self.field, self.target.move
        moves = [*self.before, lead, *self.behind, *(move for move in following if move != chased)]
        baseman = runners.taking_throw(self.cut_off_man, chased.to)
        call, time_left = field.throw(number, self.cut_off_man, baseman, chased.to, more=lead.to == THIRD)
        moves = field.after(call, moves, chased, (self.outfielder, self.cut_off_man, baseman))
        outs = runners.outs_after(field.s.outs, moves)
        if lead.to != THIRD or call in ("wild", "dropped") or outs == 3:
            return moves
        speed, arm = field.runner(lead.runner, "speed"), field.fielder(baseman, "arm")
        number = numbers.secondary(time_left, speed, arm, chased.to, HOME, numbers.AFTER_CUT_OFF)
        if not is_sent(field, manager.AFTER_CUT, lead.runner, number, manager.send(number, HOME, outs)):
            return moves
        return self._play_on(Move(lead.runner, HOME, "", "throw"), number, (baseman,), moves)
