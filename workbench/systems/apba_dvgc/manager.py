"""The questions that the house rules put to the managers, and the default answers."""

from __future__ import annotations

from workbench.baseball.diamond import HOME, SECOND, THIRD
from workbench.baseball.situation import DEFENSE, OFFENSE, Situation, Topic

_SEND = {"hold": "Hold", "send": "Send him"}
DELIVERY = Topic("delivery", DEFENSE, "The pitcher works from:", {"stretch": "The stretch", "windup": "A wind-up"})
OUTFIELD = Topic("outfield_depth", DEFENSE, "The outfield stands:", {"back": "Back", "in": "In"})
ADVANCE = Topic("advance", OFFENSE, "Advance on the ball?", _SEND)
THROW_AT = Topic(
    "throw_at",
    DEFENSE,
    "The play is on:",
    {"nobody": "Nobody", "first": "The runner from first", "second": "The runner from second"}
    | {"third": "The runner from third", "batter": "The batter"},
)
# A solved plan leaves what follows the first throw to the default manager: those answers multiply past counting.
ON_THROW = Topic("on_throw", OFFENSE, "Advance on the throw?", _SEND, planned=())
CUT_OFF = Topic("cut_off", DEFENSE, "The throw in:", {"through": "Goes through", "cut": "Is cut off"}, planned=())
SECOND_THROW = Topic("second_throw", DEFENSE, "A second throw?", {"no": "Keep the ball", "yes": "Throw"}, planned=())
AFTER_CUT = Topic("after_cut", OFFENSE, "Try for home after the cut-off?", _SEND, planned=())
DOUBLE_STEAL = Topic(
    "double_steal",
    OFFENSE,
    "The other runners:",
    {"alone": "Stay", "straight": "Go with him", "delayed": "Go on the throw"},
)
FIRST_AND_THIRD = Topic(
    "first_and_third",
    DEFENSE,
    "Against the delayed steal:",
    {"second": "Play at second", "home": "Throw back home", "no_throw": "No throw"},
)
RUNNING = (DELIVERY, OUTFIELD, ADVANCE, THROW_AT, ON_THROW, CUT_OFF, SECOND_THROW, AFTER_CUT)
STEALING = (DELIVERY, DOUBLE_STEAL, FIRST_AND_THIRD)

#: The lowest chance number that he sends a runner on, by the base tried for and the outs once the ball is played.
SEND = {SECOND: (28, 27, 26), THIRD: (28, 27, 32), HOME: (29, 25, 15)}
#: He sends a runner on the throw only if even a cut-off leaves him this number.
ON_THE_THROW = 18
#: What the lead runner is worth over a trailer, in chance numbers.
LEAD_RUNNER = 9
#: The lowest number, against a throw back home, on which he tries the delayed double steal with two out.
DELAYED = 16


def send(number: int, to: int, outs: int) -> str:
    return "send" if number >= SEND[to][outs] else "hold"


def delivery(bases: str) -> str:
    return "windup" if bases in ("--3", "-23", "123") else "stretch"


def outfield(s: Situation) -> str:
    """In, when a fly would end the game."""
    board = s.scoreboard
    return "in" if board is not None and board.inning >= s.rules.options.innings and board.lead == 0 else "back"
