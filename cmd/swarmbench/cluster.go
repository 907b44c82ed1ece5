package main

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/bound"
	"github.com/swarmbench/swarmbench/cluster"
	"github.com/swarmbench/swarmbench/datasets"
)

type clusterCmd struct {
	Data       string      `arg:"" help:"A data set, a file, or - for standard input, with any options."`
	K          kList       `short:"k" placeholder:"K" help:"The number of clusters, or several: 2..10 or 5,10,20."`
	Alg        string      `placeholder:"A" help:"The method, with any options (default: guided-swap)."`
	Objective  string      `placeholder:"O" help:"What to minimise: sse (default), distance, khm:p=3, fcm and so on."`
	Seed       uint64      `default:"1" placeholder:"S" help:"The seed (default: 1)."`
	Budget     *budget     `placeholder:"PASSES|own" help:"Passes for each k (default: own, the method's own rule)."`
	Time       span        `placeholder:"2s" help:"Time for each k. With --budget, the first to run out ends it."`
	Workers    workerCount `placeholder:"N" help:"Processors to use (default: all)."`
	Silhouette bool        `help:"Score the silhouette of a single k too, which is slow."`
	Bound      bool        `help:"Prove how far the answer is from the optimum, in up to 10 s for each k."`
	programFlags
	clusterOutputs
}

func (*clusterCmd) Help() string {
	return `Prints a summary. Without -k, k is the number of classes.
Ctrl-C ends the search, and gives the best answer so far.

Examples:

    swarmbench cluster iris
    swarmbench cluster plants.csv -k 4 --labels labels.csv --picture clusters.svg
    swarmbench cluster plants.csv:scale=zscore -k 2..10 --curve curve.svg
    swarmbench cluster plants.csv -k 4 --objective distance --bound
    swarmbench cluster s1 --alg pso-km:swarm=20 --budget 2000 --json

"swarmbench list datasets" names the data sets. A file takes these options:

` + describeDataOptions()
}

func describeDataOptions() string {
	var b strings.Builder
	for _, o := range datasets.Options("") {
		if o.Name == "k" {
			continue
		}
		if strings.Contains(o.Range, " or ") {
			o.Help = strings.ReplaceAll(o.Range, " or ", "|") + ": " + o.Help
		}
		fmt.Fprintf(&b, "    :%-9s %s\n", o.Name+"=", o.Help)
	}
	return b.String()
}

func (cmd *clusterCmd) Run(ctx context.Context, c *console) error {
	options, err := cmd.options()
	if err != nil {
		return err
	}
	programs, err := cmd.programs()
	if err != nil {
		return err
	}
	method, err := bench.ParseMethod(ctx, cmp.Or(cmd.Alg, defaultMethod(options.Objective)), programs)
	if err != nil {
		return err
	}
	defer method.Close()
	in, err := cmd.load(ctx, c)
	if err != nil {
		return err
	}

	status := newBoundStatus(c.stderr)
	options.BoundProgress = status.show
	result, err := cluster.Run(ctx, in, method, options)
	if cmd.Bound {
		status.clear()
	}
	if err != nil {
		return err
	}
	c.notices(result.Warnings())
	return cmd.write(c, result)
}

func defaultMethod(objective algorithms.Objective) string {
	if objective.HasDescent() {
		return algorithms.Default
	}
	return "pso" // which needs only the cost
}

// options refuses wrong flags before any work.
func (cmd *clusterCmd) options() (cluster.Options, error) {
	objective, err := algorithms.ParseObjective(cmp.Or(cmd.Objective, algorithms.SSE))
	o := cluster.Options{
		Ks:         cmd.K,
		Seed:       cmd.Seed,
		Objective:  objective,
		Budget:     algorithms.Budget{Time: time.Duration(cmd.Time)},
		Workers:    cmp.Or(int(cmd.Workers), runtime.GOMAXPROCS(0)),
		Silhouette: cmd.Silhouette,
		Bound:      cmd.Bound,
	}
	if cmd.Budget != nil {
		o.Budget.Passes = float64(*cmd.Budget)
	}
	ownRule := cmd.Budget != nil && *cmd.Budget == 0
	switch {
	case err != nil:
		return o, usageErrorf("--objective: %w", err)
	case cmd.Bound && !bound.Supports(objective):
		return o, usageErrorf("--bound works for sse and distance, but not for %s", objective.Name())
	case ownRule && cmd.Time > 0:
		return o, usageError{study.ErrOwnRuleWithTime}
	}
	return o, cmd.checkOutputs(len(cmd.K) > 1)
}

// load reads the data, and says how, and where k comes from.
func (cmd *clusterCmd) load(ctx context.Context, c *console) (*datasets.Instance, error) {
	in, err := newLoader(c).Load(ctx, cmd.Data)
	if err != nil {
		return nil, err
	}
	c.notices(in.Notes)
	if len(cmd.K) == 0 {
		if err := in.NeedK(); err != nil {
			return nil, usageErrorf("%w\nOr give -k 3, say, or compare several with -k 2..10", err)
		}
		if in.WhyK() != "" {
			c.notice(in.WhyK())
		}
	}
	return in, spareInput(in, cmd.paths())
}

func newLoader(c *console) *datasets.Loader {
	loader := datasets.NewLoader()
	loader.Stdin, loader.Notify = c.stdin, c.notice
	return loader
}

// A kList is numbers and ranges as a study has them, such as "2..10,20..100/10".
type kList []int

func (ks *kList) UnmarshalText(text []byte) error {
	*ks = nil
	list := strings.TrimPrefix(string(text), "=") // of -k=3
	for item := range strings.SplitSeq(list, ",") {
		values, err := study.Values(strings.TrimSpace(item))
		if err != nil {
			return err
		}
		for _, value := range values {
			k, err := strconv.Atoi(value)
			if err != nil || k < 1 {
				return fmt.Errorf("%q is not a number of clusters; give one of 1 or more, or a range such as 2..10", value)
			}
			*ks = append(*ks, k)
		}
	}
	return nil
}
