package race

import (
	"math"
	"slices"
)

const (
	// A newcomer lies about this far from an elite along each axis, at first and at last.
	firstReach, lastReach = 0.4, 0.12
	// draws is the number of points from which the forest picks each newcomer.
	draws = 20
)

// attempts limits the search for a setting that has not raced yet, since a
// space of choices can run out of them.
const attempts = 10

// propose enters up to so many new candidates. Progress runs from 0 to 1 over the race.
func (r *race) propose(count int, progress float64) []*candidate {
	before := len(r.candidates)
	if r.spent == 0 {
		for _, point := range r.space.spread(count, r.rand) {
			r.enterIfNew(point)
		}
		return slices.Clone(r.candidates[before:])
	}
	model := newForest(r.examples(), r.rand)
	reach := firstReach + float64(progress*(lastReach-firstReach))
	for range attempts * count {
		r.enterIfNew(r.promising(model, reach))
		if len(r.candidates) == before+count {
			break
		}
	}
	return slices.Clone(r.candidates[before:])
}

func (r *race) enterIfNew(point []float64) {
	setting := r.space.setting(point)
	if !r.raced[key(setting)] {
		r.enter(point, setting)
	}
}

// promising returns the best, by the forest, of some points near the elites.
func (r *race) promising(model forest, reach float64) []float64 {
	var best []float64
	least := math.Inf(1)
	for range draws {
		elite := r.elites[r.rand.IntN(len(r.elites))]
		point := r.space.near(elite.point, reach, r.rand)
		expected := model.predict(point)
		if expected < least {
			best, least = point, expected
		}
	}
	return best
}

// A placing is one trial, as the share of its instance's trials that did better.
type placing struct {
	candidate, instance int
	share               float64
}

func (r *race) placings() []placing {
	var placings []placing
	for instance := range r.instances {
		start := len(placings)
		var results []Result
		for i, c := range r.candidates {
			for _, result := range c.results[instance] {
				results = append(results, result)
				placings = append(placings, placing{candidate: i, instance: instance})
			}
		}
		for i, share := range sharesBetter(results) {
			placings[start+i].share = share
		}
	}
	return placings
}

// examples scores every candidate so far. Some instances have seen only good
// candidates, so each placing is fitted as the sum of its candidate's score and
// an allowance for its instance.
func (r *race) examples() []example {
	const fittingRounds = 5
	placings := r.placings()
	scores := make([]mean, len(r.candidates))
	allowances := make([]mean, r.instances)
	for range fittingRounds {
		clear(scores)
		for _, t := range placings {
			scores[t.candidate].add(t.share-allowances[t.instance].value(), 1)
		}
		clear(allowances)
		for _, t := range placings {
			allowances[t.instance].add(t.share-scores[t.candidate].value(), 1)
		}
	}
	var examples []example
	for i, score := range scores {
		if score.weight > 0 {
			weight := math.Sqrt(score.weight)
			examples = append(examples, example{point: r.candidates[i].point, score: score.value(), weight: weight})
		}
	}
	return examples
}
