"""What is asked of any chain: which states can be reached, which can finish, and its solution."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import splu

Mask = NDArray[np.bool_]


def reachable(steps: Any, starts: Mask) -> Mask:
    return can_finish(steps.T, starts)


def can_finish(steps: Any, ends: Mask) -> Mask:
    edges = sparse.csr_array(steps)
    found = ends
    while (more := found | (edges @ found.astype(float) > 0)).sum() > found.sum():
        found = more
    return found


def solver(steps: Any) -> Any:
    """The factors of 1 - `steps`. Without pivoting no terms cancel, so what cannot happen stays exactly 0."""
    matrix = sparse.csc_array(sparse.eye_array(steps.shape[0], format="csr") - steps)
    return splu(matrix, diag_pivot_thresh=0, options={"SymmetricMode": True})
