package discretize

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"
)

// A Scheme is a set of cuts as it is saved, for use on other tables.
type Scheme struct {
	// Attributes names what each list of cuts is for. It is empty if the table
	// had no names.
	Attributes []string `json:"attributes,omitempty"`
	Cuts       Cuts     `json:"cuts"`
}

// maxSchemeSize is above the ten million cuts of the largest sensible scheme.
const maxSchemeSize = 256 << 20

// ReadScheme reads the JSON of [Scheme.Write], and ignores any other keys.
func ReadScheme(r io.Reader) (Scheme, error) {
	var s Scheme
	limited := &io.LimitedReader{R: r, N: maxSchemeSize}
	err := json.NewDecoder(limited).Decode(&s)
	if limited.N == 0 {
		return Scheme{}, fmt.Errorf("it is over %d MiB, too large for saved cuts", maxSchemeSize>>20)
	}
	if err != nil {
		return Scheme{}, fmt.Errorf(`it is not JSON of the form {"cuts": [[1.5, 2.5], []]}: %w`, err)
	}
	if len(s.Cuts) == 0 {
		return Scheme{}, errors.New(`it has no "cuts", which must hold a list of thresholds for each attribute`)
	}
	if len(s.Attributes) > 0 && len(s.Attributes) != len(s.Cuts) {
		return Scheme{}, fmt.Errorf("it names %d attributes and has cuts for %d", len(s.Attributes), len(s.Cuts))
	}
	return s, s.Cuts.Check(len(s.Cuts))
}

// Write saves the scheme as JSON, with every bit of each threshold.
func (s Scheme) Write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(s)
}

// Select returns the columns of x that the scheme is for, in its own order.
// They are found by name, in any letter case, or by position if either side has
// no names.
func (s Scheme) Select(x mat.Matrix, names []string) (mat.Matrix, error) {
	n, d := x.Dims()
	if len(s.Attributes) == 0 || len(names) == 0 || slices.Equal(s.Attributes, names) {
		return x, s.Cuts.Check(d)
	}
	if len(names) != d {
		return nil, fmt.Errorf("the table has %d columns and %d names", d, len(names))
	}
	columns := map[string][]int{}
	for column, name := range names {
		columns[strings.ToLower(name)] = append(columns[strings.ToLower(name)], column)
	}
	selected := mat.NewDense(n, len(s.Attributes), nil)
	for a, name := range s.Attributes {
		found := columns[strings.ToLower(name)]
		switch len(found) {
		case 0:
			return nil, fmt.Errorf("the cuts are for an attribute %q, which is not among the columns in use", name)
		case 1:
			selected.SetCol(a, mat.Col(nil, found[0], x))
			delete(columns, strings.ToLower(name))
		default:
			return nil, fmt.Errorf("the table has %d columns named %q", len(found), name)
		}
	}
	return selected, nil
}
