package geometry

import (
	"math"
	"math/bits"
	"slices"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// FlockRules say how the winner of a point moves. Its velocity keeps the share
// Inertia, is pulled towards its mean and the point, and stays within ±Limit.
type FlockRules struct {
	Inertia, Limit  float64
	ToMean, ToPoint float64
	// Rand, if set, scales each pull by a uniform draw for each attribute.
	Rand *repro.Rand
	// Lasting clusters keep a point until another particle wins it. Others are emptied by Begin.
	Lasting bool
}

// A Flock is k particles that compete for points one at a time, and so cannot use
// blocks. Each has a position, a velocity, and the mean of the points that it has won.
// The positions are kept twice, as kernel.Compete needs them.
type Flock struct {
	*Points
	rules     FlockRules
	width     int       // D, rounded up to whole rows of lanes
	states    []float64 // by particle: position, velocity and mean
	particles []float64 // by group of eight: their tags, and then their positions by attribute
	visits    []float64 // a spare one, some that are staged, and another spare one
	settings  [3 * lanes]float64

	// Sizes counts the points in each particle's cluster.
	Sizes []int
	// Winners holds the latest winner of each point, or −1.
	Winners []int32
}

// The places in the settings of kernel.Compete.
const (
	tagSetting = iota
	shareSetting
	inertiaSetting
	limitSetting
	pushSetting
	maskSetting
)

const (
	// parts is the number of vectors in a state, and in a visit.
	parts = 3
	// firstTag plus a particle's index is a float whose lowest bits are that index.
	firstTag = 1 << 52
	// nowhere is the place of the particles that fill up the last group.
	nowhere = 1e150
	// stagedValues keeps the staged visits within the fastest cache.
	stagedValues = 2048
)

// NewFlock returns k particles at the origin.
func (p *Points) NewFlock(k int, rules FlockRules) *Flock {
	width := ceilDiv(p.D, lanes) * lanes
	slots := ceilDiv(k, lanes) * lanes
	staged := max(lanes, stagedValues/(parts*width))
	f := &Flock{
		Points:    p,
		rules:     rules,
		width:     width,
		states:    make([]float64, k*parts*width),
		particles: make([]float64, slots*(1+p.D)+lanes*lanes),
		visits:    make([]float64, (staged+2)*parts*width),
		Sizes:     make([]int, k),
		Winners:   slices.Repeat([]int32{none}, p.N),
	}
	for j := range slots {
		f.lane(j)[0] = firstTag + float64(j)
		if j >= k {
			f.lane(j)[lanes] = nowhere
		}
	}
	for lane := range lanes {
		f.settings[2*lanes+lane] = float64(lane)
	}
	f.settings[inertiaSetting] = rules.Inertia
	f.settings[limitSetting] = rules.Limit
	f.settings[maskSetting] = math.Float64frombits(1<<bits.Len(uint(slots-1)) - 1)
	return f
}

// lane holds a particle's tag and then its attributes, at every eighth place.
func (f *Flock) lane(j int) []float64 { return f.particles[f.laneStart(j):] }

func (f *Flock) laneStart(j int) int { return j&^(lanes-1)*(1+f.D) + j&(lanes-1) }

func (f *Flock) state(j int) []float64 { return f.states[j*parts*f.width:][:parts*f.width] }

// Position returns where particle j is. It must not be changed.
func (f *Flock) Position(j int) []float64 {
	position, lane := f.state(j)[:f.D], f.lane(j)
	for t := range position {
		position[t] = lane[(1+t)*lanes]
	}
	return position
}

// Mean returns the mean of what particle j has won. It must not be changed.
func (f *Flock) Mean(j int) []float64 { return f.state(j)[2*f.width:][:f.D] }

// Set puts particle j and its mean at a position, at rest.
func (f *Flock) Set(j int, position []float64) {
	clear(f.state(j))
	copy(f.Mean(j), position)
	lane := f.lane(j)
	for t, v := range position {
		lane[(1+t)*lanes] = v
	}
}

// Begin starts a round, in which after each point the losers step so far straight
// away from the winner.
func (f *Flock) Begin(push float64) {
	f.settings[pushSetting] = push
	for j := range f.Sizes {
		f.Position(j) // brings its state up to date
		if !f.rules.Lasting {
			f.Sizes[j] = 0
		}
		if f.Sizes[j] == 0 {
			clear(f.Mean(j))
		}
	}
}

// Compete gives each of some points in turn to the nearest particle, which then
// moves. Of distances that agree in all but their last few bits, the first wins.
func (f *Flock) Compete(points []int32) {
	room := len(f.visits)/(parts*f.width) - 2
	for staged := range slices.Chunk(points, room) {
		f.stage(staged)
		f.visit(staged)
	}
}

// stage fetches points together, which hides the wait for memory, and draws their weights.
func (f *Flock) stage(points []int32) {
	for i, point := range points {
		visit := f.visits[(1+i)*parts*f.width:]
		copy(visit, f.Row(int(point)))
		f.rules.drawWeights(visit[f.width:][:f.D], visit[2*f.width:][:f.D])
	}
}

func (r *FlockRules) drawWeights(toMean, toPoint []float64) {
	if r.Rand == nil {
		for t := range toMean {
			toMean[t], toPoint[t] = r.ToMean, r.ToPoint
		}
		return
	}
	// Copies stay in registers.
	rand, meanScale, pointScale := *r.Rand, r.ToMean, r.ToPoint
	toPoint = toPoint[:len(toMean)]
	for t := range toMean {
		u, v := rand.Pair()
		toMean[t], toPoint[t] = meanScale*u, pointScale*v
	}
	*r.Rand = rand
}

func (f *Flock) visit(points []int32) {
	groups := ceilDiv(len(f.Sizes), lanes)
	rows, size := f.width/lanes, parts*f.width
	pushing := f.settings[pushSetting] > 0
	// With no winner and no rows, the kernel only looks ahead to the first point.
	f.settings[tagSetting] = 0
	f.Path.Compete(f.particles, groups, f.D, f.states, 0, 0, f.width, f.visits, &f.settings)
	for i, point := range points {
		// Most points go to the particle that won them last. Taking that for granted, and
		// correcting it in a branch, lets the CPU go on before the search is over.
		winner, nearest := int(f.Winners[point]), f.nearest()
		joins := !f.rules.Lasting
		if winner != nearest {
			f.leave(point)
			f.Winners[point] = int32(nearest)
			winner, joins = nearest, true
		}
		f.settings[tagSetting] = firstTag + float64(winner)
		f.settings[shareSetting] = 0
		if joins {
			f.Sizes[winner]++
			f.settings[shareSetting] = 1 / float64(f.Sizes[winner])
		}
		state, visits := f.states[winner*size:], f.visits[(1+i)*size:]
		if pushing {
			f.Path.CompeteAndRepel(f.particles, groups, f.D, state, f.laneStart(winner), rows, f.width, visits, &f.settings)
		} else {
			f.Path.Compete(f.particles, groups, f.D, state, 0, rows, f.width, visits, &f.settings)
		}
	}
}

// leave takes a point out of its cluster, if that lasts.
func (f *Flock) leave(point int32) {
	j := int(f.Winners[point])
	if !f.rules.Lasting || j == none {
		return
	}
	f.Sizes[j]--
	mean := f.Mean(j)
	if f.Sizes[j] == 0 {
		clear(mean)
		return
	}
	for t, v := range f.Row(int(point)) {
		mean[t] += (mean[t] - v) / float64(f.Sizes[j])
	}
}

// nearest reads the kernel's answer. Distances order as their bits do, and
// integers compare without a branch.
func (f *Flock) nearest() int {
	in := func(lane int) uint64 { return math.Float64bits(f.settings[lanes+lane]) }
	least := min(min(in(0), in(1), in(2), in(3)), min(in(4), in(5), in(6), in(7)))
	return int(least & math.Float64bits(f.settings[maskSetting]))
}
