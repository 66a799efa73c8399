"""The files of format 1, and small changes to a file that it may well survive, so that the rules get to read them."""

import copy
from contextlib import suppress
from pathlib import Path

from workbench import InputError

FORMAT_1 = Path(__file__).parents[1] / "files" / "format_1"
FIXTURES = sorted(
    path.relative_to(FORMAT_1).as_posix() for path in FORMAT_1.rglob("*") if path.suffix in (".toml", ".json")
)
SYSTEMS = ["fourth_street", "dugout_steps", "run_rule", "reference"]

ODD = [None, -1, 0, 1, 2, 3, 9, 20, 99, 100, 1000, 10**30, 0.5, "", "x", [], {}, True, False]


def places(value, path=()):
    """The path of everything in some data, with its value."""
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        yield (*path, key), each
        if isinstance(each, dict | list):
            yield from places(each, (*path, key))


def damaged(data, rng, everywhere=None):
    """A copy with one value removed, or changed to an odd one or to another of its type from the same file."""
    everywhere = everywhere or list(places(data))
    path, old = rng.choice(everywhere)
    alike = [each for _, each in everywhere if type(each) is type(old)]
    new = rng.choice(alike if rng.random() < 0.5 else ODD)
    return with_value(data, path, new), (path, new)


def with_value(data, path, value):
    """None removes what is there."""
    first, *rest = path
    data = copy.copy(data)
    if rest or value is not None:
        data[first] = with_value(data[first], rest, value) if rest else value
    else:
        del data[first]
    return data


def at_the_ends(card, pick):
    """Each rating at the end of its range that `pick` chooses, if the other ratings allow."""
    for key in card.ratings():
        values = card.ratings()[key]
        with suppress(InputError):
            card = card.edit({key: pick((values[0], values[-1]))})
    return card
