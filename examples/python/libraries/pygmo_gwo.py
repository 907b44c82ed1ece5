from pygmo import algorithm, gwo, population

from swarmbench import serve

serve(lambda t: algorithm(gwo(t.generations(30), t.seed)).evolve(population(t.udp, 30, seed=t.seed)), metered=True)
