package store

import (
	"path/filepath"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
)

// An Index tells which trials a folder holds.
type Index struct {
	cells map[string]*[]batch // by ID
	// Machines lists the kinds of machine that ran them.
	Machines []model.Machine
}

// A batch is the runs of a cell that one file holds.
type batch struct {
	header *header
	runs   []int
}

// Finished checks every record in a folder against its checksum, and returns
// their index. A folder that does not exist has none.
func Finished(dir string) (*Index, error) {
	index := &Index{cells: map[string]*[]batch{}}
	err := scan(filepath.Join(dir, trialsDir), func(l *line) error {
		index.add(l)
		return nil
	})
	return index, err
}

func (x *Index) add(l *line) {
	batches := x.cells[string(l.cell)]
	if batches == nil {
		batches = new([]batch)
		x.cells[string(l.cell)] = batches
	}
	if len(*batches) == 0 || (*batches)[len(*batches)-1].header != l.header {
		*batches = append(*batches, batch{header: l.header})
		if !slices.Contains(x.Machines, l.header.Session.Machine) {
			x.Machines = append(x.Machines, l.header.Session.Machine)
		}
	}
	last := &(*batches)[len(*batches)-1]
	last.runs = append(last.runs, l.run)
}

func (x *Index) batches(cell string) []batch {
	if x.cells[cell] == nil {
		return nil
	}
	return *x.cells[cell]
}

// Runs returns, in order, the runs of a cell that are done and were traced in
// each of some objectives, which are named as in a [model.Layout].
func (x *Index) Runs(cell string, traces []string) []int {
	done := x.runsFor(cell, "", nil)
	for _, objective := range traces {
		traced := x.runsFor(cell, objective, traces)
		done = slices.DeleteFunc(done, func(run int) bool {
			_, found := slices.BinarySearch(traced, run)
			return !found
		})
	}
	return done
}

func (x *Index) runsFor(cell, objective string, all []string) []int {
	var runs []int
	for _, b := range x.batches(cell) {
		if serves(&b.header.Layout, objective, all) {
			runs = append(runs, b.runs...)
		}
	}
	slices.Sort(runs)
	return slices.Compact(runs)
}

// MayLack reports whether any trial of a cell was first stored without one of
// some scores. They may have been added since.
func (x *Index) MayLack(cell string, scores []string) bool {
	for _, b := range x.batches(cell) {
		lacks := func(key string) bool { return !slices.Contains(b.header.Scores, key) }
		if slices.ContainsFunc(scores, lacks) {
			return true
		}
	}
	return false
}

// Unused counts the trials that a study does not ask for.
func (x *Index) Unused(m *model.Manifest) int {
	planned := map[string]int{}
	for _, c := range m.DistinctCells() {
		planned[c.ID] = c.Runs
	}
	unused := 0
	for id := range x.cells {
		runs := x.Runs(id, nil)
		used, _ := slices.BinarySearch(runs, planned[id]+1)
		unused += len(runs) - used
	}
	return unused
}
