package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/score"
)

// Open is [store.Open] for results that must have some measures. Where the trials
// lack one, it is computed from their stored answers and the data, with no new
// search. The folders stay as they are. An empty name asks for nothing.
func Open(ctx context.Context, env Environment, measures []string, dirs ...string) (*model.Results, error) {
	res, err := store.Read(dirs...)
	if err != nil {
		return nil, err
	}
	if err := Score(ctx, env, res, measures); err != nil {
		return nil, err
	}
	return res, store.Complete(res, dirs[0])
}

// Score gives results in memory some measures, as [Open] does. It also gives
// trials of stored format 1 their cost, if they lie among newer ones or it is
// asked for. Their gaps and hits are then those of the cost.
func Score(ctx context.Context, env Environment, res *model.Results, measures []string) error {
	p, err := newPlan(res.Task.Name, env, nil)
	if err != nil {
		return err
	}
	wanted, err := p.requestOf(res, measures)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(wanted, func(m model.Measure) bool { return m.Name == model.Cost }) {
		p.leadWithCost(res)
	}
	r := rescoring{results: res}
	r.wanted = func(g *model.Group, c *model.Cell) []model.Measure {
		isOld := func(r model.Record) bool { return r.Recentred }
		if res.Task.Traced == model.Cost && slices.ContainsFunc(c.Records, isOld) && lacksCost(res, c) {
			return slices.Concat(g.Scored(&res.Task), wanted)
		}
		return slices.Clone(wanted)
	}
	r.load = func(stored *model.Instance) (instance, error) {
		return remember(p.instances, stored, func() (instance, error) { return p.names.restore(ctx, p.task, stored) })
	}
	lacking, err := r.shortfalls()
	if err != nil {
		return err
	}
	_, err = each(ctx, len(lacking), RunOptions{}, func(ctx context.Context, i int) error {
		_, err := lacking[i].fill(ctx)
		return err
	})
	return err
}

// leadWithCost puts results of stored format 1 in the terms that a run would: the
// cost takes the place of the measure that they traced.
func (p *Plan) leadWithCost(res *model.Results) {
	old := res.Task.Traced
	res.Task.Traced = model.Cost
	if res.Measure == old {
		res.Measure = model.Cost
	}
	for i, name := range res.Task.Rankings {
		if name == old {
			res.Task.Rankings[i] = model.Cost
		}
	}
	// The old measure had the title that the cost has now.
	isOld := func(m model.Measure) bool { return m.Name == old }
	for _, today := range p.names.measures {
		if today.Name == old {
			res.Task.Measures[slices.IndexFunc(res.Task.Measures, isOld)].Title = today.Title
		}
	}
}

func lacksCost(res *model.Results, c *model.Cell) bool {
	cost, _ := res.Task.Measure(model.Cost)
	return slices.ContainsFunc(c.Records, func(r model.Record) bool { return r.OK() && !isFinite(cost.Of(&r)) })
}

// requestOf adds some measures to the task and the groups of stored results, and
// returns those that the study did not score everywhere. It passes over a name
// that is no measure, for the caller to refuse in its own terms.
func (p *Plan) requestOf(res *model.Results, names []string) ([]model.Measure, error) {
	today, err := p.task.describe(p.names)
	if err != nil {
		return nil, err
	}
	var wanted []model.Measure
	for _, name := range names {
		stored, known := res.Task.Measure(name)
		skips := func(g *model.Group) bool { return stored.OnRequest && !slices.Contains(g.Requested, stored.Name) }
		if known && !slices.ContainsFunc(res.Groups, skips) || strings.Contains(name, ":") {
			continue
		}
		if m, ok := today.Measure(name); ok && !known {
			res.Task.Measures = append(res.Task.Measures, m)
		}
		for _, g := range res.Groups {
			_ = p.task.request(name, &res.Task, g, p.names) // it fails only for a name that is no measure
		}
		if m, ok := res.Task.Measure(name); ok {
			wanted = append(wanted, m)
		}
	}
	return wanted, nil
}

// Rows returns a sample of the rows of a stored instance, as the methods saw them,
// from which any clustering of it can be drawn. It returns nil unless the data is
// at hand and unchanged: it downloads nothing, and reads no standard input.
func Rows(in *model.Instance) [][]float64 {
	names := newResolver(Environment{}, nil)
	names.loader.Offline = true
	if !isPlainData(in) {
		return nil
	}
	set, err := names.loadStored(context.Background(), in)
	if err != nil {
		return nil
	}
	// A picture of wide data has fewer rows, since each costs more to project.
	const mostRows, fewestRows, values = 1800, 200, 40_000
	var rows [][]float64
	for _, i := range score.Sample(in.N, min(mostRows, max(fewestRows, values/in.D)), 1) {
		rows = append(rows, slices.Clone(set.Data.RawRowView(i)))
	}
	return rows
}

// Labels returns the data of a stored trial of clustering, and the cluster of each
// of its rows, from 0: the labels that the trial was scored by.
func Labels(
	ctx context.Context, env Environment, in *model.Instance, r *model.Record,
) (*datasets.Instance, []int, error) {
	switch {
	case in.K == 0:
		return nil, nil, errors.New("only a trial of clustering has labels")
	case !r.OK():
		return nil, nil, fmt.Errorf("run %d failed (%s), so it has no labels: %s", r.Run, r.Status(), r.Failure.Message)
	}
	restored, err := newResolver(env, nil).restore(ctx, clustering{}, in)
	if err != nil {
		return nil, nil, err
	}
	problem, _ := restored.(*clusteringInstance)
	judged, err := problem.judgeStored(r)
	if err != nil {
		return nil, nil, err
	}
	return problem.set, judged.Labels, nil
}

// isPlainData reports whether an instance can be loaded again without waiting on
// anyone, as it would on a pipe or a terminal.
func isPlainData(in *model.Instance) bool {
	name, _ := param.Split(in.Spec)
	if in.Dir == "" {
		return name != "-"
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(store.StartDir(in.Folder, in.Dir), name)
	}
	file, err := os.Stat(name)
	return err != nil || file.Mode().IsRegular()
}
