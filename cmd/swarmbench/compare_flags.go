package main

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/compare/source"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/table"
)

// analysisFlags choose the statistical tests, for compare and for report.
type analysisFlags struct {
	Level    float64  `default:"0.05" help:"Level of significance."`
	Control  string   `placeholder:"ALG" xor:"pairs" help:"Test only the pairs with this method, which keeps more power."`
	AllPairs bool     `xor:"pairs" help:"Test all pairs, even if the study names a control."`
	Rope     *float64 `placeholder:"WIDTH" help:"Add a Bayesian test that counts this difference as none."`
}

func (f *analysisFlags) check() error {
	switch {
	case !(f.Level > 0 && f.Level < 1):
		return usageErrorf("--level is %v; give a number between 0 and 1, such as 0.05", f.Level)
	case f.Rope != nil && (!(*f.Rope >= 0) || math.IsInf(*f.Rope, 0)):
		return usageErrorf("--rope is %v; give the largest difference that does not matter, such as 0.01", *f.Rope)
	}
	return nil
}

func (f *analysisFlags) equivalence() *compare.Equivalence {
	if f.Rope == nil {
		return nil
	}
	return &compare.Equivalence{Rope: *f.Rope, Seed: 1}
}

// readingFlags say what to take from the inputs of compare.
type readingFlags struct {
	Measure        string `placeholder:"NAME" help:"The column, benchmark unit or stored measure to compare."`
	HigherIsBetter *bool  `negatable:"lower-is-better" help:"Which values are better, unless the measure's name says."`

	Alg   []string `placeholder:"A,B" help:"Compare only these methods: columns of a wide table, or rows of any."`
	Map   []string `placeholder:"ROLE=COLUMN" help:"Columns of the algorithm, dataset, run and value."`
	Where []string `sep:"none" placeholder:"COLUMN=VALUE" help:"Read only the rows with this value. May be repeated."`

	OkStatus     []string `placeholder:"WORD" help:"Further words for a run that succeeded."`
	FailedStatus []string `placeholder:"WORD" help:"Further words for a run that failed, which ranks last."`

	By      string `placeholder:"KEY" help:"The key of Go benchmarks that holds the method, if not /alg."`
	Group   string `placeholder:"NAME" help:"The group of a study to compare, by name or number."`
	Decimal string `placeholder:"comma|point" help:"The decimal mark, for a table that could be read in both ways."`
}

func (f *readingFlags) sourceOptions() (source.Options, error) {
	o := source.Options{
		Measure: strings.TrimSpace(f.Measure), HigherIsBetter: f.HigherIsBetter, Algorithms: f.Alg,
		Succeeded: f.OkStatus, Failed: f.FailedStatus, By: f.By, Group: f.Group,
	}
	marks := map[string]string{"comma": "comma", ",": "comma", "point": "point", ".": "point"}
	o.Decimal = marks[strings.ToLower(f.Decimal)]
	if f.Decimal != "" && o.Decimal == "" {
		return o, usageErrorf("--decimal is %q; give comma or point", f.Decimal)
	}
	for _, condition := range f.Where {
		column, value, found := strings.Cut(condition, "=")
		if !found {
			return o, usageErrorf("--where has %q; give COLUMN=VALUE, such as split=test", condition)
		}
		o.Where = append(o.Where, source.Condition{Column: column, Value: value})
	}
	var err error
	o.Map, err = parseMap(f.Map)
	return o, err
}

// parseMap lets a later mention of a role replace an earlier one.
func parseMap(items []string) (map[string]string, error) {
	if items == nil {
		return nil, nil
	}
	mapped := map[string]string{}
	for _, item := range items {
		role, columns, _ := strings.Cut(item, "=")
		role = strings.ToLower(strings.TrimSpace(role))
		if role == "method" {
			role = "algorithm"
		}
		switch {
		case strings.TrimSpace(columns) == "":
			return nil, usageErrorf("--map has %q; give ROLE=COLUMN, such as dataset=problem, and join columns with +", item)
		case !slices.Contains(source.MapRoles(), role):
			return nil, usageErrorf("--map has no role %q; %s", role, param.Remedy(role, source.MapRoles()))
		}
		mapped[role] = strings.TrimSpace(columns)
	}
	return mapped, nil
}

// completeCommand makes each answer to a question the whole command.
func completeCommand(err error, args []string) error {
	about, _ := errors.AsType[*source.SpecError](err)
	return table.Complete(err, func(a table.Answer) string {
		words := slices.Clone(args)
		if a.Option != "" && about != nil && slices.Contains(words[1:], about.Spec) {
			words[1+slices.Index(words[1:], about.Spec)] = table.AddOption(about.Spec, a.Option)
		}
		end := slices.Index(words, "--")
		if end < 0 {
			end = len(words)
		}
		return "swarmbench " + shellquote.Join(slices.Insert(words, end, a.Flags...)...)
	})
}
