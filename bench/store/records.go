package store

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/distinct"
)

// A recordReader deals stored trials to the cells of a study.
type recordReader struct {
	*model.Results
	byID  map[string]*takers
	files map[*model.Session]string // each file has a Session of its own
}

// takers are the cells that have one ID, and so share their trials.
type takers struct {
	cells []taker
	// traces lists the objectives of their groups.
	traces []string
	// header is that of the file for which the views were made.
	header *header
}

type taker struct {
	*model.Cell
	group *model.Group
	// view and served are for the file being read.
	view   model.View
	served bool
}

func readRecords(res *model.Results, sources []source, found *Findings) error {
	r := recordReader{Results: res, byID: map[string]*takers{}, files: map[*model.Session]string{}}
	for _, g := range res.Groups {
		for _, c := range g.Cells {
			if r.byID[c.ID] == nil {
				r.byID[c.ID] = new(takers)
			}
			t := r.byID[c.ID]
			t.cells = append(t.cells, taker{Cell: c, group: g})
			t.traces = append(t.traces, g.Objective.Key())
		}
	}
	for _, from := range sources {
		err := scan(filepath.Join(from.dir, trialsDir), func(l *line) error { return r.addTrial(from, l) })
		if err != nil {
			return err
		}
	}
	r.settle(found)
	for _, from := range sources {
		err := scan(filepath.Join(from.dir, scoresDir), func(l *line) error { return r.addScores(from, l) })
		if err != nil {
			return err
		}
	}
	res.Sessions = sessions(res.Cells())
	return nil
}

// takersOf returns the cells that a line belongs to, with their views of it.
func (r *recordReader) takersOf(from source, l *line) []taker {
	stored, planned := from.cells[string(l.cell)]
	t := r.byID[stored.id]
	if !planned {
		t = r.byID[string(l.cell)] // another folder's plan may ask for it
	}
	if t == nil {
		return nil
	}
	if t.header != l.header {
		t.header = l.header
		r.files[l.header.Session] = l.path
		layout := renamed(l.header.Layout, stored.renamed)
		for i := range t.cells {
			c := &t.cells[i]
			c.view = c.group.View(&r.Task, layout)
			c.served = serves(&layout, c.group.Objective.Key(), t.traces)
		}
	}
	return t.cells
}

func (r *recordReader) addTrial(from source, l *line) error {
	cells := r.takersOf(from, l)
	wants := func(c taker) bool { return c.served && l.run <= c.Runs }
	if !slices.ContainsFunc(cells, wants) {
		r.Unused++
		return nil
	}
	trial, err := l.trial()
	if err != nil {
		return err
	}
	for _, c := range cells {
		if wants(c) {
			c.Records = append(c.Records, c.view.Record(&trial))
		}
	}
	return nil
}

// addScores gives a record the scores that were computed after its trial.
func (r *recordReader) addScores(from source, l *line) error {
	added, err := l.trial()
	if err != nil {
		return err
	}
	for _, c := range r.takersOf(from, l) {
		if record := sameTrial(c.Cell, added.Run, added.Seconds); record != nil {
			c.view.Fill(record, added.Scores)
		}
	}
	return nil
}

// sameTrial returns the record of a trial that ended well, or nil. The seconds
// tell two trials of one run apart, which differ if the clock ended them.
func sameTrial(c *model.Cell, run int, seconds float64) *model.Record {
	byRun := func(r model.Record, run int) int { return cmp.Compare(r.Run, run) }
	i, found := slices.BinarySearchFunc(c.Records, run, byRun)
	if !found || !c.Records[i].OK() || c.Records[i].Seconds != seconds {
		return nil
	}
	return &c.Records[i]
}

// settle leaves each cell with one record of each run, in order.
func (r *recordReader) settle(found *Findings) {
	counted := map[*model.Cell]bool{}
	for _, c := range r.DistinctCells() {
		counted[c] = true
	}
	for _, g := range r.Groups {
		for _, c := range g.Cells {
			duplicates, conflicts := r.settleCell(c, g.Settings.For(c.Method))
			if counted[c] {
				found.Duplicates += duplicates
				found.Conflicts = append(found.Conflicts, conflicts...)
			}
		}
	}
}

// settleCell keeps the first record that was read of each run.
func (r *recordReader) settleCell(c *model.Cell, s model.Settings) (duplicates int, conflicts []string) {
	slices.SortStableFunc(c.Records, func(a, b model.Record) int { return cmp.Compare(a.Run, b.Run) })
	kept := c.Records[:0]
	for i := range c.Records {
		again := &c.Records[i]
		if len(kept) == 0 || kept[len(kept)-1].Run != again.Run {
			kept = append(kept, *again)
			continue
		}
		first := &kept[len(kept)-1]
		part := first.Differs(again)
		if part == "" || !s.Replays(first) || !s.Replays(again) {
			duplicates++
			continue
		}
		conflicts = append(conflicts, fmt.Sprintf("run %d of %s differs in its %s between %s and %s",
			again.Run, c, part, r.files[first.Session], r.files[again.Session]))
	}
	c.Records = kept
	return duplicates, conflicts
}

// sessions returns those that made any of the cells' records, oldest first.
func sessions(cells []*model.Cell) []*model.Session {
	var all []*model.Session
	seen := map[model.Session]*model.Session{}
	canonical := map[*model.Session]*model.Session{}
	for _, c := range cells {
		for i := range c.Records {
			r := &c.Records[i]
			if canonical[r.Session] == nil {
				// A session writes a file for each layout.
				canonical[r.Session] = cmp.Or(seen[*r.Session], r.Session)
				seen[*r.Session] = canonical[r.Session]
				all = append(all, canonical[r.Session])
			}
			r.Session = canonical[r.Session]
		}
	}
	all = distinct.Of(all)
	slices.SortStableFunc(all, func(a, b *model.Session) int { return a.Started.Compare(b.Started) })
	return all
}
