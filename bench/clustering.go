package bench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/score"

	"github.com/swarmbench/swarmbench/bench/model"
)

// clustering is the task of splitting points into k clusters.
type clustering struct{}

// The places of the scores in a record.
const (
	sseScore = iota
	khmScore
	ariScore
	nmiScore
	fMeasureScore
	accuracyScore
	centroidIndexScore
	daviesBouldinScore
	calinskiHarabaszScore
	silhouetteScore
	simScore
	diffScore
	objectiveScore
	clusteringScores
)

func (clustering) describe() model.Task {
	return model.Task{
		Name:     study.Clustering,
		Rankings: []string{"sse", "khm", "ari"},
		Traced:   "sse",
		Solution: "centers",
		Measures: []model.Measure{
			sseScore:              {Name: "sse", Title: "sum of squares", Relative: true},
			khmScore:              {Name: "khm", Title: "KHM objective", Relative: true},
			ariScore:              {Name: "ari", Title: "adjusted Rand index", HigherIsBetter: true, NeedsClasses: true, Benchmark: true},
			nmiScore:              {Name: "nmi", Title: "normalised mutual information", HigherIsBetter: true, NeedsClasses: true},
			fMeasureScore:         {Name: "f_measure", Title: "F-measure", HigherIsBetter: true, NeedsClasses: true},
			accuracyScore:         {Name: "accuracy", Title: "accuracy", HigherIsBetter: true, NeedsClasses: true},
			centroidIndexScore:    {Name: "centroid_index", Title: "centroid index", NeedsClasses: true},
			daviesBouldinScore:    {Name: "davies_bouldin", Title: "Davies-Bouldin index"},
			calinskiHarabaszScore: {Name: "calinski_harabasz", Title: "Calinski-Harabasz index", HigherIsBetter: true, Relative: true},
			silhouetteScore:       {Name: "silhouette", Title: "silhouette", HigherIsBetter: true},
			simScore:              {Name: "sim", Title: "Sim", Relative: true},
			diffScore:             {Name: "diff", Title: "Diff", HigherIsBetter: true, Relative: true},
			objectiveScore:        {Name: "objective", Title: "method's own objective", Relative: true},
		},
	}
}

func (clustering) check(s model.Settings) error { return study.CheckKHMPower(s.KHMPower) }

type clusteringMethod struct {
	algorithms.Method
	info *model.Method
}

func (m *clusteringMethod) describe() *model.Method { return m.info }

func (clustering) method(ctx context.Context, spec string, r *resolver) (method, error) {
	m, program, err := r.parse(ctx, spec)
	if err != nil {
		return nil, err
	}
	info := describeMethod(m)
	info.Program, info.ProgramDir = program.Args, program.Dir
	return &clusteringMethod{m, info}, nil
}

// A layout is what the instances of one matrix share, whatever their k.
type layout struct {
	points  *mat.Dense
	data    *algorithms.Data
	total   float64
	picture *model.Picture
}

func newLayout(points *mat.Dense) (*layout, error) {
	data, err := algorithms.NewData(points)
	if err != nil {
		return nil, err
	}
	// A picture of wide data has fewer rows, to keep the folder small.
	const mostRows, fewestRows, values = 1800, 200, 40_000
	n, d := points.Dims()
	picture := new(model.Picture)
	for _, i := range score.Sample(n, min(mostRows, max(fewestRows, values/d)), 1) {
		picture.Rows = append(picture.Rows, points.RawRowView(i))
	}
	return &layout{points: points, data: data, total: data.SSE(points.RawRowView(0)), picture: picture}, nil
}

type clusteringInstance struct {
	*layout
	info       *model.Instance
	classes    []int
	classMeans [][]float64
}

func (clustering) instance(set *datasets.Instance, info *model.Instance, r *resolver) (instance, error) {
	if err := set.NeedK(); err != nil {
		return nil, err
	}
	l, err := remember(r.laidOut, set.Data, func() (*layout, error) { return newLayout(set.Data) })
	if err == nil {
		err = l.data.CheckK(set.K)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", info.Label, err)
	}
	info.K, info.Total, info.Picture = set.K, l.total, l.picture
	if best, ok := set.Best(set.K); ok {
		info.Best = &model.Reference{Value: best.SSE, Status: best.Status}
	}
	in := &clusteringInstance{layout: l, info: info, classes: set.Classes}
	if set.Classes != nil {
		in.classMeans = score.NewPartition(set.Data, set.Classes, nil).Means()
	}
	return in, nil
}

func (in *clusteringInstance) describe() *model.Instance { return in.info }

func (in *clusteringInstance) solver(chosen method, s model.Settings) (solver, error) {
	m, _ := chosen.(*clusteringMethod)
	if m.info.Unmetered && s.Passes > 0 {
		return nil, errors.New("the method works outside the meter, so passes cannot limit it; give --time, or --budget own")
	}
	if err := m.Check(in.data, in.info.K); err != nil {
		return nil, err
	}
	khmPower := s.KHMPower
	if in.data.CheckKHM(khmPower) != nil {
		khmPower = 0
	}
	budget := algorithms.Budget{Passes: float64(s.Passes), Time: s.Time}
	return func(ctx context.Context, t trial) (model.Record, error) {
		trace := newTracer()
		result, err := algorithms.Solve(ctx, m.Method, in.data, algorithms.Options{
			K: in.info.K, Seed: t.seed, Budget: budget,
			Observe: func(p algorithms.Progress) (stop bool) {
				sse := in.data.SSE(p.Centers)
				trace.add(model.Point{Passes: p.Passes, Seconds: p.Seconds, Value: sse})
				return s.UntilHit && in.info.Hit(sse)
			},
		})
		r := model.Record{Passes: result.Passes, Seconds: result.Seconds, Trace: trace.points}
		if err != nil {
			return r, err
		}
		r.SetSolution(slices.Collect(slices.Chunk(result.Centers, in.info.D)))
		r.Scores = in.score(result, khmPower, s.Silhouette)
		return r, nil
	}, nil
}

// score judges an answer by its centres alone. A khmPower of 0 leaves out the
// KHM objective.
func (in *clusteringInstance) score(answer algorithms.Result, khmPower float64, silhouette bool) []float64 {
	s := slices.Repeat([]float64{math.NaN()}, clusteringScores)
	found := in.data.Partition(answer.Centers)
	partition := score.NewPartition(in.points, found.Labels, found.Means)
	shape := partition.Shape()
	s[sseScore], s[objectiveScore] = found.SSE, answer.Objective
	s[daviesBouldinScore], s[calinskiHarabaszScore] = shape.DaviesBouldin, shape.CalinskiHarabasz
	s[simScore], s[diffScore] = shape.Sim, shape.Diff
	if khmPower > 0 {
		s[khmScore] = in.data.KHM(answer.Centers, khmPower)
	}
	if silhouette {
		s[silhouetteScore] = partition.Silhouette(1) // the same sample for every trial
	}
	if in.classes != nil {
		a := score.Agree(found.Labels, in.classes)
		s[ariScore], s[nmiScore], s[fMeasureScore], s[accuracyScore] = a.ARI, a.NMI, a.FMeasure, a.Accuracy
		s[centroidIndexScore] = float64(score.CentroidIndex(partition.Means(), in.classMeans))
	}
	return s
}
