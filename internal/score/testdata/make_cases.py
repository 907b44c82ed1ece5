"""Write cases.json: random partitions, scored by scikit-learn, SciPy and NumPy."""

import json
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import pdist, squareform
from sklearn import metrics

rng = np.random.default_rng(1)
lines = []
for _ in range(40):
    n, d, k, c = (int(rng.integers(*r)) for r in [(8, 30), (1, 4), (2, 7), (1, 6)])
    classes = rng.integers(0, c, n)
    labels = np.where(rng.random(n) < 0.5, classes % k, rng.integers(0, k, n))
    points = rng.integers(0, 6, (n, d)) + 3 * labels[:, None]
    table = metrics.cluster.contingency_matrix(classes, labels)
    f1 = 2 * table / (table.sum(1)[:, None] + table.sum(0))
    clusters = [points[labels == label] for label in np.unique(labels)]
    distances = squareform(pdist(points))
    together = labels[:, None] == labels
    want = {
        "purity": table.max(0).sum() / n,
        "dunn": distances[~together].min() / distances[together].max(),
        "sse": sum(len(x) * x.var(0).sum() for x in clusters),
        "ari": metrics.adjusted_rand_score(classes, labels),
        "nmi": metrics.normalized_mutual_info_score(classes, labels),
        "f": f1.max(1) @ table.sum(1) / n,
        "accuracy": table[linear_sum_assignment(-table)].sum() / n,
        "silhouette": metrics.silhouette_score(points, labels),
        "db": metrics.davies_bouldin_score(points, labels),
        "ch": metrics.calinski_harabasz_score(points, labels),
        "sim": np.mean([x.var(0).sum() for x in clusters]),
        "diff": pdist([x.mean(0) for x in clusters]).sum(),
    }
    case = {
        "points": points.ravel().tolist(),
        "labels": labels.tolist(),
        "classes": classes.tolist(),
        "want": want,
    }
    lines.append(json.dumps(case, separators=(",", ":")))
Path(__file__).with_name("cases.json").write_text("[\n" + ",\n".join(lines) + "\n]\n")
