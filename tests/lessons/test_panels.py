"""The panels, worked through their controls with no browser."""

import pytest

import workbench as wb
from tests.support.pages import downloads, problems, text
from workbench.views import lessons

ACTIVITIES = [getattr(lessons, name) for name in lessons.__all__ if name not in ("Exercises", "Masthead")]


@pytest.mark.parametrize("kind", ACTIVITIES)
def test_each_setting_draws_at_both_ends(kind):
    activity = kind(seed=1)
    page = activity.page
    assert "Answer" not in text(page, "exact")
    for name in [None, *activity.choices()]:
        values = list(activity.choices()[name][1]) if name else [None]
        for value in dict.fromkeys([values[0], values[-1]]):
            if name:
                page.act("choose", name, str(value))
                assert not text(page, "tally")
            page.act("predict", value="1/4")
            page.act("try", str(activity.batches[0]))
            page.act("reveal")
            assert not problems(page)
            assert "You predicted" in text(page, "exact")
            assert text(page, "tally")


def test_a_class_throws_two_dice():
    page = lessons.SampleSpace("2d6", "exactly", 7).page
    for throw in ("3 4", "6,6", "16"):
        page.act("thrown", value=throw)
    for slip, advice in (("7 1", "from 1 to 6"), ("3", "one number for the red die"), ("<b>", "not a throw")):
        page.act("thrown", value=slip)
        assert advice in text(page, "tries")
        assert "<b>" not in page.html("tries")
    assert "2 of 3 rolls (66.7%)" in text(page, "tally")
    assert "cell lit" not in page.html("figures")
    page.act("reveal")
    assert page.html("figures").count("cell lit") == 6
    assert "1/6, or 16.7%" in text(page, "exact")


def test_a_prediction_that_cannot_be_a_chance():
    page = lessons.SampleSpace().page
    page.act("predict", value="25")
    assert "from 0 to 1" in text(page, "predict")
    page.act("reveal")
    assert "You predicted" not in text(page, "exact")


def test_an_at_bat_by_hand_can_be_taken_back():
    page = lessons.AtBat("strikeout").page
    for face in ("3", "9", "00", "50"):
        page.act("face", value=face)
    assert "100 for getting on base" in text(page, "tries")
    assert "1 of 1 at-bat" in text(page, "tally")
    page.act("undo")
    assert not text(page, "tally")
    page.act("face", value="51")
    assert "It is a fielded out" in text(page, "tries")
    assert "0 of 1 at-bat" in text(page, "tally")


def test_the_tree_refuses_another_games_cards():
    with pytest.raises(wb.InputError, match="run_rule cards"):
        lessons.AtBat("hit", wb.load("fourth_street/joe_hitter"), wb.load("fourth_street/joe_pitcher"))


def test_a_small_inning_by_hand():
    page = lessons.SmallInning().page
    for face in "12635":
        page.act("batter", face)
    assert "1 run in all" in text(page, "tries")
    assert "1 inning gave 1.000 runs" in text(page, "tally")


def test_each_mix_keeps_its_own_tries():
    page = lessons.GuessThePitch(seed=1).page
    for top in ("20", "5", "20"):
        page.act("dial", value=top)
        page.act("try", "10")
    assert "threw the breaking ball" in text(page, "tally")
    assert "of 20 duels" in text(page, "tally")
    assert page.html("figures").count('class="tried"') == 2


@pytest.mark.parametrize("kind", ACTIVITIES)
def test_the_saved_example_leaves_the_live_panel_alone(kind):
    activity = kind()
    before = {name: draw() for name, draw in activity.parts().items()}
    assert "Answer:" in activity.saved()
    assert {name: draw() for name, draw in activity.parts().items()} == before


def test_worksheets_hold_no_answers_and_the_key_holds_them_all():
    panel = lessons.Exercises(1, variant=4)
    page, offered = panel.page, downloads(panel.page)
    page.act("copies", value="3")
    page.act("copies", value="1000")
    assert "from 1 to 60" in text(page, "teacher")
    for kind in ("worksheets", "key"):
        page.act("download", kind)
    (_, worksheets), (name, key) = offered
    assert name == "lesson_1_key.html"
    assert all(b"Variant 6" in sheet and b"Variant 7" not in sheet for sheet in (worksheets, key))
    assert (worksheets.count(b"throws count"), key.count(b"throws count")) == (0, 15)
