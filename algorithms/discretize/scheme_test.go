package discretize_test

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms/discretize"
)

func TestSchemeKeepsEveryBit(t *testing.T) {
	saved := discretize.Scheme{
		Attributes: []string{`a|b_<i>"`, "γ"},
		Cuts:       discretize.Cuts{{-math.MaxFloat64, math.SmallestNonzeroFloat64, 1, math.Nextafter(1, 2)}, {}},
	}
	var file bytes.Buffer
	if err := saved.Write(&file); err != nil {
		t.Fatal(err)
	}
	if read := must(discretize.ReadScheme(&file)); !reflect.DeepEqual(read, saved) {
		t.Errorf("read %v, want %v", read, saved)
	}
}

func TestDamagedSchemesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		``:                       "not JSON",
		`a,b`:                    "not JSON",
		`{"cuts": [1, 2]}`:       "not JSON of the form",
		`{"cuts": [[1e999]]}`:    "not JSON of the form",
		`{"centers": [[1]]}`:     `no "cuts"`,
		`{"cuts": [[], [2, 2]]}`: "attribute 2 has the cut 2 after 2",
		`{"attributes": ["a"], "cuts": [[], []]}`: "names 1 attributes and has cuts for 2",
	} {
		if _, err := discretize.ReadScheme(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got error %v, want one with %q", text, err, want)
		}
	}
}

func TestSelectMatchesColumns(t *testing.T) {
	x := mat.NewDense(1, 3, []float64{1, 2, 3})
	for _, c := range []struct{ saved, names, want string }{
		{"a b", "B c A", "[3 1]"},
		{"a A b", "a A b", "[1 2 3]"},
		{"a b c", "", "[1 2 3]"},
		{"a b", "", "for 2 attributes, and the table has 3"},
		{"a d", "a b c", `attribute "d"`},
		{"a b", "a b B", `2 columns named "b"`},
		{"a A", "a b c", `attribute "A"`},
	} {
		saved := strings.Fields(c.saved)
		scheme := discretize.Scheme{Attributes: saved, Cuts: make(discretize.Cuts, len(saved))}
		selected, err := scheme.Select(x, strings.Fields(c.names))
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(mat.Row(nil, 0, selected))
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q among %q: got %s, want %s", c.saved, c.names, got, c.want)
		}
	}
}
