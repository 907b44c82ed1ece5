package discretize

import (
	"context"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// mpso is Wang's modified particle swarm, reconstructed. The paper gives the
// coding, the parameters, and the treatment of the best and the worst particle.
// The sigmoid rule of binary PSO and the weights of the fitness are our reading.
// The paper also stops as soon as γ is whole, which a random start nearly always
// is, so that rule is off by default.
type mpso struct {
	Swarm        int     `param:"swarm" min:"2" max:"10000" help:"number of particles"`
	Iterations   int     `param:"iterations" min:"0" max:"1000000" help:"moves of each particle"`
	C1           float64 `param:"c1" min:"0" max:"100" help:"pull towards a particle's own best"`
	C2           float64 `param:"c2" min:"0" max:"100" help:"pull towards the swarm's best"`
	FirstInertia float64 `param:"wmax" min:"0" max:"100" help:"inertia in the first iteration"`
	LastInertia  float64 `param:"wmin" min:"0" max:"100" help:"inertia that it falls to, linearly"`
	VMax         float64 `param:"vmax" min:"0.01" max:"100" help:"limit on the size of a velocity"`
	StopEarly    bool    `param:"stop-early" help:"stop once the best particle keeps γ, as the paper does"`
}

func newMPSO() mpso {
	return mpso{Swarm: 30, Iterations: 50, C1: 2, C2: 2, FirstInertia: 1.2, LastInertia: 0.4, VMax: 4}
}

func (mpso) Info() algorithms.Info {
	return algorithms.Info{
		Name: "mpso", Revision: 1, Source: algorithms.Reconstructed, Objective: objective,
		Summary:  "binary particle swarm with a bit for each candidate cut",
		Notes:    "The sigmoid rule of binary PSO and a fitness that puts γ before the number of cuts are our reading. The paper's stop at γ = 1, which a random start nearly always meets, is off unless stop-early=true.",
		Citation: "L. Wang (2013). Algorithm of continuous attribute discretization based on improved particle swarm. Computer Engineering and Applications 49(21), 29-32.",
	}
}

func (m mpso) search(ctx context.Context, t *Table, rng *repro.Rand) (selection, error) {
	b := t.newBlocks()
	swarm, err := newPopulation(t, b, m.Swarm, rng)
	if err != nil {
		return nil, err
	}
	bests, velocities, chance := swarm.clone(), make([]float32, m.Swarm*t.candidates), newSigmoid(m.VMax)
	global, _ := bests.extremes()
	var before individual
	for iteration := range m.Iterations {
		inertia := m.FirstInertia - (m.FirstInertia-m.LastInertia)*float64(iteration)/float64(m.Iterations)
		leader, _ := swarm.extremes()
		before.set(&swarm[leader])
		for i := range swarm {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			m.move(swarm[i].kept, bests[i].kept, bests[global].kept, velocities[i*t.candidates:], inertia, chance, rng)
			if swarm[i].evaluate(t, b); swarm[i].fitterThan(&bests[i]) {
				bests[i].set(&swarm[i])
			}
			if bests[i].fitterThan(&bests[global]) {
				global = i
			}
		}
		if before.fitterThan(&swarm[leader]) {
			swarm[leader].set(&before)
		}
		_, worst := swarm.extremes()
		swarm[worst].set(&bests[global])
		if m.StopEarly && bests[global].pure == t.certain {
			break
		}
	}
	return bests[global].kept, nil
}

func (m mpso) move(x, own, global selection, velocity []float32, inertia float64, chance *sigmoid, rng *repro.Rand) {
	for c := range x {
		u1, u2 := rng.Pair()
		toOwn, toGlobal := float64(bit(own[c])-bit(x[c])), float64(bit(global[c])-bit(x[c]))
		v := float64(inertia*float64(velocity[c])) + float64(m.C1*u1*toOwn) + float64(m.C2*u2*toGlobal)
		if v > m.VMax {
			v = m.VMax
		} else if v < -m.VMax {
			v = -m.VMax
		}
		velocity[c], x[c] = float32(v), chance.exceeds(v, rng.Float64())
	}
}

// A sigmoid compares 1/(1+e^−v) with random draws. A table of bounds settles
// nearly every comparison, and the exponential the rest.
type sigmoid struct {
	limit, stepsPerUnit float64
	bounds              [sigmoidSteps + 4]float64
}

const sigmoidSteps = 1024

func logistic(v float64) float64 { return 1 / (1 + repro.Exp(-v)) }

func newSigmoid(limit float64) *sigmoid {
	s := &sigmoid{limit: limit, stepsPerUnit: sigmoidSteps / (2 * limit)}
	for i := range s.bounds {
		s.bounds[i] = logistic(float64(i-1)/s.stepsPerUnit - limit)
	}
	return s
}

// exceeds reports whether the sigmoid of v, at most the limit in size, is above u.
func (s *sigmoid) exceeds(v, u float64) bool {
	step := int((v + s.limit) * s.stepsPerUnit)
	// A spare step on each side absorbs rounding.
	if below, above := u < s.bounds[step], u < s.bounds[step+3]; below == above {
		return below
	}
	return u < logistic(v)
}
