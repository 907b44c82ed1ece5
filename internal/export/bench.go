package export

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/swarmbench/swarmbench/bench/model"
)

// The units of what is derived from a trial, as opposed to scored.
const (
	timeUnit     = "ns/op"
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
	b := benchWriter{
		out:         benchfmt.NewWriter(out),
		measures:    mainMeasures(&res.Task),
		hasFailures: res.Failures() > 0,
		studyConfig: studyConfig(res),
	}
	b.cost, b.hasCost = res.Task.Measure(res.Task.Traced)
	task := escape(cases.Title(language.English).String(res.Task.Name))
	for _, g := range res.Groups {
		for _, c := range g.Cells {
			name := task + "/" + BenchName(&res.Manifest, g, c)
			if err := b.cell(name, entry{group: g, Cell: c}); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

// mainMeasures are those worth a table of their own in benchstat.
func mainMeasures(task *model.Task) []model.Measure {
	named := slices.Concat(task.Rankings, []string{"sse", "khm"})
	var main []model.Measure
	for _, m := range task.All()[:len(task.Measures)] {
		if m.Benchmark || slices.Contains(named, m.Name) {
			main = append(main, m)
		}
	}
	return main
}

// studyConfig holds what compare needs to make the tests that it would make on
// the folder.
func studyConfig(res *model.Results) []benchfmt.Config {
	var all []benchfmt.Config
	if res.Task.Paired {
		all = append(all, config("test-share", strconv.FormatFloat(res.Task.TestShare, 'g', -1, 64)))
	}
	if res.Control != "" {
		all = append(all, config("control", escape(res.Control)))
	}
	return all
}

func config(key, value string) benchfmt.Config {
	oneLine := strings.Join(strings.Fields(value), " ")
	return benchfmt.Config{Key: key, Value: []byte(oneLine), File: true}
}

// Units writes the lines that tell benchstat which way each measure is better.
func Units(w io.Writer, task *model.Task) error {
	var lines strings.Builder
	unit := func(name string, higherIsBetter bool) {
		direction := "lower"
		if higherIsBetter {
			direction = "higher"
		}
		fmt.Fprintf(&lines, "Unit %s better=%s\n", escape(name), direction)
	}
	if task.Traced != "" {
		unit(gapUnit, false)
		unit(hitRateUnit, true)
	}
	for _, m := range mainMeasures(task) {
		unit(m.Name, m.HigherIsBetter)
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

// MeanQuality returns, by unit, the mean quality of some records on an instance:
// what a benchmark reports for one block of seeds. It leaves out a measure that
// none of them has.
func MeanQuality(task *model.Task, g *model.Group, in *model.Instance, records []model.Record) map[string]float64 {
	sums, counts := map[string]float64{}, map[string]float64{}
	add := func(unit string, v float64) {
		if !math.IsNaN(v) {
			sums[unit] += v
			counts[unit]++
		}
	}
	cost, hasCost := task.Measure(task.Traced)
	for i := range records {
		r := &records[i]
		if hasCost {
			add(passesUnit, r.Passes)
		}
		if hasCost && g.Reference(in) != nil {
			add(gapUnit, g.Gap(in, cost.Of(r)))
			add(hitRateUnit, indicator(g.Hit(in, cost.Of(r))))
		}
		for _, m := range task.All() {
			if m.Benchmark {
				add(escape(m.Name), m.Of(r))
			}
		}
	}
	for unit, count := range counts {
		sums[unit] /= count
	}
	return sums
}

type benchWriter struct {
	out         *benchfmt.Writer
	measures    []model.Measure
	cost        model.Measure
	hasCost     bool
	hasFailures bool
	studyConfig []benchfmt.Config
}

func (b *benchWriter) cell(name string, e entry) error {
	for i := range e.Records {
		r := &e.Records[i]
		if !r.OK() {
			continue
		}
		if err := b.sample(name, r.Session, 1, b.scores(e, r)); err != nil {
			return err
		}
	}
	for _, block := range blocks(e.Records) {
		if err := b.sample(name, block[0].Session, len(block), b.rates(e, block)); err != nil {
			return err
		}
	}
	return nil
}

func (b *benchWriter) scores(e entry, r *model.Record) []benchfmt.Value {
	values := []benchfmt.Value{{Value: math.Round(r.Seconds * 1e9), Unit: timeUnit}}
	if b.hasCost {
		values = append(values,
			benchfmt.Value{Value: r.Passes, Unit: passesUnit},
			benchfmt.Value{Value: e.group.Gap(e.Instance, b.cost.Of(r)), Unit: gapUnit})
	}
	for _, m := range b.measures {
		values = append(values, benchfmt.Value{Value: m.Of(r), Unit: escape(m.Name)})
	}
	return values
}

func (b *benchWriter) rates(e entry, block []model.Record) []benchfmt.Value {
	rate := func(unit string, happened func(*model.Record) bool) benchfmt.Value {
		var count float64
		for i := range block {
			count += indicator(happened(&block[i]))
		}
		return benchfmt.Value{Value: count / float64(len(block)), Unit: unit}
	}
	var values []benchfmt.Value
	if b.hasCost {
		hit := func(r *model.Record) bool { return e.group.Hit(e.Instance, b.cost.Of(r)) }
		values = append(values, rate(hitRateUnit, hit))
	}
	if b.hasFailures {
		values = append(values, rate(failuresUnit, func(r *model.Record) bool { return !r.OK() }))
	}
	return values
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
	machine := []benchfmt.Config{
		config("goos", s.Machine.OS),
		config("goarch", s.Machine.Arch),
		config("cpu", s.Machine.CPU),
		config("kernel", s.Machine.Kernel),
	}
	return b.out.Write(&benchfmt.Result{
		Config: append(machine, b.studyConfig...),
		Name:   benchfmt.Name(name),
		Iters:  iterations,
		Values: values,
	})
}
