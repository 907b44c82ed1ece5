package store

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
)

// Merge copies the trials of several folders into out, which may be new or hold
// a part of the same study. The first folder, or else out's own study, decides
// the settings, and its trials of tuning come too. Each trial keeps its provenance.
// If trials conflict, nothing is written, and the findings come back with the error.
//
// Score, unless it is nil, is called on the joined results before they are
// written, to add any scores that they lack.
func Merge(out string, dirs []string, score func(*model.Results) error) (*model.Results, *Findings, error) {
	if exists(filepath.Join(out, manifestFile)) {
		others := slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool { return sameFolder(dir, out) })
		dirs = append([]string{out}, others...)
	}
	res, found, err := read(dirs)
	if err != nil {
		return nil, nil, err
	}
	if len(found.Conflicts) > 0 {
		return nil, found, found.conflictError()
	}
	if score != nil {
		if err := score(res); err != nil {
			return nil, found, err
		}
	}
	if err := Write(out, res); err != nil {
		return nil, found, err
	}
	if err := copyTuning(out, dirs[0]); err != nil {
		return nil, found, err
	}
	res.Notes = pictureNotes(out)
	res.SetReferences()
	return res, found, nil
}

// copyTuning gives out the trials that tuned a folder's methods, if there are any.
func copyTuning(out, from string) error {
	dir, _ := locate(from)
	races := filepath.Join(dir, TuningDir)
	if sameFolder(dir, out) || !exists(filepath.Join(races, manifestFile)) {
		return nil
	}
	res, err := Open(races)
	if err != nil {
		return err
	}
	return Write(filepath.Join(out, TuningDir), res)
}

func sameFolder(a, b string) bool {
	x, errX := os.Stat(a)
	y, errY := os.Stat(b)
	return errX == nil && errY == nil && os.SameFile(x, y)
}
