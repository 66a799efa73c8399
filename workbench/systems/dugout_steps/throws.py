"""A throw on a runner: safe or out, close plays, bad calls, offline throws, cut-offs and errors."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from workbench.baseball.diamond import BASE_NAMES, OCCUPIED
from workbench.baseball.play import Move, Play
from workbench.baseball.runners import on_error, taking_throw
from workbench.baseball.situation import Fielders, Situation
from workbench.chance import Dice
from workbench.chance.onward import Later, Then, after, given, later, then
from workbench.systems.dugout_steps import gloves
from workbench.systems.dugout_steps.ball import LEFT, PITCHER, Incident, light
from workbench.systems.dugout_steps.card import Glove
from workbench.systems.dugout_steps.charts import Main, by_rating
from workbench.systems.dugout_steps.rolls import R20, R100

#: The R100s of a throw: up to 50 nothing, then a cut that is checked for an error, a cut, the batter's try, nothing,
#: and a check on the man who makes the tag.
CUTS = (50, 54, 70, 80, 95)
EASILY = 5
#: Beyond these, one chance number is as good as another.
HOPELESS, CERTAIN = -3, 25


class Throw(NamedTuple):
    safe: bool
    #: "held" keeps the other runners where they are, and "batter" sends the batter on.
    cut: str = ""
    error_by: int = 0
    bases: int = 0
    #: He would have been out but for the error.
    let_off: bool = False


class Crew(NamedTuple):
    """Who has a hand in a throw. With no `cut_off` nobody cuts it, and with no `relay` it goes straight in."""

    thrower: Glove
    taker: Glove
    backup: int = 0
    cut_off: Glove | None = None
    relay: Glove | None = None
    #: The out, as a scorer would write it.
    hands: str = ""


class Aim(NamedTuple):
    """A throw about to be made. `alone` is whether he is the only runner, so that a dropped tag moves nobody up."""

    move: Move
    crew: Crew
    alone: bool


def glove(s: Situation, number: int) -> Glove:
    found: Glove = s.calls.mound if number == PITCHER else s.fielders[number]
    return found


def chance(number: int) -> float:
    return max(0, min(20, number)) / 20


@lru_cache(maxsize=256)
def margins(number: int, sign: int = 1) -> tuple[int, ...]:
    """By how much each R20 beats a chance number, up to 3 either way."""
    return tuple(max(-3, min(3, sign * (number - face))) for face in R20.faces)


def close_play(dice: Dice, main: Main, margin: int, runner: int, speed: int, taker: Glove) -> bool:
    """Whether he is called safe, when the R20 favors him by `margin`."""
    if abs(margin) > 2:
        return margin > 0
    if abs(margin) == 2:
        return gloves.bad_call(dice, margin > 0)
    chart = main.consult(dice).close_plays
    if margin == 1:
        dice.note("A close play: he avoids the tag on {} or less.", speed + chart.avoid_tag)
        return dice.roll(R20, "avoiding the tag").at_most(speed + chart.avoid_tag)
    number = taker.range + (chart.make_tag if margin else chart.hold_ball)
    light(dice, taker, "range")
    dice.note(
        "{} on {} or less.", "A close play: the tag is made" if margin else "A collision: the ball is held", number
    )
    out = dice.roll(R20, "the tag" if margin else "holding the ball").at_most(number)
    if not margin:
        roll = dice.roll(R100, "who is shaken up")
        if dice.recording and roll.at_most(chart.runner_hurt):
            dice.incident(Incident("runner_hurt", runner))
        elif dice.recording and not roll.at_most(chart.fielder_hurt - 1):
            dice.incident(Incident("fielder_hurt", taker.number))
    return not out


def throw(dice: Dice, main: Main, aim: Aim, number: int, speed: int) -> Then:
    """It comes to a `Throw`."""
    # Who the runner is matters only if he is hurt, and his speed only if there is a tag to avoid.
    move, crew, alone = aim
    number = HOPELESS if number < HOPELESS else CERTAIN if number > CERTAIN else number
    return given(speed, then(_flight, main, move.runner * dice.recording, move.to, number, crew, alone))


def _flight(dice: Dice, main: Main, runner: int, to: int, number: int, crew: Crew, alone: bool) -> Throw | Later:
    dice.note("He is safe on {} or less.", min(20, max(0, number)))
    label = f"the play at {BASE_NAMES[to]}"
    r100, r20 = dice.roll(R100, label), dice.roll(R20, label)
    thrower, taker = crew.thrower, crew.taker
    if thrower.number >= LEFT and r20.at_most(by_rating(main.consult(dice).offline, thrower.arm)):
        dice.note("The throw is off line. It is an error on an R100 of {} or less.", thrower.error)
        if not r100.at_most(thrower.error):
            return Throw(True)
        dice.note("The pitcher backs it up on {} or less.", crew.backup)
        if dice.roll(R20, "the back-up").at_most(crew.backup):
            return Throw(True)
        return Throw(True, "", thrower.number, gloves.bases_given(dice, main, "outfield"))
    if thrower.number < LEFT and r100.at_most(thrower.error) and gloves.errs(dice, thrower):
        return Throw(True, "", thrower.number, gloves.bases_given(dice, main, "infield"))
    band = r100.band(CUTS if crew.cut_off or crew.relay else (CUTS[-1],) * len(CUTS))
    is_cut = crew.cut_off is not None and band in (1, 2, 3) and r20.at_most(number - EASILY)
    middle = (crew.relay or (crew.cut_off if is_cut else None)) if band == 1 else None
    if middle and _muffs(dice, middle, r20.at_most(middle.error)):
        return Throw(True, "", middle.number, gloves.bases_given(dice, main, "dropped"))
    if is_cut:
        dice.note("He is safe easily, and the throw is cut off.")
        return Throw(True, "batter" if band == 3 else "held")
    dropped = r20.at_most(taker.error) if band == len(CUTS) else None
    return later(_arrives, main, r20.read(margins(number)), runner, taker, alone, dropped)


def _arrives(speed: int, main: Main, margin: int, runner: int, taker: Glove, alone: bool, dropped: bool | None) -> Then:
    return then(_tag, main, margin, runner, speed * (margin == 1), taker, alone, dropped)


def _tag(
    dice: Dice, main: Main, margin: int, runner: int, speed: int, taker: Glove, alone: bool, dropped: bool | None
) -> Throw:
    """`dropped` is what the R20 says of the catch, if the R100 calls for a check."""
    safe = close_play(dice, main, margin, runner, speed, taker)
    if dropped is not None and not (safe and alone) and _muffs(dice, taker, dropped):
        return Throw(True, "", taker.number, 0 if alone else gloves.bases_given(dice, main, "dropped"), not safe)
    return Throw(safe)


def _muffs(dice: Dice, fielder: Glove, dropped: bool) -> bool:
    light(dice, fielder, "error")
    dice.note("That R100 checks the catch: an error on an R20 of {} or less.", fielder.error)
    return dropped


@lru_cache(maxsize=1024)
def crew_of(
    fielders: Fielders, mound: Glove, thrower: int, base: int, taker: int = 0, cut_off: int = 0, relay: int = 0
) -> Crew:
    taker = taker or taking_throw(thrower, base)
    taker = PITCHER if taker == thrower else taker
    return Crew(
        mound if thrower == PITCHER else fielders[thrower],
        mound if taker == PITCHER else fielders[taker],
        mound.range if thrower >= LEFT else 0,
        fielders[cut_off] if cut_off else None,
        fielders[relay] if relay else None,
        f"{thrower}{relay or ''}{taker}",
    )


def judged(move: Move, hands: str, result: Throw) -> Move:
    """The runner's move, as the throw left it."""
    if result.let_off:
        return move._replace(cause="error", error_by=result.error_by)
    return move if result.safe else move._replace(out_by=hands)


def at_runner(
    dice: Dice, s: Situation, play: Play, place: int, move: Move, number: int, alone: bool, crew: Crew
) -> Then:
    """A throw that nobody cuts off. It comes to `play`, with the runner's move at `place` among the others."""
    flight = throw(dice, s.rules.charts["main"], Aim(move, crew, alone), number, s.runner(move.runner).speed)
    return after(flight, _with_runner, s.bases, play, place, move, crew.hands)


def _with_runner(bases: str, play: Play, place: int, move: Move, hands: str, result: Throw) -> Play:
    moves = (*play.moves[:place], judged(move, hands, result), *play.moves[place:])
    return play._replace(moves=(*moves, *on_error(bases, moves, result.bases, result.error_by)))


def on_runner(dice: Dice, s: Situation, others: Play, move: Move, number: int, thrower: int, taker: int = 0) -> Then:
    """A throw on one runner, who is ahead of the `others`."""
    crew = crew_of(s.fielders, s.calls.mound, thrower, move.to, taker)
    return at_runner(dice, s, others, 0, move, number, not others.moves and len(OCCUPIED[s.bases]) == 1, crew)
