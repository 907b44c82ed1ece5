"""The search of pso.py with its costs from SciPy: the peer in `go test -tags full -bench PSO ./examples`."""

import sys
from unittest.mock import patch

import numpy as np
from scipy.spatial.distance import cdist

from pso import pso
from swarmbench import Array, Trial, serve


def usual(trial: Trial, candidates: Array) -> Array:
    return np.array([cdist(trial.points, centers, "sqeuclidean").min(axis=1).sum() for centers in candidates])


def transposed(trial: Trial, candidates: Array) -> Array:
    """With the centres first, NumPy takes the minimum of whole rows, which is faster."""
    return np.array([cdist(centers, trial.points, "sqeuclidean").min(axis=0).sum() for centers in candidates])


if __name__ == "__main__":
    with patch.object(Trial, "evaluate", transposed if "--transposed" in sys.argv else usual):
        serve(pso)
