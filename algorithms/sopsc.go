package algorithms

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/geometry"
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
	Start     string  `param:"start" choices:"middle,rows,box,corner" tune:"choices" help:"where the particles start"`
}

func newSOPSC() sopsc {
	return sopsc{
		Inertia: 0.95, Phi1: 1, Phi2: 1, Weights: "random", VMax: 0.01, Epochs: 100, Repulsion: 1, Start: "middle",
	}
}

func (sopsc) Info() Info {
	return Info{
		Name: "sopsc", Revision: 2, Source: Reconstructed, Objective: SSE,
		Summary: "one particle per centre, trained by competitive learning",
		Notes: "The size of the losers' step, and its fading to nothing halfway through the epochs, are our choice. " +
			"The paper scales its data to [0, 1]; here that is left to scale=minmax, and the speed limit follows " +
			"the data's range. Where the budget is too short for a whole run, the run has fewer epochs.",
		Citation: "S. Liu, Z. Ye and X. Liu (2015). A new self-organized PSO clustering algorithm. " +
			"doi:10.13669/j.cnki.33-1276/z.2015.059.",
	}
}

// A competition is the state of one run.
type competition struct {
	*Problem
	sopsc
	flock             *geometry.Flock
	limit             float64 // on the speed in each attribute
	order             []int32
	velocities, means []float64
	clusters          []tally
	position          []float64
	fetched           uint64 // keeps the compiler from dropping fetch's reads
}

// A tally is what a particle has won in this epoch.
type tally struct {
	size, scatter float64
	share         float64 // 1/(size+1), worked out before it is needed
}

func (a sopsc) Run(p *Problem) error {
	c := a.newCompetition(p)
	cost := math.Inf(1)
	for t := 0; ; t++ {
		epochs := min(float64(a.Epochs), float64(t)+math.Floor(p.passesInReach()))
		if t > 0 && float64(t) >= epochs {
			break
		}
		// The answer is the last epoch's, not the best epoch's, so these go unrated.
		p.Propose(c.means, math.Inf(1))
		if !p.chargeFor(c.means) {
			p.cutShortByBudget()
			break
		}
		fading := max(0, 1-float64(2*t)/max(1, epochs))
		cost = c.epoch(a.Repulsion * fading * c.limit / float64(max(1, p.k-1)))
		if math.IsInf(cost, 1) {
			return nil
		}
		c.reviveIdle()
	}
	p.Propose(c.means, cost)
	return nil
}

func (a sopsc) newCompetition(p *Problem) *competition {
	n, d := p.Dims()
	c := &competition{
		Problem:    p,
		sopsc:      a,
		flock:      p.scanner.NewFlock(p.k),
		limit:      a.VMax * p.data.widestRange(),
		order:      make([]int32, n),
		velocities: make([]float64, p.k*d),
		means:      a.startingPlaces(p),
		clusters:   make([]tally, p.k),
		position:   make([]float64, d),
	}
	for i := range c.order {
		c.order[i] = int32(i)
	}
	for j := range p.k {
		c.flock.Set(j, c.means[j*d:][:d])
	}
	if p.answer.centers == nil && !p.stopped { // stands even if the time is over
		p.accept(answer{centers: c.means, claim: math.Inf(1)})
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

// epoch visits the points in random order, and returns the clusters' sum of
// squares, or +Inf if the trial is cancelled on the way.
func (c *competition) epoch(push float64) (cost float64) {
	r, order := c.rand, c.order
	for i := len(order) - 1; i > 0; i-- {
		j := r.IntN(i + 1)
		order[i], order[j] = order[j], order[i]
	}
	clear(c.means)
	for j := range c.clusters {
		c.clusters[j] = tally{share: 1}
	}
	for rows := range slices.Chunk(order, 512) {
		if c.ctx.Err() != nil {
			return math.Inf(1)
		}
		c.fetch(rows)
		c.visit(rows, push)
	}
	for _, cluster := range c.clusters {
		cost += cluster.scatter
	}
	return cost
}

func (c *competition) visit(rows []int32, push float64) {
	points := c.scanner.Points
	point := points.Row(int(rows[0]))
	winner := c.flock.Nearest(point)
	for i := range rows {
		next := points.Row(int(rows[min(i+1, len(rows)-1)]))
		c.reward(winner, point)
		winner, point = c.flock.Advance(winner, c.position, push, next), next
	}
}

// fetch reads points of large data into the cache, many at once. Left to the
// epoch, each would wait for memory in turn.
func (c *competition) fetch(rows []int32) {
	const fitsTheCache = 1 << 17
	if c.scanner.N*c.scanner.D <= fitsTheCache {
		return
	}
	for _, i := range rows {
		point := c.scanner.Row(int(i))
		c.fetched ^= math.Float64bits(point[0]) ^ math.Float64bits(point[len(point)-1])
	}
}

// reward gives a point to the winner, and leaves its next place in c.position.
func (c *competition) reward(winner int, point []float64) {
	d, cluster := len(point), &c.clusters[winner]
	x, v, mean := c.position[:d], c.velocities[winner*d:][:d], c.means[winner*d:][:d]
	c.flock.Get(x, winner)
	share, apart := cluster.share, 0.0
	random := c.Weights == "random"
	for t, y := range point {
		offset := y - mean[t]
		apart += float64(offset * offset)
		mean[t] += float64(offset * share)
		own, input := 1.0, 1.0
		if random {
			own, input = c.rand.Pair()
		}
		speed := float64(c.Inertia*v[t]) + float64(c.Phi2*input*(y-x[t])) + float64(c.Phi1*own*(mean[t]-x[t]))
		v[t] = limited(speed, c.limit)
		x[t] += v[t]
	}
	cluster.scatter += float64(apart * cluster.size * share)
	cluster.size++
	cluster.share = 1 / (cluster.size + 1)
}

// limited clamps v to ±limit on its bits, since a branch here is a coin toss.
func limited(v, limit float64) float64 {
	const sign = 1 << 63
	bits := math.Float64bits(v)
	return math.Float64frombits(bits&sign | min(bits&^sign, math.Float64bits(limit)))
}

// reviveIdle moves each particle that won nothing beside the one with the loosest cluster.
func (c *competition) reviveIdle() {
	d := len(c.position)
	loosest, most := 0, -1.0
	for j, cluster := range c.clusters {
		if cluster.size > 0 && cluster.scatter/cluster.size > most {
			loosest, most = j, cluster.scatter/cluster.size
		}
	}
	for j, cluster := range c.clusters {
		if cluster.size > 0 {
			continue
		}
		c.flock.Get(c.position, loosest)
		for t := range c.position {
			c.position[t] += float64(c.limit * (float64(2*c.rand.Float64()) - 1))
		}
		c.flock.Set(j, c.position)
		copy(c.means[j*d:], c.position)
		clear(c.velocities[j*d:][:d])
	}
}
