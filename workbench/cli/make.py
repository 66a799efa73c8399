"""Make cards from a table of statistics, and write them as sheets to print, a spreadsheet or card files."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace

import workbench as wb
from workbench.errors import InputError, one_of
from workbench.files import disk
from workbench.files.card import Card

_KINDS = (".pdf", ".svg", ".csv", ".xlsx", ".toml", "")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "stats", nargs="+", help="a CSV, TSV, xlsx or HTML table; batting and pitching may be two files"
    )
    parser.add_argument("--system", default="fourth_street")
    parser.add_argument(
        "--league", default="2013", help="a major-league year, or a file or folder of your own league's (%(default)s)"
    )
    outputs = "a .pdf, .svg, .csv or .xlsx; a .toml for a team; or a folder of cards. It may be repeated (cards.pdf)"
    parser.add_argument("-o", "--out", action="append", metavar="FILE", help=outputs)
    parser.add_argument("--paper", default="letter", choices=("letter", "a4"))


def _each_to_its_file(cards: list[Card], folder: disk.PathLike) -> None:
    """No file that is already there is replaced."""
    root = disk.make_folder(disk.as_path(folder))
    for card in cards:
        card.save(disk.unused_path(root, card.name, ".toml"))


def run(given: Namespace) -> None:
    from workbench.league.own_files import players_in
    from workbench.league.record import mainly_pitches
    from workbench.odds.progress import progress_bar

    outs = [disk.as_path(each) for each in given.out or ["cards.pdf"]]
    kinds = [one_of(f"{out}: the file's type", out.suffix, _KINDS) for out in outs]
    for out in outs:
        if out.suffix:
            disk.writable(out)
        if any(os.path.realpath(out) == os.path.realpath(disk.as_path(source)) for source in given.stats):
            raise InputError(f"{out}: is the table being read. Give another name for the cards.")
    records, notes = players_in(given.stats)
    league = wb.load_league(given.league, given.system)
    for note in notes:
        print(note, file=sys.stderr)
    pitchers = {record.id for record in records if record.role == "pitcher" and mainly_pitches(record)}
    wanted = [record for record in records if record.role == "pitcher" or record.id not in pitchers]
    cards = []
    with progress_bar(len(wanted), "cards") as bar:
        for record in wanted:
            cards.append(league.fit(record))
            bar.update()
    for out, kind in zip(outs, kinds, strict=True):
        if kind in (".pdf", ".svg"):
            wb.print_sheets(cards, out, paper=given.paper)
        elif kind in (".csv", ".xlsx"):
            wb.save_cards(cards, out)
        elif kind:
            league.team(given.stats).save(out)
        else:
            _each_to_its_file(cards, out)
        print(f"Wrote {out}.")
    print(f"{len(cards)} card{'s' * (len(cards) != 1)} for {league.system}, fitted against {league.name}.")
