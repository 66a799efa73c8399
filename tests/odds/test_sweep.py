from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction as F

import pytest
from matplotlib.figure import Figure

import workbench as wb
from tests.support import toy

BATTER = toy.batter({"HR": 1, "out": 3})


def turn(card):
    return wb.plate_appearance(card, toy.pitcher())


def test_a_distribution_gives_a_column_for_each_outcome():
    table = wb.sweep(BATTER, "batting.HR", range(3), turn)
    assert (table.index.name, list(table)) == ("batting.HR", ["HR", "out"])
    assert table.HR.tolist() == [0, F(1, 4), F(2, 5)]
    assert table.HR.idxmax() == 2
    with ThreadPoolExecutor(2) as threads:
        assert wb.sweep(BATTER, "batting.HR", range(3), turn, executor=threads).equals(table)


def test_fractions_plot_and_print_as_decimals():
    table = wb.sweep(BATTER, "batting.HR", [1, 2], lambda card: turn(card).avg)
    for part in (table, table["value"], table[["value"]]):
        assert part.plot(ax=Figure().subplots()).lines[0].get_xydata().tolist() == [[1, 0.25], [2, 0.4]]
        assert "0.25" in repr(part) and "1,0.25" in part.to_csv()
    assert table.round(1).value[2] == 0.4


def test_a_key_that_a_plain_mapping_lacks_is_not_a_zero():
    table = wb.sweep(BATTER, "batting.HR", [0, 1], lambda card: {"a": 1, "b": 2} if card.batting["HR"] else {"a": 3})
    assert table.b.isna().tolist() == [True, False]


def test_a_pair_gives_two_columns():
    table = wb.sweep(BATTER, "batting.HR", [1], lambda card: (turn(card).avg, turn(card).slg))
    assert table.loc[1].tolist() == [F(1, 4), 1]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (("card", "batting.HR", [1], turn), "not a card"),
        ((BATTER, ["batting"], [1], turn), "key"),
        ((BATTER, "batting.HR", 5, turn), "values"),
        ((BATTER, "batting.HR", range(10**9), turn), "at most"),
        ((BATTER, "batting.HR", [1], "avg"), "measure"),
        ((BATTER, "batting.HR", [1], lambda card: None), "returned None"),
    ],
)
def test_bad_arguments(arguments, named):
    with pytest.raises(wb.InputError, match=named):
        wb.sweep(*arguments)
