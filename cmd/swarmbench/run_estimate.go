package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/internal/table"
)

// timingLimit is how long a dry run spends on timing trials.
const timingLimit = 4 * time.Second

func dryRun(ctx context.Context, w io.Writer, plan *bench.Plan, dir string, o bench.RunOptions) error {
	e, err := plan.Estimate(ctx, dir, o, timingLimit)
	if err != nil {
		return err
	}
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, "group\tbudget\tmethods\tinstances\ttrials")
	total := 0
	for _, g := range plan.Groups {
		trials := 0
		for _, cell := range g.Cells {
			trials += cell.Runs
		}
		total += trials
		name := table.Printable(cmp.Or(g.Name, plan.Name))
		fmt.Fprintf(out, "%s\t%s\t%d\t%d\t%d\n", name, g.Settings.Budget(), len(g.Methods()), len(g.Instances()), trials)
	}
	fmt.Fprintf(out, "\n%s to run; %s has %d already.\n", plural.Count(e.Left(), "trial"), table.Printable(dir), e.Reused)
	if total > e.Planned && o.Shard.Count == 0 {
		fmt.Fprintln(out, "A trial that several groups ask for runs once.")
	}
	if plan.TuningTrials() > 0 {
		fmt.Fprintf(out, "Those are for the defaults. Tuning takes up to %s more, its ablations half as many, "+
			"and then the tuned methods run. The estimate leaves all that out.\n", plural.Count(plan.TuningTrials(), "trial"))
	}
	switch {
	case e.Left() == 0:
	case e.Seconds == 0:
		fmt.Fprintln(out, "No estimate of the time: the trials are too slow to time here.")
	case e.Untimed > 0:
		fmt.Fprintf(out, "Estimated time: more than %s, leaving out %s too slow to time here.\n",
			roughly(e.Seconds), plural.Count(e.Untimed, "trial"))
	default:
		fmt.Fprintf(out, "Estimated time: about %s.\n", roughly(e.Seconds))
	}
	return out.Flush()
}
