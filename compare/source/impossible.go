package source

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/bound"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/table"
)

// boundDigits is how many digits of a bound are printed.
const boundDigits = 8

// A printedValue is a number with the digits that it was given to.
type printedValue struct {
	value float64
	text  string
}

func (r *tableReader) keepLowest(results []result) {
	lowest := map[runKey]*result{}
	for i := range results {
		res := &results[i]
		if known := lowest[cellOf(res.Observation)]; !res.Failed && (known == nil || res.Value < known.Value) {
			lowest[cellOf(res.Observation)] = res
		}
	}
	r.in.lowest = map[runKey]printedValue{}
	for key, res := range lowest {
		r.in.lowest[key] = printedValue{value: res.Value, text: res.column.Printed(res.row)}
	}
}

// An Impossibility is about a method's lowest value on an instance.
type Impossibility struct{ Algorithm, Text string }

// Impossible finds the values that lie below the proved lower bound of an
// objective, on the instances that are named after a set of the catalogue. It
// also returns the instances that it could check.
func (in *Input) Impossible(objective string) (findings []Impossibility, checked []string) {
	lowest := map[runKey]compare.Observation{}
	for _, o := range in.Observations {
		known, seen := lowest[cellOf(o)]
		if !o.Failed && (!seen || o.Value < known.Value) {
			lowest[cellOf(o)] = o
		}
	}
	byName := func(a, b runKey) int {
		return cmp.Or(cmp.Compare(a.instance, b.instance), cmp.Compare(a.algorithm, b.algorithm))
	}
	for _, key := range slices.SortedFunc(maps.Keys(lowest), byName) {
		lower, known := lowerBound(key.instance, objective)
		if !known {
			continue
		}
		checked = append(checked, key.instance)
		text := strconv.FormatFloat(lowest[key].Value, 'g', -1, 64)
		if printed := in.lowest[key]; printed.value == lowest[key].Value && printed.text != "" {
			text = printed.text
		}
		if datasets.Impossible(text, lower) {
			sentence := fmt.Sprintf("The value %s of %s on %s is impossible: the objective %s is proved to be at least %s "+
				"on that data, unscaled.", text, key.algorithm, key.instance, objective,
				number.Exact(bound.RoundDown(lower, boundDigits)))
			findings = append(findings, Impossibility{Algorithm: key.algorithm, Text: sentence})
		}
	}
	return findings, slices.Compact(checked)
}

// lowerBound looks up an instance such as "Iris" or "u1060:k=50". Any other option may change the data.
func lowerBound(instance, objective string) (float64, bool) {
	name, options := param.Split(instance)
	k := 0
	for _, o := range options {
		var err error
		k, err = strconv.Atoi(o.Value)
		if o.Key != "k" || err != nil {
			return 0, false
		}
	}
	return datasets.LowerBound(strings.ReplaceAll(table.Fold(name), "_", "-"), objective, k)
}
