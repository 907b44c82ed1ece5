package external

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A fingerprint sums up what decides a program's results. A file counts by its
// contents and not its path, so that a study can be moved.
type fingerprint struct {
	// value has 48 bits, which JSON readers keep whole.
	value int
	// files has the digest of each file, by its absolute path, and lines the
	// declarations. They tell what has changed.
	files map[string]string
	lines []string
}

func fingerprintOf(c command, declared *declarations) (*fingerprint, error) {
	f := &fingerprint{files: map[string]string{}, lines: declared.lines}
	parts := slices.Clone(declared.lines)
	for i := range c.args {
		parts = append(parts, f.addArgument(c, i))
	}
	executable, err := f.addExecutable(c.path)
	if err != nil {
		return nil, fmt.Errorf("cannot tell whether the program has changed: %w", err)
	}
	sources := []string{executable}
	for _, path := range declared.sources {
		digest, err := f.add(c, c.locate(path))
		if err != nil {
			return nil, fmt.Errorf("cannot tell whether the program has changed: %w", err)
		}
		sources = append(sources, digest)
	}
	slices.Sort(sources)
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q", parts, sources))
	f.value = int(binary.BigEndian.Uint64(sum[:]) >> 16)
	return f, nil
}

// addArgument returns an argument with the digest of a file or folder in place of its name.
func (f *fingerprint) addArgument(c command, i int) string {
	digestOf := func(name string) string {
		path := c.locate(name)
		isScript := i == 0 && isRegular(path)
		if name == "" || c.isOutput(path) && !isScript {
			return ""
		}
		digest, _ := f.add(c, path) // most arguments name no file
		return digest
	}
	arg := c.args[i]
	if digest := digestOf(arg); digest != "" {
		return digest
	}
	flag, value, _ := strings.Cut(arg, "=")
	if digest := digestOf(value); digest != "" {
		return flag + "=" + digest
	}
	return arg
}

func (f *fingerprint) addExecutable(path string) (string, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return "", err
	}
	if isRegular(path) {
		return f.addFile(path)
	}
	// The Microsoft Store's python3.exe is an alias that can be run but not read. An update replaces it.
	f.files[path] = fmt.Sprint(info.Name(), info.ModTime().Unix())
	return f.files[path], nil
}

// add returns the digest of a file or folder.
func (f *fingerprint) add(c command, path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", err
	case info.IsDir():
		return f.addFolder(c, path)
	case info.Mode().IsRegular():
		return f.addFile(path)
	}
	return "", fmt.Errorf("%s is not a file or folder", path)
}

// addFolder takes the files directly in a folder, as "go run ." does. Without any, the digest is empty.
func (f *fingerprint) addFolder(c command, folder string) (string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return "", err
	}
	var listing []byte
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if isRegular(path) && !strings.HasPrefix(entry.Name(), ".") && !c.isOutput(path) {
			digest, _ := f.addFile(path) // what we cannot read, nor can the program
			listing = fmt.Appendln(listing, entry.Name(), digest)
		}
	}
	if listing == nil {
		return "", nil
	}
	return fmt.Sprintf("%x", sha256.Sum256(listing)), nil
}

func (f *fingerprint) addFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	f.files[path] = fmt.Sprintf("%x", hash.Sum(nil))
	return f.files[path], nil
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// isOutput reports whether swarmbench writes to a path, which must then not count as part of the program.
func (c command) isOutput(path string) bool {
	if holdsResults(path) || isOurStream(path) {
		return true
	}
	for _, output := range c.outputs {
		inside, err := filepath.Rel(output, path)
		// An unpacked study keeps its programs in the folder "sources".
		isSource := strings.HasPrefix(filepath.ToSlash(inside)+"/", "sources/")
		if err == nil && filepath.IsLocal(inside) && !isSource {
			return true
		}
	}
	return false
}

func holdsResults(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, "trials"))
	hasPlanAndTrials := err == nil && isRegular(filepath.Join(folder, "study.json"))
	return hasPlanAndTrials || isRegular(filepath.Join(folder, ".swarmbench.lock"))
}

// isOurStream reports whether our standard output or error has been redirected to a path.
func isOurStream(path string) bool {
	file, err := os.Stat(path)
	if err != nil {
		return false
	}
	return slices.ContainsFunc([]*os.File{os.Stdout, os.Stderr}, func(stream *os.File) bool {
		info, err := stream.Stat()
		return err == nil && os.SameFile(info, file)
	})
}

// changeError says how a later fingerprint differs.
func (f *fingerprint) changeError(later *fingerprint) error {
	paths := slices.Concat(slices.Sorted(maps.Keys(f.files)), slices.Sorted(maps.Keys(later.files)))
	for _, path := range paths {
		if f.files[path] != later.files[path] {
			return fmt.Errorf("%s changed during the run; start the run again or, "+
				"if the program writes that file, keep it and its folder off the command line", path)
		}
	}
	for _, line := range slices.Concat(later.lines, f.lines) {
		if slices.Contains(f.lines, line) != slices.Contains(later.lines, line) {
			return fmt.Errorf("the program's declaration %.80q changed during the run; start the run again", line)
		}
	}
	return errors.New("the order of the program's declarations changed during the run; it must always be the same")
}
