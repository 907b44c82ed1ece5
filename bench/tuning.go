package bench

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/internal/race"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// mostAblationRuns limits the runs of each setting of an ablation on an instance.
const mostAblationRuns = 30

// ErrUntuned says that a plan needs [Plan.Tune] first.
var ErrUntuned = errors.New("the study's methods have yet to be tuned; swarmbench run does that")

// Tune races the candidates of each method in each contest, if the study asks for
// that, and adds the winners to the plan. [Plan.Run] calls it. The trials go to a
// folder of their own inside dir. A race follows from its trials, so it resumes.
func (p *Plan) Tune(ctx context.Context, dir string, o RunOptions) (err error) {
	t := p.tuning
	if t == nil {
		return nil
	}
	if o.Shard.Count > 1 {
		return errors.New("a race cannot be split into shards; leave out --shard, " +
			"or use swarmbench submit, which tunes first and then shares out the contest")
	}
	outer, err := store.Acquire(dir, "tuning") // like a shard, since some may be running
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, outer.Release()) }()
	trials, err := openTuningTrials(t.training, filepath.Join(dir, store.TuningDir), o)
	if err != nil {
		return err
	}
	trials.expected = p.TuningTrials()
	t.announce(p)
	tunings, err := t.raceAll(ctx, p.Groups, trials)
	err = errors.Join(err, trials.close())
	if err != nil {
		return err
	}
	p.tuning = nil
	return p.addTuned(ctx, tunings)
}

func (t *tuningPlan) raceAll(
	ctx context.Context, groups []*model.Group, trials *tuningTrials,
) (map[*model.Group][]*model.Tuning, error) {
	tunings := map[*model.Group][]*model.Tuning{}
	for _, g := range groups {
		for _, m := range g.Methods() {
			tuning, err := t.raceOne(ctx, g, t.spaces[m], trials)
			if err != nil {
				return nil, fmt.Errorf("tuning %s: %w", m.Label, err)
			}
			tunings[g] = append(tunings[g], tuning)
		}
	}
	return tunings, nil
}

func (t *tuningPlan) raceOne(
	ctx context.Context, contest *model.Group, space *searchSpace, trials *tuningTrials,
) (*model.Tuning, error) {
	label := space.method.Label
	tuning := &model.Tuning{Default: label, Tuned: label, Ranges: space.ranges(), Allowed: t.trials}
	_, tuning.Training = t.training.labels()
	if len(space.parameters) == 0 {
		return tuning, nil
	}
	racing := trials.newGroup(contest, "race", label)
	problem := race.Problem{
		Domains:   space.domains,
		Defaults:  space.defaults(),
		Instances: len(tuning.Training),
		Results:   trials.runner(ctx, racing, space),
	}
	outcome, err := race.Run(problem, t.trials, racing.Settings.Seed)
	if err != nil {
		return nil, err
	}
	winner, err := trials.checkWinner(ctx, racing, space, outcome.Winner)
	if err != nil {
		return nil, err
	}
	tuning.Tuned = winner.Label
	describeRace(tuning, outcome)
	if tuning.Tuned == label {
		return tuning, nil
	}

	ablating := trials.newGroup(contest, "ablation", label)
	problem.Results = trials.runner(ctx, ablating, space)
	// An ablation takes about half as many trials as the race.
	runs := t.trials / 2 / (race.AblationSettings(problem, outcome.Winner) * problem.Instances)
	tuning.AblationRuns = min(max(runs, 1), mostAblationRuns)
	trials.expected += tuning.AblationRuns * race.AblationSettings(problem, outcome.Winner) * problem.Instances
	steps, err := race.Ablate(problem, outcome.Winner, tuning.AblationRuns)
	for _, step := range steps {
		changed := space.parameters[step.Changed]
		tuning.Ablation = append(tuning.Ablation, model.AblationStep{
			Parameter: changed.Name, From: changed.Value, To: outcome.Winner[step.Changed], Chance: step.Chance,
		})
	}
	return tuning, err
}

func describeRace(t *model.Tuning, outcome *race.Outcome) {
	t.Trials, t.Candidates = outcome.Trials, outcome.Candidates
	for _, iteration := range outcome.Iterations {
		described := model.Iteration{Leader: iteration.Leader, Trials: iteration.Trials}
		for _, stage := range iteration.Stages {
			described.Stages = append(described.Stages, model.Stage{Candidates: stage.Candidates, Trials: stage.Blocks})
		}
		t.Iterations = append(t.Iterations, described)
	}
}

// seedFor gives a part of tuning seeds that the contest never has. It has 48 bits,
// as a trial's seed does.
func seedFor(part string, studySeed uint64) uint64 {
	return repro.Seed(part, strconv.FormatUint(studySeed, 10)) >> 16
}
