package source

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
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
	"github.com/swarmbench/swarmbench/internal/roles"
	"github.com/swarmbench/swarmbench/internal/table"
)

// unnamedAlgorithm stands for the algorithm of benchmarks whose names have none.
const unnamedAlgorithm = "(unnamed)"

var (
	resultLine = regexp.MustCompile(`^Benchmark\S*\s+\d+\s+\S+\s+[^\s\d.+-]`)
	// What a crash prints may follow the name of the benchmark that it ended.
	failureLine = regexp.MustCompile(
		`^(Benchmark\S*\s+)?(\s*--- FAIL|panic: |fatal error: |signal: |exit status \d|FAIL\s)`)
)

func isBenchmarkText(head []byte) bool {
	if isTestJSON(head) {
		return true
	}
	for line := range bytes.Lines(head) {
		isResult := bytes.HasPrefix(line, []byte("Benchmark")) && resultLine.Match(line)
		if isResult || bytes.HasPrefix(line, []byte("goos: ")) {
			return true
		}
	}
	return bytes.HasPrefix(head, []byte("PASS")) && bytes.Contains(head, []byte("\nok "))
}

// isTestJSON recognises the events of go test -json.
func isTestJSON(head []byte) bool {
	first, _, _ := bytes.Cut(head, []byte("\n"))
	return bytes.HasPrefix(first, []byte("{")) && bytes.Contains(first, []byte(`"Action"`))
}

// benchmarkText returns what go test printed.
func benchmarkText(file *table.File) ([]byte, error) {
	events := isTestJSON(file.Head())
	var text []byte
	err := file.EachLine(func(line []byte, number int) error {
		if len(text) > table.MaxHeldBytes {
			return errors.New("the file is over 1 GiB; keep only the benchmarks that are compared")
		}
		if !events || !bytes.HasPrefix(line, []byte("{")) {
			text = append(append(text, line...), '\n')
			return nil
		}
		var event struct{ Output string }
		if err := json.Unmarshal(line, &event); err != nil {
			return fmt.Errorf("line %d is no event of go test -json (%w); run it again without -json", number, err)
		}
		text = append(text, event.Output...)
		return nil
	})
	return text, err
}

// checkEnding refuses a run that went wrong, since a benchmark that fails, and
// any after a crash, print no result and would vanish unnoticed.
func (in *Input) checkEnding(text []byte) error {
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if !resultLine.Match(line) && failureLine.Match(line) {
			return fmt.Errorf("line %d: a benchmark failed (%s); make it pass, or leave it out of -bench",
				number, table.Quote(string(bytes.TrimSpace(line))))
		}
		switch {
		case bytes.HasPrefix(line, []byte("goos: ")):
			in.unfinished = true
		case bytes.HasPrefix(line, []byte("PASS")):
			in.unfinished = false
		}
	}
	return nil
}

// A benchmark is one result line, with its name taken apart.
type benchmark struct {
	pkg, name, procs string
	algorithm, group string
	value            float64
	line             int
}

func (in *Input) readBenchmarks(file *table.File, o Options) error {
	text, err := benchmarkText(file)
	if err != nil {
		return err
	}
	if err := in.checkEnding(text); err != nil {
		return err
	}
	reader := benchfmt.NewReader(bytes.NewReader(text), in.Path)
	key := cmp.Or(o.By, "/alg")
	results, unit, err := in.scanBenchmarks(reader, cmp.Or(o.Measure, "sec/op"), key)
	if err != nil {
		return err
	}
	in.setUnit(unit, reader.Units().GetBetter(unit))
	if err := in.addBenchmarks(results, key, o.By != ""); err != nil {
		return err
	}
	return in.selectGroup(o.Group)
}

