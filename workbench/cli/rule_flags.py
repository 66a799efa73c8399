"""The flags that choose a rule set."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import Any

from workbench.baseball.rules import Rules
from workbench.errors import InputError, shown
from workbench.files import disk
from workbench.files.rule_sets import rules

_WORDS = {"none": None, "true": True, "false": False}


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
        found[name] = _value(text)
    return found


def _value(text: str) -> Any:
    """A value as TOML writes it. Anything else is text."""
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    try:
        return disk.parse(f"value = {text}", "")["value"]
    except InputError:
        return text


def chosen_rules(system: str, given: Namespace) -> Rules:
    options = settings(given.rule)
    if "system" in options:
        raise InputError(f"--rule: system is not an option. These cards are for {system}.")
    return rules(system, **{"park": given.park, "charts": given.chart, **options})
