"""Run every job in this folder, or those named. Exits with 1 if a target is missed."""

from __future__ import annotations

import argparse
import multiprocessing
import os
import pkgutil
import platform
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path

from benchmarks.harness import JOBS, run


def main() -> int:
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if not module.name.startswith("_"):
            import_module(f"benchmarks.{module.name}")
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("jobs", nargs="*", help=f"a file, a job or both: {', '.join(JOBS)}")
    wanted = parser.parse_args().jobs
    for name in wanted:
        if not any(name in (each, *each.split(".")) for each in JOBS):
            parser.error(f"there is no job {name!r}. The jobs are {', '.join(JOBS)}.")
    print(f"Python {platform.python_version()} on {platform.platform(terse=True)}, {platform.machine()}")
    missed = False
    for name, measure in JOBS.items():
        if not wanted or {name, *name.split(".")} & set(wanted):
            print(name, flush=True)
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
                missed |= fresh.submit(run, measure).result()
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
