from typing import Annotated

import numpy as np

from swarmbench import Trial, serve


def gwo(
    trial: Trial,
    *,
    wolves: Annotated[int, "min=3 tune=5..100,log size of the pack"] = 30,
    decay: Annotated[float, "min=0 tune=0.25..4,log exponent of the schedule"] = 2.0,
) -> None:
    """grey wolf optimiser with a nonlinear schedule"""
    rng = trial.rng
    pack = rng.uniform(trial.low, trial.high, (wolves, len(trial.low)))  # a wolf is k centres in one row
    leaders, leader_costs = pack[:0], np.empty(0)

    generations = trial.generations(wolves)
    for generation in range(generations):
        costs = trial.fitness(pack)  # one function evaluation for each wolf
        known = np.concatenate([leaders, pack])
        known_costs = np.concatenate([leader_costs, costs])
        best = known_costs.argsort(kind="stable")[:3]
        leaders, leader_costs = known[best], known_costs[best]

        a = 2 * (1 - generation / generations) ** decay
        u, v = rng.random((2, 3, *pack.shape))
        targets = leaders[:, np.newaxis]
        distances = np.abs(2 * v * targets - pack)
        pack = (targets - a * (2 * u - 1) * distances).mean(axis=0)
        pack = pack.clip(trial.low, trial.high)


serve(gwo, metered=True)
