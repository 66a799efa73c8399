"""Saved games."""

import json
import random
from contextlib import suppress

import pytest

import workbench as wb
from tests.support.scoresheet import make_random_change, random_manager
from workbench.files.library import read


def reopened(game):
    return read(game.to_json().encode(), "game.json")


def test_a_game_opens_as_it_was_and_plays_on_the_same(teams, tmp_path):
    rules = wb.rules(weather="april", innings=7, designated_hitter=False)
    game, rng = wb.Game(*teams, 2, rules=rules, start={"inning": 2, "score": [1, 0]}), random.Random(2)
    for _ in range(30):
        game.step()
        make_random_change(game, rng)
    opened = wb.load(game.save(tmp_path / "game.json"))
    assert (opened.state, opened.rules, opened.home) == (game.state, rules, game.home)
    assert opened.log.text(explain=True) == game.log.text(explain=True)
    opened.undo()
    game.undo()
    assert opened.play().log == game.play().log


def test_a_game_saved_in_mid_step_waits_for_the_same_thing(teams):
    managers = (random_manager(3), "person")
    game, rng = wb.Game(*teams, 3, dice=[50], managers=managers, start={"bases": "1-3"}), random.Random(3)
    for _ in range(25):
        waiting = game.pending or game.step()
        opened = reopened(game)
        assert (opened.pending, opened.log) == (waiting, game.log)
        game.answer(rng.choice(waiting.options))


def test_undo_gives_a_script_its_faces_back_after_opening(teams):
    seeded = wb.Game(*teams, 3).play("half")
    opened = reopened(wb.Game(*teams, 3, dice=[face for entry in seeded.log for face in entry.faces]).play("half"))
    opened.undo()
    opened.undo()
    assert opened.play("half").log == seeded.log


@pytest.mark.parametrize(
    ("key", "value", "problem"),
    [
        ("format", 2, "Upgrade"),
        ("seed", "x", "seed"),
        ("rules", {}, "rules: it is damaged"),
        ("home", {"format": 1}, "system: is missing"),
        ("start", {"outs": 7}, "outs"),
        ("thrown", [500], "the step under way"),
    ],
)
def test_damage_is_named(teams, key, value, problem):
    game = wb.Game(*teams, 1, dice="person")
    game.step()
    with pytest.raises(wb.InputError, match=f"^game.json: .*{problem}"):
        read(json.dumps({**json.loads(game.to_json()), key: value}).encode(), "game.json")


def places(value):
    """Every holder and key in some data."""
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(each, dict | list) and key not in ("notes", "faces", "away", "home"):
            yield from places(each)


def test_a_damaged_game_is_refused_or_can_be_played_out(teams):
    game, rng = wb.Game(*teams, 6, rules=wb.rules(innings=2), start={"bases": "1--"}), random.Random(6)
    for _ in range(4):
        game.step()
        make_random_change(game, rng)
    game.hand_over(dice="person", managers="person")
    game.step()
    game.answer(game.pending.options[0])
    text, refused = game.to_json(), 0
    for _ in range(150):
        data = json.loads(text)
        holder, key = rng.choice(list(places(data)))
        holder[key] = rng.choice(
            [None, -1, 0, 1, 3, 99, 10**30, 1.5, "", "x", "K", "error", "switch", [], [[]], {}, True]
        )
        if rng.random() < 0.2:
            del holder[key]
        refused += 1
        with suppress(wb.InputError):
            opened = read(json.dumps(data).encode(), "game.json")
            refused -= 1
            opened.hand_over()
            opened.play().log.text(explain=True)
            opened.box_score()
    assert 60 < refused < 150
