import io

import pytest

import workbench as wb
from workbench import lab
from workbench.cli import main


def test_odds_prints_fractions(capsys):
    assert main(["odds", "--fractions", "--bases", "-2-", "--edit", "batting.vs_left.power.codes.7=47"]) == 0
    # Power comes up 4 times in 100, and then 47 is on a 7 or an 8.
    (line,) = (line for line in capsys.readouterr().out.splitlines() if line.startswith("  47 "))
    assert line.split() == ["47", "1.22%", "Home", "run", "to", "left", "11/900"]


def test_odds_of_two_teams(capsys):
    assert main(["odds", "fourth_street/teams/away", "fourth_street/teams/home", "--rule", "clutch=false"]) == 0
    out = capsys.readouterr().out
    assert "runs a game" in out and "fatigue" in out and "clutch" not in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["odds", "fourth_street/joe_hiter"], "Did you mean 'fourth_street/joe_hitter'"),
        (["odds", "fourth_street/joe_hitter", "fourth_street/joe_hitter"], "no [pitching]"),
        (["odds", "--count", "4-0"], "count"),
        (["play", "--rule", "inings=7"], "Did you mean 'innings'"),
        (["play", "fourth_street/joe_hitter"], "not a saved game"),
    ],
)
def test_a_slip_prints_its_message_and_exits_with_2(capsys, arguments, message):
    assert main(arguments) == 2
    assert message in capsys.readouterr().err


def test_play_is_the_same_game_as_the_library_plays(capsys, tmp_path):
    assert main(["play", "--seed", "5", "--save", str(tmp_path / "game.json")]) == 0
    game = wb.Game(*wb.sample_teams(), seed=5).play()
    out = capsys.readouterr().out
    assert all(entry.sentence in out for entry in game.log)
    assert wb.load(tmp_path / "game.json").score == game.score


def test_typed_dice_are_checked_and_kept(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.stdin", io.StringIO("00\n21\n1\n12\n70\n20\n7\nquit\n"))
    assert main(["play", "--dice", "--save", str(tmp_path / "game.json")]) == 0
    assert "21 is not allowed" in capsys.readouterr().out
    assert list(wb.load(tmp_path / "game.json").log[0].faces) == [0, 1, 12, 70, 20, 7]


def test_the_working_folder_is_filled_but_never_overwritten(tmp_path):
    (tmp_path / "designer.ipynb").write_text("mine")
    lab.furnish(tmp_path)
    assert (tmp_path / "designer.ipynb").read_text() == "mine"
    assert wb.load(tmp_path / "cards/fourth_street/joe_hitter.toml").name == "Joe Hitter"
    assert (tmp_path / "table.ipynb").exists()
    assert lab.furnish(tmp_path) == []


def test_check_lists_every_fault_in_a_folder(capsys, tmp_path):
    joe = wb.load("fourth_street/joe_hitter").to_toml()
    (tmp_path / "good.toml").write_text(joe)
    assert main(["check", str(tmp_path)]) == 0
    (tmp_path / "more").mkdir()
    (tmp_path / "more/two.toml").write_text(joe.replace("run = 12", "run = 21").replace("clutch", "cluch"))
    (tmp_path / "newer.toml").write_text(joe.replace("format = 1", "format = 2"))
    assert main(["check", str(tmp_path)]) == 2
    out, err = capsys.readouterr()
    assert "3 files checked: 2 with faults" in out
    assert all(fault in err for fault in ("running.run: 21", "Did you mean 'clutch'", "Upgrade"))
