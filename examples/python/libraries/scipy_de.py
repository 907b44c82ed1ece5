from scipy.optimize import differential_evolution

from swarmbench import serve

serve(lambda t: differential_evolution(t.fitness, t.bounds, seed=t.seed, tol=0, polish=False), metered=True)
