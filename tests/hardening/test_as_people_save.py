"""Files of every system, as editors and spreadsheets leave them, read the same as clean ones."""

import csv
import io

import pytest

import workbench as wb
from tests.support.damage import FIXTURES, FORMAT_1, places, with_value
from workbench.files.library import bundled_names, from_data, read
from workbench.league.spreadsheets import as_file, read_cards

PROSE = {"name", "basis", "text", "exits", "season"}
CARDS = [wb.load(FORMAT_1 / name) for name in FIXTURES if name.endswith(("card.toml", "pitcher.toml"))]
AVERAGE = wb.load("reference/average_batter")


@pytest.mark.parametrize("name", [name for name in FIXTURES if "/" in name])
def test_any_encoding_line_ending_and_stray_space(name):
    def opened(raw):
        thing = read(raw, name, (FORMAT_1 / name).parent)
        return (thing.log, thing.rules, thing.home) if isinstance(thing, wb.Game) else thing

    text = (FORMAT_1 / name).read_text("utf-8")
    clean = opened(text.encode())
    for encoding, ending in (("utf-8-sig", "\r\n"), ("utf-16", " \t\r\n"), ("cp1252", "\r\xa0 ")):
        assert opened(text.replace("\n", ending).encode(encoding)) == clean


@pytest.mark.parametrize("name", [name for name in bundled_names() if "/teams/" not in name])
def test_every_keyword_in_the_other_letter_case(name):
    clean = wb.load(name)
    data = clean.to_dict()
    for path, value in places(clean.to_dict()):
        if isinstance(value, str) and not PROSE & set(path):
            data = with_value(data, path, f" {value.swapcase()} ")
    assert from_data(data, name) == clean


def test_a_chart_named_in_capitals_still_takes_the_bundled_ones_place():
    mine = wb.load("reference/charts/league").edit({"chart": "League", "rates.HR": 900})
    assert wb.rules("reference", charts=[mine]).charts["league"] is mine
    with pytest.raises(wb.InputError, match="chart: 'steals' is not allowed"):
        mine.edit({"chart": "steals"})


def resaved(cards, heading=str, cell=str):
    top, *rows = csv.reader(io.StringIO(as_file(cards, ".csv").decode("utf-8-sig")))
    text = io.StringIO()
    csv.writer(text).writerows([map(heading, top), *(map(cell, row) for row in rows)])
    return read_cards(text.getvalue().encode(), "set.csv")


@pytest.mark.parametrize("case", [str.upper, str.lower, str.title])
def test_a_sets_headings_in_any_letter_case(case):
    cards = [card.edit({"season": None}) if card.season else card for card in CARDS]
    assert resaved(cards, heading=case) == cards


def test_a_typeset_minus_sign():
    assert resaved(CARDS, cell=lambda cell: "\u2212" + cell[1:] if cell.startswith("-") else cell) == CARDS


@pytest.mark.parametrize(("key", "typed"), [("batting.K", "2,000"), ("batting.K", "2.000"), ("season.PA", "2,000")])
def test_a_mark_for_thousands_is_not_taken_for_a_decimal_point(key, typed):
    with pytest.raises(wb.InputError, match=f"row 2: {key}: '{typed}' can be read two ways"):
        resaved([AVERAGE.edit({key: 2000})], cell=lambda cell: typed if cell == "2000" else cell)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_text_that_a_spreadsheet_would_tidy_survives_one(suffix):
    teams = ["A\x01", "A\nB", "A  B ", "A\xa0B", "A\u200bB"]
    cards = [AVERAGE.edit({"season.team": team, "season.OPS": 1.078}) for team in teams]
    assert read_cards(as_file(cards, suffix), "set") == cards


def test_a_set_given_to_load_is_sent_to_load_cards():
    with pytest.raises(wb.InputError, match="load_cards"):
        wb.load(FORMAT_1 / "cards.xlsx")
