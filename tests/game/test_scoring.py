"""The official scorer's decisions, on innings worked by hand."""

import pytest

import workbench as wb
from tests.support.scoresheet import scored

THREE_UP = ["K"] * 3
NINTH = {"inning": 9, "half": "bottom"}


def figures(table, *columns):
    rows = {row["name"]: tuple(row[column] for column in columns) for row in table.to_dict("records")}
    return {name: row if len(row) > 1 else row[0] for name, row in rows.items() if any(row)}


@pytest.mark.parametrize(
    ("plays", "charged"),
    [
        (["1B", "HR"], {"hP": (2, 2)}),
        (["error", "HR"], {"hP": (2, 1)}),
        # Nothing is earned once the side should have been out.
        (["K", "K", "error", "HR", "HR"], {"hP": (3, 0)}),
        (["K", "error", "K", "HR"], {"hP": (2, 0)}),
        (["K", "3B", "error", "K"], {"hP": (1, 0)}),
        # A run that came early on a passed ball is earned only if he would have scored anyway.
        (["3B", "- 3-H:passed_ball", *THREE_UP], {"hP": (1, 0)}),
        (["3B", "- 3-H:passed_ball", "1B", *THREE_UP], {"hP": (1, 1)}),
        (["3B", "- 3-H:passed_ball", "BB", "BB", *THREE_UP], {"hP": (1, 0)}),
        (["3B", "- 3-H:passed_ball", "BB", "BB", "BB"], {"hP": (1, 1)}),
        (["3B", "- 3-H:wild_pitch", *THREE_UP], {"hP": (1, 1)}),
        (["1B", "- 1-2:steal 1-3:E2", "out/fly Bx1(8) 3-H", "K", "K"], {"hP": (1, 0)}),
        (["K B-1:passed_ball", "HR"], {"hP": (2, 1)}),
        (["K B-1:wild_pitch", "HR"], {"hP": (2, 2)}),
        # The batter who forces a man who reached on an error takes his place.
        (["error", "out/ground 1x2(64) B-1", "HR"], {"hP": (2, 1)}),
        (["error", "- 1x2(26):steal", "K", "HR"], {"hP": (1, 1)}),
        (["K", "K", "3B", "1B 3-H B-1 Bx2(84):throw"], {"hP": (1, 1)}),
        # A reliever answers for his own batters, and gains nothing from an error made before he came in.
        (["BB", "hP>hQ", "HR"], {"hP": (1, 1), "hQ": (1, 1)}),
        (["K", "K", "error", "hP>hQ", "HR"], {"hP": (1, 0), "hQ": (1, 1)}),
        (["BB", "hP>hQ", "out/ground 1x2(64) B-1", "HR"], {"hP": (1, 1), "hQ": (1, 1)}),
        (["BB", "hP>hQ", "- 1x2(26):steal", "BB", "HR"], {"hQ": (2, 2)}),
        (["3B", "hP>hQ", "BB", "out/ground 3xH(52) 1-2 B-1", "2B"], {"hP": (1, 1)}),
        (["BB", "hP>hQ", "BB", "hQ>hR", "out/ground 2x3(5) 1-2 B-1", "3B"], {"hP": (1, 1), "hQ": (1, 1)}),
    ],
)
def test_runs_and_earned_runs(plays, charged):
    assert figures(scored(*plays).box_score().pitching, "R", "ER") == charged


def test_the_placed_runner_scores_unearned_for_whoever_starts_the_inning():
    game = scored("K", "hP>hQ", "HR", "2B", "1B", *THREE_UP, start={**NINTH, "outs": 2}, extra_runner=True)
    box = game.box_score()
    assert figures(box.pitching, "R", "ER") == {"hQ": (2, 1)}
    assert figures(box.batting, "R") == {"a9": 1, "a1": 1}
    assert box.line.LOB.tolist() == [2, 0]


@pytest.mark.parametrize(
    ("plays", "line"),
    [
        (["3B", "out/fly Bx1(8) 3-H"], {"RBI": 1, "SF": 1}),
        (["3B", "out/fly Bx1(8) 3-H:E8"], {"AB": 1}),
        (["3B", "error/fly 3-H B-1:E8"], {"RBI": 1, "SF": 1}),
        (["3B", "error/ground 3-H B-1:E6"], {"AB": 1, "RBI": 1}),
        (["K", "K", "3B", "error/ground 3-H B-1:E6"], {"AB": 1}),
        (["3B", "out/ground/bunt Bx1(13) 3-H"], {"RBI": 1, "SH": 1}),
        (["1B", "out/ground/bunt 1x2(16) B-1"], {"AB": 1}),
        (["3B", "BB", "out/ground 3-H 1x2(64) Bx1(43)"], {"AB": 1, "GIDP": 1}),
        (["1B", "2B 1-3 B-2", "out/ground Bx1(63) 3-H 2x3(35)"], {"AB": 1, "RBI": 1}),
        (["BB", "BB", "BB", "BB 3-H:wild_pitch 2-3:wild_pitch 1-2:wild_pitch B-1"], {"RBI": 1, "BB": 1}),
        (["3B", "K Bx1(2) 3-H:wild_pitch"], {"AB": 1, "SO": 1}),
        (["1B", "1B 1-3 B-1 1-H:E9"], {"AB": 1, "H": 1}),
    ],
)
def test_what_the_last_batter_is_credited(plays, line):
    row = scored(*plays).box_score().batting.iloc[len(plays) - 1]["PA":]
    assert row[row > 0].to_dict() == {"PA": 1, **line}


def test_a_double_steal_that_fails_is_no_steal():
    box = scored("1B", "1B", "- 2x3(25):steal 1-2:steal").box_score()
    assert figures(box.batting, "SB", "CS") == {"a1": (0, 1)}
    assert figures(box.fielding, "PO", "A") == {"h1": (0, 1), "h4": (1, 0)}


