package algorithms

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// sopsc is self-organised PSO clustering, in which each particle is one centre
// and particles compete for the points. It is reconstructed.
type sopsc struct {
	Inertia   float64 `param:"inertia" help:"share of its velocity that a particle keeps"`
	VMax      float64 `param:"vmax" min:"0" max:"1000" help:"speed limit, as a share of the widest attribute's range"`
	Epochs    int     `param:"epochs" min:"1" help:"visits to every point"`
	Repulsion float64 `param:"repulsion" min:"0" max:"1000" help:"how far losers step from the winner, in speed limits shared among them"`
}

func newSOPSC() sopsc { return sopsc{Inertia: 0.95, VMax: 0.01, Epochs: 100, Repulsion: 1} }

func (sopsc) Info() Info {
	return Info{
		Name: "sopsc", Revision: 1, Source: Reconstructed, Objective: SSE,
		Summary: "one particle per centre, trained by competitive learning",
		Notes: "The size of the losers' step, and its fading to nothing halfway through the epochs, are our choice. " +
			"The paper scales its data to [0, 1]; here that is left to scale=minmax, and the speed limit follows the data's range.",
		Citation: "S. Liu, Z. Ye and X. Liu (2015). A new self-organized PSO clustering algorithm. doi:10.13669/j.cnki.33-1276/z.2015.059.",
	}
}

// A competition is the state of one run.
type competition struct {
	*Problem
	flock             *geometry.Flock
	inertia, limit    float64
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
	n, d := p.Dims()
	c := competition{
		Problem: p, flock: p.scanner.NewFlock(p.k), inertia: a.Inertia, limit: a.VMax * p.data.widestRange(),
		order: make([]int32, n), velocities: make([]float64, p.k*d), clusters: make([]tally, p.k), position: make([]float64, d),
	}
	for i := range c.order {
		c.order[i] = int32(i)
	}
	for t := range d {
		c.position[t] = (p.scanner.Low[t] + p.scanner.High[t]) / 2
	}
	for j := range p.k {
		c.flock.Set(j, c.position)
	}
	c.means = slices.Repeat(c.position, p.k)
	cost := math.Inf(1)
	for t := range a.Epochs {
		// The answer is the last epoch's, not the best epoch's, so these go unrated.
		if p.Propose(c.means, math.Inf(1)); !p.chargeFor(c.means) {
			break
		}
		fading := max(0, 1-float64(2*t)/float64(a.Epochs))
		cost = c.epoch(a.Repulsion * fading * c.limit / float64(max(1, p.k-1)))
		if math.IsInf(cost, 1) {
			return nil
		}
		c.reviveIdle()
	}
	p.Propose(c.means, cost)
	return nil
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
	for t, y := range point {
		offset := y - mean[t]
		apart += float64(offset * offset)
		mean[t] += float64(offset * share)
		own, input := c.rand.Pair()
		speed := float64(c.inertia*v[t]) + float64(input*(y-x[t])) + float64(own*(mean[t]-x[t]))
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
