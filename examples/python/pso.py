"""swarmbench run --program 'py-pso=python3 pso.py' --alg py-pso,pso --data iris --budget 2000"""

from typing import Annotated

import numpy as np

from swarmbench import Trial, serve


def pso(
    trial: Trial,
    *,
    swarm: Annotated[int, "min=1 tune=5..100,log number of particles"] = 30,
    generations: Annotated[int, "min=1 moves of every particle"] = 100,
    inertia: Annotated[float, "tune=0.1..0.95 share of its velocity that a particle keeps"] = 0.72,
    pull: Annotated[float, "min=0 tune=0.5..2.5 towards the personal and the global best"] = 1.49,
) -> None:
    """PSO on k centres, in Python, evaluated by swarmbench"""
    points, rng = trial.points, trial.rng
    x = np.stack([points[rng.choice(len(points), trial.k, replace=False)] for _ in range(swarm)])
    v, best, best_cost = np.zeros_like(x), x.copy(), np.full(swarm, np.inf)
    for _ in range(generations):
        cost = trial.evaluate(x)  # one pass for each particle
        better = cost < best_cost
        best[better], best_cost[better] = x[better], cost[better]
        leader = best_cost.argmin()
        trial.propose(best[leader], best_cost[leader])
        if trial.done:
            return
        own, social = pull * rng.random((2, *x.shape))
        v = inertia * v + own * (best - x) + social * (best[leader] - x)
        x = x + v


if __name__ == "__main__":
    serve(pso, metered=True)
