"""The deck as a running module."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from workbench.baseball import modules, runners
from workbench.baseball.diamond import BATTER, FIRST, HOME, SECOND, THIRD, forced
from workbench.baseball.modules import CATCHER, PITCHER, Ball, Module
from workbench.baseball.play import Move
from workbench.baseball.situation import DEFENSE, Situation, Topic
from workbench.chance import Dice, stage
from workbench.chance.onward import Then, follow, once, then
from workbench.systems.fast_action_cards import charts, readings
from workbench.systems.fast_action_cards.readings import Cards
from workbench.systems.fast_action_cards.running import Runner, extra_bases

STARTS_AT = Topic("double_play", DEFENSE, "The double play starts at:", {"third": "Third", "second": "Second"})

_on_grounder = stage(readings.on_grounder)


class FastActionCards(Module):
    name = "fast_action_cards"
    title = "Fast action cards"
    parts = ("running",)
    table = charts.Ratings
    charts = charts.CHARTS
    topics: ClassVar[Mapping[str, tuple[Topic, ...]]] = {"running": (STARTS_AT,)}

    def _cards(self, s: Situation) -> Cards:
        return Cards(self.chart(s.rules, "deck"), self.chart(s.rules, "gaps"))

    def _br(self, dice: Dice, s: Situation, base: int) -> int:
        br: int = self.rating(dice, s.rules, modules.runner(s, base), "br")
        return br

    def _fielding(self, dice: Dice, s: Situation, number: int, key: str) -> int:
        rating: int = self.rating(dice, s.rules, modules.fielder(s, number), key)
        return rating

    def on_hit(self, dice: Dice, s: Situation, ball: Ball, moves: list[Move]) -> list[Move]:
        """The same for a fly. The deck has no line for the batter, or for a runner who tags up from first."""
        return [*moves, *follow(dice, once(dice, self._extra_bases, s, ball, moves))]

    on_fly = on_hit

    def _extra_bases(self, dice: Dice, s: Situation, ball: Ball, moves: list[Move]) -> Then | tuple[()]:
        running = runners.still_running(s.bases, moves)
        if next(iter(running)) == (FIRST if ball.outcome == "out" else BATTER):
            return ()
        field = tuple(Runner(runner, base, self._br(dice, s, runner)) for runner, base in running.items())
        arm, two_out = self._fielding(dice, s, ball.fielder, "arm"), runners.outs_after(s.outs, moves) == 2
        return then(extra_bases, self._cards(s), ball.outcome != "out", ball.fielder, arm, two_out, field)

    def on_grounder(self, dice: Dice, s: Situation, ball: Ball) -> list[Move]:
        bases, fielder = s.bases, ball.fielder
        moving = set(forced(bases))
        if "3" in bases and THIRD not in moving:
            if not ball.infield_in and fielder in self.chart(s.rules, "gaps").consult(dice).third_scores_on:
                moving.add(THIRD)
            elif ball.infield_in or "1" not in bases:
                return runners.on_grounder(fielder, moving)
        if bases == "--3":
            return runners.on_grounder(fielder, moving)
        first, second = (self._br(dice, s, base) if str(base) in bases else 0 for base in (FIRST, SECOND))
        total = self._double_play(dice, s, fielder) if first else None
        card = _on_grounder(dice, self._cards(s), fielder, total, first, second)
        if not first:
            return runners.on_grounder(fielder, moving | {SECOND} if card.second_moves else moving)
        force_at = SECOND
        if bases == "123" and (ball.infield_in or fielder in (PITCHER, CATCHER)):
            force_at = HOME
        elif card.first_moves:
            force_at = 0
        elif card.double_play == "3" or (card.double_play == "c" and self._starts_at_third(dice, s)):
            force_at = THIRD
        return runners.on_grounder(fielder, moving, force_at, bool(card.double_play))

    def _double_play(self, dice: Dice, s: Situation, fielder: int) -> int:
        batter: int = self.rating(dice, s.rules, modules.runner(s, BATTER), "batter_dp")
        pitcher = self._fielding(dice, s, PITCHER, "pitcher_dp")
        pivot = self._fielding(dice, s, runners.taking_throw(fielder, SECOND), "pivot_dp")
        dice.note("For two: batter {}, pitcher {:+}, pivot {:+}: {}.", batter, pitcher, pivot, batter + pitcher + pivot)
        return batter + pitcher + pivot

    def _starts_at_third(self, dice: Dice, s: Situation) -> bool:
        return s.ask(dice, STARTS_AT, tuple(STARTS_AT.choices), "third") == "third"