def test_a_rundown_gives_each_fielder_one_assist():
    box = scored("3B", "- 3xH(25252):pickoff").box_score()
    assert figures(box.fielding, "PO", "A") == {"h1": (1, 1), "h4": (0, 1)}


def test_a_count_handed_over():
    plays = ["-/ball", "-/ball", "hP>hQ", "BB", "-/strike", "-/strike", "a2>aX", "K", "-/ball", "hQ>hR", "BB"]
    box = scored(*plays, system_name="counted").box_score()
    assert figures(box.pitching, "BB", "SO") == {"hP": (1, 0), "hQ": (0, 1), "hR": (1, 0)}
    assert figures(box.batting, "SO") == {"a2": 1}


def test_substitutes_stand_under_the_men_they_replaced():
    game = scored("1B", "a1>aX", "a2>aY", *THREE_UP, "K")
    game.swap_positions("aX", "a3")
    game.step()
    game.answer(game.log[-2].faces[0])
    rows = game.box_score().batting[["order", "name", "position"]].to_numpy().tolist()
    assert rows[:5] == [[1, "a1", "C"], [1, "aX", "PR-C-2B"], [2, "a2", "1B"], [2, "aY", "PH-1B"], [3, "a3", "2B-C"]]


def test_a_walk_off_double_is_a_single_and_leaves_its_runners():
    game = scored("2B", start={**NINTH, "bases": "-23", "score": (4, 4)})
    box = game.box_score()
    assert (game.score, figures(box.batting, "H", "2B", "RBI")) == ((4, 5), {"h1": (1, 0, 1)})
    assert box.line.loc["H", [9, "R", "LOB"]].tolist() == [1, 5, 2]
    assert box.line[8].isna().all()
    assert figures(box.pitching, "decision") == {"aP": "L", "hP": "W"}


def innings(number):
    return THREE_UP * 2 * number


@pytest.mark.parametrize(
    ("plays", "options", "decided"),
    [
        (["HR", *innings(9)], {}, {"aP": "W", "hP": "L"}),
        (["HR", *innings(5), "aP>aQ", *innings(4)], {}, {"aP": "W", "aQ": "S", "hP": "L"}),
        # A starter who goes under five innings cannot win.
        (["HR", *innings(4), "aP>aQ", *innings(4), "aQ>aR", *innings(1)], {}, {"aQ": "W", "aR": "S", "hP": "L"}),
        (["HR", *innings(4), "aP>aQ", *innings(3)], {"innings": 7}, {"aP": "W", "aQ": "S", "hP": "L"}),
        ([*["HR"] * 4, *innings(8), "aP>aQ", *innings(1)], {}, {"aP": "W", "hP": "L"}),
        ([*["HR"] * 9, *innings(6), "aP>aQ", *innings(3)], {}, {"aP": "W", "aQ": "S", "hP": "L"}),
        # With a lead of four, he must come in with the tying run on deck.
        (
            [*["HR"] * 4, *innings(8), *THREE_UP, "BB", "BB", "aP>aQ", *THREE_UP],
            {},
            {"aP": "W", "aQ": "S", "hP": "L"},
        ),
        ([*["HR"] * 3, *innings(8), *THREE_UP, "K", "aP>aQ", "K", "K"], {}, {"aP": "W", "hP": "L"}),
        # The lead is lost and won back, and the winning run was put on by the man before.
        (
            ["HR", *innings(7), *THREE_UP, "aP>aQ", "HR", *THREE_UP, "BB", "hP>hQ", "HR", *innings(1)],
            {},
            {"aQ": "W", "hP": "L"},
        ),
        (["HR", *innings(4), "aP>aQ", *innings(1), "rain"], {}, {"aP": "W", "aQ": "S", "hP": "L"}),
        (["HR", *innings(4), "rain"], {}, {}),
        ([*innings(6), "rain"], {}, {}),
        (["HR", *innings(8)], {}, {}),
    ],
)
def test_the_pitchers_of_record(plays, options, decided):
    assert figures(scored(*plays, **options).box_score().pitching, "decision") == decided


def test_the_line_score_in_mid_game_and_after_rain():
    plays = ["HR", "error", *THREE_UP, *THREE_UP, "1B"]
    game = scored(*plays)
    assert game.line_score() == (("A", (1, 0), 1, 2, 0), ("H", (0,), 0, 0, 1))
    assert game.box_score().line.columns.tolist() == [*range(1, 10), "R", "H", "E", "LOB"]
    assert game.box_score().line.LOB.tolist() == [1, 0]
    assert str(scored(*plays, "rain").box_score()).splitlines()[:5] == [
        "     1   2   R   H   E  LOB",
        "A    1   0   1   2   0    2",
        "H    0   -   0   0   1    0",
        "",
        "The game was called: top 2nd.",
    ]


def test_the_books_balance_from_any_situation(teams):
    for seed in range(30):
        start = {"inning": 1 + seed % 11, "half": ("top", "bottom")[seed % 2], "outs": seed % 3, "bases": "1-3"}
        game = wb.Game(*teams, seed, start=start, rules=wb.rules(weather="april", extra_runner=False)).play()
        box = game.box_score()
        for side, name in enumerate(("away", "home")):
            batting, against = box.batting.query("side == @name"), box.pitching[box.pitching.side != name]
            given = 2 * (side == seed % 2)
            assert batting.PA.sum() + given == game.score[side] + against.outs.sum() + box.line.LOB.iloc[side]
            assert batting.R.sum() == against.R.sum() == game.score[side]
            assert against.outs.sum() == box.fielding[box.fielding.side != name].PO.sum()
