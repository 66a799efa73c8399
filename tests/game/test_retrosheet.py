"""Event files, read back by Chadwick, which keeps its own score."""

import csv
import logging
import random
import re
from collections import Counter

import pytest
from chadwickpy import book, box, guard, lint
from chadwickpy.gameiter import GameIter

import workbench as wb
from tests.support.scoresheet import club, make_random_change, random_manager, scored
from workbench.game.box_score import BATTING, FIELDING, PITCHING

THEIR_NAMES = {"2B": "b2", "3B": "b3", "RBI": "bi", "HBP": "hp", "GIDP": "gdp"}
VARIANTS = [{}, {"designated_hitter": False}, {"innings": 7, "mercy": 8}, {"innings": 3, "extra_runner": True}]


def played(away, home, seed, rules, meddle):
    game, rng = (
        wb.Game(away, home, seed, rules=rules, managers=random_manager(seed) if meddle else None),
        random.Random(seed),
    )
    while game.step():
        if meddle and rng.random() < 0.1:
            make_random_change(game, rng)
    return game


def oldest_first(last):
    return [*oldest_first(last.prev), last] if last else []


def check(game, caplog):
    text = game.to_retrosheet()
    data = text.encode("ascii")
    with caplog.at_level(logging.DEBUG, "chadwickpy"):
        assert guard.check_event_file(data) == []
        (read,) = book.scorebook_read(data)
        assert lint.game_lint(read)
        theirs = box.box_create(read)
    assert caplog.messages == []
    check_outs_and_order(read, game)
    ours = game.box_score()
    line = ours.line.to_dict("split")["data"]
    tables = [table.to_dict("records") for table in (ours.batting, ours.pitching, ours.fielding)]
    for side, name in enumerate(("away", "home")):
        batting, pitching, fielding = ([row for row in rows if row["side"] == name] for rows in tables)
        assert line[side][-4:] == [theirs.score[side], theirs.hits[side], theirs.errors[side], theirs.lob[side]]
        assert [runs for runs in line[side][:-4] if runs is not None] == [
            row[side] for row in theirs.linescore if row[side] >= 0
        ]
        batters = [(slot, each) for slot in range(1, 10) for each in oldest_first(theirs.slots[slot][side])]
        assert [[row[key] for key in ("order", "name", *BATTING)] for row in batting] == [
            [slot, each.name, *(getattr(each.batting, THEIR_NAMES.get(key, key.lower())) for key in BATTING)]
            for slot, each in batters
        ]
        staff = oldest_first(theirs.pitchers[side])
        assert [[row[key] for key in ("name", "outs", *PITCHING)] for row in pitching] == [
            [each.name, *(getattr(each.pitching, key.lower().replace("hbp", "hb")) for key in ("outs", *PITCHING))]
            for each in staff
        ]
        gloves = Counter()
        for each in [player for _, player in batters] + oldest_first(theirs.slots[0][side]):
            for glove in filter(None, each.fielding):
                gloves += Counter({(each.name, key): getattr(glove, key.lower()) for key in FIELDING})
        assert +Counter({(row["name"], key): row[key] for row in fielding for key in FIELDING}) == gloves
    return text


def check_outs_and_order(read, game):
    """Chadwick takes the file's word for these."""
    walk, due, half = GameIter(read), [0, 0], (1, 0)
    while event := walk.event:
        state, side = walk.state, event.batting_team
        assert (event.inning, side) == half
        assert event.batter == state.lineups[due[side] % 9 + 1][side].player_id
        outs, batters = state.times_out[side], state.num_batters[side]
        walk.next()
        due[side] += state.num_batters[side] - batters
        assert state.times_out[side] <= 3 * half[0]
        if outs < state.times_out[side] == 3 * half[0]:
            half = (half[0] + side, 1 - side)
    last = game.state
    assert half == ((last.inning + last.half, 1 - last.half) if last.outs == 3 else (last.inning, last.half))


def test_two_hundred_games_of_fourth_street(teams, caplog):
    texts = []
    for seed in range(200):
        rules = wb.rules(**VARIANTS[seed % 4])
        texts.append(check(played(*teams, seed, rules, meddle=seed % 3 > 0), caplog))
    everything = "".join(texts)
    events = "IW HP WP PB BK SB2 SB3 SBH CS2 PO1 K+ FC /FO /GDP /SH /SF /DP (UR) (E radj".split()  # noqa: SIM905
    assert [event for event in events if event not in everything] == []
    assert set(re.findall(r"^sub,.*,(\d+)$", everything, re.MULTILINE)) == {str(number) for number in range(1, 13)}


def test_the_plays_of_any_system(caplog):
    away, home = club("a", "wild"), club("h", "wild")
    for seed in range(60):
        check(played(away, home, seed, wb.rules("wild", **VARIANTS[seed % 4]), meddle=seed % 3 > 0), caplog)


@pytest.mark.parametrize(
    ("plays", "event"),
    [
        (["1B", "out/ground 1x2(64) Bx1(43)"], "64(1)3/GDP"),
        (["1B", "out/ground 1x2(64) B-1"], "64(1)/FO/G.B-1"),
        (["3B", "out/ground 3xH(62) B-1"], "FC6/G.3XH(62);B-1"),
        (["3B", "out/fly Bx1(8) 3-H"], "8/SF/F.3-H"),
        (["1B", "out/ground/bunt Bx1(13) 1-2"], "13/SH/BG.1-2"),
        (["1B", "- 1-2:steal 1-3:E2"], "SB2.1-3(E2)"),
        (["1B", "K Bx1(2) 1x2(26):steal"], "K+CS2(26)/DP"),
        (["K B-1:wild_pitch"], "K+WP.B-1"),
        (["1B", "- 1x2(1361):pickoff"], "POCS2(1361)"),
        (["3B", "- 3-H:passed_ball"], "PB.3-H(UR)"),
    ],
)
def test_notation(plays, event):
    assert [line for line in scored(*plays).to_retrosheet().splitlines() if line.startswith("play")][-1].endswith(
        f",{event}"
    )


@pytest.mark.parametrize(
    ("name", "written"),
    [('a,"b"', "a 'b'"), ("=1+1", "'=1+1"), ("José Peña", "Jose Pena"), ("イチロー", "x---x001"), ("@x", "'@x")],
)
def test_names_stay_text(teams, caplog, name, written):
    away, home = teams
    away = away.edit({"name": name, "lineup.1.card.name": name})
    text = wb.Game(away, home.edit({"name": name}), 1).play().to_retrosheet()
    assert guard.check_event_file(text.encode("ascii")) == []
    rows = list(csv.reader(text.splitlines()))
    assert next(row for row in rows if row[0] == "start")[2:5] == [written, "0", "1"]
    assert len({row[2] for row in rows if row[1] in ("visteam", "hometeam")}) == 2


def test_the_date_and_what_cannot_be_written(teams):
    assert "info,date,2024/07/04\n" in wb.Game(*teams, 1).to_retrosheet("2024-07-04")
    with pytest.raises(wb.InputError, match="date"):
        wb.Game(*teams, 1).to_retrosheet("July")
    with pytest.raises(wb.InputError, match="later situation"):
        wb.Game(*teams, 1, start={"inning": 9}).to_retrosheet()
