package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/gofrs/flock"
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
	}
	if err != nil {
		return fmt.Errorf("%w; choose a folder for the results with --out", err)
	}
	if isOurs(dir) {
		if !exists(filepath.Join(dir, manifestFile)) {
			return nil
		}
		_, err := ReadManifest(dir)
		return err
	}
	for _, e := range entries {
		if !isLitter(e.Name()) {
			return fmt.Errorf("%s holds other files (%s, for one) and no results of swarmbench, so it is left alone; "+
				"choose a new or empty folder with --out", dir, e.Name())
		}
	}
	return nil
}

// isOurs reports whether swarmbench has written to a folder. The lock is the first
// thing that it writes, but a copy may lack that, and the plan may be lost.
func isOurs(dir string) bool {
	if exists(filepath.Join(dir, lockFile)) || hasFormatMark(filepath.Join(dir, manifestFile)) {
		return true
	}
	trials, _ := lineFiles(filepath.Join(dir, trialsDir)) // without them, it is not ours
	return slices.ContainsFunc(trials, hasFormatMark) || hasFormatMark(filepath.Join(dir, TuningDir, manifestFile))
}

// hasFormatMark reports whether a file starts as all of ours do.
func hasFormatMark(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	const enough = 64
	start, _ := io.ReadAll(io.LimitReader(file, enough)) // what cannot be read has no mark
	return bytes.Contains(start, []byte(`"swarmbench_format"`))
}

func isLitter(name string) bool { return name == ".DS_Store" || name == "lost+found" }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (f *Folder) lock(name string, shared bool) error {
	lock := flock.New(filepath.Join(f.dir, name), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	try := lock.TryLock
	if shared {
		try = lock.TryRLock
	}
	locked, err := try()
	switch {
	case lacksLocks(err):
		return nil
	case err != nil:
		return fmt.Errorf("cannot lock %s: %w", f.dir, err)
	case !locked:
		return fmt.Errorf("another swarmbench is writing to %s; wait for it, or give each process its own --shard or --out",
			f.dir)
	}
	f.locks = append(f.locks, lock)
	return nil
}

// kernelNotSupported is Linux's own ENOTSUPP, which is not meant to reach programs.
const kernelNotSupported = syscall.Errno(524)

// lacksLocks reports whether an error says that the file system has no locks, as
// do Lustre without flock, NFS without lockd, and Cray's DVS.
func lacksLocks(err error) bool {
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK) || errors.Is(err, kernelNotSupported)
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
