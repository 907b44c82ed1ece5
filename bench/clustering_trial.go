package bench

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench/measure"
	"github.com/swarmbench/swarmbench/bench/model"
)

// A clusteringInstance is a problem at one k.
type clusteringInstance struct {
	*Problem
	info  *model.Instance
	names *resolver
}

func (in *clusteringInstance) describe() *model.Instance { return in.info }

func (in *clusteringInstance) enter(g *model.Group) error {
	if _, entered := in.info.Known[g.Objective.Spec]; entered {
		return nil
	}
	objective, err := in.names.objective(g.Objective)
	if err != nil {
		return err
	}
	if err := objective.Check(in.data, in.info.K); err != nil {
		return fmt.Errorf("%s: %w", in.info.Label, err)
	}
	known := in.Known(objective, in.info.K)
	known.Fingerprint = g.Objective.Fingerprint
	in.info.Known[g.Objective.Spec] = known
	return nil
}

// A scorer computes one score of an answer.
type scorer func(*judgement) float64

func noScore(*judgement) float64 { return math.NaN() }

// scorer returns the function behind a measure of a group.
func (in *clusteringInstance) scorer(g *model.Group, m model.Measure) (scorer, error) {
	described, isCost := g.ObjectiveOf(m)
	if isCost {
		objective, err := in.names.objective(described)
		if err != nil {
			return nil, err
		}
		return in.costScorer(objective), nil
	}
	if m.Name == model.OwnObjective {
		return noScore, nil // it takes the method, and so is set by the trial
	}
	all := in.names.measures
	i := slices.IndexFunc(all, func(own measure.Measure) bool { return own.Name == m.Name })
	if i < 0 {
		return nil, fmt.Errorf("this program cannot score the measure %s; use the one that made the results", m.Name)
	}
	return func(j *judgement) float64 { return j.score(all[i]) }, nil
}

func (in *clusteringInstance) costScorer(objective algorithms.Objective) scorer {
	if objective.Check(in.data, in.info.K) != nil {
		return noScore
	}
	spec := objective.String()
	return func(j *judgement) float64 { return j.cost(objective, spec) }
}

func (in *clusteringInstance) rescorer(t *model.Task, g *model.Group) rescorer {
	scorers := map[string]outcome[scorer]{}
	for _, m := range t.Measures {
		score, err := in.scorer(g, m)
		scorers[m.Name] = outcome[scorer]{value: score, err: err}
	}
	return func(ctx context.Context, r *model.Record, measures []model.Measure) ([]float64, error) {
		judged, err := in.judgeStored(r)
		if err != nil {
			return nil, err
		}
		judged.Cancel = ctx.Done()
		scores := make([]float64, len(measures))
		for i, m := range measures {
			if scorers[m.Name].err != nil {
				return nil, scorers[m.Name].err
			}
			scores[i] = scorers[m.Name].value(judged)
		}
		return scores, ctx.Err()
	}
}

// judgeStored checks a stored answer, which may come from anywhere, before it is scored.
func (in *clusteringInstance) judgeStored(r *model.Record) (*judgement, error) {
	centers := slices.Concat(r.Solution()...)
	isWild := func(v float64) bool { return !isFinite(v * v) }
	switch {
	case len(centers) == 0:
		return nil, errNoSolution
	case len(centers) != in.info.K*in.info.D || slices.ContainsFunc(centers, isWild):
		return nil, fmt.Errorf("the centres of run %d do not fit %s", r.Run, in.info.Label)
	case r.Labels != nil:
		if err := in.data.CheckLabels(r.Labels, in.info.K); err != nil {
			return nil, fmt.Errorf("run %d on %s: %w", r.Run, in.info.Label, err)
		}
	}
	return in.judge(centers, r.Labels), nil
}

// A clusteringSolver runs the trials of one cell.
type clusteringSolver struct {
	*clusteringInstance
	method algorithms.Method
	// contest is the objective of the cell's first group. Any others that share
	// the cell have objectives that make no difference to the method.
	contest algorithms.Objective
	// target is where a trial stops, or nil.
	target *model.Reference
	// traced and scorers follow the cell's layout.
	traced  []algorithms.Objective
	scorers []scorer
	// ownPlace is where the layout has the method's own objective, which own scores.
	// That is nil if only the method can.
	ownPlace int
	own      scorer
}

