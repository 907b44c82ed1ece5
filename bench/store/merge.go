package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
)

// Merge copies the trials of several folders into out, which may be new or hold
// a part of the same study. The first folder, or else out's own study, decides
// the settings. Each trial keeps its provenance. If trials conflict, nothing is
// written, and the findings come back with the error.
func Merge(out string, dirs ...string) (res *model.Results, found *Findings, err error) {
	if _, err := os.Stat(filepath.Join(out, manifestFile)); err == nil {
		dirs = append([]string{out}, slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool { return sameFolder(dir, out) })...)
	}
	if res, found, err = read(dirs); err != nil {
		return nil, nil, err
	}
	if len(found.Conflicts) > 0 {
		return nil, found, found.conflictError()
	}
	folder, err := Acquire(out, "")
	if err != nil {
		return nil, found, err
	}
	defer func() { err = errors.Join(err, folder.Release()) }()
	done, err := Finished(out)
	if err != nil {
		return nil, found, err
	}
	if err := folder.SetManifest(&res.Manifest); err != nil {
		return nil, found, err
	}
	return res, found, folder.copyRecords(res, done)
}

func sameFolder(a, b string) bool {
	x, errX := os.Stat(a)
	y, errY := os.Stat(b)
	return errX == nil && errY == nil && os.SameFile(x, y)
}

// copyRecords writes a file for each session, with the records not yet done.
func (f *Folder) copyRecords(res *model.Results, done *Index) error {
	type trial struct {
		cell   string
		record *model.Record
	}
	bySession := map[*model.Session][]trial{}
	for _, c := range res.DistinctCells() {
		for i := range c.Records {
			if r := &c.Records[i]; !done.Has(c.ID, r.Run) {
				bySession[r.Session] = append(bySession[r.Session], trial{c.ID, r})
			}
		}
	}
	for _, session := range res.Sessions {
		w := f.NewWriter(&res.Task, session)
		for _, t := range bySession[session] {
			if w.Append(t.cell, t.record) != nil {
				break // Close returns the error
			}
		}
		if err := w.Close(); err != nil {
			return err
		}
	}
	return nil
}

// join adds the cells of another folder's study that fit this one, and describes
// those that do not.
func join(m *model.Manifest, other *model.Manifest, dir string) (foreign []string) {
	j := joiner{Manifest: m, methods: map[string]*model.Method{}, instances: map[string]*model.Instance{}}
	for _, method := range m.Methods {
		j.methods[method.Label] = method
	}
	for _, in := range m.Instances {
		j.instances[in.Label] = in
	}
	for _, theirs := range other.Groups {
		g, misfit := j.group(theirs, other.Task.Name)
		byID := map[string]*model.Cell{}
		for _, c := range g.Cells {
			byID[c.ID] = c
		}
		known := len(foreign)
		for _, c := range theirs.Cells {
			if ours := byID[c.ID]; ours != nil {
				if c.Runs > ours.Runs {
					ours.Runs, m.Command = c.Runs, nil
				}
				continue
			}
			reason := misfit
			if reason == "" {
				reason = j.add(g, c)
			}
			if reason != "" {
				foreign = append(foreign, fmt.Sprintf("%s in %s has %s", c, dir, reason))
			}
		}
		for _, grid := range theirs.Grids {
			renamed := grid.Dataset != "" && slices.ContainsFunc(grid.Labels, func(label string) bool { return j.instances[label] == nil })
			if len(foreign) == known && !renamed {
				g.AddGrid(grid)
			}
		}
	}
	m.Groups = slices.DeleteFunc(m.Groups, func(g *model.Group) bool { return len(g.Cells) == 0 })
	m.Skipped = slices.DeleteFunc(m.Skipped, func(s model.Skipped) bool {
		return slices.ContainsFunc(m.Instances, func(in *model.Instance) bool { return in.Dataset == s.Dataset })
	})
	return foreign
}

type joiner struct {
	*model.Manifest
	methods   map[string]*model.Method
	instances map[string]*model.Instance
}

// group returns our group for one of theirs, and why its cells cannot go there.
func (j *joiner) group(theirs *model.Group, task string) (g *model.Group, misfit string) {
	if task != j.Task.Name {
		return new(model.Group), "another task, " + task
	}
	i := slices.IndexFunc(j.Groups, func(g *model.Group) bool { return g.Name == theirs.Name })
	if i < 0 && theirs.Name != "" && j.Groups[0].Name != "" {
		j.Groups = append(j.Groups, &model.Group{Name: theirs.Name, Settings: theirs.Settings})
		i = len(j.Groups) - 1
	}
	if i < 0 {
		i = max(0, slices.IndexFunc(j.Groups, func(g *model.Group) bool { return g.Settings == theirs.Settings }))
	}
	switch ours, s := j.Groups[i].Settings, theirs.Settings; {
	case ours.Budget() != s.Budget():
		misfit = fmt.Sprintf("another budget (%s, not %s)", s.Budget(), ours.Budget())
	case ours.Seed != s.Seed:
		misfit = fmt.Sprintf("another seed (%d, not %d)", s.Seed, ours.Seed)
	case ours != s:
		misfit = "another timeout or other scoring"
	}
	return j.Groups[i], misfit
}

// add puts a cell into a group, or says what keeps it out.
func (j *joiner) add(g *model.Group, c *model.Cell) (misfit string) {
	method, in := j.methods[c.Method.Label], j.instances[c.Instance.Label]
	if i := slices.IndexFunc(j.Instances, c.Instance.SameData); i >= 0 {
		in = j.Instances[i] // whatever it is called there
	}
	switch {
	case method != nil && method.Key != c.Method.Key:
		return "another revision of the method"
	case in != nil && !in.SameData(c.Instance):
		return "other data under the same name"
	case g.Cell(method, in) != nil:
		return "another best-known value to stop at"
	}
	if method == nil {
		method, j.methods[c.Method.Label], j.Methods = c.Method, c.Method, append(j.Methods, c.Method)
	}
	if in == nil {
		in, j.instances[c.Instance.Label], j.Instances = c.Instance, c.Instance, append(j.Instances, c.Instance)
	}
	g.Cells = append(g.Cells, &model.Cell{ID: c.ID, Method: method, Instance: in, Runs: c.Runs})
	j.Command = nil // no one command made this study
	return ""
}
