package study

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Overrides are changes to every group of a study, as flags make them. A nil
// field changes nothing.
type Overrides struct {
	Algorithms, Data []string
	// Objectives replace each group's, and Measures are added to each group's.
	Objectives, Measures []string
	Runs                 *int
	Seed                 *uint64
	// Passes is 0 for each method's own rule. Either of Passes and Time
	// replaces the study's whole budget; give both to keep both limits.
	Passes     *int
	Time       *time.Duration
	UntilHit   *bool
	Timeout    *time.Duration
	KHMPower   *float64
	Silhouette *bool
	Control    *string
	// Measure names the measure that the report leads with.
	Measure *string
	// Rename is added to the study's names for print.
	Rename map[string]string
	// Programs are added to the study's, and replace those of the same name.
	Programs []Program
}

// With returns a copy of the study with the changes made. A built-in study loses
// whatever of its title and description they would make untrue.
func (s *Study) With(o Overrides) *Study {
	changed := *s
	changed.Groups = slices.Clone(s.Groups)
	for i := range changed.Groups {
		o.apply(&changed.Groups[i])
	}
	if s.builtin && o.Algorithms != nil {
		changed.Groups = forOtherMethods(changed.Groups, o.Objectives != nil)
	}
	if s.builtin && (o.Algorithms != nil || o.Data != nil) {
		changed.Title, changed.Description = "", ""
	} else if s.builtin && (o.Passes != nil || o.Time != nil || o.Objectives != nil) {
		changed.Description = ""
	}
	if o.Algorithms != nil {
		changed.Control.Optional = true
	}
	if o.Control != nil {
		changed.Control = Entry{Spec: *o.Control}
	}
	if o.Measure != nil {
		changed.Measure = Entry{Spec: *o.Measure}
	}
	if o.Rename != nil {
		changed.Print.Rename = map[string]string{}
		maps.Copy(changed.Print.Rename, s.Print.Rename)
		maps.Copy(changed.Print.Rename, o.Rename)
	}
	changed.Programs = slices.DeleteFunc(slices.Clone(s.Programs), func(old Program) bool {
		return slices.ContainsFunc(o.Programs, func(p Program) bool { return strings.EqualFold(p.Name, old.Name) })
	})
	changed.Programs = append(changed.Programs, o.Programs...)
	return &changed
}

// forOtherMethods drops, of a built-in study whose methods have been replaced,
// the contests that were there only for its own: a choice of several objectives,
// and groups that differed only in their methods.
func forOtherMethods(groups []Group, keepObjectives bool) []Group {
	var kept []Group
	for _, g := range groups {
		if !keepObjectives && len(g.Objectives) > 1 {
			g.Objectives = nil
		}
		if !slices.ContainsFunc(kept, g.sameContest) {
			kept = append(kept, g)
		}
	}
	if len(kept) == 1 {
		kept[0].Name = ""
	}
	return kept
}

func (g *Group) sameContest(other Group) bool {
	same := func(a, b []Entry) bool {
		return slices.EqualFunc(a, b, func(x, y Entry) bool { return x.Spec == y.Spec && reflect.DeepEqual(x.Grid, y.Grid) })
	}
	return g.Settings == other.Settings && g.RunOnce == other.RunOnce &&
		same(g.Data, other.Data) && same(g.Objectives, other.Objectives) && same(g.Costs, other.Costs)
}

func (o Overrides) apply(g *Group) {
	if o.Algorithms != nil {
		g.Algorithms = Entries(o.Algorithms...)
	}
	if o.Data != nil {
		g.Data = Entries(o.Data...)
	}
	if o.Passes != nil || o.Time != nil {
		g.Passes, g.Time, g.RunOnce = 0, 0, true
	}
	if o.Objectives != nil {
		g.Objectives = Entries(o.Objectives...)
	}
	g.Measures = slices.Concat(g.Measures, Entries(o.Measures...))
	if o.KHMPower != nil {
		g.Costs = Entries(harmonicCost(strconv.FormatFloat(*o.KHMPower, 'g', -1, 64)))
	}
	if o.Silhouette != nil {
		g.setSilhouette(*o.Silhouette)
	}
	override(&g.Runs, o.Runs)
	override(&g.Seed, o.Seed)
	override(&g.Passes, o.Passes)
	override(&g.Time, o.Time)
	override(&g.UntilHit, o.UntilHit)
	override(&g.Timeout, o.Timeout)
}

// ParseNames reads names for print, each written FROM=TO. FROM may have options,
// as in "pso-km:swarm=20=PSO-KM (20)", and TO may have an equals sign.
func ParseNames(pairs []string) (map[string]string, error) {
	if len(pairs) == 0 {
		return nil, nil //nolint:nilnil // no names is no error
	}
	names := map[string]string{}
	for _, pair := range pairs {
		parts := renamingSyntax.FindStringSubmatch(pair)
		if parts == nil {
			return nil, fmt.Errorf("%q is not a renaming; write FROM=TO, as in pso-km=PSO-KM", pair)
		}
		names[strings.TrimSpace(parts[1])] = strings.TrimSpace(parts[2])
	}
	return names, nil
}

// renamingSyntax takes as many options into FROM as leave a TO.
var renamingSyntax = regexp.MustCompile(`^([^=]+?(?::[\w-]+=[^=:]*)+|[^=]+)=(.*\S.*)$`)

func override[T any](setting, value *T) {
	if value != nil {
		*setting = *value
	}
}
