package external

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A command has an absolute path and folder.
type command struct {
	path, dir string
	args      []string
	// onPath means that the executable was named without a folder, as interpreters are.
	onPath bool
	// outputs are the absolute paths that swarmbench itself writes to.
	outputs []string
}

func resolve(words []string, dir string) (command, error) {
	if len(words) == 0 {
		return command{}, errors.New("the command is empty")
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return command{}, err
	}
	c := command{path: words[0], dir: dir, args: slices.Clone(words[1:]), onPath: filepath.Base(words[0]) == words[0]}
	if !c.onPath {
		c.path = c.locate(c.path)
	}
	c.path, err = exec.LookPath(c.path)
	if err != nil {
		return command{}, fmt.Errorf("%w; begin with an interpreter on PATH or the path of an executable, "+
			"each argument a word of its own", err)
	}
	if ext := strings.ToLower(filepath.Ext(c.path)); ext == ".bat" || ext == ".cmd" {
		return command{}, fmt.Errorf("%s would be run by a shell; name the interpreter itself", c.path)
	}
	return c, nil
}

func (c command) locate(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(c.dir, path)
}
