"""What a game does after a play: fatigue, injuries, arguments, ejections and grudges."""

from __future__ import annotations

from typing import Any

from workbench.baseball.diamond import BATTER, POSITIONS
from workbench.baseball.play import Play, settle
from workbench.baseball.rules import Rules
from workbench.baseball.situation import OFFENSE, Situation
from workbench.baseball.state import State
from workbench.baseball.system import News
from workbench.chance import Dice, SeededDice
from workbench.systems.dugout_steps import stamina
from workbench.systems.dugout_steps.auxiliary import MOST_ON_A_D10
from workbench.systems.dugout_steps.ball import Ball, Incident
from workbench.systems.dugout_steps.charts import INJURY_GRADES, MOODS, Ejections, Injuries
from workbench.systems.dugout_steps.day import Day
from workbench.systems.dugout_steps.rolls import R20, R100

EJECTED = -1
#: For a card with no season: a regular's games, a starter's starts and a reliever's appearances.
USUAL_GAMES = {"GP": 140, "SP": 28, "RP": 55}


def after_step(dice: SeededDice, state: State, s: Situation, ball: Ball, play: Play) -> News | None:
    rules, lines, leaving = s.rules, list[str](), list[tuple[int, int]]()
    options, day = rules.options, state.memory
    if play.outcome == "HBP":
        if options.injuries and dice.roll(R20, "where it hit him").at_most(
            rules.charts["main"].consult(dice).hurt_by_pitch
        ):
            dice.incident(Incident("runner_hurt", BATTER))
        if options.grudges:
            day = _grudges(dice, state, s, day, lines)
    for incident in dict.fromkeys(dice.incidents):
        if not isinstance(incident, Incident):
            lines.append(str(incident))
        elif incident.kind == "argument":
            if options.arguments:
                day = _argue(dice, state, rules, day, state.half if incident.who == OFFENSE else 1 - state.half, lines)
        elif options.injuries if incident.kind.endswith("hurt") else options.arguments:
            side, player = _player(state, incident)
            card = state.sides[side].roster[player]
            if incident.kind.endswith("ejected"):
                lines.append(f"{card.name} is ejected.")
            if incident.kind.endswith("ejected") or _injury(dice, rules.charts["injuries"], card, lines):
                leaving.append((side, player))
    if day is not None:
        day = _count_the_play(dice, state, rules, day, play, lines)
    return News(day, tuple(lines), tuple(dict.fromkeys(leaving))) if lines or day is not state.memory else None


def _player(state: State, incident: Incident) -> tuple[int, int]:
    if incident.kind.startswith("runner"):
        return state.half, state.player(incident.who)
    return 1 - state.half, state.fielding.at(POSITIONS[incident.who - 1])


def _count_the_play(dice: Dice, state: State, rules: Rules, day: Day, play: Play, lines: list[str]) -> Day:
    side, done = 1 - state.half, settle(play, state.bases, state.outs)
    outing = before = day.outings[side]
    if outing.inherited:
        still_on = [state.slot(base) for base in done.standing if base]
        outing = outing._replace(inherited=tuple(slot for slot in outing.inherited if slot in still_on))
    if rules.options.fatigue and (play.outcome or play.moves):
        outing = outing._replace(
            batters=outing.batters + bool(play.outcome),
            outs=outing.outs + done.outs - state.outs,
            runs=outing.runs + len(done.scorers),
        )
        outing = stamina.after_play(dice, rules, state.fielding, outing, bool(done.scorers), lines)
    return day if outing is before else day.with_side("outings", side, outing)


def _grudges(dice: Dice, state: State, s: Situation, day: Day, lines: list[str]) -> Day:
    """Ratings above 10: the pitcher may hit the next man too, and the batter's side may hit back."""
    theirs, his = s.pitcher.pitching.hit_batter, s.batter.batting.hit_by_pitch
    settled = bool(day.grudges[1 - state.half])
    again = not settled and theirs > MOST_ON_A_D10 and dice.roll(R100, "hitting the next man too").at_most(theirs)
    day = day.with_side("grudges", 1 - state.half, "now" if again else "")
    if not settled and his > MOST_ON_A_D10 and dice.roll(R20, "retaliation").at_most(his):
        lines.append(f"The {state.batting.name} will not forget that.")
        day = day.with_side("grudges", state.half, "waiting")
    return day


def _argue(dice: Dice, state: State, rules: Rules, day: Day, side: int, lines: list[str]) -> Day:
    if (mood := day.moods[side]) == EJECTED:
        return day
    chart: Ejections = rules.charts["ejections"].consult(dice)
    who = f"The manager of the {state.sides[side].name}"
    mood = min(len(MOODS) - 1, mood + dice.roll(R100, "the argument").band(chart.worsens))
    if mood and dice.roll(R20, "the umpire's patience").at_most(chart.ejected[MOODS[mood]]):
        how = dice.roll(R100, "his exit").by(lambda face: chart.exits[(face - 1) * len(chart.exits) // 100])
        lines.append(f"{who} is ejected. {how}")
        return day.with_side("moods", side, EJECTED)
    lines.append(f"{who} argues{f', and is {MOODS[mood]}' * bool(mood)}.")
    return day.with_side("moods", side, mood)


def workload(card: Any) -> tuple[str, float]:
    """His column on the injury chart, and his games. One who both starts and relieves doubles the greater."""
    season = card.season or {}
    if not card.can_pitch:
        return "GP", season.get("G", USUAL_GAMES["GP"])
    if "G" not in season:
        role = "SP" if card.pitching.stamina >= stamina.LEAST_TO_START else "RP"
        return role, USUAL_GAMES[role]
    starts = season.get("GS", season["G"] * (card.pitching.stamina >= stamina.LEAST_TO_START))
    relief = season["G"] - starts
    return "SP" if starts >= relief else "RP", max(starts, relief) * (2 if starts and relief else 1)


def _injury(dice: Dice, chart: Injuries, card: Any, lines: list[str]) -> bool:
    """Whether he must leave."""
    role, games = workload(card)
    row = sum(games < least for least in chart.consult(dice).games[role])
    grade = INJURY_GRADES[dice.roll(R100, "the injury").band(chart.grades[row])]
    missed = dice.roll(R20, "the injury").read(chart.missed[grade])
    if missed < 0:
        lines.append(f"{card.name} is shaken up, and stays in.")
    else:
        more = f", and will miss {missed} more game{'s' * (missed > 1)}" * bool(missed)
        lines.append(f"{card.name} is hurt and out for the rest of the game{more}.")
    return missed >= 0
