"""A name stays text wherever it goes."""

import csv
import io
import re
from xml.etree import ElementTree

import pytest

import workbench as wb
from tests.support import leagues
from tests.support.damage import SYSTEMS
from tests.support.pages import downloads, problems
from workbench import views
from workbench.cli import main
from workbench.views.exports import to_csv

#: Markup, an attribute's end, a formula, a path, and mathematics that matplotlib cannot read.
NAME = r"""=1+1 <script>" onx="1 ../x $x^2$ $\no{$"""
#: These solve other systems' games, or fit a real team.
SLOW_TABS = {"compare": {"deck", "team", "running", "house"}}


def renamed(team):
    return team.edit({"name": NAME} | {f"{place}.name": NAME for place in team.places})


def assert_is_text(file_name, raw):
    assert re.fullmatch(r"\w+\.\w+", file_name)
    if file_name.endswith(".svg"):
        assert not [
            each for each in ElementTree.fromstring(raw).iter() if each.tag.endswith("}script") or "onx" in each.attrib
        ]
    if file_name.lower().endswith((".csv", ".eva")):
        cells = [cell for row in csv.reader(io.StringIO(raw.decode("utf-8-sig"))) for cell in row]
        assert not [cell for cell in cells if cell.startswith("=")]


def assert_shows_text(markup):
    assert "<script" not in markup and 'onx="1' not in markup


def writing_controls(markup):
    """What each control that saves or downloads would send. A PNG is the same figure as its SVG."""
    acts = set()
    for tag, inside in re.findall(r"<(?:button|select)([^>]*)>(.*?)</(?:button|select)>", markup, re.DOTALL):
        marks = dict(re.findall(r'data-(\w+)="([^"]*)"', tag))
        if re.match("download|save|export|retrosheet|event", marks.get("act", "")) and "png" not in tag:
            values = re.findall(r'<option[^>]* value="([^"]+)"', inside) or [""]
            acts |= {(marks["act"], marks.get("key", ""), value) for value in values}
    return sorted(acts)


def pages(system):
    away, home = map(renamed, wb.sample_teams(system))
    rules = wb.rules(system, innings=2)
    return {
        "designer": lambda: views.Designer(away.lineup[0]),
        "teams": lambda: views.TeamEditor(away),
        "table": lambda: views.GameTable(wb.Game(away, home, 1, rules=rules).play()),
        "strategy": lambda: views.Strategy(away, home, rules=rules),
        "compare": lambda: views.Comparison({NAME: rules, f"{NAME} 2": wb.rules(system, innings=1)}, away, home),
    }


@pytest.mark.parametrize("name", ["designer", "teams", "table", "strategy", "compare"])
def test_on_every_tab_of_a_page_and_in_what_it_writes(name, tmp_path, monkeypatch):
    (folder := tmp_path / "work").mkdir()
    monkeypatch.chdir(folder)
    page = pages("run_rule")[name]()
    offered, seen = downloads(page), ""
    panels = [each.removeprefix("_panel_") for each in page.trait_names() if each.startswith("_panel_")]
    for tab in sorted(set(re.findall(r'data-tab="(\w+)"', page._frame)) - SLOW_TABS.get(name, set())) or [""]:
        page.act("tab", tab)
        assert not problems(page)
        seen += "".join(map(page.html, panels))
    for act in writing_controls(seen + page._frame):
        page.act(*act)
        assert not problems(page)
        seen += page.html("message")
    page.close()
    assert "&lt;script&gt;" in seen
    assert_shows_text(seen)
    assert offered or name == "strategy"
    for file in offered:
        assert_is_text(*file)
    assert list(tmp_path.iterdir()) == [folder]


@pytest.mark.parametrize("system", SYSTEMS)
def test_on_a_card_a_sheet_and_an_event_file(system, tmp_path):
    away, home = map(renamed, wb.sample_teams(system))
    game = wb.Game(away, home, 1, rules=wb.rules(system, innings=1)).play()
    cards = [away.lineup[0], away.pitcher]
    for thing in (*cards, away, game, game.log, game.box_score(), wb.plate_appearance(*cards)):
        assert_shows_text(thing._repr_html_())
    (sheet,) = wb.print_sheets(cards, tmp_path / "sheet.svg")
    assert_is_text(sheet.name, sheet.read_bytes())
    assert_is_text("game.eva", game.to_retrosheet().encode())
    assert wb.load(game.save(tmp_path / "game.json")).away.name == NAME


def test_from_a_table_of_statistics_to_cards_and_a_season(tmp_path):
    name = "=1+1 <script> ../x $x^2$"
    files = [leagues.batting(team, 140) for team in (name, "Owls")]
    files += [leagues.pitching(team, 1260, 70, relievers=False) for team in (name, "Owls")]
    replay = wb.load_league(files, "reference").replay(1, seed=1, progress=False)
    assert "&lt;script&gt;" in replay._repr_html_()
    assert_shows_text(replay._repr_html_())
    assert_is_text("batters.csv", to_csv(replay.batters))
    (stats := tmp_path / "stats.csv").write_text(files[0])
    assert main(["make", str(stats), "--system", "reference", "-o", str(tmp_path / "out")]) == 0
    assert len(list(tmp_path.glob("out/1_1_script_x_x_2_*.toml"))) == 9
    assert len(list(tmp_path.iterdir())) == 2


def test_a_letter_that_xml_cannot_hold_is_refused():
    with pytest.raises(wb.InputError, match="name"):
        wb.load("reference/average_batter").edit({"name": "A\uffff"})
