package store

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
)

// Write makes res the study of a folder, and stores those of its trials and
// scores that the folder lacks.
func Write(dir string, res *model.Results) (err error) {
	folder, err := Acquire(dir, "")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, folder.Release()) }()
	done, err := Finished(dir)
	if err != nil {
		return err
	}
	stored, err := ReadUnder(dir, &res.Manifest)
	if err != nil {
		return err
	}
	if err := copyScores(folder, res, stored); err != nil {
		return err
	}
	if _, err := folder.SetManifest(&res.Manifest); err != nil {
		return err
	}
	c := copier{folder: folder, task: &res.Task, done: done, writers: map[fileKey]*Writer{}}
	for _, same := range cellsByID(&res.Manifest) {
		c.copy(same)
	}
	for _, w := range c.writers {
		err = cmp.Or(err, w.Close())
	}
	return err
}

// copyScores gives the trials that a folder has stored the further scores that
// they have in res. Both have the same plan.
func copyScores(folder *Folder, res, stored *model.Results) (err error) {
	for i, g := range res.Groups {
		var keys []string
		for _, m := range res.Task.Measures {
			keys = append(keys, g.ScoreKey(m))
		}
		var w *Writer
		for j, c := range g.Cells {
			for _, old := range stored.Groups[i].Cells[j].Records {
				r := sameTrial(c, old.Run, old.Seconds)
				if r == nil || !gains(old.Scores, r.Scores) {
					continue
				}
				if w == nil {
					w = folder.NewScoreWriter(keys, r.Session)
				}
				_ = w.AppendScores(c.ID, r, r.Scores) // Close returns the error
			}
		}
		if w != nil {
			err = cmp.Or(err, w.Close())
		}
	}
	return err
}

// gains reports whether any score is in after and not in before.
func gains(before, after []float64) bool {
	for i, score := range after {
		if !math.IsNaN(score) && math.IsNaN(before[i]) {
			return true
		}
	}
	return false
}

// A member is a cell with its group.
type member struct {
	*model.Cell
	group *model.Group
}

// cellsByID gathers the cells that share their trials.
func cellsByID(m *model.Manifest) [][]member {
	var gathered [][]member
	places := map[string]int{}
	for _, g := range m.Groups {
		for _, c := range g.Cells {
			if _, seen := places[c.ID]; !seen {
				places[c.ID] = len(gathered)
				gathered = append(gathered, nil)
			}
			gathered[places[c.ID]] = append(gathered[places[c.ID]], member{Cell: c, group: g})
		}
	}
	return gathered
}

// A copier turns records back into trials, and writes them.
type copier struct {
	folder  *Folder
	task    *model.Task
	done    *Index
	writers map[fileKey]*Writer
}

// A fileKey is what the trials of one file have in common.
type fileKey struct {
	session        *model.Session
	scores, traces string
	recentred      bool
}

// A rebuiltTrial is the union of the records that groups have of one trial.
type rebuiltTrial struct {
	model.Trial
	layout model.Layout
}

// copy writes the trials of cells that have one ID. Errors wait for the writers' Close.
func (c *copier) copy(same []member) {
	var objectives []string
	for _, m := range same {
		objectives = append(objectives, m.group.Objective.Key())
	}
	type origin struct {
		run     int
		seconds float64
	}
	var trials []*rebuiltTrial
	byOrigin := map[origin]*rebuiltTrial{}
	for _, m := range same {
		stored := c.done.runsFor(m.ID, m.group.Objective.Key(), objectives)
		var keys []string
		for _, measure := range c.task.Measures {
			keys = append(keys, m.group.ScoreKey(measure))
		}
		for _, r := range m.Records {
			if _, found := slices.BinarySearch(stored, r.Run); found {
				continue
			}
			from := origin{run: r.Run, seconds: r.Seconds}
			if byOrigin[from] == nil {
				byOrigin[from] = newRebuiltTrial(r)
				trials = append(trials, byOrigin[from])
			}
			byOrigin[from].add(&r, keys, m.group.Objective.Key())
		}
	}
	for _, t := range trials {
		_ = c.writer(t).Append(same[0].ID, &t.Trial)
	}
}

func newRebuiltTrial(r model.Record) *rebuiltTrial {
	r.Scores, r.Trace = nil, nil
	return &rebuiltTrial{Trial: model.Trial{Record: r}, layout: model.Layout{Recentred: r.Recentred}}
}

// add takes the scores and the trace that a group has of the trial. A score that
// is NaN is left out, so that it is never taken for one that was computed.
func (t *rebuiltTrial) add(r *model.Record, keys []string, objective string) {
	for i, score := range r.Scores {
		if !math.IsNaN(score) && !slices.Contains(t.layout.Scores, keys[i]) {
			t.layout.Scores = append(t.layout.Scores, keys[i])
			t.Scores = append(t.Scores, score)
		}
	}
	untraced := r.Recentred && objective != format1Objective
	if objective != "" && !untraced && !slices.Contains(t.layout.Traces, objective) {
		t.layout.Traces = append(t.layout.Traces, objective)
		t.Traces = append(t.Traces, r.Trace)
	}
}

func (c *copier) writer(t *rebuiltTrial) *Writer {
	key := fileKey{
		session:   t.Session,
		scores:    strings.Join(t.layout.Scores, " "),
		traces:    strings.Join(t.layout.Traces, " "),
		recentred: t.layout.Recentred,
	}
	if c.writers[key] == nil {
		c.writers[key] = c.folder.NewWriter(t.layout, t.Session)
	}
	return c.writers[key]
}
