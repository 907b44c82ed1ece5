package store

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
)

// Open reads the results in a folder, finished or not. Given several folders,
// such as those of a study's shards, it reads them as one study, and refuses
// them if their settings or their records disagree.
//
// A trial that is stored twice counts once. Damage is an error that gives the
// file and the line.
func Open(dirs ...string) (*model.Results, error) {
	res, found, err := read(dirs)
	switch {
	case err != nil:
		return nil, err
	case len(found.Foreign) > 0:
		return nil, fmt.Errorf("the folders are not of one study: %s. Report each alone, or set them side by side with swarmbench compare", found.Foreign[0])
	case len(dirs) > 1 && len(found.Conflicts) > 0:
		return nil, found.conflictError()
	}
	return res, nil
}

// Findings are what came to light when folders were read together.
type Findings struct {
	// Duplicates counts the trials that were stored again with the same result.
	Duplicates int
	// Conflicts describes each trial that was stored with different results.
	Conflicts []string
	// Foreign describes each cell that was left out, because its settings are
	// not those of the first folder.
	Foreign []string
}

func (f *Findings) conflictError() error {
	return fmt.Errorf("%s conflicting results; the first: %s. swarmbench verify tells which folder is right",
		model.Count(len(f.Conflicts), "trial has", "trials have"), f.Conflicts[0])
}

func read(dirs []string) (*model.Results, *Findings, error) {
	if len(dirs) == 0 {
		return nil, nil, errors.New("no folder of results is named")
	}
	res, found := new(model.Results), new(Findings)
	for i, dir := range dirs {
		m, err := ReadManifest(dir)
		if err != nil {
			return nil, nil, err
		}
		if err := readPictures(dir, m.Instances); err != nil {
			return nil, nil, err
		}
		if i == 0 {
			res.Manifest = *m
		} else {
			found.Foreign = append(found.Foreign, join(&res.Manifest, m, dir)...)
		}
	}
	if err := readRecords(res, dirs, found); err != nil {
		return nil, nil, err
	}
	res.Conflicts = len(found.Conflicts)
	res.SetReferences()
	return res, found, nil
}

func readRecords(r *model.Results, dirs []string, found *Findings) error {
	cells := r.DistinctCells()
	byID := make(map[string]*model.Cell, len(cells))
	for _, c := range cells {
		byID[c.ID] = c
	}
	measures := r.Task.ScoreNames()
	files := map[*model.Session]string{}
	for _, dir := range dirs {
		err := scan(dir, func(t *storedTrial) error {
			c := byID[string(t.cell)]
			if c == nil || t.run > c.Runs {
				r.Unused++
				return nil
			}
			record, err := t.record(measures)
			c.Records = append(c.Records, record)
			files[record.Session] = t.path
			return err
		})
		if err != nil {
			return err
		}
	}
	for _, g := range r.Groups {
		for _, c := range g.Cells {
			if byID[c.ID] == c {
				settle(c, g.Settings, files, found)
			}
		}
	}
	for _, c := range r.Cells() {
		all := byID[c.ID].Records
		end, _ := slices.BinarySearchFunc(all, c.Runs+1, func(r model.Record, run int) int { return cmp.Compare(r.Run, run) })
		c.Records = all[:end:end]
	}
	r.Sessions = sessions(cells)
	return nil
}

// settle sorts the records, and keeps the first that was read of each run.
func settle(c *model.Cell, s model.Settings, files map[*model.Session]string, found *Findings) {
	slices.SortStableFunc(c.Records, func(a, b model.Record) int { return cmp.Compare(a.Run, b.Run) })
	kept := c.Records[:0]
	for i := range c.Records {
		r := &c.Records[i]
		if len(kept) == 0 || kept[len(kept)-1].Run != r.Run {
			kept = append(kept, *r)
			continue
		}
		first := &kept[len(kept)-1]
		if part := first.Differs(r); part != "" && s.Replays(first) && s.Replays(r) {
			found.Conflicts = append(found.Conflicts, fmt.Sprintf("run %d of %s differs in its %s between %s and %s",
				r.Run, c, part, files[first.Session], files[r.Session]))
		} else {
			found.Duplicates++
		}
	}
	c.Records = kept
}

// sessions returns those that made any of the cells' records, oldest first.
func sessions(cells []*model.Cell) []*model.Session {
	var all []*model.Session
	seen := map[*model.Session]bool{}
	for _, c := range cells {
		for i := range c.Records {
			if s := c.Records[i].Session; !seen[s] {
				seen[s] = true
				all = append(all, s)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *model.Session) int { return a.Started.Compare(b.Started) })
	return all
}
