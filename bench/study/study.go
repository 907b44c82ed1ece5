// Package study says what to run: which algorithms, on which data, how often
// and within what budget.
//
// [Load] finds a built-in study or reads a TOML file, and [New] starts one in
// Go. A study only names things; package bench checks the names and runs it.
// The file format is described in docs/studies.md.
package study

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/swarmbench/swarmbench/bench/model"
)

// The tasks that a study can pose. Package bench has their rules and defaults.
const (
	Clustering     = "clustering"
	Discretization = "discretization"
)

// What a study gets unless it says otherwise.
const (
	defaultRuns = 20
	defaultSeed = 1
)

// maxRuns is the most runs that a method can be given on one instance.
const maxRuns = 10_000_000

// maxPasses keeps a budget a whole number in a float64.
const maxPasses = 1e15

// A Study is one or more groups of trials that are reported together.
type Study struct {
	// Name is also the default folder for the results, under "results".
	Name, Title, Description string
	// Task names [Clustering], as it does if it is empty, or [Discretization].
	Task Entry
	// Control names the method that all the others are compared with. If it is
	// empty, all pairs are compared.
	Control Entry
	// Measure names the measure that the report leads with, if not the task's first.
	Measure Entry
	// Claims names the published claims that the report checks, if any.
	Claims string
	// Programs are external commands, which Algorithms may then name.
	Programs []Program
	Groups   []Group
	// Tune, if set, has the methods tuned before their contest.
	Tune *Tuning
	// Print says how the report names and orders the methods.
	Print model.Print

	// File is the path of the study's file, if it has one.
	File string
	// Command is the command line that a report gives to reproduce the study.
	Command []string

	builtin bool
}

// A Group runs each of its algorithms on each of its data sets. Groups with the
// same name are reported as one, and so are unnamed groups with equal settings.
type Group struct {
	Name       string
	Algorithms []Entry
	Data       []Entry
	// Objectives has an entry for each contest that the group holds. If it is
	// empty, there is one, in the task's usual objective.
	Objectives []Entry
	// Costs sets the parameters of measures that are the values of objectives,
	// as "khm:p=3" does.
	Costs []Entry
	// Measures names the measures to score beyond the usual ones.
	Measures []Entry
	Runs     int
	// Settings has the task's usual budget if it has no limit, unless RunOnce is set.
	model.Settings
	// RunOnce asks that each method run once, to its own stopping rule.
	RunOnce bool
}

// SettingsOr returns the group's settings, with a budget of passes if it states none.
func (g *Group) SettingsOr(passes int) model.Settings {
	settings := g.Settings
	if settings.OwnRule() && !g.RunOnce {
		settings.Passes = passes
	}
	return settings
}

// setSilhouette asks for that measure, or takes the request back.
func (g *Group) setSilhouette(wanted bool) {
	const name = "silhouette"
	g.Measures = slices.DeleteFunc(slices.Clone(g.Measures), func(e Entry) bool { return e.Spec == name })
	if wanted {
		g.Measures = append(g.Measures, Entry{Spec: name})
	}
}

// harmonicCost is the entry of Costs that the key khm_p stands for.
func harmonicCost(power string) string { return "khm:p=" + power }

// A Program is an external algorithm: a name for a command line.
type Program struct {
	Name string
	Args []string
	// Dir is the folder in which the command starts, if not the current one.
	Dir string
}

// New returns a clustering study of one group, with 20 runs of 2,000 passes.
// Algorithms and data sets may carry options, as in "pso-km:swarm=20".
func New(name string, algorithms, data []string) *Study {
	g := defaultGroup()
	g.Algorithms, g.Data = Entries(algorithms...), Entries(data...)
	return &Study{Name: name, Groups: []Group{g}}
}

func defaultGroup() Group {
	return Group{Runs: defaultRuns, Settings: model.Settings{Seed: defaultSeed}}
}

// Check reports the first setting that is missing or out of range.
func (g *Group) Check() error {
	switch {
	case len(g.Algorithms) == 0:
		return errors.New(
			`no algorithm is named; add some, as in algorithms = ["kmeanspp", "pso-km"] or --alg kmeanspp,pso-km`)
	case len(g.Data) == 0:
		return errors.New(`no data set is named; add some, as in data = ["iris", "wine"] or --data iris,wine`)
	}
	return g.checkNumbers()
}

func (g *Group) checkNumbers() error {
	switch {
	case g.Runs < 1 || g.Runs > maxRuns:
		return fmt.Errorf("runs is %d; give a number from 1 to %d", g.Runs, maxRuns)
	case g.Passes < 0:
		return fmt.Errorf(`the budget is %d; give a positive number of passes, or "own"`, g.Passes)
	case g.Time < 0 || g.Timeout < 0:
		return errors.New("a time limit is negative; give one such as 2s or 500ms")
	case g.Timeout > 0 && g.Timeout <= g.Time:
		return fmt.Errorf("a timeout of %v would fail every trial that uses its %v; raise the timeout", g.Timeout, g.Time)
	}
	return nil
}

// ParseBudget reads a number of passes, or "own", for which it returns 0.
func ParseBudget(text string) (passes int, err error) {
	text = strings.TrimSpace(text)
	if strings.EqualFold(text, "own") {
		return 0, nil
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || n < 1 || n > maxPasses || n != math.Trunc(n) {
		return 0, fmt.Errorf(
			`%q is not a budget; give a whole number of passes from 1, or "own" for each method's own stopping rule`, text)
	}
	return int(n), nil
}

// ErrOwnRuleWithTime refuses two budgets of which only the time would count.
var ErrOwnRuleWithTime = errors.New(`a time restarts a method until it is spent, and the budget "own" runs it once; ` +
	`keep one, or limit "own" with a timeout`)

// ParseTime reads a positive length of time with its unit.
func ParseTime(text string) (time.Duration, error) {
	d, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
	if err != nil || d <= 0 {
		return 0, fmt.Errorf("%q is not a length of time; give one with its unit, such as 2s or 500ms", text)
	}
	return d, nil
}
