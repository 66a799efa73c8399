"""A slip on the command line is a message and exit code 2."""

import os
import shutil
import subprocess
import sys

import pytest

import workbench as wb
from tests.support.damage import FORMAT_1
from workbench.cli import main

GAME = str(FORMAT_1 / "reference" / "game.json")
TEAMS = ["run_rule/teams/away", "run_rule/teams/home"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["odds", "--rule", "system=run_rule"], "system is not an option"),
        (["odds", "--rule", "innings"], "NAME=VALUE"),
        (["odds", "--rule", "innings=" + "[" * 5000], "innings"),
        (["odds", "--rule", "manager=me"], "not a function"),
        (["odds", "--edit", "name=1979-05-27"], "name"),
        (["odds", "--park", "fourth_street/joe_hitter"], "not a park"),
        (["odds", "--chart", GAME], "not a chart"),
        (["odds", GAME], "must be a card"),
        (["odds", TEAMS[0]], "not a team"),
        (["odds", *TEAMS, "--outs", "2"], "not for teams"),
        (["odds", "run_rule/sample_batter"], "is for fourth_street"),
        (["play", GAME, GAME], "not a team"),
        (["play", GAME, "--rule", "innings=7"], "keeps its own rules"),
        (["play", GAME, "--retrosheet", "game.evn"], "first batter"),
        (["play", "--dice", "--save", "nowhere/game.json"], "no such folder"),
        (["play", "--seed", "-1"], "seed"),
        (["play", "--system", "runrule"], "Did you mean 'run_rule'"),
        (["make", "missing.csv"], "no such file"),
        (["make", "missing.csv", "-o", "cards.doc"], "the file's type"),
        (["make", "missing.csv", "-o", "nowhere/cards.pdf"], "no such folder"),
        (["check", "missing"], "no such file"),
        (["check", "."], "holds no"),
        (["lab", ".", "--port", "70000"], "--port"),
        (["lab", GAME], "cannot be made"),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_it_is_refused_before_any_work(arguments, message, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(arguments) == 2
    out, err = capsys.readouterr()
    assert message in err
    assert "Top 1st" not in out
    assert not list(tmp_path.iterdir())


def test_quoted_text_keeps_its_capitals(capsys):
    assert main(["odds", "--edit", 'name="Joe McRae"', "--edit", "invented=True"]) == 0
    assert "Joe McRae against" in capsys.readouterr().out


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="It needs a device that is always full.")
def test_output_to_a_full_disk():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run([sys.executable, "-m", "workbench", "odds"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)


def test_check_opens_every_kind_of_file_and_passes_over_statistics(capsys, tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "set")
    count = sum(path.is_file() for path in folder.rglob("*"))
    (folder / "stats.csv").write_text("Name,PA,H\nAnn,10,3\n")
    (folder / "~$cards.xlsx").write_bytes(b"\x81")
    assert main(["check", str(folder)]) == 0
    assert f"{count} files checked: no faults" in capsys.readouterr().out


def test_check_lists_more_faults_than_a_message_holds(capsys, tmp_path):
    card = wb.load("reference/average_batter").edit({"batting.HR": 777})
    path = wb.save_cards([card] * 30, tmp_path / "set.csv")
    path.write_bytes(path.read_bytes().replace(b",777,", b",-1,"))
    (tmp_path / "card.toml").write_text("".join(f"key{at} = 1\n" for at in range(25)) + card.to_toml())
    assert main(["check", str(tmp_path)]) == 2
    err = capsys.readouterr().err
    assert (err.count("batting.HR: -1"), err.count("is not a key here")) == (30, 25)
    with pytest.raises(wb.InputError, match=r"and 10 more\.$"):
        wb.load_cards(path)
