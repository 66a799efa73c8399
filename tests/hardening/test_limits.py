"""Each limit in docs/files.md is refused in a message that states it."""

import itertools
import os
import re
import zipfile
from io import BytesIO
from pathlib import Path

import pytest

import workbench as wb
from tests.support import leagues
from workbench.files.library import read
from workbench.league.spreadsheets import as_file, read_cards

AWAY, HOME = wb.sample_teams("reference")
CARD = AWAY.lineup[0]
HEADING, ROW = as_file(CARD, ".csv").splitlines(keepends=True)
TABLE = (Path(__file__).parents[2] / "docs" / "files.md").read_text("utf-8").partition("## Limits")[2]


def big_workbook():
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as book:
        book.writestr("noise", os.urandom(4_000_000))
    Path("big.xlsx").write_bytes(file.getvalue())
    wb.load_cards("big.xlsx")


def long_set():
    wb.save_cards([CARD.edit({"season.team": "x" * 100_000})] * 41, "set.csv")


OVER = {
    "a file": ("4 MB", lambda: read(b"#" * 4_000_001, "big.toml")),
    "a workbook": ("4 MB", big_workbook),
    "a save that could not be opened again": ("4 MB", long_set),
    "nesting": ("16", lambda: read(b"a = " + b"[" * 17 + b"]" * 17, "deep.toml")),
    "a name": ("200", lambda: CARD.edit({"name": "x" * 201})),
    "a bench": ("60", lambda: AWAY.edit({"bench": [CARD] * 61})),
    "a set read": ("5,000", lambda: read_cards(HEADING + ROW * 5001, "set.csv")),
    "a set saved": ("5,000", lambda: wb.save_cards(itertools.repeat(CARD), "set.csv")),
    "a set printed": ("5,000", lambda: wb.print_sheets(itertools.repeat(CARD), "set.pdf")),
    "a sweep": ("10,000", lambda: wb.sweep(CARD, "batting.HR", itertools.count(), hash)),
    "bulk games": ("100,000,000", lambda: wb.sample_scores(AWAY, HOME, 10**8 + 1)),
    "dealt games": ("1,000,000", lambda: wb.compare_deck(games=10**6 + 1)),
    "innings": ("30", lambda: wb.rules(innings=31)),
}


@pytest.mark.parametrize("name", OVER)
def test_one_over_the_limit(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    most, call = OVER[name]
    with pytest.raises(wb.InputError) as error:
        call()
    assert re.search(rf"\b{most.replace(',', ',?')}\b", str(error.value))
    assert f"| {most}" in TABLE


def test_too_many_seasons():
    with pytest.raises(wb.InputError, match=r"2,?000"):
        wb.load_league(leagues.three_teams(), "reference").replay(2001)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_the_longest_name_goes_through_a_spreadsheet_or_is_refused(suffix):
    card = CARD.edit({"name": "1" + "x" * 199})
    try:
        raw = as_file(card, suffix)
    except wb.InputError as error:
        assert "CSV" in str(error)
    else:
        assert read_cards(raw, "set") == [card]
