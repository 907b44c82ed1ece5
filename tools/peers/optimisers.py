"""Runs the general-purpose optimisers of pygmo, SciPy, pymoo and cma on the sum of distances.

From the module's root:

    python3 tools/peers/optimisers.py values pygmo scipy pymoo cma > algorithms/testdata/optimiser-peers.csv
    python3 tools/peers/optimisers.py time gwo iris 3

The first writes the values that algorithms/optimisers_test.go sets ours beside. The second
prints pygmo's CPU seconds for an evaluation, which the section "optimisers" of peers asks for.
A library is imported only when it is used, so each may come from an environment of its own.
"""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

Array = NDArray[np.float64]

INSTANCES = [("iris", 3), ("wine", 3), ("glass", 6)]
POPULATION = 50
GENERATIONS = 199  # after the first population, which makes 10,000 evaluations
EVALUATIONS = POPULATION * (GENERATIONS + 1)
RUNS = 15


class Clustering:
    """The sum of distances to the nearest of k centres, in the form of a pygmo problem."""

    def __init__(self, name: str, k: int) -> None:
        cells = np.loadtxt(f"datasets/data/{name}.csv", delimiter=",", skiprows=1, dtype=str)
        self.points = cells[:, :-1].astype(float)
        self.k = k
        self.low = np.tile(self.points.min(axis=0), k)
        self.high = np.tile(self.points.max(axis=0), k)

    def cost(self, x: Array) -> float:
        # Centres come first, since NumPy is faster at the minimum over a few long rows.
        return float(cdist(x.reshape(self.k, -1), self.points).min(axis=0).sum())

    def fitness(self, x: Array) -> list[float]:
        return [self.cost(x)]

    def get_bounds(self) -> tuple[Array, Array]:
        return self.low, self.high


def evolve(method: str, problem: Clustering, seed: int) -> Any:  # noqa: ANN401 (pygmo ships no types)
    import pygmo

    rand_1_bin = 7
    algorithm = {
        "gwo": pygmo.gwo(GENERATIONS, seed=seed),
        "de": pygmo.de(GENERATIONS, F=0.5, CR=0.9, variant=rand_1_bin, ftol=0, xtol=0, seed=seed),
        "cma-es": pygmo.cmaes(GENERATIONS, sigma0=0.3, ftol=0, xtol=0, force_bounds=True, seed=seed),
    }[method]
    return pygmo.algorithm(algorithm).evolve(pygmo.population(problem, POPULATION, seed=seed + RUNS))


def pygmo_gwo(problem: Clustering, seed: int) -> float:
    return float(evolve("gwo", problem, seed).champion_f[0])


def pygmo_de(problem: Clustering, seed: int) -> float:
    return float(evolve("de", problem, seed).champion_f[0])


def pygmo_cmaes(problem: Clustering, seed: int) -> float:
    return float(evolve("cma-es", problem, seed).champion_f[0])


def scipy_de(problem: Clustering, seed: int) -> float:
    from scipy.optimize import differential_evolution

    rng = np.random.default_rng(seed)
    result = differential_evolution(
        problem.cost,
        list(zip(problem.low, problem.high, strict=True)),
        strategy="rand1bin",
        mutation=0.5,
        recombination=0.9,
        init=rng.uniform(problem.low, problem.high, (POPULATION, problem.low.size)),
        maxiter=GENERATIONS,
        updating="deferred",
        tol=0,
        polish=False,
        rng=rng,
    )
    return float(result.fun)


def pymoo_ga(problem: Clustering, seed: int) -> float:
    from pymoo.algorithms.soo.nonconvex.ga import GA
    from pymoo.operators.crossover.sbx import SBX
    from pymoo.operators.mutation.pm import PM
    from pymoo.optimize import minimize
    from pymoo.problems.functional import FunctionalProblem

    size = problem.low.size
    algorithm = GA(POPULATION, crossover=SBX(eta=15, prob=0.9), mutation=PM(eta=20, prob=1.0, prob_var=1 / size))
    wrapped = FunctionalProblem(size, problem.cost, xl=problem.low, xu=problem.high)
    return float(minimize(wrapped, algorithm, ("n_eval", EVALUATIONS), seed=seed).F[0])


def cma_ipop(problem: Clustering, seed: int) -> float:
    import cma

    rng = np.random.default_rng(seed)
    costs: list[float] = []

    def cost(unit: Array) -> float:
        costs.append(problem.cost(problem.low + unit * (problem.high - problem.low)))
        return costs[-1]

    options = {"bounds": [0, 1], "maxfevals": EVALUATIONS, "seed": seed, "verbose": -9}
    cma.fmin2(cost, lambda: rng.random(problem.low.size), 0.3, options, restarts=9)
    return min(costs[:EVALUATIONS])


PEERS: list[tuple[str, str, Callable[[Clustering, int], float]]] = [
    ("gwo", "pygmo", pygmo_gwo),
    ("de", "pygmo", pygmo_de),
    ("cma-es:population=50:growth=1", "pygmo", pygmo_cmaes),
    ("de", "scipy", scipy_de),
    ("ga", "pymoo", pymoo_ga),
    ("cma-es", "cma", cma_ipop),
]


def print_values(peers: list[str]) -> None:
    """A line has the method, the library, the data set and the value of each run."""
    for method, peer, run in PEERS:
        if peer not in peers:
            continue
        for name, k in INSTANCES:
            problem = Clustering(name, k)
            values = sorted(run(problem, seed) for seed in range(1, RUNS + 1))
            release = f"{peer} {sys.modules[peer].__version__}"
            print(method, release, name, " ".join(f"{v:.7g}" for v in values), sep=",", flush=True)


def seconds_per_evaluation(method: str, problem: Clustering) -> float:
    """The least of three runs."""
    times = []
    for seed in range(1, 4):
        start = time.process_time()
        population = evolve(method, problem, seed)
        times.append((time.process_time() - start) / population.problem.get_fevals())
    return float(min(times))


if __name__ == "__main__":
    if sys.argv[1] == "values":
        print_values(sys.argv[2:])
    else:
        print(json.dumps(seconds_per_evaluation(sys.argv[2], Clustering(sys.argv[3], int(sys.argv[4])))))
