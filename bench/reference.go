package bench

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bound"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// Where the catalogue has no value for an instance, a study first searches for a
// strong reference and proves a lower bound. Both are limited by work and not by
// time, so that a study has the same gaps on every machine.
const (
	// referenceShare is the part of the passes planned on an instance that the
	// search may add. With the proof, that takes up to a tenth of their time.
	referenceShare = 0.025
	// referenceTime is that share of the time, for estimates.
	referenceTime = 0.08
	// proofShare turns the distances of those passes into the work of a proof.
	// It is below 1 since a pass skips most of its distances.
	proofShare = 0.25
	// searchSpeed is the [passWork] that search and proof together get through
	// in a second, as measured on data of 2 to 64 attributes.
	searchSpeed = 2e10
	// A study, however small, may spend leastWork on its searches and
	// leastProofWork on its proofs: together about a tenth of a second.
	leastWork      = 0.04 * searchSpeed
	leastProofWork = 0.04 * bound.WorkPerSecond
	// mostWork is the limit for one instance, however large the study.
	mostWork = 60 * searchSpeed
	// Below fewestPasses a search is not worth starting, and beyond mostPasses it rarely gains.
	fewestPasses, mostPasses = 20, 50_000
	// ownRulePasses is a low guess at the passes of a trial that has no budget.
	ownRulePasses = 20
	// proofGap is where a proof stops.
	proofGap = 1e-6
	// renewal is the factor by which a study must grow before it searches again.
	renewal = 2
)

// A referenceJob is the search and the proof for one instance in one objective.
type referenceJob struct {
	*clusteringInstance
	objective algorithms.Objective
	// passes is the work allowed for the search, and proofWork that for the proof.
	passes, proofWork float64
	found             model.Reference
}

// addReferences completes what is known of each instance. It keeps what earlier
// plans of a folder found, unless this one can afford much more.
func (p *Plan) addReferences(ctx context.Context, earlier []*model.Manifest, o RunOptions) error {
	jobs := p.referenceJobs(earlier)
	_, err := each(ctx, len(jobs), RunOptions{Workers: o.Workers}, func(ctx context.Context, i int) error {
		if err := jobs[i].run(ctx); err != nil {
			return fmt.Errorf("the search for a reference on %s: %w", jobs[i].info.Label, err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, j := range jobs {
		j.info.Learn(j.objective.String(), j.found)
	}
	p.SetReferences()
	return nil
}

func (p *Plan) referenceJobs(earlier []*model.Manifest) []*referenceJob {
	planned := map[*model.Instance]float64{}
	for _, c := range p.cells {
		planned[c.Instance] += float64(c.Runs) * c.passes()
	}
	var jobs []*referenceJob
	for _, info := range p.Instances {
		in, ok := p.instances[info].value.(*clusteringInstance)
		if !ok {
			continue
		}
		objectives := p.objectivesToSearch(info)
		for _, objective := range objectives {
			inherit(info, objective.String(), earlier)
			j := &referenceJob{clusteringInstance: in, objective: objective}
			j.allow(planned[info]/float64(len(objectives)), len(p.Instances)*len(objectives))
			if j.passes >= fewestPasses && j.passes >= renewal*info.Known[objective.String()].Effort {
				jobs = append(jobs, j)
			}
		}
	}
	return jobs
}

// allow sets the work of a job from the passes of the trials that it serves. It
// shares the least work of a study with so many jobs.
func (j *referenceJob) allow(trialPasses float64, sharers int) {
	perPass := passWork(j.info)
	passes := max(referenceShare*trialPasses, leastWork/perPass/float64(sharers))
	j.passes = math.Floor(min(passes, mostWork/perPass))
	distances := j.passes * float64(j.info.N) * float64(j.info.K)
	j.proofWork = max(proofShare*distances, leastProofWork/float64(sharers))
}

// passes guesses at those of one trial, on the low side.
func (c *cell) passes() float64 {
	byTime := c.settings.Time.Seconds() * operationsPerSecond / passWork(c.Instance)
	switch {
	case c.settings.OwnRule() || c.settings.UntilHit:
		return ownRulePasses
	case c.settings.Time == 0:
		return float64(c.settings.Passes)
	case c.settings.Passes == 0:
		return byTime
	}
	return min(byTime, float64(c.settings.Passes))
}

// objectivesToSearch returns those of an instance's contests in which the
// catalogue has no value for it, and there is something to find.
func (p *Plan) objectivesToSearch(in *model.Instance) []algorithms.Objective {
	var objectives []algorithms.Objective
	for _, g := range p.Groups {
		known, entered := in.Known[g.Objective.Spec]
		objective, err := p.names.objective(g.Objective)
		if !entered || err != nil || slices.ContainsFunc(objectives, objective.Equal) {
			continue
		}
		needsValue := known.Status == "" || known.Status == model.Searched
		needsBound := known.Status == model.Given && bound.Supports(objective)
		if objective.HasDescent() && (needsValue || needsBound) {
			objectives = append(objectives, objective)
		}
	}
	return objectives
}

// inherit takes over what earlier plans found for the same data and objective.
func inherit(in *model.Instance, objective string, earlier []*model.Manifest) {
	for _, m := range earlier {
		i := slices.IndexFunc(m.Instances, in.SameData)
		if i < 0 {
			continue
		}
		found := m.Instances[i].Known[objective]
		if found.Fingerprint != in.Known[objective].Fingerprint || found.Effort == 0 {
			continue
		}
		if found.Status == model.Given && in.Known[objective].Status != model.Given {
			found = model.Reference{Lower: found.Lower} // the value went with its best=
		}
		in.Learn(objective, found)
	}
}

func (j *referenceJob) run(ctx context.Context) (err error) {
	defer catchPanic(&err) // of a user's objective, on a worker where it would end the process
	method, err := algorithms.Parse(algorithms.Default)
	if err != nil {
		return err
	}
	seed := repro.Seed("reference", j.info.Hash)
	result, err := algorithms.Solve(ctx, method, j.data, algorithms.Options{
		K: j.info.K, Seed: seed, Objective: j.objective, Budget: algorithms.Budget{Passes: min(j.passes, mostPasses)},
	})
	if err != nil {
		// The trials will say what is wrong with a user's objective.
		return ctx.Err()
	}
	cost := j.data.Cost(j.objective, result.Centers)
	if !isFinite(cost) {
		return nil
	}
	j.found = model.Reference{Value: cost, Status: model.Searched, Effort: j.passes}
	if !bound.Supports(j.objective) {
		return nil
	}
	proof, err := bound.Prove(ctx, j.set.Data, bound.Options{
		K: j.info.K, Objective: j.objective, Centers: result.Centers, Gap: proofGap, Workers: 1, Seed: seed,
		Work: j.proofWork,
	})
	if err == nil { // otherwise the data is beyond what a proof takes, and the study does without
		j.found.Lower = proof.Lower
		j.found.Value = min(cost, j.data.Cost(j.objective, proof.Centers))
	}
	return ctx.Err()
}
