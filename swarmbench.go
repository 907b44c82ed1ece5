// Package swarmbench runs a study of clustering methods and writes its report.
// It does for a Go program what "swarmbench run" does at a prompt, and it takes
// the program's own methods, objectives and measures beside the built-in ones:
//
//	s := study.New("mine", []string{"annealing", "kmeanspp"}, []string{"iris", "glass"})
//	outcome, err := swarmbench.Run(ctx, s, swarmbench.Options{
//		Algorithms: []algorithms.Algorithm{Annealing{Cooling: 0.95}},
//	})
//	...
//	fmt.Print(outcome.Report.Summary())
//
// Each step is also a package that works alone: datasets loads data, algorithms
// holds the methods, bench runs and stores trials, compare does the statistics,
// and reports writes them up.
package swarmbench

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/measure"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/reports"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// A Measure is one way to judge an [Answer]. Every trial is scored by it.
type Measure = measure.Measure

// An Answer is what a trial returned, beside the data.
type Answer = measure.Answer

// Options say where and how a study is run. The zero value will do.
type Options struct {
	// Dir is the folder for the results. If it is empty, it is [DefaultDir].
	Dir string
	// Algorithms, Objectives and Measures are the caller's own, which the study
	// names like built-in ones.
	Algorithms []algorithms.Algorithm
	Objectives []algorithms.ObjectiveFunction
	Measures   []Measure
	// Workers is the number of trials that run at once. Below 1, it is the
	// number of processors. It changes no result, unless trials are limited by time.
	Workers int
	// Notify, if set, gets each notice for the user, and Progress the number of
	// trials done, several times a second.
	Notify   func(notice string)
	Progress func(done, total int)
}

// An Outcome is a study's results with their report.
type Outcome struct {
	Results *model.Results
	Report  *reports.Report
	// Path is the report's Markdown file. It is empty if the report was not
	// written, because that would have replaced files edited by hand. Unwritten
	// then names them.
	Path      string
	Unwritten *doc.EditedError
}

// DefaultDir returns the folder results/NAME.
func DefaultDir(s *study.Study) string {
	return filepath.Join("results", cmp.Or(s.Name, "study"))
}

// Run runs the trials of a study that its folder does not have yet, and writes
// the report there. If ctx ends first, the finished trials are kept, and the
// same call goes on from them.
func Run(ctx context.Context, s *study.Study, o Options) (*Outcome, error) {
	dir := cmp.Or(o.Dir, DefaultDir(s))
	plan, err := bench.NewPlan(ctx, s, bench.Environment{
		Algorithms: o.Algorithms, Objectives: o.Objectives, Measures: o.Measures,
		Stdin: os.Stdin, Notify: o.Notify, Output: dir,
	})
	if err != nil {
		return nil, err
	}
	_, err = plan.Run(ctx, dir, bench.RunOptions{Workers: o.Workers, Progress: o.Progress})
	if err := errors.Join(err, plan.Close()); err != nil {
		return nil, err
	}
	return ReportWith(dir, o.Notify)
}

// Report writes the report on a folder of results, finished or not, as Markdown.
// It runs nothing. Outcome.Report can then be written in other formats.
func Report(dir string) (*Outcome, error) { return ReportWith(dir, nil) }

// ReportWith is [Report] that tells notify, if set, what it did with an earlier report.
func ReportWith(dir string, notify func(string)) (*Outcome, error) {
	res, err := store.Open(dir)
	if err != nil {
		return nil, err
	}
	outcome := &Outcome{Results: res}
	outcome.Report, err = reports.New(res, reports.Options{})
	if err != nil {
		return nil, err
	}
	outcome.Report.Notify = notify
	paths, err := outcome.Report.Write(dir, doc.Markdown)
	switch {
	case errors.As(err, &outcome.Unwritten):
		if notify != nil {
			notify(err.Error())
		}
	case err != nil:
		return nil, err
	default:
		outcome.Path = paths[0]
	}
	return outcome, nil
}
