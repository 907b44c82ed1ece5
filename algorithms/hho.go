package algorithms

import (
	"math"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// hho is Harris hawks optimisation. The prey is the best position so far. While
// it has energy to escape the hawks explore, and then they besiege it or dive.
type hho struct{ pack }

func (a hho) Info() Info {
	return Info{
		Name: "hho", Revision: 1, Source: Standard, Objective: Contest, Accepts: a.accepts(),
		Summary: "Harris hawks optimisation",
		Notes:   originNote + " A dive that fails costs a second evaluation.",
		Citation: "A. A. Heidari et al. (2019). Harris hawks optimization: algorithm and applications. " +
			"Future Generation Computer Systems 97, 849–872.",
	}
}

// A hunt is the state of one run.
type hunt struct {
	*population
	mean    []float64 // of the hawks
	diving  []bool    // by hawk
	normals []float64
}

func (a hho) Run(p *Problem) error {
	pop := a.gather(p)
	h := hunt{
		population: pop,
		mean:       make([]float64, len(pop.low)),
		diving:     make([]bool, len(pop.members)),
		normals:    make([]float64, 2*len(pop.low)),
	}
	for h.running() {
		h.findMean()
		strength := 2 * (1 - h.progress())
		moved := h.step(len(h.members), func(hawk int, next []float64) { h.move(hawk, strength, next) })
		for hawk := range moved {
			h.settle(hawk, &moved[hawk])
		}
	}
	return nil
}

func (h *hunt) findMean() {
	clear(h.mean)
	for _, hawk := range h.members {
		for i, v := range hawk.x {
			h.mean[i] += v
		}
	}
	for i := range h.mean {
		h.mean[i] /= float64(len(h.members))
	}
}

// move sets where a hawk goes. The paper calls the energy E, and the jump J.
func (h *hunt) move(hawk int, strength float64, next []float64) {
	x, prey := h.members[hawk].x, h.best.x
	energy := strength * signedDraw(h.rand)
	jump := 2 * (1 - h.rand.Float64())
	heads := h.rand.Float64() < 0.5
	exploring, soft := math.Abs(energy) >= 1, math.Abs(energy) >= 0.5
	h.diving[hawk] = !exploring && heads
	switch {
	case exploring && heads: // perch by another hawk
		strike(next, h.randomMember(), x, h.rand.Float64(), 1, 2*h.rand.Float64())
	case exploring:
		h.perchAnywhere(next)
	case heads && soft: // dive
		strike(next, prey, x, energy, jump, 1)
	case heads:
		strike(next, prey, h.mean, energy, jump, 1)
	case soft: // besiege
		strike(next, prey, x, energy, jump, 1)
		for i := range next {
			next[i] -= x[i]
		}
	default:
		strike(next, prey, x, energy, 1, 1)
	}
}

// strike sets next to target − stride·|onTarget·target − onFrom·from|.
func strike(next, target, from []float64, stride, onTarget, onFrom float64) {
	for i, t := range target {
		distance := math.Abs(float64(onTarget*t) - float64(onFrom*from[i]))
		next[i] = t - float64(stride*distance)
	}
}

func (h *hunt) perchAnywhere(next []float64) {
	scale, share := h.rand.Pair()
	for i, prey := range h.best.x {
		spot := h.low[i] + float64(share*(h.high[i]-h.low[i]))
		next[i] = prey - h.mean[i] - float64(scale*spot)
	}
}

// settle takes a hawk to where it has moved. A dive is kept only if it gains,
// and has a second try.
func (h *hunt) settle(hawk int, moved *solution) {
	fails := func() bool { return h.diving[hawk] && !(moved.cost < h.members[hawk].cost) }
	if fails() {
		h.addLevyFlight(moved.x)
		moved.cost = h.evaluate(moved.x)
	}
	if !fails() {
		h.offer(hawk, moved)
	}
}

// addLevyFlight adds a uniform share of a Lévy step of index 1.5 to each
// coordinate. Mantegna's form of the step is σ·u/|v|^(2/3), for normal u and v.
func (h *hunt) addLevyFlight(x []float64) {
	const sigma = 0.6965745025576967
	h.rand.Normals(h.normals)
	for i := range x {
		u, v := h.normals[2*i], h.normals[2*i+1]
		if v != 0 {
			x[i] += float64(h.rand.Float64() * sigma * u * repro.InverseCbrt(float64(v*v)))
		}
	}
}
