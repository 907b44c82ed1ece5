package bench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/store"
)

var errNoSolution = errors.New("the answers were left out of this folder")

// A shortfall is the measures that a stored trial lacks in one group.
type shortfall struct {
	group    *model.Group
	cell     *model.Cell
	record   *model.Record
	measures []model.Measure
	// untouched marks a trial of stored format 1 that has gained no score yet.
	untouched bool
	rescore   rescorer
	// twins are the same trial's records in other groups, which lack the same scores.
	twins []*model.Record
}

func (s *shortfall) keys() []string {
	keys := make([]string, len(s.measures))
	for i, m := range s.measures {
		keys[i] = s.group.ScoreKey(m)
	}
	return keys
}

// A rescoring computes, from stored answers, the measures that results lack. It
// runs no method.
type rescoring struct {
	results *model.Results
	// wanted returns the measures that a cell should have.
	wanted func(*model.Group, *model.Cell) []model.Measure
	// load returns the data of an instance.
	load func(*model.Instance) (instance, error)
}

// shortfalls lists what is lacking. It loads only the data that this takes.
func (r *rescoring) shortfalls() ([]*shortfall, error) {
	type trial struct {
		cell, keys string
		run        int
		seconds    float64
	}
	var all []*shortfall
	seen := map[trial]*shortfall{}
	for _, g := range r.results.Groups {
		for _, c := range g.Cells {
			lacking, err := r.shortfallsOf(g, c)
			if err != nil {
				return nil, err
			}
			for _, s := range lacking {
				var key strings.Builder
				for _, m := range s.measures {
					key.WriteString(m.Name + "=" + g.ScoreKey(m) + " ")
				}
				t := trial{cell: c.ID, keys: key.String(), run: s.record.Run, seconds: s.record.Seconds}
				if first := seen[t]; first != nil {
					first.twins = append(first.twins, s.record)
					continue
				}
				seen[t] = s
				all = append(all, s)
			}
		}
	}
	return all, nil
}

func (r *rescoring) shortfallsOf(g *model.Group, c *model.Cell) ([]*shortfall, error) {
	wanted := slices.DeleteFunc(r.wanted(g, c), func(m model.Measure) bool {
		return m.Name == model.OwnObjective || m.NeedsClasses && c.Instance.Classes == 0
	})
	cost, hasCost := r.results.Task.Measure(model.Cost)
	var lacking []*shortfall
	for i := range c.Records {
		s := shortfall{group: g, cell: c, record: &c.Records[i]}
		for _, m := range wanted {
			if s.record.OK() && math.IsNaN(m.Of(s.record)) {
				s.measures = append(s.measures, m)
			}
		}
		if s.measures != nil {
			s.untouched = s.record.Recentred && (!hasCost || math.IsNaN(cost.Of(s.record)))
			lacking = append(lacking, new(s))
		}
	}
	if lacking == nil {
		return nil, nil
	}
	in, err := r.load(c.Instance)
	if err == nil && lacking[0].record.Solution() == nil {
		err = errNoSolution
	}
	if err != nil {
		return nil, refusal(lacking, err)
	}
	rescore := in.rescorer(&r.results.Task, g)
	if rescore == nil {
		return nil, nil
	}
	for _, s := range lacking {
		s.rescore = rescore
	}
	return lacking, nil
}

// refusal returns an error if scores cannot be added that were never computed. Any
// other score that a trial lacks is not defined for its answer.
func refusal(lacking []*shortfall, cause error) error {
	for _, s := range lacking {
		for _, m := range s.measures {
			if m.OnRequest || m.Fingerprint != "" || s.untouched {
				return fmt.Errorf("the trials on %s lack the measure %s, and it cannot be added: %w",
					s.cell.Instance.Label, m.Name, cause)
			}
		}
	}
	return nil
}

// fill computes the scores of a shortfall, and gives them to its records.
func (s *shortfall) fill(ctx context.Context) (scores []float64, err error) {
	defer catchPanic(&err)
	scores, err = s.rescore(ctx, s.record, s.measures)
	if err != nil {
		return nil, fmt.Errorf("cannot add the measure %s to %s: %w", s.measures[0].Name, s.cell, err)
	}
	for i, m := range s.measures {
		if math.IsInf(scores[i], 0) {
			scores[i] = math.NaN()
		}
		for _, record := range append(s.twins, s.record) {
			m.Set(record, scores[i])
		}
	}
	return scores, nil
}

// addScores stores the measures that the plan asks for and the folder's trials
// lack. It returns the number of trials that gained any. Shards split the cells.
func (p *Plan) addScores(ctx context.Context, at *workplace, o RunOptions) (scored int, err error) {
	mine := map[string]bool{}
	for i, c := range p.cells {
		if at.done.MayLack(c.ID, c.layout.Scores) && o.Shard.has(i) {
			mine[c.ID] = true
		}
	}
	if len(mine) == 0 {
		return 0, nil
	}
	res, err := store.ReadUnder(at.dir, &p.Manifest)
	if err != nil {
		return 0, err
	}
	r := rescoring{results: res}
	r.wanted = func(g *model.Group, c *model.Cell) []model.Measure {
		if !mine[c.ID] {
			return nil
		}
		return g.Scored(&res.Task)
	}
	r.load = p.instanceFor
	lacking, err := r.shortfalls()
	if err != nil {
		return 0, err
	}
	files := newWriters(func(l model.Layout) *store.Writer { return at.folder.NewScoreWriter(l.Scores, at.session) })
	_, err = each(ctx, len(lacking), o, func(ctx context.Context, i int) error {
		s := lacking[i]
		scores, err := s.fill(ctx)
		if err != nil || !slices.ContainsFunc(scores, isFinite) {
			return err
		}
		return files.of(model.Layout{Scores: s.keys()}).AppendScores(s.cell.ID, s.record, scores)
	})
	return countGained(lacking), errors.Join(err, files.close())
}

// countGained counts the trials that now have a score which they lacked.
func countGained(filled []*shortfall) int {
	type trial struct {
		cell string
		run  int
	}
	gained := map[trial]bool{}
	for _, s := range filled {
		if slices.ContainsFunc(s.measures, func(m model.Measure) bool { return isFinite(m.Of(s.record)) }) {
			gained[trial{cell: s.cell.ID, run: s.record.Run}] = true
		}
	}
	return len(gained)
}

// instanceFor returns the plan's instance of which another is a copy.
func (p *Plan) instanceFor(stored *model.Instance) (instance, error) {
	found := p.instances[p.Instances[slices.IndexFunc(p.Instances, stored.SameData)]]
	return found.value, found.err
}
