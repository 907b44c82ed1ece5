package main

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms/discretize"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/internal/table"
)

// discretized is a table with its cuts. The exported fields are the JSON output,
// which --apply can read too.
type discretized struct {
	N int `json:"n"`
	D int `json:"d"`
	discretize.Scheme
	Count        int `json:"count"`
	*consistency     // nil without classes
	*search          // nil for saved cuts

	in *datasets.Instance
	x  mat.Matrix // the columns of in that the cuts are for
}

type consistency struct {
	Candidates  int     `json:"candidates"`
	GammaBefore float64 `json:"gamma_before"`
	Gamma       float64 `json:"gamma"`
}

type search struct {
	Algorithm string  `json:"algorithm"`
	Seed      uint64  `json:"seed"`
	Seconds   float64 `json:"seconds"`
}

func newDiscretized(in *datasets.Instance, x mat.Matrix, scheme discretize.Scheme) *discretized {
	n, d := x.Dims()
	return &discretized{N: n, D: d, Scheme: scheme, Count: scheme.Cuts.Count(), in: in, x: x}
}

func (d *discretized) measure(t *discretize.Table) error {
	gamma, err := t.Gamma(d.Cuts)
	d.consistency = &consistency{Candidates: t.Candidates(), GammaBefore: t.MaxGamma(), Gamma: gamma}
	return err
}

func (d *discretized) names() []string {
	if len(d.Attributes) > 0 {
		return d.Attributes
	}
	return d.in.Columns
}

func (d *discretized) writeJSON(w io.Writer) error { return json.NewEncoder(w).Encode(d) }

func (d *discretized) summary() string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%s: %s, %s", printable(d.in.Label),
		plural.Count(d.N, "row"), plural.Count(d.D, "attribute"))
	if d.consistency != nil {
		_, classNames := d.in.EveryClass()
		fmt.Fprint(w, ", ", plural.Count(len(classNames), "class"))
	}
	if d.search != nil {
		fmt.Fprintf(w, "\n%s keeps %d of %s (seed %d, %s).\n",
			d.Algorithm, d.Count, plural.Count(d.Candidates, "possible cut"), d.Seed, number.Seconds(d.Seconds))
	} else {
		fmt.Fprintf(w, "\nApplied %s.\n", plural.Count(d.Count, "saved cut"))
	}
	if d.consistency != nil {
		fmt.Fprintln(w, d.describeGamma())
	}
	fmt.Fprintln(w, "\nattribute\tcuts\tat")
	for a, name := range d.names() {
		fmt.Fprintf(w, "%s\t%d\t%s\n", printable(name), len(d.Cuts[a]), listThresholds(d.Cuts[a]))
	}
	_ = w.Flush() // a Builder never fails
	return text.String()
}

func (d *discretized) describeGamma() string {
	rows := func(share float64) string { return plural.Count(int(math.Round(share*float64(d.N))), "row") }
	// Enough decimals that a single row shows.
	write := func(gamma float64) string {
		text := strconv.FormatFloat(gamma, 'f', max(3, len(strconv.Itoa(d.N))), 64)
		return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	text := fmt.Sprintf("γ is %s before and %s after.", write(d.GammaBefore), write(d.Gamma))
	if d.GammaBefore < 1 {
		text += " No cuts can settle the " + rows(1-d.GammaBefore) + " with a twin of another class."
	}
	if d.Gamma < d.GammaBefore {
		text += " These cuts unsettle " + rows(d.GammaBefore-d.Gamma) + "."
	}
	return text
}

func listThresholds(thresholds []float64) string {
	const most = 12
	var texts []string
	for _, v := range thresholds[:min(most, len(thresholds))] {
		text, _ := json.Marshal(v) // as it is saved; v is finite
		texts = append(texts, string(text))
	}
	if len(thresholds) > most {
		texts = append(texts, "... (--json has all)")
	}
	return cmp.Or(strings.Join(texts, ", "), "-")
}

// printable quotes a name that would otherwise act on a terminal.
func printable(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return !strconv.IsGraphic(r) }) {
		return strconv.Quote(name)
	}
	return name
}

// writeTable writes a row for each of the input's, so that the two line up.
func (d *discretized) writeTable(out io.Writer) error {
	intervals, err := d.Cuts.Apply(d.x)
	if err != nil {
		return err
	}
	cells := slices.Clone(d.names())
	if d.in.Classes != nil {
		cells = append(cells, cmp.Or(d.in.ClassColumn, "class"))
	}
	for i, name := range cells {
		cells[i] = table.Text(name)
	}
	classes, classNames := d.in.EveryClass()
	w := csv.NewWriter(out)
	_ = w.Write(cells) // Error reports any failure
	for _, row := range d.in.InputRows() {
		if row < 0 {
			_ = w.Write(slices.Repeat([]string{"NA"}, len(cells)))
			continue
		}
		for a, interval := range intervals[row] {
			cells[a] = strconv.Itoa(interval)
		}
		if d.in.Classes != nil {
			cells[d.D] = table.Text(classNames[classes[row]])
		}
		_ = w.Write(cells)
	}
	w.Flush()
	return w.Error()
}