// scanBenchmarks returns the results in a unit, and that unit as they spell it.
func (in *Input) scanBenchmarks(reader *benchfmt.Reader, wanted, key string) ([]benchmark, string, error) {
	_, unit := benchunit.Tidy(1, wanted)
	var results []benchmark
	units, cpus := map[string]bool{}, map[string]bool{}
	for reader.Scan() {
		switch r := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			return nil, "", fmt.Errorf("line %d: %s; correct or remove the line", r.Line, r.Msg)
		case *benchfmt.Result:
			for _, v := range r.Values {
				units[v.Unit] = true
				if strings.EqualFold(v.Unit, unit) || strings.EqualFold(v.OrigUnit, unit) {
					unit = v.Unit
					cpus[r.GetConfig("cpu")] = true
					results = append(results, newBenchmark(r, key, v.Value))
					in.setDesign(r.GetConfig("test-share"), unescape(r.GetConfig("control")))
				}
			}
		}
	}
	delete(cpus, "")
	if isTime(unit) {
		in.machine = strings.Join(slices.Sorted(maps.Keys(cpus)), " and ")
	}
	switch {
	case reader.Err() != nil:
		return nil, "", reader.Err()
	case len(units) == 0:
		return nil, "", errors.New("this output of go test holds no benchmark results; check the pattern of -bench")
	case len(results) == 0:
		remedy := table.Printable(param.Remedy(unit, slices.Sorted(maps.Keys(units))))
		return nil, "", fmt.Errorf("no benchmark reports %q, which --measure selects; %s", unit, remedy)
	case isTime(unit) && len(cpus) > 1:
		return nil, "", fmt.Errorf("the benchmarks ran on %s, so their times cannot be compared; keep one machine's",
			table.Printable(in.machine))
	}
	return results, unit, nil
}

// setUnit describes the measure by its unit, and by any line that declares it better when higher (1) or lower (-1).
func (in *Input) setUnit(unit string, better int) {
	d, settled := ownDirectionOf(unit)
	switch {
	case strings.HasSuffix(unit, "/s"):
		d, settled = roles.Direction{HigherIsBetter: true, Relative: true}, true
	case strings.HasSuffix(unit, "/op"):
		// Go's own are known to be costs. Others, such as hits/op, go by what is counted.
		d, settled = ownDirectionOf(strings.TrimSuffix(unit, "/op"))
		d.Relative = true
	case strings.HasPrefix(unit, "%") || strings.HasSuffix(unit, "%"):
		d, settled = ownDirectionOf(strings.Trim(unit, "%-_"))
	}
	if better != 0 {
		d.HigherIsBetter, settled = better > 0, true
	}
	in.setMeasure(unit, d, settled)
}

// newBenchmark looks for the key in the name and then, unless it starts with a slash, in the configuration.
func newBenchmark(r *benchfmt.Result, key string, value float64) benchmark {
	base, parts := r.Name.Parts()
	b := benchmark{pkg: r.GetConfig("pkg"), name: table.Tidy(string(base)), value: value}
	b.algorithm = table.Tidy(r.GetConfig(key))
	_, b.line = r.Pos()
	for _, part := range parts {
		name, text, _ := strings.Cut(string(part[1:]), "=")
		switch {
		case part[0] == '-':
			b.procs = string(part)
		case strings.EqualFold(name, strings.TrimPrefix(key, "/")):
			b.algorithm = unescape(text)
		case name == "group":
			b.group = unescape(text)
		default:
			b.name += unescape(string(part))
		}
	}
	if key == "pkg" {
		b.pkg = ""
	}
	return b
}

// unescape undoes the encoding of swarmbench's own exports.
func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		text = plain
	}
	return table.Tidy(strings.ReplaceAll(text, "−", "-"))
}

// addBenchmarks names each instance by as much as it takes to tell it apart.
func (in *Input) addBenchmarks(results []benchmark, key string, keyRequired bool) error {
	first := results[0]
	severalPackages := slices.ContainsFunc(results, func(b benchmark) bool { return b.pkg != first.pkg })
	severalProcs := slices.ContainsFunc(results, func(b benchmark) bool { return b.procs != first.procs })
	in.anonymous = !slices.ContainsFunc(results, func(b benchmark) bool { return b.algorithm != "" })
	if in.anonymous && keyRequired {
		return fmt.Errorf("no benchmark has the key %s in its name or configuration; give --by the one that names the method",
			key)
	}
	if !in.anonymous {
		in.notef("Methods: the key %s. Instances: the rest of each name. Runs: repeated lines. Values: %s.",
			key, in.Options.Measure.Name)
	}
	runs := map[benchmark]int{}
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
		o := compare.Observation{Algorithm: cmp.Or(b.algorithm, unnamedAlgorithm), Instance: b.name, Value: b.value}
		cell := benchmark{name: b.name, algorithm: b.algorithm, group: b.group}
		o.Run = runs[cell]
		runs[cell]++
		in.add(o, b.group)
	}
	return nil
}
