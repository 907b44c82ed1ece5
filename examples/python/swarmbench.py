"""Plugs a Python method into swarmbench. Install this file with pip, or copy it beside your method.

Write a function that searches once, and hand it to `serve`. Its keyword-only
arguments are the method's parameters, and the first line of its docstring is
the summary. Anything that the function prints goes to standard error.
"""

import ast
import contextlib
import hashlib
import importlib.util
import inspect
import math
import os
import platform
import random
import sys
import sysconfig
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.random import default_rng  # now, or NumPy would load it on the clock
from numpy.typing import ArrayLike, NDArray

__version__ = "2.0"
__all__ = ["Array", "BudgetSpent", "Trial", "serve", "serve_estimator"]

Array = NDArray[np.float64]
_TYPE_NAMES = {int: "int", float: "float", bool: "bool", str: "string"}
_LARGEST_SEED = 2**31 - 1

# Up to this n·k·d, Python evaluates one candidate sooner than a message gets to swarmbench and back.
_SMALL_PASS = 50_000
_SMALL_PASS_WITH_SCIPY = 200_000
# Such evaluations are paid for at least this often, and one by one in the last seconds of a budget of time.
_MOST_UNPAID = 500
_LAST_SECONDS = 0.002


class BudgetSpent(BaseException):
    """Ends a search from inside `Trial.fitness`. It is no Exception, so that a library does not swallow it."""


class _Wire:
    """Takes over standard input and output, so that no library can write there."""

    def __init__(self) -> None:
        self.input: BinaryIO = sys.stdin.buffer
        self.output: BinaryIO = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)

    def write(self, line: str, numbers: bytes = b"") -> None:
        self.output.write(line.encode() + b"\n" + numbers)
        self.output.flush()

    def read_matrix(self, rows: int, columns: int) -> Array:
        return np.frombuffer(self.input.read(8 * rows * columns), "<f8").reshape(rows, columns)


class _Data:
    """The points, with the range of each attribute."""

    def __init__(self, points: Array, cdist: Callable[..., Array] | None) -> None:
        self.points = points
        self.low = points.min(axis=0)
        high = points.max(axis=0)
        # Libraries refuse an empty range, as a constant attribute has.
        sliver = np.maximum(1e-6 * (np.max(high - self.low) or 1), np.spacing(np.abs(high)))
        self.high = np.where(high > self.low, high, high + sliver)
        self._cdist = cdist
        self.small_pass = _SMALL_PASS_WITH_SCIPY if self._cdist else _SMALL_PASS
        self._columns = np.ascontiguousarray(points.T) if points.size <= _SMALL_PASS else points.T

    def cost(self, candidate: Array, objective: str) -> float:
        """Return the objective "sse" or "distance"."""
        centers = candidate.reshape(-1, len(self.low))
        if self._cdist:
            squares = self._cdist(centers, self.points, "sqeuclidean")
        else:
            offsets = self._columns - centers[:, :, np.newaxis]
            squares = np.einsum("kdn,kdn->kn", offsets, offsets)
        nearest = np.minimum.reduce(squares)
        cost = float(np.add.reduce(nearest if objective == "sse" else np.sqrt(nearest)))
        return math.inf if math.isnan(cost) else cost


