package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/study"
)

// A Plan is a study whose data is loaded and whose names are all checked.
type Plan struct {
	model.Manifest

	names *resolver
	task  task
	// methods and instances hold what the descriptions stand for, or for a
	// stored one, why it cannot be had here.
	methods   map[*model.Method]outcome[method]
	instances map[*model.Instance]outcome[instance]
	cells     []*cell // one for each ID
	cellOf    map[*model.Cell]*cell
	// tuning is nil once it is done, or if the study asks for none.
	tuning *tuningPlan
}

func newPlan(taskName string, env Environment, programs []study.Program) (*Plan, error) {
	task, err := taskNamed(taskName)
	if err != nil {
		return nil, err
	}
	return &Plan{
		names:     newResolver(env, programs),
		task:      task,
		methods:   map[*model.Method]outcome[method]{},
		instances: map[*model.Instance]outcome[instance]{},
	}, nil
}

// NewPlan checks a study and loads its data. An optional data set that cannot
// be had is left out and listed in Skipped. Close the plan after use.
func NewPlan(ctx context.Context, s *study.Study, env Environment) (*Plan, error) {
	p, err := newPlan(s.Task.Spec, env, s.Programs)
	if err != nil {
		return nil, s.Task.Locate(err)
	}
	p.Manifest = model.Manifest{
		Name: s.Name, Title: s.Title, Description: s.Description, Claims: s.Claims,
		Command: s.Command, StudyFile: s.File,
	}
	err = newPlanner(p).plan(ctx, s)
	if err == nil {
		p.makeCells()
		err = p.firstObstacle()
	}
	if err == nil && s.Tune != nil {
		p.tuning, err = p.planTuning(ctx, s)
	}
	if err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// Close ends any external programs that the plan's trials started.
func (p *Plan) Close() error {
	err := p.names.close()
	for _, m := range p.methods {
		if m.err == nil {
			err = errors.Join(err, m.value.Close())
		}
	}
	clear(p.methods)
	return err
}

// Trial runs one run of one of the plan's cells, and stores nothing. A failure
// of the method is in the record; the error is that of ctx.
func (p *Plan) Trial(ctx context.Context, c *model.Cell, run int) (model.Record, error) {
	if p.tuning != nil {
		return model.Record{}, ErrUntuned
	}
	planned := p.cellOf[c]
	if planned == nil {
		return model.Record{}, fmt.Errorf("%s is not in the plan", c)
	}
	if planned.obstacle != nil {
		return model.Record{}, planned.obstacle
	}
	t, err := planned.trial(ctx, run)
	g := planned.groups[slices.Index(planned.members, c)]
	return g.View(&p.Task, planned.layout).Record(&t), err
}

// makeCells gives the groups' cells their IDs, gathers those that ask for the
// same trials, and makes them ready to run.
func (p *Plan) makeCells() {
	p.cells, p.cellOf = nil, map[*model.Cell]*cell{}
	byID := map[string]*cell{}
	for _, g := range p.Groups {
		for _, member := range g.Cells {
			member.ID = cellID(p.Task.Name, g, member)
			if byID[member.ID] == nil {
				byID[member.ID] = newCell(&p.Task, g, member)
				p.cells = append(p.cells, byID[member.ID])
			}
			byID[member.ID].join(g, member)
			p.cellOf[member] = byID[member.ID]
		}
	}
	for _, c := range p.cells {
		c.obstacle = p.prepare(c)
	}
	p.SetReferences()
}

// prepare gives a cell its solver.
func (p *Plan) prepare(c *cell) (err error) {
	m, in := p.methods[c.Method], p.instances[c.Instance]
	switch {
	case m.err != nil:
		return m.err
	case in.err != nil:
		return in.err
	case c.settings.UntilHit && c.Instance.Known[c.groups[0].Objective.Spec].Status == "":
		return fmt.Errorf("%s has no best-known value for a trial to stop at; give one with best=, or leave out --until-hit",
			c.Instance.Label)
	}
	c.method = m.value
	c.solve, err = in.value.solver(c)
	if err != nil {
		return fmt.Errorf("%s: %w", c, err)
	}
	return nil
}

// firstObstacle returns the first reason why a cell cannot be run here, or nil.
func (p *Plan) firstObstacle() error {
	for _, c := range p.cells {
		if c.obstacle != nil {
			return c.obstacle
		}
	}
	return nil
}
