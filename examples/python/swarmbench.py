"""The plug-in protocol of swarmbench, for Python. Copy this file beside your method.

Write a function that searches once, and hand it to `serve`. Its keyword-only
arguments are the method's parameters, and the first line of its docstring is
the summary. Anything that the function prints goes to standard error.
"""

import inspect
import math
import os
import random
import sys
import sysconfig
import time
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

import numpy as np
from numpy.random import default_rng  # now, or NumPy would load it on the clock
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


class _Wire:
    """Takes over standard input and output, so that no library can write there."""

    def __init__(self) -> None:
        self.input: BinaryIO = sys.stdin.buffer
        self.output: BinaryIO = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)

    def write(self, line: str, numbers: bytes = b"") -> None:
        self.output.write(line.encode() + b"\n" + numbers)
        self.output.flush()

    def read_matrix(self, rows: str, columns: str) -> Array:
        shape = int(rows), int(columns)
        return np.frombuffer(self.input.read(8 * math.prod(shape)), "<f8").reshape(shape)


class Trial:
    """The problem to solve: read-only `points`, `k`, and a seeded generator `rng`."""

    def __init__(self, wire: _Wire, points: Array, k: int, seed: int, seconds: float) -> None:
        self.points, self.k, self.rng = points, k, default_rng(seed)
        self._wire, self._deadline, self._best = wire, time.perf_counter() + seconds, math.inf

    @property
    def done(self) -> bool:
        """Whether the budget is spent, or the trial has been stopped."""
        return time.perf_counter() >= self._deadline

    def propose(self, centers: ArrayLike, objective: float = math.inf) -> None:
        """Offer k centres, as rows or as one flat row. The lowest objective is kept."""
        if self._improves(objective):
            rows = np.asarray(centers)
            self._ask("centers", rows.reshape(self.k, -1) if rows.ndim == 1 else rows, objective)

    def propose_labels(self, labels: ArrayLike, objective: float = math.inf) -> None:
        """Offer a cluster number for each point."""
        if self._improves(objective):
            self._ask("labels", np.reshape(labels, (-1, 1)), objective)

    def evaluate(self, candidates: Array, objective: str = "sse") -> Array:
        """Return each candidate's cost, for a pass apiece, or inf beyond the budget.

        The objective is "sse", "quantization", or "khm 3.5" for that power.
        """
        return self._ask("evaluate", candidates.reshape(len(candidates), -1), objective)[:, 0].copy()

    def refine(self, candidates: Array, steps: int, objective: str = "sse") -> tuple[Array, Array]:
        """Return the candidates after at most so many Lloyd or KHM steps, and their costs."""
        reply = self._ask("refine", candidates.reshape(len(candidates), -1), f"{steps} {objective}")
        return reply[:, 1:].reshape(candidates.shape).copy(), reply[:, 0].copy()

    def charge(self, distances: int) -> None:
        """Pay for distances before computing them yourself, and then look at `done`."""
        self._wire.write(f"charge {distances}")
        self._reply()

    def _improves(self, objective: float) -> bool:
        if self._best < math.inf and objective >= self._best:
            return False
        self._best = objective
        return True

    def _ask(self, verb: str, matrix: NDArray[Any], argument: object) -> Array:
        rows, columns = matrix.shape
        self._wire.write(f"{verb} {rows} {columns} {argument}", matrix.astype("<f8", copy=False).tobytes())
        return self._reply()

    def _reply(self) -> Array:
        verb, rows, columns, _, seconds = self._wire.input.readline().decode().split()
        self._deadline = time.perf_counter() + float(seconds) if verb == "ok" else -math.inf
        return self._wire.read_matrix(rows, columns)


def serve(search: Callable[..., None], *, metered: bool = False, objective: str = "sse") -> None:
    """Answer swarmbench until it closes our input.

    Say `metered` only if every distance to a point goes through `evaluate`,
    `refine` or `charge`. Annotate a parameter as in
    `swarm: Annotated[int, "min=1 number of particles"] = 30`.
    """
    wire = _Wire()
    parameters = [p for p in inspect.signature(search, eval_str=True).parameters.values() if p.kind is p.KEYWORD_ONLY]
    kinds = {p.name.lower(): (p.name, _kind(p)) for p in parameters}
    greeting = ["swarmbench 1", "binary", f"objective {objective}", *["metered"] * metered, *_dependencies()]
    greeting += [f"summary {line}" for line in (inspect.getdoc(search) or "").splitlines()[:1]]
    for p in parameters:
        kind = "string" if _kind(p) is str else _kind(p).__name__
        greeting.append(" ".join(["param", p.name, kind, str(p.default), *getattr(p.annotation, "__metadata__", ())]))
    wire.write("\n".join([*greeting, "ready"]))

    settings: dict[str, object] = {}
    for line in wire.input:
        match line.decode().rstrip("\n").split(" ", 2):
            case ["data", n, d]:
                points = wire.read_matrix(n, d)
            case ["set", key, text]:
                name, convert = kinds[key]
                settings[name] = text == "true" if convert is bool else convert(text)
            case ["trial", k]:
                clusters = int(k)
                wire.write("ready")
            case ["run", seed, budget]:
                seconds = float(budget.split()[1])
                trial = Trial(wire, points, clusters, int(seed), seconds)
                random.seed(int(seed))
                np.random.seed(int(seed))  # which scikit-learn and SciPy draw from by default
                search(trial, **settings)
                while seconds < math.inf and not trial.done:  # restarting here saves a round trip
                    search(trial, **settings)
                wire.write("done")


def _kind(parameter: inspect.Parameter) -> type:
    """Trust the annotation first, since the default of a float may be written 1."""
    annotated = getattr(parameter.annotation, "__origin__", parameter.annotation)
    return annotated if annotated in (int, float, bool, str) else type(parameter.default)


def _dependencies() -> Iterator[str]:
    """Declare the installed packages and the user's own files that are imported by now."""
    for name, module in sorted(sys.modules.items()):
        attributes = getattr(module, "__dict__", {})
        path, version = attributes.get("__file__") or "", attributes.get("__version__")
        if "site-packages" in path or "dist-packages" in path:
            if "." not in name and isinstance(version, str):
                yield f"version {name} {version}"
        elif os.path.isfile(path) and not path.startswith(sysconfig.get_path("stdlib") + os.sep):
            yield f"source {path}"
