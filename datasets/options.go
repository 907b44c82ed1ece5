package datasets

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/table"
)

// general holds the options of every data set.
type general struct {
	K     int    `param:"k" help:"number of clusters; by default the number of classes"`
	Scale string `param:"scale" choices:"none,minmax,zscore" help:"rescale each column: to 0..1, or by its deviation"`
	Best  string `param:"best" help:"a best-known value of the objective, to measure gaps from"`
}

// givenBest returns the value of best=, or nil if there is none.
func (g general) givenBest() (*float64, error) {
	if g.Best == "" {
		return nil, nil
	}
	value, err := strconv.ParseFloat(g.Best, 64)
	if err != nil || !(value >= 0) || math.IsInf(value, 0) {
		return nil, fmt.Errorf("best=%s: must be a number of at least 0, such as 78.85", g.Best)
	}
	return &value, nil
}

// selection holds the options of every table, built in or not.
type selection struct {
	choice
	Noise string `param:"noise" help:"the class whose rows belong to no cluster, or none"`
}

type tableOptions struct {
	general
	selection
}

type fileOptions struct {
	general
	selection
	Classes string `param:"classes" help:"a second file, with the class of each row"`
	Missing string `param:"missing" choices:"error,drop" help:"what to do about a row with a missing value"`
	table.Layout
}

func defaultGeneral(k int) general { return general{K: k, Scale: "none"} }

func defaultFileOptions() fileOptions {
	return fileOptions{general: defaultGeneral(0), Missing: "error", Layout: table.AutoLayout()}
}

// respell accepts the other ways in which people write a choice.
func respell(given []param.Option) []param.Option {
	scales := map[string]string{"min-max": "minmax", "z-score": "zscore", "standard": "zscore"}
	given = table.Respell(given)
	for i, o := range given {
		usual, known := scales[strings.ToLower(o.Value)]
		if known && o.Key == "scale" {
			given[i].Value = usual
		}
	}
	return given
}

// changed lists the options in which set differs from defaults.
func changed(set, defaults any) []param.Option {
	var options []param.Option
	usual := param.List(defaults)
	for i, p := range param.List(set) {
		if p.Value != usual[i].Value {
			options = append(options, param.Option{Key: p.Name, Value: p.Value})
		}
	}
	return options
}

func without(options []param.Option, keys ...string) []param.Option {
	return slices.DeleteFunc(slices.Clone(options), func(o param.Option) bool { return slices.Contains(keys, o.Key) })
}

// An Option describes one key=value of a spec.
type Option struct {
	Name, Default string
	// Range words the values that it takes, or is empty if it takes any.
	Range string
	Help  string
}

// Options returns the options of a set of the catalogue or, for any other name,
// those of a file.
func Options(name string) []Option {
	var defaults any = defaultFileOptions()
	if e, ok := lookup(name); ok {
		defaults = e.defaults()
	}
	var options []Option
	for _, p := range param.List(defaults) {
		options = append(options, Option{Name: p.Name, Default: p.Value, Range: p.Range(), Help: p.Help})
	}
	return options
}
