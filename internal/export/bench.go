package export

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/swarmbench/swarmbench/bench/model"
)

// The units of what is derived from a trial, as opposed to scored.
const (
	passesUnit   = "passes/op"
	gapUnit      = "gap"
	hitRateUnit  = "hit-rate"
	failuresUnit = "failure-rate"
)

// Bench writes the trials in the Go benchmark format, for benchstat. Each trial
// that ended well is a sample of the time, the passes, the gap and the task's
// main measures. Rates are sampled over blocks of runs instead, because
// benchstat takes medians, and the median of zeros and ones says little.
func Bench(w io.Writer, res *model.Results) error {
	out := bufio.NewWriter(w)
	if err := Units(out, &res.Task); err != nil {
		return err
	}
	b := benchWriter{Writer: benchfmt.NewWriter(out), task: &res.Task, failures: res.Failures() > 0}
	for _, m := range res.Task.All() {
		if m.Benchmark || slices.Contains(res.Task.Rankings, m.Name) {
			b.measures = append(b.measures, m)
		}
	}
	top := escape(cases.Title(language.English).String(res.Task.Name))
	for _, g := range res.Groups {
		for _, c := range g.Cells {
			if err := b.cell(top+"/"+BenchName(&res.Manifest, g, c), c); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

// Units writes the lines that tell benchstat which way each measure is better.
func Units(w io.Writer, task *model.Task) error {
	var lines strings.Builder
	unit := func(name string, higher bool) {
		fmt.Fprintf(&lines, "Unit %s better=%s\n", escape(name), map[bool]string{false: "lower", true: "higher"}[higher])
	}
	if task.Traced != "" {
		unit(gapUnit, false)
		unit(hitRateUnit, true)
	}
	for _, m := range task.Measures {
		if m.Benchmark || slices.Contains(task.Rankings, m.Name) {
			unit(m.Name, m.HigherIsBetter)
		}
	}
	_, err := io.WriteString(w, lines.String())
	return err
}

// BenchName returns a cell's name as a sub-benchmark, such as
// "data=iris/alg=kmeans". It starts with the group if the study has several.
func BenchName(m *model.Manifest, g *model.Group, c *model.Cell) string {
	name := "data=" + escape(c.Instance.Label) + "/alg=" + escape(c.Method.Label)
	if len(m.Groups) > 1 {
		name = "group=" + escape(g.Name) + "/" + name
	}
	// A final -2 would be read as the number of processors, so it gets a true minus.
	return procsSuffix.ReplaceAllString(name, "−$1")
}

var procsSuffix = regexp.MustCompile(`-(\d+)$`)

// escape percent-encodes whatever could end a name or a part of one.
func escape(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_.:=+", r) {
			b.WriteRune(r)
			continue
		}
		for _, octet := range []byte(string(r)) {
			fmt.Fprintf(&b, "%%%02X", octet)
		}
	}
	return b.String()
}

// Means returns, by unit, the mean quality of some of a cell's records: what a
// benchmark reports for one block of seeds.
func Means(task *model.Task, in *model.Instance, records []model.Record) map[string]float64 {
	means := map[string]float64{}
	add := func(unit string, v float64) {
		if !math.IsNaN(v) {
			means[unit] += v / float64(len(records))
		}
	}
	traced, hasGaps := task.Measure(task.Traced)
	for i := range records {
		r := &records[i]
		if hasGaps {
			add(passesUnit, r.Passes)
		}
		if hasGaps && in.Reference != nil {
			add(gapUnit, in.Gap(traced.Of(r)))
			add(hitRateUnit, indicator(in.Hit(traced.Of(r))))
		}
		for _, m := range task.All() {
			if m.Benchmark {
				add(m.Name, m.Of(r))
			}
		}
	}
	return means
}

type benchWriter struct {
	*benchfmt.Writer
	task     *model.Task
	measures []model.Measure
	failures bool
}

func (b *benchWriter) cell(name string, c *model.Cell) error {
	traced, hasGaps := b.task.Measure(b.task.Traced)
	for i := range c.Records {
		r := &c.Records[i]
		if !r.OK() {
			continue
		}
		values := []benchfmt.Value{{Value: math.Round(r.Seconds * 1e9), Unit: "ns/op"}}
		if hasGaps {
			values = append(values,
				benchfmt.Value{Value: r.Passes, Unit: passesUnit},
				benchfmt.Value{Value: c.Instance.Gap(traced.Of(r)), Unit: gapUnit})
		}
		for _, m := range b.measures {
			values = append(values, benchfmt.Value{Value: m.Of(r), Unit: escape(m.Name)})
		}
		if err := b.sample(name, r.Session, 1, values); err != nil {
			return err
		}
	}
	for _, block := range blocks(c.Records) {
		var hits, failures float64
		for i := range block {
			hits += indicator(hasGaps && c.Instance.Hit(traced.Of(&block[i])))
			failures += indicator(!block[i].OK())
		}
		var values []benchfmt.Value
		if hasGaps {
			values = append(values, benchfmt.Value{Value: hits / float64(len(block)), Unit: hitRateUnit})
		}
		if b.failures {
			values = append(values, benchfmt.Value{Value: failures / float64(len(block)), Unit: failuresUnit})
		}
		if err := b.sample(name, block[0].Session, len(block), values); err != nil {
			return err
		}
	}
	return nil
}

// blocks splits runs into the six samples that benchstat needs for an interval,
// or into one if they are too few.
func blocks(records []model.Record) [][]model.Record {
	const samples = 6
	if len(records) < 2*samples {
		return slices.Collect(slices.Chunk(records, 2*samples))
	}
	split := make([][]model.Record, samples)
	for i := range split {
		split[i] = records[i*len(records)/samples : (i+1)*len(records)/samples]
	}
	return split
}

// sample writes a line, under its machine, so that benchstat keeps machines apart.
func (b *benchWriter) sample(name string, s *model.Session, iterations int, values []benchfmt.Value) error {
	// benchstat never returns once it has read a NaN.
	values = slices.DeleteFunc(values, func(v benchfmt.Value) bool { return math.IsNaN(v.Value) })
	if len(values) == 0 {
		return nil
	}
	result := benchfmt.Result{Name: benchfmt.Name(name), Iters: iterations, Values: values}
	for _, pair := range [][2]string{{"goos", s.Machine.OS}, {"goarch", s.Machine.Arch}, {"cpu", s.Machine.CPU}, {"kernel", s.Machine.Kernel}} {
		value := strings.Join(strings.Fields(pair[1]), " ")
		result.Config = append(result.Config, benchfmt.Config{Key: pair[0], Value: []byte(value), File: true})
	}
	return b.Write(&result)
}
