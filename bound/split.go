package bound

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// negligibleShare is that below which a candidate is no part of the fractional clustering.
const negligibleShare = 1e-3

func withShares(candidates []candidate) []candidate {
	return slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return c.share < negligibleShare })
}

// A ranked candidate has a position along some line.
type ranked struct {
	*candidate
	position float64
}

// chooseSplit returns a region that holds a fraction of a centre, and the count just above
// what it holds. It prefers one that is dear to evade by nudging centres across its edge.
// The regions tried are cubes around candidates, and half-spaces.
func chooseSplit(candidates []candidate, whole box, rand *repro.Rand) (region box, count int, ok bool) {
	candidates = withShares(candidates)
	line, best := make([]ranked, len(candidates)), 0.0
	try := func(position func(center []float64) float64, before func(edge float64) box) {
		for i := range candidates {
			line[i] = ranked{candidate: &candidates[i], position: position(candidates[i].center)}
		}
		slices.SortFunc(line, func(a, b ranked) int { return compare(a.position, b.position) })
		edge, held, score := bestEdge(line)
		if score > best {
			region, count, best = before(edge), int(math.Ceil(held)), score
		}
	}
	for t := range whole.low {
		try(func(center []float64) float64 { return center[t] }, func(edge float64) box {
			half := whole.clone()
			for j, low := range whole.low { // so that its other edges touch nothing
				half.low[j], half.high[j] = 2*low-whole.high[j], 2*whole.high[j]-low
			}
			half.high[t] = edge
			return half
		})
	}
	const mostCubes = 100
	rand.Shuffle(len(candidates), func(i, j int) { candidates[i], candidates[j] = candidates[j], candidates[i] })
	for _, middle := range candidates[:min(len(candidates), mostCubes)] {
		try(func(center []float64) float64 { return widestApart(center, middle.center) }, func(radius float64) box {
			cube := whole.clone()
			for t, c := range middle.center {
				cube.low[t], cube.high[t] = c-radius, c+radius
			}
			return cube
		})
	}
	return region, count, best > 0
}

func widestApart(a, b []float64) (widest float64) {
	for t := range a {
		widest = max(widest, math.Abs(a[t]-b[t]))
	}
	return widest
}

// bestEdge returns where to cut a sorted line, the share before the cut, and the cut's score.
func bestEdge(line []ranked) (edge, held, best float64) {
	const leastFraction = 0.03
	sum := 0.0
	for i := 1; i < len(line); i++ {
		sum += line[i-1].share
		fraction := sum - math.Floor(sum)
		if min(fraction, 1-fraction) < leastFraction {
			continue
		}
		at := (line[i-1].position + line[i].position) / 2
		score := evasion(line, i-1, -1, at, fraction) * evasion(line, i, 1, at, 1-fraction)
		// Even fractions raise both cases, and small regions are harder to evade in other ways.
		score *= math.Pow(fraction*(1-fraction), 2*fractionPower) / math.Ceil(sum)
		if score > best {
			edge, held, best = at, sum, score
		}
	}
	return edge, held, best
}

// evasion returns the cost of moving an amount of share to the edge, from one side.
func evasion(line []ranked, from, step int, edge, amount float64) (cost float64) {
	for i := from; amount > 0 && i >= 0 && i < len(line); i += step {
		moved, way := min(amount, line[i].share), line[i].position-edge
		cost += moved * line[i].weight * way * way
		amount -= moved
	}
	return cost
}
