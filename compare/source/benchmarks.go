package source

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchunit"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/param"
)

// unnamedAlgorithm stands for the algorithm of benchmarks whose names have none.
const unnamedAlgorithm = "(unnamed)"

var resultLine = regexp.MustCompile(`^Benchmark\S*\s+\d+\s+\S+\s+[^\s\d.+-]`)

func isBenchmarkText(text []byte) bool {
	for line := range bytes.Lines(text) {
		if bytes.HasPrefix(line, []byte("Benchmark")) && resultLine.Match(line) {
			return true
		}
	}
	return false
}

// A benchmark is one result line, with its name taken apart.
type benchmark struct {
	pkg, name, procs string
	algorithm, group string
	value            float64
	line             int
}

func (in *Input) readBenchmarks(text []byte, o Options) error {
	// A benchmark that fails prints no result, and would vanish unnoticed.
	if above, _, failed := bytes.Cut(text, []byte("--- FAIL: Benchmark")); failed {
		return fmt.Errorf("line %d: a benchmark failed; make it pass, or leave it out of -bench", 1+bytes.Count(above, []byte("\n")))
	}
	_, unit := benchunit.Tidy(1, cmp.Or(o.Measure, "sec/op"))
	key := cmp.Or(strings.TrimPrefix(o.By, "/"), "alg")

	var results []benchmark
	units, cpus := map[string]bool{}, map[string]bool{}
	reader := benchfmt.NewReader(bytes.NewReader(text), in.Path)
	for reader.Scan() {
		switch r := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			return fmt.Errorf("line %d: %s; correct or remove the line", r.Line, r.Msg)
		case *benchfmt.Result:
			for _, v := range r.Values {
				units[v.Unit] = true
				if strings.EqualFold(v.Unit, unit) || strings.EqualFold(v.OrigUnit, unit) {
					unit, cpus[r.GetConfig("cpu")] = v.Unit, true
					results = append(results, newBenchmark(r, key, v.Value))
				}
			}
		}
	}
	if err := reader.Err(); err != nil {
		return err
	}
	if len(results) == 0 {
		return fmt.Errorf("no benchmark reports %q, which --measure selects; %s", unit, param.Remedy(unit, slices.Sorted(maps.Keys(units))))
	}
	if delete(cpus, ""); isTime(unit) {
		if in.machine = strings.Join(slices.Sorted(maps.Keys(cpus)), " and "); len(cpus) > 1 {
			return fmt.Errorf("the benchmarks ran on %s, so their times cannot be compared; keep one machine's", in.machine)
		}
	}

	m, _ := knownMeasure(unit)
	if strings.HasSuffix(unit, "/s") {
		m.HigherIsBetter, m.Relative = true, true
	}
	if better := reader.Units().GetBetter(unit); better != 0 {
		m.HigherIsBetter = better > 0
	}
	in.Options.Measure = m
	if err := in.addBenchmarks(results, key, o.By != ""); err != nil {
		return err
	}
	return in.selectGroup(o.Group)
}

func newBenchmark(r *benchfmt.Result, key string, value float64) benchmark {
	base, parts := r.Name.Parts()
	b := benchmark{pkg: r.GetConfig("pkg"), name: string(base), value: value}
	_, b.line = r.Pos()
	for _, part := range parts {
		switch name, text, _ := strings.Cut(string(part[1:]), "="); {
		case part[0] == '-':
			b.procs = string(part)
		case strings.EqualFold(name, key):
			b.algorithm = unescape(text)
		case name == "group":
			b.group = unescape(text)
		default:
			b.name += unescape(string(part))
		}
	}
	return b
}

// unescape undoes the encoding of swarmbench's own exports.
func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		text = plain
	}
	return strings.ReplaceAll(text, "−", "-")
}

// addBenchmarks names each instance by as much as it takes to tell it apart.
func (in *Input) addBenchmarks(results []benchmark, key string, keyRequired bool) error {
	first := results[0]
	severalPackages := slices.ContainsFunc(results, func(b benchmark) bool { return b.pkg != first.pkg })
	severalProcs := slices.ContainsFunc(results, func(b benchmark) bool { return b.procs != first.procs })
	in.anonymous = !slices.ContainsFunc(results, func(b benchmark) bool { return b.algorithm != "" })
	if in.anonymous && keyRequired {
		return fmt.Errorf("no benchmark has /%s= in its name; give --by the key that names the algorithm", key)
	}
	for _, b := range results {
		if math.IsNaN(b.value) || math.IsInf(b.value, 0) {
			return fmt.Errorf("line %d: the value is %v; correct or remove the line", b.line, b.value)
		}
		if severalPackages {
			b.name = b.pkg + "." + b.name
		}
		if severalProcs {
			b.name += b.procs
		}
		in.add(compare.Observation{Algorithm: cmp.Or(b.algorithm, unnamedAlgorithm), Instance: b.name, Value: b.value}, b.group, b.line)
	}
	return nil
}
