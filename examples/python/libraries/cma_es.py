import cma

from swarmbench import Trial, serve


def search(t: Trial) -> None:
    cma.fmin2(t.fitness, t.rng.uniform(t.low, t.high), 0.3, {"CMA_stds": t.high - t.low, "seed": t.seed, "verbose": -9})


serve(search, metered=True)
