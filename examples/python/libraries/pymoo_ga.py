from pymoo.algorithms.soo.nonconvex.ga import GA
from pymoo.optimize import minimize
from pymoo.problems.functional import FunctionalProblem as Problem

from swarmbench import serve

serve(lambda t: minimize(Problem(len(t.low), t.fitness, xl=t.low, xu=t.high), GA(), seed=t.seed), metered=True)
