package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/internal/race"
)

// A tuningPlan is the tuning that a plan has to do before its contest can run.
type tuningPlan struct {
	trials int
	// training has the training instances, and gains each candidate and its cells.
	training *planner
	spaces   map[*model.Method]*searchSpace
}

// planTuning checks all that tuning will need. The plan has its methods' defaults.
func (p *Plan) planTuning(ctx context.Context, s *study.Study) (*tuningPlan, error) {
	if p.Task.Traced == "" {
		return nil, fmt.Errorf("%s has no objective to tune for; compare settings by a grid", p.Task.Name)
	}
	err := race.CheckTrials(s.Tune.Trials)
	if err != nil {
		return nil, err
	}
	t := &tuningPlan{trials: s.Tune.Trials, training: newPlanner(p.emptyTwin())}
	t.spaces, err = p.searchSpaces(ctx, s)
	if err != nil {
		return nil, err
	}
	return t, t.loadTraining(ctx, p, s.Tune)
}

// emptyTwin returns a plan for the trials of tuning. It shares the data and the
// programs that this one has loaded.
func (p *Plan) emptyTwin() *Plan {
	return &Plan{
		Manifest: model.Manifest{
			Name: p.Name, Title: "The trials of tuning", Measure: model.Cost, Command: p.Command, Task: p.Task,
		},
		names:     p.names,
		task:      p.task,
		methods:   map[*model.Method]outcome[method]{},
		instances: map[*model.Instance]outcome[instance]{},
	}
}

func (p *Plan) searchSpaces(ctx context.Context, s *study.Study) (map[*model.Method]*searchSpace, error) {
	pl := newPlanner(p)
	spaces := map[*model.Method]*searchSpace{}
	for _, g := range s.Groups {
		for _, entry := range g.Algorithms {
			specs, _, _ := entry.Expand() // planning has checked it
			for _, spec := range specs {
				m, err := pl.addMethod(ctx, spec)
				if err != nil {
					return nil, err
				}
				spaces[m], err = newSearchSpace(p.methods[m].value, spec, s.Tune.Ranges)
				if err != nil {
					return nil, err
				}
			}
		}
	}
	names := distinct.By(p.Methods, func(m *model.Method) string { return m.Name })
	for _, entry := range s.Tune.Ranges {
		name, _ := param.Split(entry.Spec)
		if !slices.ContainsFunc(names, func(known string) bool { return strings.EqualFold(known, name) }) {
			return nil, entry.Locate(fmt.Errorf("there are ranges for %q, which is not in the study; %s",
				name, param.Remedy(name, names)))
		}
	}
	if !slices.ContainsFunc(p.Methods, func(m *model.Method) bool { return len(spaces[m].parameters) > 0 }) {
		return nil, fmt.Errorf("there is nothing to tune in %s: no parameter that is left open has a range; "+
			"give one, as in %s:NAME=1..10 (swarmbench list algorithms shows the parameters)",
			strings.Join(names, ", "), names[0])
	}
	return spaces, nil
}

func (t *tuningPlan) loadTraining(ctx context.Context, contest *Plan, asked *study.Tuning) error {
	if len(asked.Data) == 0 {
		return errors.New("tuning names no data to train on")
	}
	r := &request{Group: &study.Group{Data: slices.Clone(asked.Data)}, contests: contest.Groups}
	for i := range r.Data {
		r.Data[i].Optional = false // with fewer instances, it would be another tuning
	}
	err := t.training.resolveInstances(ctx, r)
	if err != nil || asked.SameData {
		return err
	}
	for _, trained := range t.training.Instances {
		for _, tested := range contest.Instances {
			if trained.Hash == tested.Hash && trained.K == tested.K {
				return asked.Data[0].Locate(bothSides(trained.Label, tested.Label))
			}
		}
	}
	return nil
}

func bothSides(trained, tested string) error {
	if trained != tested {
		trained += ", which is the same instance as " + tested + ","
	}
	return fmt.Errorf("%s is both tuned on and tested on, which would flatter the tuned methods; keep it on one side",
		trained)
}

// TuningTrials returns the most trials that the plan's races will take, if it
// has yet to be tuned. Its groups hold only the defaults until then.
func (p *Plan) TuningTrials() int {
	if p.tuning == nil {
		return 0
	}
	trials := 0
	for _, g := range p.Groups {
		for _, m := range g.Methods() {
			if len(p.tuning.spaces[m].parameters) > 0 {
				trials += p.tuning.trials
			}
		}
	}
	return trials
}

// addTuned enters the tuned methods. A group of several methods gets a twin that
// holds their tuned settings, and a lone method meets its own in the same group.
func (p *Plan) addTuned(ctx context.Context, tunings map[*model.Group][]*model.Tuning) error {
	pl := newPlanner(p)
	var groups []*model.Group
	for _, g := range p.Groups {
		cells := g.Cells
		tuned := g
		if len(tunings[g]) > 1 {
			tuned = emptyGroupLike(g, "tuned")
			g.Name = emptyGroupLike(g, "defaults").Name
			groups = append(groups, tuned)
		}
		groups = append(groups, g)
		for _, t := range tunings[g] {
			m, err := pl.addMethod(ctx, t.Tuned)
			if err != nil {
				return err
			}
			t.DefaultGroup, t.TunedGroup = g.Name, tuned.Name
			for _, c := range cells {
				if c.Method.Label == t.Default && tuned.Cell(m, c.Instance) == nil {
					tuned.Cells = append(tuned.Cells, &model.Cell{Method: m, Instance: c.Instance, Runs: c.Runs})
				}
			}
			p.Tunings = append(p.Tunings, t)
		}
	}
	p.Groups = groups
	p.nameTuned()
	p.makeCells()
	return p.firstObstacle()
}

// emptyGroupLike returns the same contest without its cells, under a longer name.
func emptyGroupLike(g *model.Group, suffix string) *model.Group {
	like := *g
	like.Cells, like.Grids = nil, nil
	like.Name = strings.TrimPrefix(g.Name+", "+suffix, ", ")
	return &like
}

// nameTuned gives each tuned method a short name for print.
func (p *Plan) nameTuned() {
	names := map[string]string{}
	maps.Copy(names, p.Print.Rename)
	settings := map[string]int{}
	for _, t := range p.Tunings {
		if t.Tuned == t.Default || names[t.Tuned] != "" {
			continue
		}
		settings[t.Default]++
		suffix := " (tuned)"
		if settings[t.Default] > 1 { // for another contest
			suffix = fmt.Sprintf(" (tuned %d)", settings[t.Default])
		}
		names[t.Tuned] = cmp.Or(names[t.Default], t.Default) + suffix
	}
	p.Print.Rename = names
}

func (t *tuningPlan) announce(p *Plan) {
	_, training := t.training.labels()
	p.names.notifyf("Tuning on %s, with %s for each method.", strings.Join(training, ", "),
		plural.Count(t.trials, "trial"))
}
