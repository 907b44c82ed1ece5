"""Searches small instances with many restarts of scikit-learn's KMeans.

It prints the best centres of each as JSON. From the module's root, with swarmbench on PATH:

    python3 tools/best_known.py | go run ./tools/record
"""

import json
import subprocess

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans

RESTARTS = 5000
INSTANCES = [("t105", 105, 7), ("t525", 525, 7)]
SCALED = [("iris", 4, 3), ("ruspini", 2, 4)]


def generated(name: str, n: int) -> NDArray[np.float64]:
    """At k = n each point is a centre, which is a way to get at a generated set."""
    command = ["swarmbench", "cluster", name, "-k", str(n), "--json"]
    answer = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    if answer["sse"] != 0:
        raise RuntimeError(f"{name}: some centres are not points")
    return np.array(answer["centers"])


def search(points: NDArray[np.float64], k: int) -> NDArray[np.float64]:
    fit = KMeans(k, n_init=RESTARTS, tol=0, random_state=1).fit(points)
    return np.array(fit.cluster_centers_)


def main() -> None:
    for name, n, k in INSTANCES:
        centers = search(generated(name, n), k)
        print(json.dumps({"instance": name, "centers": centers.tolist()}))
    for name, d, k in SCALED:
        points = np.loadtxt(f"datasets/data/{name}.csv", delimiter=",", skiprows=1, usecols=range(d))
        low, spread = points.min(axis=0), np.ptp(points, axis=0)
        centers = search((points - low) / spread, k) * spread + low
        print(json.dumps({"instance": f"{name}:scale=minmax", "centers": centers.tolist()}))


if __name__ == "__main__":
    main()
