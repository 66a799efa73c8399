"""Open every card, team, park, chart and saved game in a folder, and list every fault."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace

from workbench.errors import InputError
from workbench.files import disk
from workbench.files.library import load

_KINDS = (".toml", ".json")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", help="a folder, with those inside it; or one file")


def run(given: Namespace) -> int:
    root = disk.as_path(given.folder)
    paths = [root]
    if os.path.isdir(root):  # noqa: PTH112 (os.path answers False where Path would raise)
        found = (path for path in root.rglob("*") if path.suffix.lower() in _KINDS and not path.is_dir())
        paths = sorted(path for path in found if not any(part.startswith(".") for part in path.relative_to(root).parts))
    if not paths:
        raise InputError(f"{root}: holds no .toml or .json file.")
    faulty = 0
    for path in paths:
        try:
            load(path)
        except InputError as error:
            print(error, file=sys.stderr)
            faulty += 1
    print(f"{len(paths)} file{'s' * (len(paths) > 1)} checked: {f'{faulty} with faults' if faulty else 'no faults'}.")
    return 2 if faulty else 0
