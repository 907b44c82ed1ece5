package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms/discretize"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/repro"
	"github.com/swarmbench/swarmbench/internal/tree"

	"github.com/swarmbench/swarmbench/bench/model"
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

func (discretization) describe() model.Task {
	return model.Task{
		Name:     study.Discretization,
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
	}
}

func (discretization) check(s model.Settings) error {
	if !s.OwnRule() || s.UntilHit {
		return errors.New("a discretiser stops by its own rule; leave out the budget, the time and until-hit, and set its parameters instead, as in min-cuts:effort=2")
	}
	if s.KHMPower != 0 || s.Silhouette {
		return errors.New("the KHM objective and the silhouette score clusterings; leave them out of a discretisation study")
	}
	return nil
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
	return &discretizer{m, describeMethod(m)}, nil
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
		return nil, fmt.Errorf("%s has %d rows; it takes %d to split them into training and test rows", info.Label, info.N, fewestRows)
	}
	return &decisionTable{info, labelledRows{set.Data, set.Classes}}, nil
}

func (in *decisionTable) solver(chosen method, _ model.Settings) (solver, error) {
	m, _ := chosen.(*discretizer)
	return func(ctx context.Context, t trial) (model.Record, error) {
		train, test := in.all.split(repro.NewRand(t.sharedSeed))
		start := time.Now()
		table, err := discretize.NewTable(train.x, train.classes)
		if err != nil {
			return model.Record{}, err
		}
		cuts, err := m.Learn(ctx, table, t.seed)
		r := model.Record{Seconds: time.Since(start).Seconds()}
		if err != nil {
			return r, err
		}
		r.SetSolution(cuts)
		r.Scores, err = scoreCuts(cuts, table, train, test)
		return r, err
	}, nil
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
	part := labelledRows{mat.NewDense(len(rows), all.x.RawMatrix().Cols, nil), make([]int, len(rows))}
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
