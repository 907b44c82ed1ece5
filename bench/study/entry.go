package study

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"

	"github.com/swarmbench/swarmbench/internal/param"
)

// maxGrid is the most settings that one entry can expand to.
const maxGrid = 100_000

// An Entry names a method, a data set or an objective, or a grid of settings of one.
type Entry struct {
	// Spec is a name with options, such as "pso-km:swarm=20". An option may be
	// a range, as in "iris:k=2..10" or "pso-km:c1=0..4.5/0.5".
	Spec string
	// Grid holds further options, each with the values to try.
	Grid []Axis
	// Optional lets the study do without the entry if it cannot be had. The
	// data sets of built-in studies are optional.
	Optional bool

	// File and Line say where a study file has the entry.
	File string
	Line int
}

// An Axis is one option of a grid.
type Axis struct {
	Name   string
	Values []string
}

// Entries makes an entry of each spec.
func Entries(specs ...string) []Entry {
	entries := make([]Entry, len(specs))
	for i, spec := range specs {
		entries[i].Spec = spec
	}
	return entries
}

// Locate puts the entry's file and line, if it has them, before an error.
func (e Entry) Locate(err error) error {
	if err == nil || e.File == "" {
		return err
	}
	return fmt.Errorf("%s:%d: %w", e.File, e.Line, err)
}

var rangeSyntax = regexp.MustCompile(`^(-?[\d.]*\d(?:[eE][-+]?\d+)?)\.\.(-?[\d.]*\d(?:[eE][-+]?\d+)?)(?:/(.+))?$`)

// Values lists the values of a range, such as "2..10" or "0..1/0.25". Any other
// text is its one value.
func Values(text string) ([]string, error) {
	parts := rangeSyntax.FindStringSubmatch(text)
	if parts == nil {
		return []string{text}, nil
	}
	return steps(parts[1], parts[2], parts[3])
}

// Expand returns a spec for each setting of the entry, with the last option
// varying fastest, and the names of the options that vary.
func (e Entry) Expand() (specs, varied []string, err error) {
	name, axes, err := e.axes()
	if err != nil {
		return nil, nil, e.Locate(err)
	}
	settings := [][]param.Option{nil}
	for _, axis := range axes {
		if len(axis.Values) > 1 {
			varied = append(varied, axis.Name)
		}
		if len(settings)*len(axis.Values) > maxGrid {
			return nil, nil, e.Locate(fmt.Errorf("the grid of %s has more than %d settings; use fewer values", name, maxGrid))
		}
		var longer [][]param.Option
		for _, options := range settings {
			for _, value := range axis.Values {
				longer = append(longer, append(slices.Clip(options), param.Option{Key: axis.Name, Value: value}))
			}
		}
		settings = longer
	}
	for _, options := range settings {
		specs = append(specs, param.Join(name, options))
	}
	return specs, varied, nil
}

// axes returns every option of the entry, those with a single value too.
func (e Entry) axes() (name string, axes []Axis, err error) {
	name, options := param.Split(e.Spec)
	if name == "" {
		return "", nil, errors.New("a name is empty; remove it, or the stray comma")
	}
	for _, o := range options {
		values, err := Values(o.Value)
		if err != nil {
			return "", nil, fmt.Errorf("%s of %s: %w", o.Key, name, err)
		}
		axes = append(axes, Axis{Name: o.Key, Values: values})
	}
	axes = append(axes, e.Grid...)
	for i, axis := range axes {
		if len(axis.Values) == 0 {
			return "", nil, fmt.Errorf("%s of %s has no values; list at least one", axis.Name, name)
		}
		if slices.ContainsFunc(axes[:i], func(a Axis) bool { return a.Name == axis.Name }) {
			return "", nil, fmt.Errorf("%s of %s is given twice; keep one", axis.Name, name)
		}
	}
	return name, axes, nil
}

// steps lists a range, both ends included. It counts in exact decimals, so
// that three steps of 0.1 make 0.3. An empty step is 1.
func steps(from, to, step string) ([]string, error) {
	if step == "" {
		step = "1"
	}
	var numbers [3]*big.Rat
	for i, text := range []string{from, to, step} {
		x, err := strconv.ParseFloat(text, 64)
		exact, ok := new(big.Rat).SetString(strconv.FormatFloat(x, 'g', -1, 64))
		if err != nil || !ok {
			return nil, fmt.Errorf("%q is not a number; write a range as 2..10 or 0..1/0.25", text)
		}
		numbers[i] = exact
	}
	at, end, stride := numbers[0], numbers[1], numbers[2]
	if stride.Sign() <= 0 || at.Cmp(end) > 0 {
		return nil, fmt.Errorf("the range from %s to %s in steps of %s is empty; go upwards, by a positive step",
			from, to, step)
	}
	var values []string
	for ; at.Cmp(end) <= 0; at.Add(at, stride) {
		if len(values) == maxGrid {
			return nil, fmt.Errorf("the range has more than %d values; use a larger step", maxGrid)
		}
		x, _ := at.Float64()
		values = append(values, strconv.FormatFloat(x, 'f', -1, 64))
	}
	return values, nil
}
