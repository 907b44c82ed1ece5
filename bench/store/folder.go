package store

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/gofrs/flock"

	"github.com/swarmbench/swarmbench/bench/model"
)

// A Folder is a folder of results that this process may write to.
//
// Nothing in it is ever changed in place: each writer creates a file of its own,
// and other files are replaced whole. So the locks only prevent work being done
// twice, and a file system on which they fail is still safe.
type Folder struct {
	dir   string
	locks []*flock.Flock
}

// Acquire opens a folder for writing, and creates it if need be. It refuses one
// that holds anything but results, or that another process is using. Processes
// that name different shards, such as "1/4" and "2/4", may share a folder.
func Acquire(dir, shard string) (*Folder, error) {
	if err := CheckOwnership(dir); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	f := &Folder{dir: dir}
	err := f.lock(lockFile, shard != "")
	if err == nil && shard != "" {
		err = f.lock(".shard-"+strings.ReplaceAll(shard, "/", "-of-")+".lock", false)
	}
	if err != nil {
		return nil, errors.Join(err, f.Release())
	}
	return f, nil
}

// CheckOwnership reports an error unless dir is absent, empty, or a folder of
// results that this version can add to.
func CheckOwnership(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("%w; choose a folder for the results with --out", err)
	}
	// The lock is the first thing written, so it marks a folder whose first run
	// has only just begun, or died then. A copy of a folder may lack it.
	_, noLock := os.Stat(filepath.Join(dir, lockFile))
	text, noManifest := os.ReadFile(filepath.Join(dir, manifestFile))
	if noManifest == nil && (noLock == nil || bytes.Contains(text, []byte(`"swarmbench_format"`))) {
		_, err := ReadManifest(dir)
		return err
	} else if noLock == nil {
		return nil
	}
	for _, e := range entries {
		if e.Name() != ".DS_Store" && e.Name() != "lost+found" {
			return fmt.Errorf("%s holds other files (%s, for one) and no results of swarmbench, so it is left alone; choose a new or empty folder with --out", dir, e.Name())
		}
	}
	return nil
}

func (f *Folder) lock(name string, shared bool) error {
	lock := flock.New(filepath.Join(f.dir, name), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	try := lock.TryLock
	if shared {
		try = lock.TryRLock
	}
	switch locked, err := try(); {
	case errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK):
		return nil // as on Lustre without flock, or NFS without lockd
	case err != nil:
		return err
	case !locked:
		return fmt.Errorf("another swarmbench is writing to %s; wait for it, or give each process its own --shard or --out", f.dir)
	}
	f.locks = append(f.locks, lock)
	return nil
}

// Release lets other processes have the folder.
func (f *Folder) Release() error {
	var err error
	for _, lock := range f.locks {
		err = errors.Join(err, lock.Unlock())
	}
	f.locks = nil
	return err
}

// SetManifest makes m the folder's study. Trials that m does not ask for stay
// where they are, and the manifest that describes them moves to the history.
func (f *Folder) SetManifest(m *model.Manifest) error {
	if err := f.setManifest(m); err != nil {
		return writeError(err)
	}
	return nil
}

func (f *Folder) setManifest(m *model.Manifest) error {
	if err := f.writePictures(m.Instances); err != nil {
		return err
	}
	if old, err := ReadManifest(f.dir); err == nil && !covers(m, old) {
		text, err := encodeManifest(old)
		if err != nil {
			return err
		}
		name := fmt.Sprintf("%.8x.json", sha256.Sum256(text))
		if err := writeFile(filepath.Join(f.dir, historyDir, name), text); err != nil {
			return err
		}
	}
	text, err := encodeManifest(m)
	if err != nil {
		return err
	}
	return writeFile(filepath.Join(f.dir, manifestFile), text)
}

func (f *Folder) writePictures(instances []*model.Instance) error {
	for _, in := range instances {
		path := picturePath(f.dir, in)
		if _, err := os.Stat(path); err == nil || in.Picture == nil {
			continue
		}
		text, err := marshalSealed(in.Picture)
		if err != nil {
			return err
		}
		if err := writeFile(path, append(text, '\n')); err != nil {
			return err
		}
	}
	return nil
}

// covers reports whether m describes every cell of other.
func covers(m *model.Manifest, other *model.Manifest) bool {
	ids := map[string]bool{}
	for _, c := range m.Cells() {
		ids[c.ID] = true
	}
	return !slices.ContainsFunc(other.Cells(), func(c *model.Cell) bool { return !ids[c.ID] })
}

func writeError(err error) error {
	return fmt.Errorf("cannot save the results: %w. What was saved before is safe; free some space or fix the cause, and run the same command again", err)
}

// An Index tells which trials a folder holds.
type Index struct {
	runs map[string]*[]int // sorted, by cell
	// Machines lists the kinds of machine that ran them.
	Machines []model.Machine
}

// Finished checks every record in a folder against its checksum, and returns
// their index. A folder that does not exist has none.
func Finished(dir string) (*Index, error) {
	index := &Index{runs: map[string]*[]int{}}
	var last *model.Session
	err := scan(dir, func(t *storedTrial) error {
		runs := index.runs[string(t.cell)]
		if runs == nil {
			runs = new([]int)
			index.runs[string(t.cell)] = runs
		}
		*runs = append(*runs, t.run)
		if s := t.header.Session; s != last && !slices.Contains(index.Machines, s.Machine) {
			index.Machines = append(index.Machines, s.Machine)
		}
		last = t.header.Session
		return nil
	})
	for _, runs := range index.runs {
		slices.Sort(*runs)
		*runs = slices.Compact(*runs)
	}
	return index, err
}

// Has reports whether a run of a cell is done.
func (x *Index) Has(cell string, run int) bool {
	runs := x.runs[cell]
	if runs == nil {
		return false
	}
	_, found := slices.BinarySearch(*runs, run)
	return found
}

// Unused counts the trials that a study does not ask for.
func (x *Index) Unused(m *model.Manifest) int {
	unused := 0
	for _, runs := range x.runs {
		unused += len(*runs)
	}
	for _, c := range m.DistinctCells() {
		if runs := x.runs[c.ID]; runs != nil {
			used, _ := slices.BinarySearch(*runs, c.Runs+1)
			unused -= used
		}
	}
	return unused
}
