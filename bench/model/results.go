package model

import (
	"fmt"
	"strings"

	"github.com/swarmbench/swarmbench/internal/distinct"
)

// Results is a study with the records that it has so far.
type Results struct {
	Manifest
	// Sessions lists the processes that made the records, oldest first.
	Sessions []*Session
	// Unused counts the stored trials that are not part of the study as it was
	// last asked for: those of earlier settings, for instance.
	Unused int

	// Conflicts counts the trials that are stored twice with different results.
	Conflicts int
}

// Progress returns the number of trials finished and planned.
func (r *Results) Progress() (done, planned int) {
	for _, c := range r.DistinctCells() {
		done += len(c.Records)
		planned += c.Runs
	}
	return done, planned
}

// Failures returns the number of trials that ended without an answer.
func (r *Results) Failures() int {
	failures := 0
	for _, c := range r.DistinctCells() {
		for i := range c.Records {
			if !c.Records[i].OK() {
				failures++
			}
		}
	}
	return failures
}

// Machines returns the kinds of machine that ran the trials. Seconds can be
// compared only if there is just one.
func (r *Results) Machines() []Machine {
	return distinct.By(r.Sessions, func(s *Session) Machine { return s.Machine })
}

// Warnings returns, as plain sentences, what a reader must know before any
// figure: that the study is unfinished, lacks data sets, has failed trials, ran
// on unlike machines, or has beaten a best-known value.
func (r *Results) Warnings() []string {
	var warnings []string
	if done, planned := r.Progress(); done < planned {
		warnings = append(warnings, fmt.Sprintf(
			"This study is unfinished: %d of its %d trials are done. Run the same command again to finish it.", done, planned))
	}
	warnings = append(warnings, r.SkipWarnings()...)
	if n := r.Failures(); n > 0 {
		warnings = append(warnings, fmt.Sprintf(
			"%s failed. A failed trial ranks last; swarmbench export gives the cause of each.", Count(n, "trial", "trials")))
	}
	if r.Conflicts > 0 {
		warnings = append(warnings, fmt.Sprintf(
			"%s stored twice with different results; the earlier one counts. swarmbench verify tells whether it is right.",
			Count(r.Conflicts, "trial is", "trials are")))
	}
	if machines := r.Machines(); len(machines) > 1 {
		names := make([]string, len(machines))
		for i, m := range machines {
			names[i] = m.String()
		}
		warnings = append(warnings, "The trials ran on unlike machines, so their seconds cannot be compared: "+strings.Join(names, "; ")+".")
	}
	return append(warnings, r.recordWarnings()...)
}

// recordWarnings names each known value that a trial has beaten.
func (r *Results) recordWarnings() []string {
	var warnings []string
	lows := r.lowestCosts()
	for _, g := range r.Groups {
		for _, in := range g.Instances() {
			low, met := lows[problem{instance: in, objective: g.Objective.Spec}]
			if met && g.Gap(in, low.cost) < 0 {
				warnings = append(warnings, fmt.Sprintf("%s beat the best-known value of %s: %.12g against %.12g.",
					low.method.Label, in.Label, low.cost, g.Reference(in).Value))
			}
		}
	}
	return distinct.Of(warnings)
}

// SkipWarnings says which data sets the study does without, and why.
func (m *Manifest) SkipWarnings() []string {
	var warnings []string
	for _, reason := range distinct.By(m.Skipped, func(s Skipped) string { return s.Reason }) {
		var names []string
		for _, s := range m.Skipped {
			if s.Reason == reason {
				names = append(names, s.Dataset)
			}
		}
		warnings = append(warnings, fmt.Sprintf("The study runs without %s: %s.", strings.Join(names, ", "), reason))
	}
	return warnings
}
