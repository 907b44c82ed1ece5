package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/contest"
	"github.com/swarmbench/swarmbench/internal/filter"
)

// Options change what a report asks of the records. The zero value reports the
// study as it was planned. Names may be in any letter case.
type Options struct {
	// Measure is the one to lead with, such as "ari".
	Measure string
	// Level is that of every test, if not [compare.DefaultLevel].
	Level float64
	// Control is the only method that the others are tested against. AllPairs
	// instead tests every pair, even if the study names a control.
	Control  string
	AllPairs bool
	// Methods and Instances, unless empty, are the only ones reported. A bare
	// name stands for all of its variants, unless one of them has that label.
	Methods, Instances []string
	// Equivalence adds the Bayesian signed-rank test on the leading measure.
	Equivalence *compare.Equivalence
	Print       Print
	// Rows gives a sample of an instance's rows for the figures of clusterings,
	// or nil. By default they come from the data, if it is at hand.
	Rows func(*model.Instance) [][]float64
}

// An OptionError says that the options do not fit the study.
type OptionError struct{ error }

func optionErrorf(format string, args ...any) error { return OptionError{fmt.Errorf(format, args...)} }

func (o Options) check() error {
	switch {
	case !(o.Level >= 0 && o.Level < 1):
		return optionErrorf("the level is %v; give one between 0 and 1, such as 0.05", o.Level)
	case o.AllPairs && o.Control != "":
		return optionErrorf("either name a control or ask for all pairs, not both")
	}
	return nil
}

func (o Options) subset() bool { return len(o.Methods)+len(o.Instances) > 0 }

// narrow returns the part of the results that the options select, with their
// measure and control. Gaps keep the references of the whole study.
func (o Options) narrow(whole *model.Results, printing Print) (*model.Results, error) {
	methods, err := methodCatalogue(&whole.Manifest).printedAs(printing.Rename).only("method", o.Methods)
	if err != nil {
		return nil, err
	}
	instances, err := instanceCatalogue(&whole.Manifest).printedAs(printing.Rename).only("instance", o.Instances)
	if err != nil {
		return nil, err
	}
	res := part(whole, setOf(methods.labels()), setOf(instances.labels()))
	if len(res.Groups) == 0 && o.subset() {
		return nil, optionErrorf("the study runs none of these methods on these instances; select more of either")
	}

	res.Measure = cmp.Or(strings.TrimSpace(o.Measure), res.Measure, res.Task.Rankings[0])
	hasMeasure := func(g *model.Group) bool {
		_, ok := contest.New(res, g).Measure(res.Measure)
		return ok
	}
	if len(res.Groups) > 0 && !slices.ContainsFunc(res.Groups, hasMeasure) {
		return nil, OptionError{contest.UnknownMeasure(&res.Task, res.Measure)}
	}

	if o.AllPairs {
		res.Control = ""
	} else if o.Control != "" {
		res.Control, err = methods.one("control", o.Control)
	}
	return res, err
}

// part returns the results of the methods and instances with the given labels.
func part(whole *model.Results, methods, instances map[string]bool) *model.Results {
	res := *whole
	res.Methods = filter.Keep(whole.Methods, func(m *model.Method) bool { return methods[m.Label] })
	res.Instances = filter.Keep(whole.Instances, func(in *model.Instance) bool { return instances[in.Label] })
	res.Groups = nil
	for _, g := range whole.Groups {
		kept := *g
		kept.Cells = filter.Keep(g.Cells, func(c *model.Cell) bool {
			return methods[c.Method.Label] && instances[c.Instance.Label]
		})
		if len(kept.Cells) > 0 {
			res.Groups = append(res.Groups, &kept)
		}
	}
	return &res
}

// flags returns the options as those of the report command.
func (o Options) flags() []string {
	var flags []string
	add := func(flag, value string) {
		if value != "" {
			flags = append(flags, flag, value)
		}
	}
	add("--measure", o.Measure)
	if o.Level != 0 && o.Level != compare.DefaultLevel {
		add("--level", strconv.FormatFloat(o.Level, 'g', -1, 64))
	}
	add("--control", o.Control)
	add("--alg", listFlag(o.Methods))
	add("--data", listFlag(o.Instances))
	if o.Equivalence != nil {
		add("--rope", strconv.FormatFloat(o.Equivalence.Rope, 'g', -1, 64))
	}
	if o.AllPairs {
		flags = append(flags, "--all-pairs")
	}
	return append(flags, o.Print.flags()...)
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}
