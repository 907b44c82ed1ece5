package reports

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/reports/internal/present"

	"github.com/swarmbench/swarmbench/bench/model"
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
}

// An OptionError says that the options do not fit the study.
type OptionError struct{ error }

func optionErrorf(format string, args ...any) error { return OptionError{fmt.Errorf(format, args...)} }

func (o Options) subset() bool { return len(o.Methods)+len(o.Instances) > 0 }

// narrow returns the part of the results that the options select, with their
// measure and control. Gaps keep the references of the whole study.
func (o Options) narrow(whole *model.Results) (*model.Results, error) {
	res := *whole
	var err error
	if res.Methods, err = pick("method", whole.Methods, o.Methods, methodNames); err != nil {
		return nil, err
	}
	if res.Instances, err = pick("instance", whole.Instances, o.Instances, instanceNames); err != nil {
		return nil, err
	}
	methods, instances := setOf(res.Methods), setOf(res.Instances)
	res.Groups = nil
	for _, g := range whole.Groups {
		kept := *g
		if kept.Cells = present.Filter(g.Cells, func(c *model.Cell) bool { return methods[c.Method] && instances[c.Instance] }); kept.Cells != nil {
			res.Groups = append(res.Groups, &kept)
		}
	}
	if len(res.Groups) == 0 && o.subset() {
		return nil, optionErrorf("the study runs none of these methods on these instances; select more of either")
	}

	measure, ok := res.Task.Measure(cmp.Or(strings.TrimSpace(o.Measure), res.Measure, res.Task.Rankings[0]))
	if !ok {
		known := present.Map(res.Task.All(), func(m model.Measure) string { return m.Name })
		return nil, optionErrorf("unknown measure %q; %s", cmp.Or(o.Measure, res.Measure), param.Remedy(o.Measure, known))
	}
	res.Measure = measure.Name
	res.Control, err = o.control(&res)
	return &res, err
}

func (o Options) control(res *model.Results) (string, error) {
	switch {
	case o.AllPairs && o.Control != "":
		return "", optionErrorf("either name a control or ask for all pairs, not both")
	case o.AllPairs:
		return "", nil
	case o.Control == "":
		return res.Control, nil
	}
	named, err := pick("control", res.Methods, []string{o.Control}, methodNames)
	if err != nil {
		return "", err
	}
	if len(named) > 1 {
		return "", optionErrorf("the control %q could be %s; name one", o.Control, present.Join(present.Map(named, methodLabel)))
	}
	return named[0].Label, nil
}

func (o Options) check() error {
	if !(o.Level >= 0 && o.Level < 1) {
		return optionErrorf("the level is %v; give one between 0 and 1, such as 0.05", o.Level)
	}
	return nil
}

// pick returns the items with any of the wanted names, in their own order.
func pick[T comparable](kind string, items []T, wanted []string, names func(T) (label, bare string)) ([]T, error) {
	if len(wanted) == 0 {
		return items, nil
	}
	labels := present.Map(items, func(item T) string { label, _ := names(item); return label })
	var picked []T
	for _, name := range wanted {
		name = strings.TrimSpace(name)
		var matches []T
		for _, same := range []func(label, bare string) bool{
			func(label, _ string) bool { return label == name },
			func(label, _ string) bool { return strings.EqualFold(label, name) },
			func(_, bare string) bool { return strings.EqualFold(bare, name) },
		} {
			if matches == nil {
				matches = present.Filter(items, func(item T) bool { return same(names(item)) })
			}
		}
		if matches == nil {
			return nil, optionErrorf("the %s %q is not among those reported; %s", kind, name, param.Remedy(name, labels[:min(len(labels), 40)]))
		}
		picked = append(picked, matches...)
	}
	set := setOf(picked)
	return present.Filter(items, func(item T) bool { return set[item] }), nil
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
	add("--alg", strings.Join(o.Methods, ","))
	add("--data", strings.Join(o.Instances, ","))
	if o.Equivalence != nil {
		add("--rope", strconv.FormatFloat(o.Equivalence.Rope, 'g', -1, 64))
	}
	if o.AllPairs {
		flags = append(flags, "--all-pairs")
	}
	return flags
}

func methodNames(m *model.Method) (label, bare string)      { return m.Label, m.Name }
func instanceNames(in *model.Instance) (label, bare string) { return in.Label, in.Dataset }
func methodLabel(m *model.Method) string                    { return m.Label }
func instanceLabel(in *model.Instance) string               { return in.Label }

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}
