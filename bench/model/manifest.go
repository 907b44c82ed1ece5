package model

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/swarmbench/swarmbench/internal/distinct"
)

// A Manifest is the plan of a study, with all that a report says about it.
type Manifest struct {
	Name        string `json:"name"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	// Claims names the set of published claims that the study tests.
	Claims string `json:"claims,omitempty"`
	// Control is the label of the method that the others are compared with.
	// If it is empty, all pairs are compared.
	Control string `json:"control,omitempty"`
	// Measure names the measure that the report leads with.
	Measure string `json:"measure"`
	// Command is the command line that reproduces the study, if one made it.
	Command []string `json:"command,omitempty"`
	// Skipped lists the data sets that a built-in study had to do without.
	Skipped []Skipped `json:"skipped,omitempty"`

	Task      Task        `json:"task"`
	Methods   []*Method   `json:"methods"`
	Instances []*Instance `json:"instances"`
	Groups    []*Group    `json:"groups"`
}

// Skipped is a data set that could not be had. Reason includes the remedy.
type Skipped struct {
	Dataset string `json:"dataset"`
	Reason  string `json:"reason"`
}

// A Method is an algorithm with a value for each of its parameters.
type Method struct {
	// Label is the name with any options that differ from the defaults. It is
	// unique in a study.
	Label string `json:"label"`
	Name  string `json:"name"`
	// Key holds the name, the revision and every parameter.
	Key        string      `json:"key"`
	Revision   int         `json:"revision"`
	Parameters []Parameter `json:"parameters,omitempty"`
	Summary    string      `json:"summary,omitempty"`
	// Source says how much of the method its paper gives: "published",
	// "standard" or "reconstructed", for instance.
	Source string `json:"source,omitempty"`
	// Notes are the readings and choices that are not the cited authors'.
	Notes    string `json:"notes,omitempty"`
	Citation string `json:"citation,omitempty"`
	// Objective names what the method itself minimises, such as "sse" or "khm".
	Objective string `json:"objective,omitempty"`
	// Unmetered marks a method whose passes do not count all of its work.
	Unmetered bool `json:"unmetered,omitempty"`
	// Program is the command line of an external method, which starts in
	// ProgramDir.
	Program    []string `json:"program,omitempty"`
	ProgramDir string   `json:"program_dir,omitempty"`
}

// A Parameter is one setting of a method, written as a user would type it.
type Parameter struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Parameter returns the value of the named parameter.
func (m *Method) Parameter(name string) (value string, ok bool) {
	for _, p := range m.Parameters {
		if p.Name == name {
			return p.Value, true
		}
	}
	return "", false
}

// Settings are the conditions that all the trials of a group share.
type Settings struct {
	// Passes and Time limit each trial. With neither, each method stops by
	// its own rule.
	Passes int           `json:"passes,omitempty"`
	Time   time.Duration `json:"time_ns,omitempty"`
	// UntilHit also ends a trial when it reaches the best-known value.
	UntilHit bool `json:"until_hit,omitempty"`
	// Timeout, if set, fails a trial that has not ended by then.
	Timeout time.Duration `json:"timeout_ns,omitempty"`
	// Seed is the study's seed, from which each trial's seed derives.
	Seed uint64 `json:"seed"`
	// KHMPower is the p of the "khm" measure.
	KHMPower float64 `json:"khm_p,omitempty"`
	// Silhouette asks for the "silhouette" measure, which is slow.
	Silhouette bool `json:"silhouette,omitempty"`
}

// OwnRule reports whether each method runs once, under its own stopping rule.
func (s Settings) OwnRule() bool { return s.Passes == 0 && s.Time == 0 }

// Replays reports whether a trial's record is decided by its seed alone, and
// not by the clock.
func (s Settings) Replays(r *Record) bool { return s.Time == 0 && r.Status() != StatusTimeout }

// Budget describes the limits in words, such as "2000 passes" or "own rule".
func (s Settings) Budget() string {
	var limits []string
	if s.Passes > 0 {
		limits = append(limits, Count(s.Passes, "pass", "passes"))
	}
	if s.Time > 0 {
		limits = append(limits, s.Time.String())
	}
	if s.OwnRule() {
		limits = append(limits, "own rule")
	}
	if s.UntilHit {
		limits = append(limits, "until a hit")
	}
	return strings.Join(limits, " or ")
}

// A Group is a set of cells that can be compared, since they share their
// settings. A method need not have a cell on every instance of its group.
type Group struct {
	// Name is unique in a study. It may be empty if there is only one group.
	Name     string   `json:"name"`
	Settings Settings `json:"settings"`
	// Grids lists the options that the study gave as lists or ranges.
	Grids []Grid  `json:"grids,omitempty"`
	Cells []*Cell `json:"cells"`
}

// A Grid names the options over which one algorithm or one data set varies.
type Grid struct {
	// Exactly one of Algorithm and Dataset is set, to a bare name.
	Algorithm string `json:"algorithm,omitempty"`
	Dataset   string `json:"dataset,omitempty"`
	// Axes are the names of the options, such as "c1" and "c2", or "k".
	Axes []string `json:"axes"`
	// Labels are those of the methods or instances that make up the grid.
	Labels []string `json:"labels"`
}

// AddGrid adds a grid, or joins it to one that has the same axes and overlaps
// it, as when a study tries different swarm sizes on different data.
func (g *Group) AddGrid(grid Grid) {
	for i, old := range g.Grids {
		if old.Algorithm != grid.Algorithm || old.Dataset != grid.Dataset || !slices.Equal(old.Axes, grid.Axes) {
			continue
		}
		added := slices.DeleteFunc(slices.Clone(grid.Labels), func(label string) bool { return slices.Contains(old.Labels, label) })
		if len(added) < len(grid.Labels) {
			g.Grids[i].Labels = slices.Concat(old.Labels, added)
			return
		}
	}
	g.Grids = append(g.Grids, grid)
}

// Methods returns the group's methods, in the study's order.
func (g *Group) Methods() []*Method {
	return distinct.By(g.Cells, func(c *Cell) *Method { return c.Method })
}

// Instances returns the group's instances, in the study's order.
func (g *Group) Instances() []*Instance {
	return distinct.By(g.Cells, func(c *Cell) *Instance { return c.Instance })
}

// Cell returns the cell of a method on an instance, or nil.
func (g *Group) Cell(m *Method, in *Instance) *Cell {
	i := slices.IndexFunc(g.Cells, func(c *Cell) bool { return c.Method == m && c.Instance == in })
	if i < 0 {
		return nil
	}
	return g.Cells[i]
}

// A Cell is the runs of one method on one instance.
type Cell struct {
	// ID is a hash of everything that decides the cell's records.
	ID       string
	Method   *Method
	Instance *Instance
	// Runs is the number of runs planned. They are numbered from 1.
	Runs int
	// Records holds the finished runs, failures included, in order.
	Records []Record
}

func (c *Cell) String() string { return c.Method.Label + " on " + c.Instance.Label }

// Values returns a measure of each finished run: NaN for a failed run, and
// where the measure does not apply.
func (c *Cell) Values(m Measure) []float64 {
	values := make([]float64, len(c.Records))
	for i := range c.Records {
		values[i] = m.Of(&c.Records[i])
	}
	return values
}

// Cells returns the cells of every group. Groups that ask for the same trials
// each have a cell for them, with the same ID.
func (m *Manifest) Cells() []*Cell {
	var cells []*Cell
	for _, g := range m.Groups {
		cells = append(cells, g.Cells...)
	}
	return cells
}

// Count writes a number with the fitting form of its noun: "1 trial".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}
