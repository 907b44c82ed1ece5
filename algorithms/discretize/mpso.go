package discretize

import (
	"context"
	"math"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// mpso is Wang's modified particle swarm, reconstructed. The paper gives the
// parameters, and the treatment of the best and the worst particle. It leaves
// open which cuts get a bit, how many start set, and how a velocity moves a bit.
// Each is a parameter, whose default is the strongest reading that the text allows.
type mpso struct {
	coding
	Rule         string  `param:"rule" choices:"round,sigmoid,flip" help:"how a velocity moves a bit"`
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
	return mpso{
		coding: defaultCoding, Rule: "round",
		Swarm: 30, Iterations: 50, C1: 2, C2: 2, FirstInertia: 1.2, LastInertia: 0.4, VMax: 4,
	}
}

func (mpso) Info() algorithms.Info {
	return algorithms.Info{
		Name: "mpso", Revision: 2, Source: algorithms.Reconstructed, Objective: objective,
		Summary: "binary particle swarm with a bit for each candidate cut",
		Notes: "The text leaves open which cuts are candidates, how many start set, and how a velocity moves a bit. " +
			"The defaults are the reading that keeps fewest cuts. " +
			"rule=flip is not the paper's. The fitness puts γ before the number of cuts. " +
			"The paper's stop at γ = 1 leaves more cuts, so it is off unless stop-early=true.",
		Citation: "L. Wang (2013). Algorithm of continuous attribute discretization based on improved particle swarm. " +
			"Computer Engineering and Applications 49(21), 29-32.",
	}
}

// A flight is what the particles of one run share.
type flight struct {
	mpso
	open    []int32 // the cuts that have a bit
	inertia float64
	chance  *sigmoid
	rng     *repro.Rand
}

func (m mpso) search(ctx context.Context, t *Table, rng *repro.Rand) (selection, error) {
	b := t.newBlocks()
	f := flight{mpso: m, open: m.openCuts(t), chance: newSigmoid(m.VMax), rng: rng}
	swarm, err := m.newPopulation(t, b, f.open, m.Swarm, rng)
	if err != nil {
		return nil, err
	}
	bests := swarm.clone()
	velocities := make([]float32, m.Swarm*len(f.open))
	global, _ := bests.extremes()
	var leaderBefore individual
	for iteration := range m.Iterations {
		f.inertia = m.FirstInertia - (m.FirstInertia-m.LastInertia)*float64(iteration)/float64(m.Iterations)
		leader, _ := swarm.extremes()
		leaderBefore.set(&swarm[leader])
		for i := range swarm {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			f.move(swarm[i].kept, bests[i].kept, bests[global].kept, velocities[i*len(f.open):])
			swarm[i].evaluate(t, b)
			if swarm[i].fitterThan(&bests[i]) {
				bests[i].set(&swarm[i])
			}
			if bests[i].fitterThan(&bests[global]) {
				global = i
			}
		}
		// The leader takes back a move that did harm, and the worst is replaced.
		if leaderBefore.fitterThan(&swarm[leader]) {
			swarm[leader].set(&leaderBefore)
		}
		_, worst := swarm.extremes()
		swarm[worst].set(&bests[global])
		if m.StopEarly && bests[global].pure == t.certain {
			break
		}
	}
	return bests[global].kept, nil
}

// move updates a particle's velocity and then its bits.
func (f *flight) move(x, own, global selection, velocity []float32) {
	for i, cut := range f.open {
		u1, u2 := f.rng.Pair()
		toOwn := float64(bit(own[cut]) - bit(x[cut]))
		toGlobal := float64(bit(global[cut]) - bit(x[cut]))
		v := float64(f.inertia*float64(velocity[i])) + float64(f.C1*u1*toOwn) + float64(f.C2*u2*toGlobal)
		v = min(max(v, -f.VMax), f.VMax)
		velocity[i] = float32(v)
		x[cut] = f.next(x[cut], v)
	}
}

// next returns what a velocity makes of a bit.
func (f *flight) next(set bool, v float64) bool {
	switch f.Rule {
	case "round": // x + v as in any PSO, to the nearer of 0 and 1
		return float64(bit(set))+v > 0.5
	case "sigmoid": // Kennedy and Eberhart's binary PSO
		return f.chance.exceeds(v, f.rng.Float64())
	}
	if v == 0 {
		return set
	}
	tanh := float64(2*logistic(2*math.Abs(v))) - 1
	flips := f.rng.Float64() < tanh
	return set != flips
}
