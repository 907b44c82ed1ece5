"""swarmbench run --program 'sklearn=python3 kmeans.py' --alg sklearn,kmeanspp --data iris --time 1s"""

from typing import Annotated

import numpy as np
import sklearn
from sklearn.cluster import KMeans

from swarmbench import Trial, serve


def kmeans(
    trial: Trial,
    *,
    init: Annotated[str, "choices=k-means++,random how to choose the first centres"] = "k-means++",
    tol: Annotated[float, "min=0 relative shift of the centres at which to stop"] = 0.0,
) -> None:
    """scikit-learn's KMeans, with one start to a run"""
    fit = KMeans(trial.k, init=init, n_init=1, tol=tol).fit(trial.points)
    trial.propose(fit.cluster_centers_, fit.inertia_)


if __name__ == "__main__":
    sklearn.set_config(assume_finite=True, skip_parameter_validation=True)  # swarmbench has checked both
    KMeans(2, n_init=1).fit(np.eye(3))  # the first fit is slow, so it stays off the clock
    serve(kmeans)
