"""Time one measure of a clustering, for scoring.go.

The arguments are the measure and the number of rows. Standard input has the
labels and then a matrix, as floats: the classes, or the points.
"""

import json
import sys
import timeit

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from sklearn import metrics


def accuracy(labels: NDArray[np.int64], matrix: NDArray[np.float64]) -> float:
    table = metrics.cluster.contingency_matrix(matrix[:, 0].astype(np.int64), labels)
    return float(table[linear_sum_assignment(table, maximize=True)].sum() / len(labels))


def silhouette(labels: NDArray[np.int64], matrix: NDArray[np.float64]) -> float:
    return float(metrics.silhouette_score(matrix, labels))


def main() -> None:
    measure = {"accuracy": accuracy, "silhouette": silhouette}[sys.argv[1]]
    n = int(sys.argv[2])
    values = np.frombuffer(sys.stdin.buffer.read(), "<f8")
    labels = values[:n].astype(np.int64)
    matrix = values[n:].reshape(n, -1)
    value = measure(labels, matrix)
    seconds = min(timeit.repeat(lambda: measure(labels, matrix), number=1, repeat=3))
    print(json.dumps({"value": value, "seconds": seconds}))


if __name__ == "__main__":
    main()