func (in *clusteringInstance) solver(c *cell) (solver, error) {
	m, _ := c.method.(*clusteringMethod)
	s := &clusteringSolver{clusteringInstance: in, method: m.Method}
	if err := s.followLayout(c); err != nil {
		return nil, err
	}
	s.contest = s.traced[0]
	if err := in.Check(m.Method, s.options(attempt{settings: c.settings})); err != nil {
		return nil, err
	}
	if own := m.Objective(s.contest); own.Known() {
		s.own = in.costScorer(own)
	}
	if c.settings.UntilHit {
		s.target = new(in.info.Known[c.groups[0].Objective.Spec])
	}
	return s.solve, nil
}

// followLayout finds the function behind each trace and each score of a cell.
func (s *clusteringSolver) followLayout(c *cell) error {
	s.traced = make([]algorithms.Objective, len(c.layout.Traces))
	s.scorers = make([]scorer, len(c.layout.Scores))
	s.ownPlace = slices.Index(c.layout.Scores, model.OwnObjective)
	for _, g := range c.groups {
		objective, err := s.names.objective(g.Objective)
		if err != nil {
			return err
		}
		s.traced[slices.Index(c.layout.Traces, g.Objective.Key())] = objective
		for _, m := range g.Scored(c.task) {
			s.scorers[slices.Index(c.layout.Scores, g.ScoreKey(m))], err = s.scorer(g, m)
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *clusteringSolver) options(a attempt) algorithms.Options {
	return algorithms.Options{
		K:         s.info.K,
		Seed:      a.seed,
		Objective: s.contest,
		Budget:    algorithms.Budget{Passes: float64(a.settings.Passes), Time: a.settings.Time},
		Timeout:   a.settings.Timeout,
	}
}

func (s *clusteringSolver) solve(ctx context.Context, a attempt) (model.Trial, error) {
	tracers := make([]tracer, len(s.traced))
	result, err := watch(a.settings.Timeout, func(w *watchdog) (algorithms.Result, error) {
		o := s.options(a)
		o.Observe = func(p algorithms.Progress) (stop bool) {
			w.pause()
			defer w.resume()
			return s.observe(p, tracers)
		}
		return algorithms.Solve(ctx, s.method, s.data, o)
	})
	t := model.Trial{Record: model.Record{Passes: result.Passes, Seconds: result.Seconds}}
	if err != nil {
		return t, err
	}
	for i := range tracers {
		t.Traces = append(t.Traces, tracers[i].points)
	}
	t.SetSolution(slices.Collect(slices.Chunk(result.Centers, s.info.D)))
	t.Labels, t.CutShort = result.Labels, result.CutShort

	judged := s.judge(result.Centers, result.Labels)
	judged.Cancel = ctx.Done()
	t.FalseClaim = judged.falseClaim(result)
	t.Scores = make([]float64, len(s.scorers))
	for i, score := range s.scorers {
		t.Scores[i] = score(judged)
	}
	t.Scores[s.ownPlace] = result.Objective
	if s.own != nil {
		t.Scores[s.ownPlace] = s.own(judged)
	}
	return t, nil
}

// observe traces a new answer, and reports whether the trial may stop at it.
//
// It may once the method itself rates the answer as a hit, in the contest's
// objective, and is right. It then keeps nothing worse, so stopping changes no
// outcome. A method that minimises something else could still leave the optimum.
func (s *clusteringSolver) observe(p algorithms.Progress, tracers []tracer) (stop bool) {
	var contestCost float64
	for i, objective := range s.traced {
		cost := s.data.Cost(objective, p.Centers)
		tracers[i].add(model.Point{Passes: p.Passes, Seconds: p.Seconds, Value: cost})
		if i == 0 {
			contestCost = cost
		}
	}
	return s.target.Gap(contestCost) <= 0 && s.target.Gap(p.Objective) <= 0 && p.ClaimedIn.Equal(s.contest)
}
