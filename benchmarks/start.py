"""What it costs to begin: `import workbench` in a fresh Python, beside pandas."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator

from benchmarks.harness import Figure, job


def _import_seconds(module: str, bytecode: str) -> float:
    """The first run writes the bytecode, as an installer does, and is not counted."""
    code = f"import time; start = time.process_time(); import {module}; print(time.process_time() - start)"
    environment = {**os.environ, "PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
    runs = [float(subprocess.check_output([sys.executable, "-c", code], env=environment)) for _ in range(6)]
    return statistics.median(runs[1:])


@job
def importing() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as bytecode:
        ours, peer = (_import_seconds(module, bytecode) for module in ("workbench", "pandas"))
    yield Figure("import workbench", ours, "s", at_most=0.5)
    yield Figure("time against importing pandas", ours / peer, "times")
