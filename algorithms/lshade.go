package algorithms

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// lSHADE is differential evolution that learns its F and CR from their successes,
// and shrinks its population linearly. Its form is current-to-pbest/1/bin.
type lSHADE struct {
	Size    float64 `param:"size" min:"0" max:"1000" tune:"0.25..25,log" help:"first population, as a multiple of k·d"`
	Elite   float64 `param:"elite" min:"0" max:"1" tune:"0.05..0.3" help:"share of the best that others move towards"`
	Archive float64 `param:"archive" min:"0" max:"10" tune:"0..3" help:"beaten parents kept, for each individual"`
	Memory  int     `param:"memory" min:"1" max:"1000" tune:"2..20,log" help:"number of remembered settings"`
	evolution
}

func newLSHADE() lSHADE {
	return lSHADE{Size: 18, Elite: 0.11, Archive: 2.6, Memory: 6, evolution: defaultEvolution}
}

func (a lSHADE) Info() Info {
	return Info{
		Name: "l-shade", Revision: 1, Source: Standard, Objective: Contest, Accepts: a.accepts(),
		Summary: "adaptive differential evolution with a shrinking population",
		Notes:   "The usual size of 18·k·d was chosen for 10,000·k·d evaluations. With fewer, lower the size.",
		Citation: "R. Tanabe and A. Fukunaga (2014). Improving the search performance of SHADE using linear " +
			"population size reduction. IEEE Congress on Evolutionary Computation, 1658–1665.",
	}
}

const (
	lastPopulation = 4
	// settingSpread is the scale of the draws of F and CR around a remembered setting.
	settingSpread = 0.1
)

// firstPopulation is smaller than asked only where that would not fit in memory.
func (a lSHADE) firstPopulation(coordinates int) int {
	asked := int(math.Round(a.Size * float64(coordinates)))
	return max(lastPopulation, min(asked, mostNumbers/coordinates))
}

// A setting is a weight of differences, F, and a rate of crossover, CR.
type setting struct{ f, cr float64 }

// A history is the state of one run.
type history struct {
	*population
	elite   float64
	memory  []setting
	oldest  int       // in memory
	tried   []setting // by member
	normals []float64 // by member
	beaten  [][]float64
}

func (a lSHADE) Run(p *Problem) error {
	pop := a.newPopulation(p, dataFrame(p))
	first := a.firstPopulation(len(pop.low))
	pop.greedy = true
	pop.fill(first)
	h := history{
		population: pop,
		elite:      a.Elite,
		memory:     slices.Repeat([]setting{{f: 0.5, cr: 0.5}}, a.Memory),
		tried:      make([]setting, first),
		normals:    make([]float64, first),
	}
	size := first
	for h.running() {
		slices.SortStableFunc(h.members, cheaperFirst)
		h.members = h.members[:size]
		h.forget(int(math.Round(a.Archive * float64(size))))
		h.rand.Normals(h.normals[:size])
		h.selectAndLearn(h.step(size, h.vary))
		size = first - int(math.Round(float64(first-lastPopulation)*h.progress()))
	}
	return nil
}

// forget drops random parents from the archive until it holds so many.
func (h *history) forget(room int) {
	for len(h.beaten) > room {
		last := len(h.beaten) - 1
		h.beaten[h.rand.IntN(last+1)] = h.beaten[last]
		h.beaten = h.beaten[:last]
	}
}

// drawSetting takes CR from a normal distribution and F from a Cauchy one.
func (h *history) drawSetting(normal float64) setting {
	usual := h.memory[h.rand.IntN(len(h.memory))]
	var s setting
	if usual.cr > 0 {
		s.cr = min(max(usual.cr+float64(settingSpread*normal), 0), 1)
	}
	for s.f <= 0 {
		turns := float64(h.rand.Float64() / 2)
		cauchy := repro.CosTurns(turns) / repro.CosTurns(turns-0.25)
		s.f = min(usual.f+float64(settingSpread*cauchy), 1)
	}
	return s
}

// vary needs the members in order of cost.
func (h *history) vary(target int, trial []float64) {
	size := len(h.members)
	s := h.drawSetting(h.normals[target])
	h.tried[target] = s
	elites := max(2, int(math.Round(h.elite*float64(size))))
	leader := h.members[h.rand.IntN(elites)].x
	first := drawExcept(h.rand, size, target)
	plus := h.members[first].x
	minus := h.memberOrBeaten(drawExcept(h.rand, size+len(h.beaten), target, first))
	parent := h.members[target].x
	for i, x := range parent {
		trial[i] = x + float64(s.f*(leader[i]-x+plus[i]-minus[i]))
		// Beyond a bound, a coordinate goes halfway there.
		bounded := min(max(trial[i], h.low[i]), h.high[i])
		trial[i] = either(bounded == trial[i], bounded, (bounded+x)/2)
	}
	crossBinomially(h.rand, s.cr, trial, parent)
}

func (h *history) memberOrBeaten(i int) []float64 {
	if i < len(h.members) {
		return h.members[i].x
	}
	return h.beaten[i-len(h.members)]
}

// selectAndLearn keeps each trial that is no worse than its parent, and remembers
// the Lehmer means of the settings that gained, weighted by their gains.
func (h *history) selectAndLearn(trials []solution) {
	var f, cr lehmerMean
	for i := range trials {
		parent := h.members[i]
		if trials[i].cost < parent.cost {
			h.beaten = append(h.beaten, slices.Clone(parent.x))
			f.add(h.tried[i].f, parent.cost-trials[i].cost)
			cr.add(h.tried[i].cr, parent.cost-trials[i].cost)
		}
		h.offer(i, &trials[i])
	}
	if f.value() == 0 {
		return
	}
	cell := &h.memory[h.oldest]
	cell.f = f.value()
	if cell.cr > 0 { // a rate that has come to 0 stays there
		cell.cr = cr.value()
	}
	h.oldest = (h.oldest + 1) % len(h.memory)
}

// A lehmerMean is Σ w·v² / Σ w·v, or 0 for no values.
type lehmerMean struct{ squares, values float64 }

// add leaves out an infinite weight, which is the gain over a parent with no finite cost.
func (m *lehmerMean) add(value, weight float64) {
	if !math.IsInf(weight, 1) {
		m.squares += float64(weight * value * value)
		m.values += float64(weight * value)
	}
}

func (m *lehmerMean) value() float64 {
	if m.values == 0 {
		return 0
	}
	return m.squares / m.values
}
