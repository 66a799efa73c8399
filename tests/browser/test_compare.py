"""The comparison page, as a researcher uses it: through `workbench lab`, in Chromium, with no network."""

import pandas as pd
from playwright.sync_api import expect

import workbench as wb
from tests.support.browser import WINDOW, settle


def test_a_house_rule_moves_the_figures_and_its_download_makes_them_again(page, lab, tmp_path):
    notebook = (lab.folder / "compare.ipynb").read_text("utf-8")
    (lab.folder / "softball.ipynb").write_text(notebook.replace("Comparison()", "Comparison('run_rule')"), "utf-8")
    page.goto(lab.page("softball"))
    settle(page)
    page.get_by_role("tab", name="House rule").click()
    innings = page.locator('[data-act="house_option"][data-key="innings"]')
    innings.fill("9")
    innings.press("Enter")

    odds = wb.game_odds(*wb.sample_teams("run_rule"), rules=wb.rules("run_rule", innings=9))
    panel = page.locator('[data-panel="house"]')
    expect(panel.locator('.tile [data-figure="runs_away"]')).to_have_text(f"{odds.runs['away'].mean():.2f}")
    expect(panel).to_contain_text("These games are of 7 and 9 innings")
    box = panel.bounding_box()
    assert box["x"] + box["width"] <= WINDOW["width"] and box["y"] + box["height"] <= WINDOW["height"]

    with page.expect_download() as download:
        panel.get_by_role("button", name="CSV").click()
    download.value.save_as(tmp_path / "house.csv")
    saved = pd.read_csv(tmp_path / "house.csv")
    assert (wb.remake(tmp_path / "house.csv").value - saved.value).abs().max() < 1e-12
