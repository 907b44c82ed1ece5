package study

import (
	"slices"
	"strings"
	"time"
)

// Overrides are changes to every group of a study, as flags make them. A nil
// field changes nothing.
type Overrides struct {
	Algorithms, Data []string
	Runs             *int
	Seed             *uint64
	// Passes is 0 for each method's own rule. Either of Passes and Time
	// replaces the study's whole budget; give both to keep both limits.
	Passes     *int
	Time       *time.Duration
	UntilHit   *bool
	Timeout    *time.Duration
	KHMPower   *float64
	Silhouette *bool
	Control    *string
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
	if s.builtin && (o.Algorithms != nil || o.Data != nil) {
		changed.Title, changed.Description = "", ""
	} else if s.builtin && (o.Passes != nil || o.Time != nil) {
		changed.Description = ""
	}
	if o.Algorithms != nil {
		changed.Control.Optional = true
	}
	if o.Control != nil {
		changed.Control = Entry{Spec: *o.Control}
	}
	changed.Programs = slices.DeleteFunc(slices.Clone(s.Programs), func(old Program) bool {
		return slices.ContainsFunc(o.Programs, func(p Program) bool { return strings.EqualFold(p.Name, old.Name) })
	})
	changed.Programs = append(changed.Programs, o.Programs...)
	return &changed
}

func (o Overrides) apply(g *Group) {
	if o.Algorithms != nil {
		g.Algorithms = Entries(o.Algorithms...)
	}
	if o.Data != nil {
		g.Data = Entries(o.Data...)
	}
	if o.Passes != nil || o.Time != nil {
		g.Passes, g.Time = 0, 0
	}
	override(&g.Runs, o.Runs)
	override(&g.Seed, o.Seed)
	override(&g.Passes, o.Passes)
	override(&g.Time, o.Time)
	override(&g.UntilHit, o.UntilHit)
	override(&g.Timeout, o.Timeout)
	override(&g.KHMPower, o.KHMPower)
	override(&g.Silhouette, o.Silhouette)
}

func override[T any](setting, value *T) {
	if value != nil {
		*setting = *value
	}
}
