"""One play in Retrosheet's event notation."""

from __future__ import annotations

from collections.abc import Container, Sequence

from workbench.baseball import credit
from workbench.baseball.diamond import BATTER, FIRST, HOME, forced
from workbench.baseball.play import HITS, Move, Play, Settled

_BASE = "B123H"
_HITS = {"1B": "S", "2B": "D", "3B": "T", "HR": "HR"}
_MISCUES = {"wild_pitch": "WP", "passed_ball": "PB", "balk": "BK"}
_BALLS = {"ground": "G", "line": "L", "fly": "F", "pop": "P", "": ""}


def event_text(play: Play, settled: Settled, bases: str, unearned: Container[int]) -> str:
    """`unearned` holds the bases that the scorers of unearned runs began on."""
    return _Event(play, settled, bases, unearned).text()


class _Event:
    """An event names the play and then the advances. Whatever the first part says, the second leaves out."""

    def __init__(self, play: Play, settled: Settled, bases: str, unearned: Container[int]) -> None:
        self._play, self._settled, self._bases, self._unearned = play, settled, bases, unearned
        self._moves = settled.moves
        self._outs = credit.outs_made(settled.moves)
        self._said: set[Move] = set()
        self._errors = credit.errors(settled.moves)
        self._miscue = credit.miscue(settled.moves)

    def text(self) -> str:
        head = self._batter() if self._play.outcome else self._running() or "OA"
        runners = sorted({move.runner for move in self._moves}, reverse=True)
        advances = ";".join(filter(None, map(self._advance, runners)))
        return "/".join([head, *self._modifiers()]) + (f".{advances}" if advances else "")

    def _batter(self) -> str:
        play, own = self._play, credit.batters_move(self._moves)
        if play.outcome == "out":
            return self._put_out(own) or f"FC{play.fielder or ''}"
        if play.outcome == "error":
            self._errors.remove(own.error_by)
            head = f"E{own.error_by}"
        elif play.outcome in HITS:
            head = _HITS[play.outcome] + ("" if play.out_of_park else str(play.fielder or ""))
        elif play.outcome == "K":
            head = "K" + ("" if own.out_by == "2" else own.out_by)
        else:
            head = "HP" if play.outcome == "HBP" else "IW" if play.intentional else "W"
        if bool(own.out_by) == (play.outcome == "K") and own.to == HITS.get(play.outcome, FIRST) != HOME:
            self._said.add(own)
        running = self._running() if play.outcome in ("K", "BB") else ""
        return f"{head}+{running}" if running else head

    def _put_out(self, own: Move) -> str:
        """The catch, or the force outs in the order that the ball went round: "64(1)3"."""
        if own.out_by and own.to == FIRST and not self._settled.grounded_into_two:
            self._said.add(own)
            return own.out_by
        pushed = (BATTER, *forced(self._bases))
        forces = [move for move in self._outs if move.runner in pushed and move.to == move.runner + 1]
        text = last = ""
        for move in forces:
            if last and move.out_by[0] != last:
                break
            self._said.add(move)
            text += (move.out_by[1:] or last) if last else move.out_by
            text += "" if move == own == forces[-1] else f"({_BASE[move.runner]})"
            last = move.out_by[-1]
        return text

    def _running(self) -> str:
        steals, caught = credit.stolen_bases(self._moves), credit.caught_stealing(self._moves)
        events = [f"SB{_BASE[move.to]}" + "(UR)" * self._is_unearned(move) for move in steals]
        events += [f"{'PO' * (move.cause == 'pickoff')}CS{_BASE[move.to]}({move.out_by})" for move in caught]
        picked = [move for move in self._outs if move.cause == "pickoff" and move not in caught][:1]
        events += [f"PO{move.runner}({move.out_by})" for move in picked]
        self._said |= {*steals, *caught, *picked}
        if events:
            return ";".join(events)
        miscue, self._miscue = self._miscue, ""
        return _MISCUES.get(miscue, "")

    def _modifiers(self) -> list[str]:
        play, settled = self._play, self._settled
        ball = "B" * play.bunt + _BALLS[play.ball] if play.outcome not in ("", "K", "BB", "HBP") else ""
        if play.out_of_park and play.fielder:
            ball += str(play.fielder)
        many = {2: "DP", 3: "TP"}[len(self._outs)] if credit.turned_two(self._moves) else ""
        if many == "DP" and settled.grounded_into_two:
            return [ball + many]
        force = play.outcome == "out" and any(move.runner for move in self._said) and not many
        return [each for each in ("FO" * force, settled.sacrifice, ball, many) if each]

    def _advance(self, runner: int) -> str:
        moves = [move for move in self._moves if move.runner == runner]
        last = moves[-1]
        notes = self._misplays(moves)
        if last in self._said and not notes:
            return ""
        if last.out_by:
            notes.insert(0, last.out_by)
        elif last.to == HOME:
            notes += self._batted_in(runner) + ["UR"] * self._is_unearned(last)
        dash = "X" if last.out_by else "-"
        return f"{_BASE[runner]}{dash}{_BASE[last.to]}" + "".join(f"({note})" for note in notes)

    def _misplays(self, moves: Sequence[Move]) -> list[str]:
        """Each error, wild pitch and passed ball is written once, on the first runner who moves on it."""
        notes = [f"E{fielder}" for fielder in credit.errors(moves) if fielder in self._errors]
        self._errors = [fielder for fielder in self._errors if f"E{fielder}" not in notes]
        if self._miscue in ("wild_pitch", "passed_ball") and credit.miscue(moves):
            notes.append(_MISCUES[self._miscue])
            self._miscue = ""
        return notes

    def _batted_in(self, runner: int) -> list[str]:
        if runner in self._settled.driven_in:
            return ["RBI"] if credit.errors(self._moves) else []
        return ["NR"] if self._play.outcome else []

    def _is_unearned(self, move: Move) -> bool:
        return move.to == HOME and move.runner in self._unearned
