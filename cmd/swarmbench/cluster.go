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
	"github.com/swarmbench/swarmbench/cluster"
	"github.com/swarmbench/swarmbench/datasets"
)

type clusterCmd struct {
	Data       string      `arg:"" help:"A data set (see \"list datasets\"), a file, or - for standard input, with any options: plants.csv:scale=zscore."`
	K          kList       `short:"k" placeholder:"K" help:"The number of clusters, or several to choose from: 2..10 or 5,10,20. The default is the number of classes."`
	Alg        string      `placeholder:"A" help:"The algorithm, with any options (default: guided-swap)."`
	Seed       uint64      `default:"1" placeholder:"S" help:"The seed (default: 1)."`
	Budget     *budget     `placeholder:"PASSES|own" help:"Passes for each k (default: own, the method's stopping rule)."`
	Time       span        `placeholder:"2s" help:"Time for each k. With --budget, the first to run out ends the search."`
	Workers    workerCount `placeholder:"N" help:"Processors to use on large data (default: all). It never changes the result."`
	Silhouette bool        `help:"Score the silhouette of a single k too, which is slow."`
	programFlags
	clusterOutputs
}

func (*clusterCmd) Help() string {
	return `Prints a summary. Ctrl-C ends the search, and gives the best answer so far.

Examples:

    swarmbench cluster iris
    swarmbench cluster plants.csv -k 4 --labels labels.csv --picture clusters.svg
    swarmbench cluster plants.csv:scale=zscore -k 2..10 --curve curve.svg
    swarmbench cluster s1 --alg pso-km:swarm=20 --budget 2000 --json

A file may be delimited text, ARFF or NumPy's .npy, plain or gzipped. Its options:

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
	if err := cmd.checkOutputs(len(cmd.K) > 1); err != nil {
		return err
	}
	if cmd.Budget != nil && *cmd.Budget == 0 && cmd.Time > 0 {
		return usageError{study.ErrOwnRuleWithTime}
	}
	programs, err := cmd.programs()
	if err != nil {
		return err
	}
	method, err := bench.ParseMethod(ctx, cmp.Or(cmd.Alg, algorithms.Default), programs)
	if err != nil {
		return err
	}
	defer method.Close()

	in, err := newLoader(c).Load(ctx, cmd.Data)
	if err != nil {
		return err
	}
	c.notices(in.Notes)
	if len(cmd.K) == 0 && in.K == 0 {
		return usageErrorf("%s has no classes from which to take k; give -k 3, say, or compare several with -k 2..10", in.Label)
	}
	if err := spareInput(in, cmd.paths()); err != nil {
		return err
	}
	result, err := cluster.Run(ctx, in, method, cluster.Options{
		Ks: cmd.K, Seed: cmd.Seed, Silhouette: cmd.Silhouette,
		Budget:  algorithms.Budget{Passes: float64(*cmp.Or(cmd.Budget, new(budget))), Time: time.Duration(cmd.Time)},
		Workers: cmp.Or(int(cmd.Workers), runtime.GOMAXPROCS(0)),
	})
	if err != nil {
		return err
	}
	c.notices(result.Warnings())
	return cmd.write(c, result)
}

func newLoader(c *console) *datasets.Loader {
	loader := datasets.NewLoader()
	loader.Stdin, loader.Notify = c.stdin, c.notice
	return loader
}

// A kList is numbers and ranges, such as "2..10,15".
type kList []int

func (ks *kList) UnmarshalText(text []byte) error {
	const most = 1000
	*ks = nil
	for item := range strings.SplitSeq(strings.TrimPrefix(string(text), "="), ",") {
		from, to, isRange := strings.Cut(strings.NewReplacer("...", "-", "..", "-", ":", "-", " ", "").Replace(item), "-")
		if !isRange {
			to = from
		}
		low, errLow := strconv.Atoi(from)
		high, errHigh := strconv.Atoi(to)
		if errLow != nil || errHigh != nil || low < 1 || high < low {
			return fmt.Errorf("%q is not a number of clusters; give one of 1 or more, or a range such as 2..10", item)
		}
		if high-low >= most-len(*ks) {
			return fmt.Errorf("that is more than %d values of k; list some, as in 10,100,1000", most)
		}
		for i := range high - low + 1 {
			*ks = append(*ks, low+i)
		}
	}
	return nil
}
