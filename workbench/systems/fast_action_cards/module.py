"""The deck as a running module."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from workbench.baseball import modules, runners
from workbench.baseball.diamond import BATTER, FIRST, HOME, OCCUPIED, SECOND, THIRD, forced
from workbench.baseball.modules import CATCHER, PITCHER, Ball, Module
from workbench.baseball.play import Move
from workbench.baseball.situation import DEFENSE, Situation, Topic
from workbench.chance import Dice, stage
from workbench.files.tables import Flag, Table
from workbench.systems.fast_action_cards import charts, readings
from workbench.systems.fast_action_cards.readings import Cards, Lead

STARTS_AT = Topic("double_play", DEFENSE, "The double play starts at:", {"third": "Third", "second": "Second"})
CUT_OFF_MAN = 3

_on_hit, _on_fly, _on_grounder = stage(readings.on_hit), stage(readings.on_fly), stage(readings.on_grounder)


class Options(Table):
    #: Deal the cards without replacement in a game.
    deck: Flag = False


class FastActionCards(Module):
    name = "fast_action_cards"
    title = "Fast action cards"
    parts = ("running",)
    table = charts.Ratings
    options = Options
    charts = charts.CHARTS
    topics: ClassVar[Mapping[str, tuple[Topic, ...]]] = {"running": (STARTS_AT,)}
    needs_history: ClassVar[Mapping[str, object]] = {"deck": False}

    def _cards(self, s: Situation) -> Cards:
        return Cards(self.chart(s.rules, "deck"), self.chart(s.rules, "gaps"))

    def _br(self, dice: Dice, s: Situation, base: int) -> int:
        br: int = self.rating(dice, s.rules, modules.runner(s, base), "br")
        return br

    def _fielding(self, dice: Dice, s: Situation, number: int, key: str) -> int:
        rating: int = self.rating(dice, s.rules, modules.fielder(s, number), key)
        return rating

    def on_hit(self, dice: Dice, s: Situation, ball: Ball, moves: list[Move]) -> list[Move]:
        lead = next(iter(runners.still_running(s.bases, moves)))
        if lead == BATTER:
            return moves
        br, arm = self._br(dice, s, lead), self._fielding(dice, s, ball.fielder, "arm")
        return self._follow(dice, s, ball, moves, _on_hit(dice, self._cards(s), ball.fielder, br, arm, s.outs == 2))

    def on_fly(self, dice: Dice, s: Situation, ball: Ball, moves: list[Move]) -> list[Move]:
        lead = OCCUPIED[s.bases][0]
        if lead == FIRST:
            return moves
        br, arm = self._br(dice, s, lead), self._fielding(dice, s, ball.fielder, "arm")
        return self._follow(dice, s, ball, moves, _on_fly(dice, self._cards(s), ball.fielder, br, arm, lead))

    def _follow(self, dice: Dice, s: Situation, ball: Ball, moves: list[Move], card: Lead) -> list[Move]:
        dice.note("The lead runner {}.", "draws a throw" if card.does == "throw" else card.does)
        if card.does == "holds":
            return moves
        if card.does == "throw":
            return self._throw(dice, s, ball.fielder, moves)
        (lead, base), *trailers = runners.still_running(s.bases, moves).items()
        moves, ahead = [*moves, Move(lead, base + 1, "", "extra")], base + 1
        for trailer, base in trailers if card.trailers != charts.NO else ():
            follows = base + 1 < ahead and self._br(dice, s, trailer) >= card.trailers
            moves += [Move(trailer, base + 1, "", "throw")] * follows
            ahead = base + follows
        return moves

    def _throw(self, dice: Dice, s: Situation, fielder: int, moves: list[Move]) -> list[Move]:
        (lead, base), *behind = runners.still_running(s.bases, moves).items()
        card = readings.throw(dice, self._cards(s))
        safe = self._br(dice, s, lead) >= card.lead
        moves = [*moves, Move(lead, base + 1, "" if safe else runners.thrown(fielder, base + 1), "extra")]
        if not behind or card.trailer == "holds" or runners.outs_after(s.outs, moves) == 3:
            return moves
        trailer, base = behind[0]
        tag = f"{fielder}{runners.thrown(CUT_OFF_MAN, base + 1)}"
        if card.trailer != "rundown":
            return [*moves, Move(trailer, base + 1, tag if card.trailer == "out" else "", "throw")]
        dice.note("The throw is cut off, and the next runner is in a rundown.")
        rundown = readings.rundown(dice, self._cards(s))
        others = [each for each in runners.still_running(s.bases, moves).items() if each[0] != trailer]
        moves.append(Move(trailer, base + 1, "" if rundown.safe else tag, "throw"))
        if others and self._br(dice, s, trailer) >= rundown.others:
            moves += [Move(other, at + 1, "", "throw") for other, at in others]
        return moves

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