class Trial:
    """The problem to solve. A candidate is k centres, as k rows or as one flat row of k·d numbers.

    points     the data, with a row for each point (read-only)
    k          the number of clusters
    objective  what to minimise, such as "distance" or "khm:p=3.5"
    low, high  the least and greatest value of each number in a flat candidate
    rng, seed  a seeded NumPy generator, and a positive seed for a library's own
    passes     the function evaluations that are left, or inf if they are not limited
    """

    def __init__(self, wire: _Wire, data: _Data, k: int, run: list[str]) -> None:
        seed, passes, seconds, self.objective = run
        self._deadline = time.perf_counter() + float(seconds)
        self._wire = wire
        self._data = data
        self._best = math.inf
        self._is_small = data.points.size * k <= data.small_pass and self.objective in ("sse", "distance")
        self._fittest = math.inf
        self._unpaid = 0
        self.points = data.points
        self.k = k
        self.low = np.tile(data.low, k)
        self.high = np.tile(data.high, k)
        self.rng = default_rng(int(seed))
        self.seed = int(seed) or 1
        self.passes = float(passes)

    def __deepcopy__(self, memo: object) -> "Trial":
        """Stay one trial when a library copies its problem."""
        return self

    @property
    def bounds(self) -> Array:
        """A row of low and high for each number in a flat candidate, as SciPy takes them."""
        return np.column_stack([self.low, self.high])

    @property
    def udp(self) -> object:
        """The trial as a user-defined problem for pygmo."""
        return _PygmoProblem(self)

    @property
    def done(self) -> bool:
        """Whether the budget is spent, or the trial has been stopped."""
        return time.perf_counter() >= self._deadline

    def generations(self, population: int, unlimited: int = 200) -> int:
        """Return how many generations the evaluations that are left allow, to fit a schedule to the budget."""
        return unlimited if math.isinf(self.passes) else max(1, int(self.passes // population))

    def fitness(self, candidates: ArrayLike) -> Any:  # noqa: ANN401
        """Return the cost of one candidate as a float, or of each in a batch as an array.

        The best candidate so far is the answer, with no need to propose it. At
        the end of the budget this raises BudgetSpent, which `serve` catches.
        """
        values = np.asarray(candidates, "<f8")
        width = len(self.low)
        if values.shape == (width,) or values.shape == (self.k, width // self.k):
            return self._fitness_of_one(values)
        return self._fitness_of_rows(values.reshape(len(values), -1))

    def evaluate(self, candidates: Array, objective: str = "") -> Array:
        """Return the cost of each candidate in a batch, for a pass apiece, or inf beyond the budget.

        The objective is the trial's, unless you name another, such as "khm:p=3".
        """
        return self._ask("evaluate", candidates.reshape(len(candidates), -1), objective)[:, 0].copy()

    def refine(self, candidates: Array, steps: int, objective: str = "") -> tuple[Array, Array]:
        """Return the candidates after at most so many steps of the objective's descent, and their costs."""
        reply = self._ask("refine", candidates.reshape(len(candidates), -1), f"{steps} {objective}")
        return reply[:, 1:].reshape(candidates.shape).copy(), reply[:, 0].copy()

    def propose(self, centers: ArrayLike, objective: float = math.inf) -> None:
        """Offer a candidate as the answer. The one with the lowest objective is kept."""
        if self._improves(objective):
            rows = np.asarray(centers)
            self._ask("centers", rows.reshape(self.k, -1) if rows.ndim == 1 else rows, objective)

    def propose_labels(self, labels: ArrayLike, objective: float = math.inf, centers: ArrayLike | None = None) -> None:
        """Offer a cluster number for each point. With centres, the numbers are their rows, from 0."""
        if not self._improves(objective):
            return
        if centers is None:
            self._ask("labels", np.reshape(labels, (-1, 1)), objective)
        else:
            self._ask("clusters", np.concatenate([np.ravel(labels), np.ravel(centers)])[np.newaxis], objective)

    def charge(self, distances: int) -> None:
        """Pay for distances before computing them yourself, and then look at `done`."""
        self._wire.write(f"charge {distances + self._unpaid * len(self.points) * self.k}")
        self._unpaid = 0
        self._reply()

    def _fitness_of_one(self, candidate: Array) -> float:
        """On small data, send only the candidates that improve, and pay for the others later."""
        if not self._is_small:
            return float(self._fitness_of_rows(candidate.reshape(1, -1))[0])
        cost = self._data.cost(candidate, self.objective)
        nears_the_end = self.passes < 2 or time.perf_counter() >= self._deadline - _LAST_SECONDS
        if cost < self._fittest or nears_the_end or self._unpaid == _MOST_UNPAID:
            self._fittest = min(self._fittest, cost)
            self._fitness_of_rows(candidate.reshape(1, -1))
        else:
            self._unpaid += 1
            self.passes -= 1
        return cost

    def _fitness_of_rows(self, candidates: Array) -> Array:
        costs = self._ask("fitness", candidates)
        if self.done:
            raise BudgetSpent
        return costs[:, 0].copy()

    def _pay(self) -> None:
        if self._unpaid:
            self.charge(0)

    def _improves(self, objective: float) -> bool:
        if self._best < math.inf and objective >= self._best:
            return False
        self._best = objective
        return True

    def _ask(self, verb: str, matrix: NDArray[Any], argument: object = "") -> Array:
        self._pay()
        rows, columns = matrix.shape
        self._wire.write(f"{verb} {rows} {columns} {argument}", matrix.astype("<f8", copy=False).tobytes())
        return self._reply()

    def _reply(self) -> Array:
        verb, rows, columns, passes, seconds = self._wire.input.readline().split()
        self.passes = float(passes)
        self._deadline = time.perf_counter() + float(seconds) if verb == b"ok" else -math.inf
        return self._wire.read_matrix(int(rows), int(columns))


class _PygmoProblem:
    def __init__(self, trial: Trial) -> None:
        self.trial = trial

    def fitness(self, candidate: Array) -> list[float]:
        return [self.trial.fitness(candidate)]

    def get_bounds(self) -> tuple[Array, Array]:
        return self.trial.low, self.trial.high


def serve(search: Callable[..., object], *, metered: bool = False, objective: str | None = None) -> None:
    """Answer swarmbench until it closes our input.

    Say `metered` only if every distance to a point goes through `fitness`,
    `evaluate`, `refine` or `charge`. Such a method minimises the objective of
    the study, and any other the sum of squares, unless you name an `objective`.

    Annotate a parameter as in
    `swarm: Annotated[int, "min=1 tune=5..200,log number of particles"] = 30`.
    """
    _serve(search, described=search, metered=metered, objective=objective or ("contest" if metered else "sse"))


def serve_estimator(make: Callable[..., Any]) -> None:
    """Serve a scikit-learn estimator, which `make(k, **parameters)` returns. Most of their classes will do.

    Its labels are scored as they are. Among restarts, the one with the lowest
    inertia or the highest likelihood is kept, or else the last.
    """

    def search(trial: Trial, **parameters: object) -> None:
        estimator = make(trial.k, **parameters)
        labels = estimator.fit_predict(trial.points)
        centers = getattr(estimator, "cluster_centers_", getattr(estimator, "means_", None))
        trial.propose_labels(labels, _claim(estimator)[1], centers)

    # A first fit shows what the estimator minimises, and loads its code before any clock starts.
    objective = "unstated"
    with contextlib.suppress(ValueError), contextlib.redirect_stdout(sys.stderr):
        sample = make(2)
        sample.fit_predict(default_rng(0).random((50, 5)))
        objective = _claim(sample)[0]
    _serve(search, described=make, metered=False, objective=objective)


def _claim(estimator: object) -> tuple[str, float]:
    """Return the name and value of what a fitted estimator has minimised."""
    if hasattr(estimator, "inertia_"):
        return "sse", estimator.inertia_
    if hasattr(estimator, "lower_bound_"):
        return "negative-log-likelihood", -estimator.lower_bound_
    return "unstated", math.inf


def _serve(search: Callable[..., object], *, described: Callable[..., object], metered: bool, objective: str) -> None:
    wire = _Wire()
    parameters = _parameters(described)
    declarations = ["swarmbench 2", "binary", f"objective {objective}", *_dependencies()]
    if metered:
        declarations.append("metered")
    declarations += [f"summary {line}" for line in (inspect.getdoc(described) or "").splitlines()[:1]]
    for p in parameters.values():
        notes = getattr(p.annotation, "__metadata__", ())
        declarations.append(" ".join(["param", p.name, _TYPE_NAMES[_kind(p)], str(p.default), *notes]))
    wire.write("\n".join([*declarations, "ready"]))

    cdist = _attributes("scipy.spatial.distance").get("cdist")  # if the method has loaded it anyway
    settings: dict[str, object] = {}
    for line in wire.input:
        match line.decode().rstrip("\n").split(" ", 2):
            case ["data", n, d]:
                data = _Data(wire.read_matrix(int(n), int(d)), cdist)
            case ["set", key, text]:
                kind = _kind(parameters[key])
                settings[parameters[key].name] = text == "true" if kind is bool else kind(text)
            case ["trial", k]:
                clusters = int(k)
                wire.write("ready")
            case ["run", seed, rest]:
                trial = Trial(wire, data, clusters, [seed, *rest.split(" ", 2)])
                random.seed(int(seed))
                np.random.seed(int(seed))  # which scikit-learn and SciPy draw from by default
                with contextlib.suppress(BudgetSpent):
                    _run(search, trial, settings)
                trial._pay()
                wire.write("done")


def _run(search: Callable[..., object], trial: Trial, settings: dict[str, object]) -> None:
    """Under a budget of time, restart here, which saves a round trip."""
    is_timed = trial._deadline < math.inf
    search(trial, **settings)
    while is_timed and not trial.done:
        trial.seed = trial.seed % _LARGEST_SEED + 1
        search(trial, **settings)


def _parameters(function: Callable[..., object]) -> dict[str, inspect.Parameter]:
    """Return the keyword-only arguments that swarmbench can set, by their names in lower case."""
    found = {}
    for p in inspect.signature(function, eval_str=True).parameters.values():
        if p.kind is not p.KEYWORD_ONLY:
            continue
        if p.default is p.empty:
            raise TypeError(f"give the parameter {p.name} a default")
        if p.default is not None and _kind(p) in _TYPE_NAMES:
            found[p.name.lower()] = p
    return found


def _kind(parameter: inspect.Parameter) -> type:
    """Trust the annotation first, since the default of a float may be written 1."""
    annotated = getattr(parameter.annotation, "__origin__", parameter.annotation)
    return annotated if annotated in (int, float, bool, str) else type(parameter.default)


def _dependencies() -> Iterator[str]:
    """Declare the code that the method runs, so that its stored trials are not reused after a change."""
    yield f"version Python {platform.python_version()}"
    for name, files in sorted(_packages().items()):
        if not any(map(_is_installed, files)):
            yield from (f"source {path}" for path in sorted(files))
            continue
        version = _attributes(name).get("__version__")
        if isinstance(version, str):
            yield f"version {name} {version}"
            files = {path for path in files if path.suffix == ".py"}  # its compiled code may be gigabytes
        digest = hashlib.sha256()
        for path in sorted(files):
            digest.update(path.read_bytes())
        yield f"digest {name} {digest.hexdigest()[:12]}"


def _packages() -> dict[str, set[Path]]:
    """Return the files of each top-level package that is imported, or that the user's files may import later."""
    packages: dict[str, set[Path]] = {}
    unread: list[Path] = []

    def add(name: str, files: Iterable[Path]) -> None:
        for path in files:
            if path.is_file() and not _is_standard(path) and path not in packages.setdefault(name, set()):
                packages[name].add(path)
                if path.suffix == ".py" and not _is_installed(path):
                    unread.append(path)

    for name in list(sys.modules):
        add(name.partition(".")[0], [Path(_attributes(name).get("__file__") or "")])
    seen = set(sys.stdlib_module_names)
    while unread:
        for name in _imports(unread.pop()) - seen:
            seen.add(name)
            is_library_in_use = "__version__" in _attributes(name) and any(map(_is_installed, packages.get(name, ())))
            if not is_library_in_use:
                add(name, _files_of(name))
    return packages


def _attributes(module: str) -> dict[str, Any]:
    """Look at a module without waking a lazy one."""
    return getattr(sys.modules.get(module), "__dict__", {})


def _imports(path: Path) -> set[str]:
    """Return the top-level packages that a file imports anywhere, inside its functions too."""
    names: list[str] = []
    with contextlib.suppress(SyntaxError):  # then it cannot be imported either
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module and node.level == 0:
                names.append(node.module)
    return {name.partition(".")[0] for name in names}


def _files_of(package: str) -> Iterator[Path]:
    """Find a package's source without importing it."""
    spec = None
    with contextlib.suppress(ValueError):  # a module that was made at run time, as __main__ is
        spec = importlib.util.find_spec(package)
    if spec is not None:
        yield Path(spec.origin or "")
        for folder in spec.submodule_search_locations or ():
            yield from Path(folder).rglob("*.py")


def _is_installed(path: Path) -> bool:
    return "site-packages" in path.parts or "dist-packages" in path.parts


_STANDARD_FOLDERS = (sysconfig.get_path("stdlib") + os.sep, os.path.join(sys.base_exec_prefix, "DLLs", ""))


def _is_standard(path: Path) -> bool:
    return str(path).startswith(_STANDARD_FOLDERS) and not _is_installed(path)
