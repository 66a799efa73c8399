"""A file is refused with an InputError, or else everything can be done with it."""

import json
import random
import zipfile
from contextlib import suppress
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench as wb
from tests.support.damage import FORMAT_1, SYSTEMS, at_the_ends, damaged, places
from tests.support.scoresheet import random_manager
from workbench.files.library import bundled_names, from_data, read
from workbench.league.spreadsheets import read_cards

FUZZ = settings(deadline=None, derandomize=True, database=None)
RANDOMS = st.integers(0, 2**32).map(random.Random)
APBA, DEALT = {"running": "apba_dvgc", "stealing": "apba_dvgc"}, {"running": "fast_action_cards", "deck": True}
HOSTED = {"apba_dvgc": APBA, "fast_action_cards": DEALT, "neutral": DEALT}


def played(away, home, rules):
    game = wb.Game(away, home, 1, rules=rules, managers=random_manager(1)).play()
    assert game.over and game.log.text() and game.to_retrosheet()


def use(thing):
    system, kind = "run_rule" if thing.system in HOSTED else thing.system, thing.get("kind")
    given = {"chart": {"charts": [thing]}, "park": {"park": thing}}.get(kind, {})
    rules = wb.rules(system, innings=2, **HOSTED.get(thing.system, {}), **given)
    away, home = wb.sample_teams(system)
    if kind == "team":
        away = thing
    elif kind is None:
        away = wb.team("Alike", [thing if thing.can_bat else away.lineup[0]] * 9, away.pitcher)
        home = home.replace(home.pitcher, thing) if thing.can_pitch else home
    assert sum(wb.result_codes(away.lineup[0], home.pitcher, rules=rules).values()) == 1
    played(away, home, rules)


@pytest.mark.parametrize("maker", [*SYSTEMS, *HOSTED])
def test_a_card_team_park_or_chart(maker):
    files = [wb.load(name).to_dict() for name in bundled_names() if name.startswith(maker) and "home" not in name]

    @settings(FUZZ, max_examples=30)
    @given(RANDOMS)
    def check(rng):
        data, _ = damaged(rng.choice(files), rng)
        try:
            thing = from_data(data, "mine.toml")
        except wb.InputError as error:
            assert str(error).startswith("mine.toml: ")
        else:
            with suppress(wb.InputError):
                use(thing)

    check()


@pytest.mark.parametrize("system", SYSTEMS[1:])
def test_a_saved_game(system):
    clean = json.loads((FORMAT_1 / system / "game.json").read_text("utf-8"))
    own = [each for each in places(clean) if not {"away", "home", "notes", "faces"} & set(each[0][:-1])]

    @settings(FUZZ, max_examples=40)
    @given(RANDOMS)
    def check(rng):
        try:
            game = read(json.dumps(damaged(clean, rng, own)[0]).encode(), "game.json")
        except wb.InputError as error:
            assert str(error).startswith("game.json: ")
        else:
            with suppress(wb.InputError):
                game.play("inning").box_score()
                assert read(game.to_json().encode(), "again.json").state == game.state

    check()


@settings(FUZZ, max_examples=25)
@given(st.integers(0, 10**6), st.integers(0, 20), st.text('<>"/=019eAx&', max_size=4), st.booleans())
def test_a_workbook_of_cards(at, length, patch, inside):
    def spoilt(raw):
        return raw[: at % len(raw)] + patch.encode() + raw[at % len(raw) + length :]

    raw, file = (FORMAT_1 / "cards.xlsx").read_bytes(), BytesIO()
    with zipfile.ZipFile(BytesIO(raw)) as book, zipfile.ZipFile(file, "w") as again:
        for name in book.namelist():
            again.writestr(name, spoilt(book.read(name)) if "sheet1" in name else book.read(name))
    try:
        assert read_cards(file.getvalue() if inside else spoilt(raw), "set.xlsx")
    except wb.InputError as error:
        assert str(error).startswith("set.xlsx")


@pytest.mark.parametrize("system", SYSTEMS)
def test_ratings_at_the_ends_of_their_ranges(system):
    away, home = wb.sample_teams(system)
    for pick, modules in ((min, {}), (max, APBA), (random.Random(1).choice, DEALT)):
        batter, pitcher = (at_the_ends(card, pick) for card in (away.lineup[0], home.pitcher))
        rules = wb.rules(system, innings=2, extra_runner=True, **modules)
        assert batter != away.lineup[0]
        assert sum(wb.plate_appearance(batter, pitcher, rules=rules).values()) == 1
        assert sum(wb.steal_odds(batter, pitcher, rules=rules).values()) == 1
        try:
            played(wb.team("Ends", [batter] * 9, pitcher), home, rules)
        except wb.InputError as error:
            assert "without a third out" in str(error) or "still tied" in str(error)


def test_every_fault_in_a_modules_table_is_listed():
    with pytest.raises(wb.InputError) as error:
        wb.load("reference/average_batter").edit({"fast_action_cards": {"br": 99, "arm": 99}})
    assert [fault.key for fault in error.value.faults] == ["fast_action_cards.br", "fast_action_cards.arm"]


def test_a_misspelt_kind_is_not_blamed_on_a_modules_name():
    with pytest.raises(wb.InputError, match=r"^mine.toml: kind: .*Did you mean 'chart'"):
        from_data(wb.load("apba_dvgc/charts/scale").to_dict() | {"kind": "chrat"}, "mine.toml")


def test_a_season_too_large_for_a_float():
    with pytest.raises(wb.InputError, match=r"season\.PA"):
        wb.load("reference/average_batter").edit({"season.PA": 10**400})
