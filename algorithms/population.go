package algorithms

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// evolution holds the parameters that all the general-purpose optimisers share.
// Such a method sees only a box and the cost of the points in it.
type evolution struct {
	Start       string `param:"start" choices:"box,rows" help:"uniformly in the data's bounding box, or from its rows"`
	Evaluations int    `param:"evaluations" min:"1" help:"length of a run with no budget; a budget replaces it"`
	memetic
}

var defaultEvolution = evolution{Start: "box", Evaluations: 10_000, memetic: defaultMemetic}

// usualPopulation is the size that most papers choose.
const usualPopulation = 50

// A solution is k centres, in the coordinates of its population.
type solution struct {
	x    []float64
	cost float64
}

func cheaperFirst(a, b solution) int { return cmp.Compare(a.cost, b.cost) }

// A population is one run of a general-purpose optimiser, which lasts as long as
// the budget. Its best is the trial's proposal.
type population struct {
	evolution
	schedule
	frame
	rand     *Rand
	members  []solution
	children []solution // space for the next generation
	best     solution
	greedy   bool // a member gives way only to a child that is no worse
}

// newPopulation returns a population with no members yet.
func (e evolution) newPopulation(p *Problem, f frame) *population {
	p.RandomRows() // stands as the answer, should the budget allow no evaluation
	return &population{
		evolution: e,
		schedule:  newSchedule(p, e.Evaluations),
		frame:     f,
		rand:      p.rand,
		best:      solution{x: make([]float64, len(f.low)), cost: math.Inf(1)},
	}
}

// fill adds so many members from the start, while budget remains.
func (pop *population) fill(size int) {
	for len(pop.members) < size && !pop.p.Done() && pop.hasPasses() {
		x := pop.drawStart()
		pop.members = append(pop.members, solution{x: x, cost: pop.evaluate(x)})
	}
	if pop.p.Done() {
		pop.p.cutShortByBudget()
	}
}

func (pop *population) drawStart() []float64 {
	x := make([]float64, len(pop.low))
	if pop.Start == "rows" {
		pop.fromCenters(x, pop.p.RandomRows())
		return x
	}
	for i := range x {
		x[i] = pop.drawCoordinate(i)
	}
	return x
}

// drawCoordinate returns a uniform draw within the bounds of one coordinate.
func (pop *population) drawCoordinate(i int) float64 {
	return pop.low[i] + float64(pop.rand.Float64()*(pop.high[i]-pop.low[i]))
}

// step is a generation, but for the choice of survivors. It has vary write so many
// children, and only then evaluates them, so that all see the same members and the
// same best. The children are the caller's until the next step.
func (pop *population) step(count int, vary func(i int, child []float64)) []solution {
	for len(pop.children) < count {
		pop.children = append(pop.children, solution{x: make([]float64, len(pop.low))})
	}
	children := pop.children[:count]
	for i := range children {
		vary(i, children[i].x)
	}
	for i := range children {
		children[i].cost = pop.evaluate(children[i].x)
	}
	return children
}

// moveAll is a step in which each member has one child, which may take its place.
func (pop *population) moveAll(move func(i int, next []float64)) {
	children := pop.step(len(pop.members), move)
	for i := range children {
		pop.offer(i, &children[i])
	}
}

// offer lets a child take the place of member i, whose space is then left in the child's.
func (pop *population) offer(i int, child *solution) {
	if !pop.greedy || child.cost <= pop.members[i].cost {
		pop.members[i], *child = *child, pop.members[i]
	}
}

// evaluate clamps a candidate to the box, takes any steps of the descent on it,
// and returns its cost. Once the run is over that is +Inf.
func (pop *population) evaluate(x []float64) float64 {
	if !pop.hasPasses() {
		return math.Inf(1)
	}
	clampInto(x, pop.low, pop.high)
	centers := pop.toCenters(x)
	cost := pop.fitness(pop.p, centers)
	if pop.Local > 0 {
		pop.fromCenters(x, centers)
	}
	if cost < pop.best.cost {
		copy(pop.best.x, x)
		pop.best.cost = cost
		pop.p.Propose(centers, cost)
	}
	return cost
}

// randomMember returns the position of any member.
func (pop *population) randomMember() []float64 {
	return pop.members[pop.rand.IntN(len(pop.members))].x
}

// drawExcept returns a draw from 0 to n−1 that is none of those taken.
func drawExcept(r *Rand, n int, taken ...int) int {
	for {
		i := r.IntN(n)
		if !slices.Contains(taken, i) {
			return i
		}
	}
}

// signedDraw returns a uniform draw between −1 and 1.
func signedDraw(r *Rand) float64 { return float64(2*r.Float64()) - 1 }

// mostNumbers bounds what one table of a run may hold, at 160 MB.
const mostNumbers = 20_000_000

// checkRoom refuses a population that would not fit in memory.
func checkRoom(size int, data *Data, k int) error {
	_, d := data.Dims()
	if float64(size)*float64(k)*float64(d) > mostNumbers {
		return fmt.Errorf("a population of %d, with %d coordinates each, is above the limit of %d numbers; "+
			"choose a smaller population or k", size, k*d, mostNumbers)
	}
	return nil
}
