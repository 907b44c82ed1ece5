"""SciPy's differential evolution, for `go test -tags full -bench Evolution ./examples`.

With --alone it computes its costs itself, with cdist in its fastest form.
"""

import sys

import numpy as np
from scipy.optimize import differential_evolution
from scipy.spatial.distance import cdist

from swarmbench import Array, Trial, serve


def search(trial: Trial) -> None:
    points, k = trial.points, trial.k

    def alone(candidate: Array) -> float:
        nearest = cdist(candidate.reshape(k, -1), points, "sqeuclidean").min(axis=0)
        return float((nearest if trial.objective == "sse" else np.sqrt(nearest)).sum())

    fitness = alone if "--alone" in sys.argv else trial.fitness
    generations = 10_000 // (15 * len(trial.low))
    found = differential_evolution(fitness, trial.bounds, seed=trial.seed, maxiter=generations, tol=0, polish=False)
    trial.propose(found.x, found.fun)


serve(search, objective="contest")
