# This example has not been run.
from mealpy import GWO, FloatVar

from swarmbench import serve

serve(lambda t: GWO.OriginalGWO(epoch=t.generations(30), pop_size=30).solve(
    {"obj_func": t.fitness, "bounds": FloatVar(lb=t.low, ub=t.high), "minmax": "min"}, seed=t.seed), metered=True)
