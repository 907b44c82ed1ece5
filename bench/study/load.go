package study

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/swarmbench/swarmbench/internal/param"
)

// Default names the study that runs when none is named.
const Default = "default"

// maxFileSize is far above any study, and stops a data file named by mistake.
const maxFileSize = 1 << 20

//go:embed builtin/*.toml
var builtin embed.FS

// Builtins returns the names of the built-in studies.
func Builtins() []string {
	files, _ := builtin.ReadDir("builtin") // embedded, so it cannot fail
	names := make([]string, len(files))
	for i, f := range files {
		names[i] = strings.TrimSuffix(f.Name(), ".toml")
	}
	return names
}

// Source returns the file of a built-in study, to start one's own from.
func Source(name string) ([]byte, error) {
	text, err := builtin.ReadFile("builtin/" + strings.ToLower(name) + ".toml")
	if err != nil {
		return nil, fmt.Errorf("there is no built-in study %q; %s", name, param.Remedy(name, Builtins()))
	}
	return text, nil
}

// Load returns the built-in study of that name, or else reads a study file.
func Load(name string) (*Study, error) {
	if text, err := Source(name); err == nil {
		return parseBuiltin(strings.ToLower(name), text)
	}
	f, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%q is neither a file nor a built-in study; %s", name, param.Remedy(name, Builtins()))
	} else if err != nil {
		return nil, err
	}
	defer f.Close()
	text, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if err != nil {
		return nil, fmt.Errorf("%w; name a TOML file or a built-in study", err)
	}
	if len(text) > maxFileSize {
		return nil, fmt.Errorf("%s is over 1 MiB, too large for a study file; a data file goes after --data", name)
	}
	return Parse(name, text)
}

func parseBuiltin(name string, text []byte) (*Study, error) {
	s, err := Parse(name+".toml", text)
	if err != nil {
		return nil, err
	}
	s.builtin, s.File = true, ""
	// The user did not write this file, so its lines would mean nothing to them.
	for _, g := range s.Groups {
		for i := range g.Data {
			g.Data[i].Optional, g.Data[i].File = true, ""
		}
		for _, entries := range [][]Entry{g.Algorithms, g.Objectives, g.Costs, g.Measures} {
			for i := range entries {
				entries[i].File = ""
			}
		}
	}
	return s, nil
}
