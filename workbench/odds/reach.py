"""Which states of a chain can be reached, and which can finish. Both are asked before it is solved."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Mask = NDArray[np.bool_]


def reachable(steps: Any, starts: Mask) -> Mask:
    return can_finish(steps.T, starts)


def can_finish(steps: Any, ends: Mask) -> Mask:
    edges = sparse.csr_array(steps)
    found = ends
    while (more := found | (edges @ found.astype(float) > 0)).sum() > found.sum():
        found = more
    return found
