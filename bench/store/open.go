package store

import (
	"errors"
	"fmt"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/plural"
)

// Open reads the results in a folder, finished or not. Given several folders,
// such as those of a study's shards, it reads them as one study, and refuses
// them if their settings or their records disagree. A file in a folder's history
// stands for the folder under that earlier plan.
//
// A trial that is stored twice counts once. Damage is an error that gives the
// file and the line.
func Open(dirs ...string) (*model.Results, error) {
	res, err := Read(dirs...)
	if err != nil {
		return nil, err
	}
	return res, Complete(res, dirs[0])
}

// Read is the first half of [Open], after which scores can still be added.
func Read(dirs ...string) (*model.Results, error) {
	res, found, err := read(dirs)
	switch {
	case err != nil:
		return nil, err
	case len(found.Foreign) > 0:
		return nil, fmt.Errorf("the folders are not of one study: %s. "+
			"Report each alone, or set them side by side with swarmbench compare", found.Foreign[0])
	case len(dirs) > 1 && len(found.Conflicts) > 0:
		return nil, found.conflictError()
	}
	return res, nil
}

// ReadUnder returns the results that a folder would have if m were its plan.
func ReadUnder(dir string, m *model.Manifest) (*model.Results, error) {
	text, err := encodeManifest(m)
	if err != nil {
		return nil, err
	}
	plan, err := decodeManifest(text) // a copy, whose cells can take the records
	if err != nil {
		return nil, err
	}
	res := &model.Results{Manifest: *plan}
	return res, readRecords(res, []source{newSource(dir, plan)}, new(Findings))
}

// Complete is the second half of [Open]: it checks that every trial from dir has
// its cost, and derives what follows from the costs.
func Complete(res *model.Results, dir string) error {
	raiseTraces(res)
	res.SetReferences()
	return checkCosts(res, dir)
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
	n := len(f.Conflicts)
	return fmt.Errorf("%s %s conflicting results; the first: %s. swarmbench verify tells which folder is right",
		plural.Count(n, "trial"), plural.Pick(n, "has", "have"), f.Conflicts[0])
}

// A source is a folder that is being read, with what its plan says of its cells.
type source struct {
	dir string
	// cells holds, by the ID that the folder uses, the ID in the joined study
	// and the folder's names of the scores.
	cells map[string]sourceCell
}

type sourceCell struct {
	id      string
	renamed map[string]string
}

func newSource(dir string, m *model.Manifest) source {
	from := source{dir: dir, cells: map[string]sourceCell{}}
	for _, c := range m.Cells() {
		from.cells[c.ID] = sourceCell{id: c.ID, renamed: c.Renamed}
	}
	return from
}

func read(names []string) (*model.Results, *Findings, error) {
	if len(names) == 0 {
		return nil, nil, errors.New("no folder of results is named")
	}
	res, found := new(model.Results), new(Findings)
	var sources []source
	for i, name := range names {
		m, err := ReadManifest(name)
		if err != nil {
			return nil, nil, err
		}
		dir, _ := locate(name)
		from := newSource(dir, m)
		if i == 0 {
			res.Manifest = *m
		} else {
			found.Foreign = append(found.Foreign, join(&res.Manifest, m, from)...)
		}
		sources = append(sources, from)
		res.Notes = distinct.Of(append(res.Notes, pictureNotes(dir)...))
	}
	if err := readRecords(res, sources, found); err != nil {
		return nil, nil, err
	}
	res.Conflicts = len(found.Conflicts)
	return res, found, nil
}
