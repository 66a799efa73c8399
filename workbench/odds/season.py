"""The averages of the real season that a card stands for."""

from __future__ import annotations

from workbench.files.card import Card


def real_line(card: Card, pitching: bool) -> dict[str, float]:
    """Whichever of "avg", "obp" and "slg" the card's [season] is enough to give.

    A pitcher's at-bats, if they are not given, are taken as his outs and his hits.
    """
    line = {key: value for key, value in (card.season or {}).items() if not isinstance(value, str)}
    if "H" not in line or pitching != card.can_pitch:
        return {}
    hits, passes = line["H"], line.get("BB", 0) + line.get("HBP", 0)
    if "AB" in line:
        at_bats = line["AB"]
    elif faced := line.get("PA", line.get("BF")):
        at_bats = faced - passes - line.get("SF", 0) - line.get("SH", 0)
    else:
        at_bats = line["outs"] + hits if "outs" in line else 0
    if at_bats <= 0:
        return {}
    rates = {"avg": hits / at_bats}
    if "BB" in line:
        rates["obp"] = (hits + passes) / (at_bats + passes + line.get("SF", 0))
    if {"2B", "3B", "HR"} <= line.keys():
        rates["slg"] = (hits + line["2B"] + 2 * line["3B"] + 3 * line["HR"]) / at_bats
    return rates
