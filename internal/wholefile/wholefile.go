// Package wholefile replaces a file whole or not at all: a full disk, a quota or a crash leaves the previous
// content as it was.
//
// The usual libraries each miss a case that users meet: google/renameio is not atomic on Windows, moby's
// atomicwriter refuses symbolic links, and natefinch/atomic ignores the umask.
package wholefile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// PartialSuffix ends the name of the hidden file that holds the new content until it is complete.
const PartialSuffix = ".partial"

const bufferSize = 64 << 10

// WriteBytes is [Write] for content that is already in memory.
func WriteBytes(path string, content []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// Write gives the file at path the content that write produces, through a buffer. If anything fails, write
// included, the file is unchanged.
//
// A file keeps its permissions, and a read-only one is refused. A symbolic link stays, and its target is replaced.
// What cannot be replaced, such as a pipe or /dev/stdout, is written to directly.
func Write(path string, write func(io.Writer) error) error {
	previous, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if previous != nil && !previous.Mode().IsRegular() {
		return stream(path, write)
	}
	target := followLinks(path)
	if isDescriptor(target) {
		return stream(path, write)
	}
	if previous != nil {
		if err := checkWritable(path); err != nil {
			return err
		}
	}
	folder, _ := filepath.Split(target)
	partial := folder + "." + rand.Text() + PartialSuffix
	err = create(partial, previous, write)
	if err == nil {
		err = os.Rename(partial, target)
	}
	if err != nil {
		_ = os.Remove(partial)
	}
	return blame(err, partial, path)
}

// followLinks returns the file that path leads to, whether or not it exists yet. It stops at an open descriptor.
// The caller has ruled out a loop of links.
func followLinks(path string) string {
	for {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return path
		}
		path = filepath.Join(folder, name)
		next, err := os.Readlink(path)
		if err != nil || isDescriptor(path) {
			return path
		}
		if !filepath.IsAbs(next) {
			// Not filepath.Join, which would drop a ".." that follows a link.
			next = folder + string(filepath.Separator) + next
		}
		path = next
	}
}

// isDescriptor reports whether path names a file that a process has open, as /dev/stdout does. Replacing that file
// would cut the process off from it.
func isDescriptor(path string) bool {
	return strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/")
}

// checkWritable is needed because renaming asks only for the folder's permission.
func checkWritable(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

// create writes the file that is to take the place of previous, which is nil if there is none.
func create(path string, previous fs.FileInfo, write func(io.Writer) error) (err error) {
	permissions := fs.FileMode(0o666)
	if previous != nil {
		permissions = previous.Mode().Perm()
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return err
	}
	defer closeInto(&err, file)
	if err := fill(file, write); err != nil {
		return err
	}
	if previous == nil {
		return nil
	}
	// This undoes the umask. File systems that have no permissions refuse it, which does no harm.
	_ = file.Chmod(permissions)
	// The new content must be on the disk before the old is given up.
	return file.Sync()
}

func stream(path string, write func(io.Writer) error) (err error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	defer closeInto(&err, file)
	return fill(file, write)
}

func fill(file *os.File, write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(file, bufferSize)
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// closeInto closes the file and keeps the first error.
func closeInto(err *error, file *os.File) {
	closeErr := file.Close()
	if *err == nil {
		*err = closeErr
	}
}

// blame makes an error about the partial file name the user's file instead.
func blame(err error, partial, path string) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == partial {
		return &fs.PathError{Op: "write", Path: path, Err: failure.Err}
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok && failure.Old == partial {
		return &fs.PathError{Op: "replace", Path: path, Err: failure.Err}
	}
	return err
}
