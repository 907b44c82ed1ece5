package algorithms

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/geometry"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// sopsc is self-organised PSO clustering, in which each particle is one centre
// and particles compete for the points. It is reconstructed.
type sopsc struct {
	Inertia   float64 `param:"inertia" tune:"0..1" help:"share of its velocity that a particle keeps"`
	Phi1      float64 `param:"phi1" min:"0" max:"1000" tune:"0..2" help:"pull towards the cluster's mean"`
	Phi2      float64 `param:"phi2" min:"0" max:"1000" tune:"0..2" help:"pull towards the point just won"`
	Weights   string  `param:"weights" choices:"random,fixed" help:"whether a pull is a random share of its phi, or all"`
	VMax      float64 `param:"vmax" min:"0" max:"1000" tune:"0.001..0.3,log" help:"speed limit, in widest ranges"`
	Epochs    int     `param:"epochs" min:"1" tune:"5..500,log" help:"most visits to every point"`
	Repulsion float64 `param:"repulsion" min:"0" max:"1000" tune:"0..4" help:"losers' steps together, in speed limits"`
	Members   string  `param:"members" choices:"epoch,lasting" tune:"choices" help:"whether an epoch empties the clusters"`
	Start     string  `param:"start" choices:"middle,rows,box,corner" tune:"choices" help:"where the particles start"`
}

func newSOPSC() sopsc {
	return sopsc{
		Inertia: 0.95, Phi1: 1, Phi2: 1, Weights: "random", VMax: 0.01, Epochs: 100, Repulsion: 1,
		Members: "epoch", Start: "middle",
	}
}

func (sopsc) Info() Info {
	return Info{
		Name: "sopsc", Revision: 2, Source: Reconstructed, Objective: SSE,
		Summary: "one particle per centre, trained by competitive learning",
		Notes: "The size of the losers' step, and its fading to nothing halfway through the epochs, are our choice. " +
			"So is emptying the clusters in each epoch; with members=lasting a point stays until it is won away. " +
			"The paper scales its data to [0, 1]; here that is left to scale=minmax, and the speed limit follows " +
			"the data's range. Where the budget is too short for a whole run, the run has fewer epochs.",
		Citation: "S. Liu, Z. Ye and X. Liu (2015). A new self-organized PSO clustering algorithm. " +
			"doi:10.13669/j.cnki.33-1276/z.2015.059.",
	}
}

// A competition is the state of one run.
type competition struct {
	*Problem
	flock *geometry.Flock
	limit float64 // on the speed in each attribute
	order []int32 // of the points in the latest epoch
	means []float64
}

func (a sopsc) Run(p *Problem) error {
	c := a.newCompetition(p)
	epoch := 0
	for ; ; epoch++ {
		epochs := max(1, min(float64(a.Epochs), float64(epoch)+math.Floor(p.passesInReach())))
		if float64(epoch) >= epochs {
			break
		}
		// The answer is the last epoch's, not the best epoch's, so these go unrated.
		p.Propose(c.means, math.Inf(1))
		if !p.chargeFor(c.means) {
			p.cutShortByBudget()
			break
		}
		fading := max(0, 1-float64(2*epoch)/epochs)
		finished := c.runEpoch(a.Repulsion * fading * c.limit / float64(max(1, p.k-1)))
		if !finished {
			return nil
		}
	}
	if epoch > 0 {
		p.Propose(c.means, repro.Sum(c.scatters()))
	}
	return nil
}

func (a sopsc) newCompetition(p *Problem) *competition {
	n, d := p.Dims()
	c := &competition{Problem: p, limit: a.VMax * p.data.widestRange(), order: make([]int32, n)}
	rules := geometry.FlockRules{Inertia: a.Inertia, Limit: c.limit, ToMean: a.Phi1, ToPoint: a.Phi2}
	rules.Lasting = a.Members == "lasting"
	if a.Weights == "random" {
		rules.Rand = p.rand
	}
	c.flock = p.scanner.NewFlock(p.k, rules)
	c.means = a.startingPlaces(p)
	for j := range p.k {
		c.flock.Set(j, c.means[j*d:][:d])
	}
	for i := range c.order {
		c.order[i] = int32(i)
	}
	if p.answer.centers == nil && !p.stopped { // stands even if the time is over
		p.accept(answer{centers: c.means, claim: math.Inf(1)}, p.elapsed())
	}
	return c
}

func (a sopsc) startingPlaces(p *Problem) []float64 {
	if a.Start == "rows" {
		return p.RandomRows()
	}
	box := dataFrame(p)
	places := box.low // the corner
	for i, high := range box.high {
		switch a.Start {
		case "middle":
			places[i] = (places[i] + high) / 2
		case "box":
			places[i] += float64(p.rand.Float64() * (high - places[i]))
		}
	}
	return places
}

// runEpoch visits the points in random order. It returns false if the trial is
// cancelled on the way.
func (c *competition) runEpoch(push float64) (finished bool) {
	const pointsBetweenChecks = 4096
	order := c.order
	c.rand.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	c.flock.Begin(push)
	for points := range slices.Chunk(order, pointsBetweenChecks) {
		if c.ctx.Err() != nil {
			return false
		}
		c.flock.Compete(points)
	}
	c.reviveIdle()
	for j := range c.k {
		copy(c.means[j*c.scanner.D:], c.flock.Mean(j))
	}
	return true
}

// scatters returns the sum of squares of each cluster of the latest epoch, by
// Welford's method. Few epochs need them, so they are not kept up on the way.
func (c *competition) scatters() []float64 {
	d := c.scanner.D
	scatters := make([]float64, c.k)
	sizes := make([]float64, c.k)
	means := make([]float64, c.k*d)
	for _, point := range c.order {
		j := int(c.flock.Winners[point])
		mean := means[j*d:][:d]
		share := 1 / (sizes[j] + 1)
		apart := 0.0
		for t, y := range c.scanner.Row(int(point)) {
			offset := y - mean[t]
			apart += float64(offset * offset)
			mean[t] += float64(offset * share)
		}
		scatters[j] += float64(apart * sizes[j] * share)
		sizes[j]++
	}
	return scatters
}

// reviveIdle moves each particle that won nothing beside the one with the loosest cluster.
func (c *competition) reviveIdle() {
	sizes := c.flock.Sizes
	if !slices.Contains(sizes, 0) {
		return
	}
	loosest, most := 0, -1.0
	for j, scatter := range c.scatters() {
		if sizes[j] > 0 && scatter/float64(sizes[j]) > most {
			loosest, most = j, scatter/float64(sizes[j])
		}
	}
	for j, size := range sizes {
		if size > 0 {
			continue
		}
		position := slices.Clone(c.flock.Position(loosest))
		for t := range position {
			position[t] += float64(c.limit * signedDraw(c.rand))
		}
		c.flock.Set(j, position)
	}
}
