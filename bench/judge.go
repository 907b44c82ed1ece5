package bench

import (
	"math"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench/measure"
)

// A judgement is the scoring of one answer, as it was returned.
type judgement struct {
	measure.Answer
	data *algorithms.Data
	// costs holds those computed so far. An answer has only a few.
	costs []knownCost
}

type knownCost struct {
	spec  string
	value float64
}

// judge begins to score some centres, with the method's own labels if it gave any.
func (p *Problem) judge(centers []float64, labels []int) *judgement {
	return p.judgeBy(p.data.Partition, centers, labels)
}

// judgeBy is judge with a choice of how to find the clusters of centres.
func (p *Problem) judgeBy(partition func([]float64) algorithms.Partition, centers []float64, labels []int) *judgement {
	var found algorithms.Partition
	if labels == nil {
		found = partition(centers)
	} else {
		_, d := p.data.Dims()
		found = p.data.Labelled(labels, len(centers)/d)
	}
	return &judgement{data: p.data, Answer: measure.Answer{
		Points: p.set.Data, Classes: p.set.Classes, ClassMeans: p.classMeans,
		Centers: centers, Labels: found.Labels, Sizes: found.Sizes, Means: found.Means, SSE: found.SSE,
	}}
}

func (j *judgement) score(m measure.Measure) float64 {
	if m.NeedsClasses && j.Classes == nil {
		return math.NaN()
	}
	return m.Score(&j.Answer)
}

// cost returns the value of an objective at the centres. Spec is its String.
func (j *judgement) cost(objective algorithms.Objective, spec string) float64 {
	for _, known := range j.costs {
		if known.spec == spec {
			return known.value
		}
	}
	value := j.data.Cost(objective, j.Centers)
	j.costs = append(j.costs, knownCost{spec: spec, value: value})
	return value
}

// claimTolerance is the share by which a true claim may differ from the cost. It
// allows for a method that computes in single precision.
const claimTolerance = 1e-5

// falseClaim returns the cost that a method claimed for its answer, if that is
// not what the answer costs.
//
// A claim above the cost can be honest. A Lloyd step claims the sum of squares of
// the clusters that it found, and its centres cost less while points still move.
// Such a claim is no more than the cost of a single cluster.
func (j *judgement) falseClaim(result algorithms.Result) *float64 {
	claim := result.Objective
	if !result.ClaimedIn.Known() || math.IsInf(claim, 1) {
		return nil
	}
	cost := j.cost(result.ClaimedIn, result.ClaimedIn.String())
	if math.Abs(claim-cost) <= claimTolerance*cost {
		return nil
	}
	mean := j.data.Partition(j.data.Point(nil, 0)).Means
	total := j.data.Cost(result.ClaimedIn, mean)
	isRounding := math.Abs(claim-cost) <= total*claimTolerance*claimTolerance*claimTolerance
	mayBeStep := result.Passes > 0 || result.Labels != nil
	if isRounding || mayBeStep && claim > cost && claim <= total*(1+claimTolerance) {
		return nil
	}
	return new(max(claim, -math.MaxFloat64)) // JSON has no -Inf
}
