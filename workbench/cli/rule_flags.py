"""The flags that choose a rule set."""

from __future__ import annotations

import tomllib
from argparse import ArgumentParser, Namespace
from typing import Any

from workbench.baseball.rules import Rules
from workbench.errors import InputError, shown
from workbench.files.rule_sets import rules


def add_rule_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--rule", action="append", default=[], metavar="NAME=VALUE", help="an option, such as innings=7 or fatigue=none"
    )
    parser.add_argument("--park", help="a park's file or bundled name")
    parser.add_argument(
        "--chart", action="append", default=[], help="a chart's file, to use in place of the bundled one"
    )


def settings(pairs: list[str]) -> dict[str, Any]:
    found = {}
    for pair in pairs:
        name, equals, text = (part.strip() for part in pair.partition("="))
        if not equals:
            raise InputError(f"{shown(pair)} is not allowed. Give NAME=VALUE.")
        try:
            found[name] = None if text.lower() == "none" else tomllib.loads(f"value = {text.lower()}")["value"]
        except ValueError:
            found[name] = text
    return found


def chosen_rules(system: str, given: Namespace) -> Rules:
    return rules(system, **{"park": given.park, "charts": given.chart, **settings(given.rule)})
