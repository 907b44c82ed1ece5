package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/algorithms/discretize"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/clock"
	"github.com/swarmbench/swarmbench/internal/repro"
	"github.com/swarmbench/swarmbench/internal/tree"
)

// discretization is the task of cutting a table's attributes into intervals.
// Each run learns on one part of the rows and is tested on the rest.
type discretization struct{}

// The places of the scores in a record.
const (
	cutsScore = iota
	gammaScore
	gammaLossScore
	testAccuracyScore
	leavesScore
)

const (
	testTenths = 3
	// fewestRows leaves a row on each side of every split.
	fewestRows = 4
)

func (discretization) name() string { return study.Discretization }

func (discretization) builtins() []Builtin {
	var methods []Builtin
	for _, m := range discretize.All() {
		methods = append(methods, m)
	}
	return methods
}

func (d discretization) describe(*resolver) (model.Task, error) {
	return model.Task{
		Name:     d.name(),
		Rankings: []string{"cuts", "gamma", "accuracy"},
		Solution: "thresholds",
		Paired:   true, TestShare: testTenths / 10.0,
		Measures: []model.Measure{
			cutsScore:         {Name: "cuts", Title: "number of cuts", Relative: true, Benchmark: true},
			gammaScore:        {Name: "gamma", Title: "γ", HigherIsBetter: true, Benchmark: true},
			gammaLossScore:    {Name: "gamma_loss", Title: "loss of γ"},
			testAccuracyScore: {Name: "accuracy", Title: "test accuracy", HigherIsBetter: true, Benchmark: true},
			leavesScore:       {Name: "leaves", Title: "number of leaves", Relative: true},
		},
	}, nil
}

var errBudget = errors.New("a discretiser stops by its own rule; leave out the budget, the time and until-hit, " +
	"and set its parameters instead, as in min-cuts:effort=2")

func (discretization) contests(asked *study.Group, _ *resolver) ([]*model.Group, error) {
	switch {
	case !asked.OwnRule() || asked.UntilHit:
		return nil, errBudget
	case len(asked.Objectives) > 0 || len(asked.Costs) > 0:
		return nil, errors.New("objectives, such as KHM, score clusterings; leave them out of a discretisation study")
	}
	return []*model.Group{{Settings: asked.Settings}}, nil
}

// request has nothing to add, since every measure is always scored.
func (discretization) request(name string, t *model.Task, _ *model.Group, _ *resolver) error {
	_, err := t.Find(name)
	return err
}

type discretizer struct {
	discretize.Method
	info *model.Method
}

func (m *discretizer) describe() *model.Method { return m.info }

func (*discretizer) Close() error { return nil }

func (discretization) method(_ context.Context, spec string, _ *resolver) (method, error) {
	m, err := discretize.Parse(spec)
	if err != nil {
		return nil, err
	}
	return &discretizer{Method: m, info: describeMethod(m)}, nil
}

type decisionTable struct {
	info *model.Instance
	all  labelledRows
}

type labelledRows struct {
	x       *mat.Dense
	classes []int
}

func (in *decisionTable) describe() *model.Instance { return in.info }

func (discretization) instance(set *datasets.Instance, info *model.Instance, _ *resolver) (instance, error) {
	if err := set.NeedClasses(); err != nil {
		return nil, err
	}
	if info.N < fewestRows {
		return nil, fmt.Errorf("%s has %d rows; it takes %d to split them into training and test rows",
			info.Label, info.N, fewestRows)
	}
	classes, _ := set.EveryClass() // noise is a class like any other here
	return &decisionTable{info: info, all: labelledRows{x: set.Data, classes: classes}}, nil
}

func (*decisionTable) enter(*model.Group) error { return nil }

func (*decisionTable) rescorer(*model.Task, *model.Group) rescorer { return nil }

func (in *decisionTable) solver(c *cell) (solver, error) {
	if !c.settings.OwnRule() {
		return nil, errBudget
	}
	m, _ := c.method.(*discretizer)
	return func(ctx context.Context, a attempt) (model.Trial, error) {
		train, test := in.all.split(repro.NewRand(a.sharedSeed))
		learnt, err := watch(a.settings.Timeout, func(*watchdog) (lesson, error) { return m.learn(ctx, train, a) })
		t := model.Trial{Record: model.Record{Seconds: learnt.seconds}}
		if err != nil {
			return t, err
		}
		t.SetSolution(learnt.cuts)
		t.Scores, err = scoreCuts(learnt.cuts, learnt.table, train, test)
		return t, err
	}, nil
}

// A lesson is what a discretiser learnt from the training rows, and in what time.
type lesson struct {
	table   *discretize.Table
	cuts    discretize.Cuts
	seconds float64
}

func (m *discretizer) learn(ctx context.Context, train labelledRows, a attempt) (l lesson, err error) {
	if a.settings.Timeout > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeoutCause(ctx, a.settings.Timeout, algorithms.ErrTimeout)
		defer cancel()
	}
	start := clock.Now()
	l.table, err = discretize.NewTable(train.x, train.classes)
	if err != nil {
		return l, err
	}
	l.cuts, err = m.Learn(ctx, l.table, a.seed)
	l.seconds = clock.Since(start).Seconds()
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return l, err
}

// split holds out three tenths of each class, to within a row.
func (all labelledRows) split(rng *repro.Rand) (train, test labelledRows) {
	order := make([]int, len(all.classes))
	for i := range order {
		order[i] = i
	}
	rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	slices.SortStableFunc(order, func(i, j int) int { return all.classes[i] - all.classes[j] })
	// Evenly spaced picks from a random start give each row the same chance.
	var kept, held []int
	start := rng.IntN(10)
	for i, row := range order {
		if (start+i*testTenths)%10 < testTenths {
			held = append(held, row)
		} else {
			kept = append(kept, row)
		}
	}
	return all.pick(kept), all.pick(held)
}

func (all labelledRows) pick(rows []int) labelledRows {
	part := labelledRows{x: mat.NewDense(len(rows), all.x.RawMatrix().Cols, nil), classes: make([]int, len(rows))}
	for i, row := range rows {
		part.x.SetRow(i, all.x.RawRowView(row))
		part.classes[i] = all.classes[row]
	}
	return part
}

// scoreCuts judges an answer by its thresholds alone.
func scoreCuts(cuts discretize.Cuts, table *discretize.Table, train, test labelledRows) ([]float64, error) {
	gamma, gammaErr := table.Gamma(cuts)
	trainRows, trainErr := cuts.Apply(train.x)
	testRows, testErr := cuts.Apply(test.x)
	if err := errors.Join(gammaErr, trainErr, testErr); err != nil {
		return nil, err
	}
	classifier := tree.Grow(trainRows, train.classes)
	return []float64{
		cutsScore:         float64(cuts.Count()),
		gammaScore:        gamma,
		gammaLossScore:    table.MaxGamma() - gamma,
		testAccuracyScore: classifier.Accuracy(testRows, test.classes),
		leavesScore:       float64(classifier.Leaves()),
	}, nil
}
