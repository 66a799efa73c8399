"""Charts that an owner of the game types in."""

import pytest

import workbench as wb
from tests.support.fourth_street import off_the_bat


def test_a_typed_chart_replaces_its_stand_in(tmp_path):
    rows = [{"top": 20, "code": 48, "text": "A bird carries the ball over the wall."}]
    typed = wb.load("fourth_street/charts/weird_plays").edit({"stand_in": False, "basis": None, "rows": rows})
    rules = wb.rules(charts=[typed.save(tmp_path / "weird_plays.toml")])
    assert off_the_bat(1, [3], rules=rules) == "HR BH"


@pytest.mark.parametrize(
    ("key", "value", "problem"),
    [
        ("cases", [["1--", "Bx1(63)"]], "none applies"),
        ("cases", [["***", "1-3 B-1"]], "passes or joins"),
        ("cases", [["***", "B>1"]], "not a move"),
        ("cases", [["too_out", "Bx1(63)"]], "two_out"),
        ("fielder", 0, "fielder"),
    ],
)
def test_a_slip_in_a_typed_row_is_named(key, value, problem):
    with pytest.raises(wb.InputError, match=f"rows.66.*{problem}"):
        wb.load("fourth_street/charts/results").edit({f"rows.66.{key}": value})
