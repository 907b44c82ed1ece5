// Package slurm runs a saved study on a Slurm cluster, as a job array with a
// task for each shard and a job after it that writes the report.
//
// A task that nears its time limit saves its trials and puts itself back in the
// queue, since Slurm does that only for pre-emption and failed nodes.
package slurm

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
)

// A Submission describes the two jobs. Its paths are absolute, and the compute
// nodes must see them too.
type Submission struct {
	// Binary is swarmbench itself, Dir the folder of the saved study, and
	// WorkDir the folder that the study's relative paths start from.
	Binary, Dir, WorkDir string
	// Shards is the number of parts. Unfinished lists those to run, in order.
	Shards     int
	Unfinished []int
	// CPUs is the number of processors, and of workers, of each task.
	CPUs int
	// MaxRunning, if positive, limits the tasks that run at once.
	MaxRunning int
	// Programs lets the tasks start the study's external programs.
	Programs bool
	// Options go to sbatch for both jobs, such as "--partition=short".
	Options []string
}

// LogDir returns the folder to which the jobs write their output.
func (s *Submission) LogDir() string { return filepath.Join(s.Dir, "slurm") }

// name is the same for every submission to one folder.
func (s *Submission) name() string {
	return fmt.Sprintf("swarmbench-%.4x", sha256.Sum256([]byte(s.Dir)))
}

// Check reports what would keep the jobs from being written as scripts.
func (s *Submission) Check() error {
	for _, text := range append([]string{s.Binary, s.Dir, s.WorkDir}, s.Options...) {
		if strings.ContainsFunc(text, unicode.IsControl) {
			return fmt.Errorf("%q holds a control character, which a batch script cannot; rename it", text)
		}
	}
	if strings.Contains(s.Dir, `\`) {
		return fmt.Errorf("slurm drops the backslash from the path of a log in %s; choose another folder with --out", s.Dir)
	}
	for _, option := range s.Options {
		if !strings.HasPrefix(option, "-") { // sbatch would take it for the script
			return fmt.Errorf("%q is not an option of sbatch; write each as one word, such as --qos=long", option)
		}
	}
	return nil
}
