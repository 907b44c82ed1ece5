package external

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// revisionOf hashes what decides a program's results. A file counts by its
// contents and not its path, so that a study can be moved.
func revisionOf(c command, hello greeting) (int, error) {
	parts := slices.Clone(hello.lines)
	for _, arg := range c.args {
		flag, value, isFlag := strings.Cut(arg, "=")
		if digest, err := digestOf(c.locate(arg)); err == nil && arg != "" {
			arg = digest
		} else if digest, err := digestOf(c.locate(value)); err == nil && isFlag && value != "" {
			arg = flag + "=" + digest
		}
		parts = append(parts, arg)
	}
	var sources []string
	for _, path := range append([]string{c.path}, hello.sources...) {
		digest, err := digestOf(c.locate(path))
		if err != nil {
			return 0, fmt.Errorf("cannot tell whether the program has changed: %w", err)
		}
		sources = append(sources, digest)
	}
	slices.Sort(sources)
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q", parts, sources))
	return int(binary.BigEndian.Uint64(sum[:]) >> 16), nil // JSON readers keep 48 bits whole
}

// digestOf hashes a file, or the files directly in a folder, as "go run ." has.
func digestOf(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	switch {
	case info.IsDir():
		entries, err := os.ReadDir(path)
		if err != nil {
			return "", err
		}
		for _, entry := range entries {
			if entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), ".") {
				digest, _ := digestOf(filepath.Join(path, entry.Name())) // what we cannot read, nor can the program
				fmt.Fprintln(hash, entry.Name(), digest)
			}
		}
	case info.Mode().IsRegular():
		f, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer f.Close()
		if _, err := io.Copy(hash, f); err != nil {
			return "", err
		}
	default:
		return "", fmt.Errorf("%s is not a file or folder", path)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}
