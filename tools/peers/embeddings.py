"""The peers' side of the sections on embeddings, all in float32.

embeddings.py make FILE N D CLUSTERS   writes data that is like learned embeddings
embeddings.py fit FILE K SEEDS         prints the peers' fits as JSON
"""

import json
import sys
import time
import warnings
from collections.abc import Callable

import faiss
import numpy as np
import sklearn.cluster
import sklearn.metrics
import sklearnex.cluster
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

Matrix = NDArray[np.float32]
Fit = Callable[[Matrix, int, int], Matrix]


def make(n: int, d: int, clusters: int) -> Matrix:
    """Return overlapping clusters with a decaying spectrum, rotated at random, in rows of length 1."""
    random = np.random.default_rng([n, d, clusters])
    means = 0.7 * random.standard_normal((clusters, d), np.float32)
    x = means[random.integers(clusters, size=n)] + random.standard_normal((n, d), np.float32)
    x /= np.sqrt(1 + np.arange(d, dtype=np.float32) / 4)
    rotation, _ = np.linalg.qr(random.standard_normal((d, d)))
    x = x @ rotation.astype(np.float32)
    return np.asarray(x / np.linalg.norm(x, axis=1, keepdims=True), np.float32)


def fit_sklearn(x: Matrix, k: int, seed: int) -> Matrix:
    return np.asarray(sklearn.cluster.KMeans(k, n_init=1, random_state=seed).fit(x).cluster_centers_)


def fit_onedal(x: Matrix, k: int, seed: int) -> Matrix:
    return np.asarray(sklearnex.cluster.KMeans(k, n_init=1, random_state=seed).fit(x).cluster_centers_)


def fit_faiss(x: Matrix, k: int, seed: int) -> Matrix:
    return fit_sampled_faiss(x, k, seed, points_per_center=len(x))


def fit_sampled_faiss(x: Matrix, k: int, seed: int, points_per_center: int = 256) -> Matrix:
    """Train with the defaults, 25 steps on a sample, and then label every point, as the others do."""
    most = min(points_per_center, len(x) // k + 1)
    model = faiss.Kmeans(x.shape[1], k, seed=seed + 1, min_points_per_centroid=1, max_points_per_centroid=most)
    model.train(x)
    model.assign(x)
    return np.asarray(model.centroids)


def sum_of_squares(x: Matrix, centers: Matrix) -> float:
    """Score centres as swarmbench's sse does: around the means of their clusters, in float64."""
    labels = sklearn.metrics.pairwise_distances_argmin(x, centers)
    clusters = (x[labels == j].astype(np.float64) for j in np.unique(labels))
    return float(sum(np.square(points - points.mean(axis=0)).sum() for points in clusters))


def timed(fit: Fit, x: Matrix, k: int, seeds: int) -> dict[str, list[float]]:
    """Fit from several seeds, after a small fit to warm up."""
    fit(x[:200], 2, 0)
    runs: dict[str, list[float]] = {"Seconds": [], "SSE": []}
    for seed in range(seeds):
        start = time.perf_counter()
        centers = fit(x, k, seed)
        runs["Seconds"].append(time.perf_counter() - start)
        runs["SSE"].append(sum_of_squares(x, centers))
    return runs


def lloyd_step(x: Matrix, k: int) -> float:
    """Time the first 25 steps from the first k rows on one thread, without a fit's set-up."""

    def descend(limit: int) -> tuple[float, int]:
        start = time.perf_counter()
        model = sklearn.cluster.KMeans(k, init=x[:k], n_init=1, tol=0, max_iter=limit).fit(x)
        # A fit that is cut off assigns the points once more.
        return time.perf_counter() - start, model.n_iter_ + (model.n_iter_ == limit)

    with threadpool_limits(1):
        (whole, steps), (fixed, first) = descend(25), descend(1)
    return (whole - fixed) / (steps - first)


def main() -> None:
    job, file = sys.argv[1:3]
    numbers = [int(word) for word in sys.argv[3:]]
    warnings.simplefilter("ignore")
    if job == "make":
        np.save(file, make(*numbers))
        return
    x = np.load(file)
    k, seeds = numbers
    peers: dict[str, Fit] = {
        "Sklearn": fit_sklearn,
        "OneDAL": fit_onedal,
        "Faiss": fit_faiss,
        "SampledFaiss": fit_sampled_faiss,
    }
    fits = {name: timed(fit, x, k, seeds) for name, fit in peers.items()}
    print(json.dumps({**fits, "SklearnStep": lloyd_step(x, k)}))


if __name__ == "__main__":
    main()
