package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/swarmbench/swarmbench/bench/model"
)

// This file knows all that is particular to format 1. That format had one
// objective, the sum of squares, and it scored and traced an answer by the
// clusters' means. Its results keep those terms until a run adds their costs.

const (
	format1Objective = "sse"
	format1KHM       = "khm"
	// format1Slow was scored only on request.
	format1Slow = "silhouette"
	// format1Pictures held sample rows of each data set.
	format1Pictures = "pictures"
)

// format1Extras is what a plan of format 1 has beyond a [model.Manifest].
type format1Extras struct {
	Study struct {
		Methods []struct {
			Objective string `json:"objective"`
		} `json:"methods"`
		Instances []struct {
			Best  *model.Reference `json:"best"`
			Total float64          `json:"total"`
		} `json:"instances"`
		Groups []struct {
			Settings struct {
				KHMPower   float64 `json:"khm_p"`
				Silhouette bool    `json:"silhouette"`
			} `json:"settings"`
		} `json:"groups"`
	} `json:"study"`
}

// migrateManifest completes a manifest that was decoded from format 1.
func migrateManifest(m *model.Manifest, object []byte) error {
	var extras format1Extras
	if err := json.Unmarshal(object, &extras); err != nil {
		return err
	}
	old := extras.Study
	for i, method := range m.Methods {
		method.Own = format1Own(method, old.Methods[i].Objective)
		polish, _ := method.Parameter("polish")
		method.Polished = polish == "true"
		if method.Program != nil {
			method.Fingerprint = fmt.Sprintf("%012x", method.Revision)
		}
	}
	if m.Task.Traced == "" {
		return nil
	}
	for i := range m.Task.Measures {
		m.Task.Measures[i].OnRequest = m.Task.Measures[i].Name == format1Slow
	}
	for i, in := range m.Instances {
		known := model.Reference{Total: old.Instances[i].Total}
		if best := old.Instances[i].Best; best != nil {
			known.Value, known.Status = best.Value, best.Status
		}
		in.Known = map[string]model.Reference{format1Objective: known}
	}
	for i, g := range m.Groups {
		settings := old.Groups[i].Settings
		khm := format1Harmonic(strconv.FormatFloat(settings.KHMPower, 'g', -1, 64))
		g.Objective = format1Squares()
		g.Costs = map[string]model.Objective{format1KHM: khm}
		if settings.Silhouette {
			g.Requested = []string{format1Slow}
		}
		for _, c := range g.Cells {
			c.Renamed = map[string]string{format1KHM: khm.CostKey()}
		}
	}
	return nil
}

func format1Own(m *model.Method, name string) *model.Objective {
	power, hasPower := m.Parameter("p")
	switch {
	case name == format1Objective:
		return new(format1Squares())
	case name == format1KHM && hasPower:
		return new(format1Harmonic(power))
	}
	name = cmp.Or(name, "unstated")
	return &model.Objective{Spec: name, Name: name, Title: name, Unchecked: true}
}

func format1Squares() model.Objective {
	return model.Objective{Spec: format1Objective, Name: format1Objective, Title: "sum of squares"}
}

func format1Harmonic(power string) model.Objective {
	return model.Objective{
		Spec: format1KHM + ":p=" + power, Name: format1KHM, Title: "KHM objective (p = " + power + ")",
		Parameters: []model.Parameter{{Name: "p", Value: power}},
	}
}

// migrateHeader completes the header of a file of format 1, in which only
// clustering had a trace.
func migrateHeader(h *header) {
	if slices.Contains(h.Scores, format1Objective) {
		h.Traces, h.Recentred = []string{format1Objective}, true
	}
}

// renamed returns a layout with the keys that its scores have for a cell.
func renamed(l model.Layout, names map[string]string) model.Layout {
	l.Scores = slices.Clone(l.Scores)
	for i, name := range l.Scores {
		if key, ok := names[name]; ok {
			l.Scores[i] = key
		}
	}
	return l
}

// serves reports whether the trials of a layout count for a group that traces an
// objective, given all the objectives that the study traces them in. A trial of
// format 1 that counts for the sum of squares counts for every group, since
// running it again would lose it.
func serves(l *model.Layout, objective string, all []string) bool {
	return objective == "" || slices.Contains(l.Traces, objective) ||
		l.Recentred && slices.Contains(all, format1Objective)
}

// raiseTraces makes the traces from format 1 end no lower than their costs, so
// that none shows a hit which its answer did not reach.
func raiseTraces(res *model.Results) {
	cost, ok := res.Task.Measure(model.Cost)
	if !ok || res.Task.Traced != model.Cost {
		return
	}
	for _, c := range res.Cells() {
		for i := range c.Records {
			r := &c.Records[i]
			if !r.Recentred || math.IsNaN(cost.Of(r)) {
				continue
			}
			for j := range r.Trace {
				r.Trace[j].Value = max(r.Trace[j].Value, cost.Of(r))
			}
		}
	}
}

// checkCosts refuses results in which some trials of format 1 lack the cost that
// the others are compared by.
func checkCosts(res *model.Results, dir string) error {
	cost, ok := res.Task.Measure(model.Cost)
	if !ok || res.Task.Traced != model.Cost {
		return nil
	}
	lacksCost := func(r model.Record) bool { return r.OK() && r.Recentred && math.IsNaN(cost.Of(&r)) }
	for _, c := range res.Cells() {
		if slices.ContainsFunc(c.Records, lacksCost) {
			return fmt.Errorf("%s has trials of stored format 1 that lack their cost, beside newer ones; "+
				"\"swarmbench run FOLDER\" adds the costs to a folder, with no new search", dir)
		}
	}
	return nil
}

var pictureName = regexp.MustCompile(`^[0-9a-f]{16}\.json$`)

// pictures lists the files in which format 1 kept rows of the data.
func pictures(dir string) []string {
	files, _ := os.ReadDir(filepath.Join(dir, format1Pictures)) // most folders have none
	var paths []string
	for _, file := range files {
		if pictureName.MatchString(file.Name()) {
			paths = append(paths, filepath.Join(dir, format1Pictures, file.Name()))
		}
	}
	return paths
}

func pictureNotes(dir string) []string {
	if len(pictures(dir)) == 0 {
		return nil
	}
	return []string{"The folder's pictures/ holds rows of the data, which are no longer used. " +
		"swarmbench run removes them, and swarmbench pack leaves them out."}
}

// RemovePictures deletes the rows of the data that format 1 kept in a folder,
// and reports whether there were any.
func (f *Folder) RemovePictures() (bool, error) {
	paths := pictures(f.dir)
	for _, path := range paths {
		err := os.Remove(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // another shard may be quicker
			return false, err
		}
	}
	if len(paths) > 0 {
		_ = os.Remove(filepath.Dir(paths[0])) // it stays if the user keeps files there
	}
	return len(paths) > 0, nil
}
