package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/plural"
)

// Warnings returns, as plain sentences, what a reader must know before any
// figure: that the study is unfinished, lacks data sets, has failed trials, is
// from an older format, ran on unlike machines, or has beaten a best-known value.
func (r *Results) Warnings() []string {
	return slices.Concat(
		r.progressWarnings(), r.SkipWarnings(), r.trialWarnings(), r.formatWarnings(), r.oldRuleWarnings(),
		r.Notes, r.machineWarnings(), r.recordWarnings())
}

func (r *Results) progressWarnings() []string {
	done, planned := r.Progress()
	if done == planned {
		return nil
	}
	return []string{fmt.Sprintf(
		"This study is unfinished: %d of its %d trials are done. Run the same command again to finish it.", done, planned)}
}

func (r *Results) trialWarnings() []string {
	var warnings []string
	failures := r.Failures()
	if failures > 0 {
		warnings = append(warnings, plural.Count(failures, "trial")+
			" failed. A failed trial ranks last; swarmbench export gives the cause of each.")
	}
	if r.Conflicts > 0 {
		warnings = append(warnings, fmt.Sprintf("%s %s stored twice with different results; the earlier one counts. "+
			"swarmbench verify tells whether it is right.",
			plural.Count(r.Conflicts, "trial"), plural.Pick(r.Conflicts, "is", "are")))
	}
	return warnings
}

// formatWarnings says what trials from stored format 1 lack.
func (r *Results) formatWarnings() []string {
	old := r.count(func(r *Record) bool { return r.OK() && r.Recentred })
	switch {
	case old == 0:
		return nil
	case r.Task.Traced != Cost:
		return []string{"These results are in stored format 1, which has no cost, count of clusters or check of claims. " +
			"Gaps, hits and traces are of the sum of squares around the clusters' means, which flatters a method that " +
			"stops short of a k-means fixed point. swarmbench run on the folder adds the costs, with no new search."}
	}
	return []string{fmt.Sprintf("%s %s from stored format 1. Their costs are computed from their centres, but they "+
		"have no trace of the cost: for the sum of squares, curves and running times use their trace around the "+
		"clusters' means, which can be too low, and other objectives have none. A new folder gives full traces.",
		plural.Count(old, "trial"), plural.Pick(old, "is", "are"))}
}

// oldRuleWarnings says where trials from stored format 1 were judged by other
// rules than the newer ones beside them.
func (r *Results) oldRuleWarnings() []string {
	isOld := func(r Record) bool { return r.Recentred }
	if r.count(func(r *Record) bool { return !r.Recentred }) == 0 {
		return nil
	}
	var warnings []string
	for _, g := range r.Groups {
		for _, c := range g.Cells {
			if !slices.ContainsFunc(c.Records, isOld) {
				continue
			}
			if g.Settings.Time > 0 || g.Settings.Timeout > 0 {
				warnings = append(warnings, "The trials from stored format 1 ran on another clock: a built-in method's "+
					"late answer counted, and scoring counted towards the timeout. For one clock, run the study in a new folder.")
			}
			if c.Method.Program != nil {
				warnings = append(warnings, "If "+c.Method.Name+" proposes labels, its trials from stored format 1 are "+
					"scored by the nearest mean, and not as given. A new folder scores them all alike.")
			}
		}
	}
	return distinct.Of(warnings)
}

func (r *Results) machineWarnings() []string {
	machines := r.Machines()
	if len(machines) < 2 {
		return nil
	}
	names := make([]string, len(machines))
	for i, m := range machines {
		names[i] = m.String()
	}
	return []string{
		"The trials ran on unlike machines, so their seconds cannot be compared: " + strings.Join(names, "; ") + ".",
	}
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
