"""The peers' side of the benchmarks: peers.py JOB DIR D K THREADS prints JSON."""

import json
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

Matrix = NDArray[np.float64]


def fastest(work: Callable[[], object]) -> float:
    """Return the least seconds of repeated calls."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < 0.3:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def lloyd_step(x: Matrix, starts: Matrix) -> float:
    """Time a step at the margin, so that a fit's checks and set-up do not count."""

    def descents(limit: int) -> tuple[float, int]:
        models = [KMeans(len(c), init=c, n_init=1, tol=0, max_iter=limit) for c in starts]
        seconds = fastest(lambda: [model.fit(x) for model in models])
        # A fit that is cut off assigns the points once more.
        return seconds, sum(m.n_iter_ + (m.n_iter_ == limit) for m in models)

    (whole, steps), (fixed, first) = descents(300), descents(1)
    return (whole - fixed) / (steps - first) if steps > first else whole / steps


def passes(x: Matrix, starts: Matrix, power: float) -> dict[str, float]:
    def cost(centers: Matrix) -> float:
        return float(cdist(x, centers, "sqeuclidean").min(axis=1).sum())

    def cost_transposed(centers: Matrix) -> float:
        return float(cdist(centers, x, "sqeuclidean").min(axis=0).sum())

    def khm(centers: Matrix) -> float:
        terms = np.maximum(cdist(centers, x, "sqeuclidean"), 1e-30) ** (-power / 2)
        return float((len(centers) / terms.sum(axis=0)).sum())

    return {
        "Lloyd": lloyd_step(x, starts),
        "Cost": fastest(lambda: [cost(c) for c in starts]) / len(starts),
        "Transposed": fastest(lambda: [cost_transposed(c) for c in starts]) / len(starts),
        "KHM": fastest(lambda: [khm(c) for c in starts]) / len(starts),
    }


def fits(x: Matrix, k: int) -> dict[str, list[float]]:
    """Fit with the default settings from five seeds, after one fit to warm up."""
    KMeans(2, n_init=1).fit(x[:100])
    seconds, sses = [], []
    for seed in range(5):
        start = time.perf_counter()
        sses.append(KMeans(k, n_init=1, random_state=seed).fit(x).inertia_)
        seconds.append(time.perf_counter() - start)
    return {"Seconds": seconds, "SSE": sses}


def main() -> None:
    job, _, power = sys.argv[1].partition(":")
    folder, (d, k, threads) = Path(sys.argv[2]), map(int, sys.argv[3:])
    x = np.fromfile(folder / "points", "<f8").reshape(-1, d)
    starts = np.fromfile(folder / "starts", "<f8").reshape(-1, k, d)
    warnings.simplefilter("ignore")
    with threadpool_limits(threads):
        print(json.dumps(fits(x, k) if job == "fits" else passes(x, starts, float(power))))


if __name__ == "__main__":
    main()
