// Command peers times swarmbench beside scikit-learn, SciPy, NumPy and R in one
// run, and prints the tables of docs/performance.md. Run it from the root of the
// repository, with python3 and Rscript on PATH:
//
//	go run ./tools/peers SECTION...
//
// An unknown section is answered with a list of them all.
package main

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/tools/internal/fatal"
)

func main() {
	log.SetFlags(0)
	sections := map[string]func(){
		"passes":     passes,
		"shapes":     shapes,
		"optimum":    optimum,
		"hard":       hard,
		"lead":       lead,
		"scale":      scale,
		"tuning":     tuning,
		"workers":    workers,
		"optimisers": optimisers,
		"scoring":    scoring,

		"embeddings":       embeddings,
		"other-embeddings": otherEmbeddings,

		"bound-prototype": boundPrototype,
		"bound-targets":   boundTargets,
		"bound-exact":     boundExact,
	}
	names := os.Args[1:]
	if len(names) == 0 {
		names = []string{"passes", "workers"}
	}
	fmt.Println("Kernel path:", algorithms.KernelPath())
	for _, name := range names {
		if sections[name] == nil {
			log.Fatalf("no section %q; choose from %v", name, slices.Sorted(maps.Keys(sections)))
		}
		fmt.Printf("\n## %s\n\n", name)
		sections[name]()
	}
}

type instance struct {
	name   string
	matrix *mat.Dense
	data   *algorithms.Data
	k      int
	best   float64
}

func newInstance(name string, matrix *mat.Dense, k int) instance {
	return instance{name: name, matrix: matrix, data: fatal.Must(algorithms.NewData(matrix)), k: k}
}

func load(spec string) instance {
	set := fatal.Must(datasets.NewLoader().Load(context.Background(), spec))
	in := newInstance(spec, set.Data, set.K)
	best, _ := set.Best(set.K)
	in.best = best.SSE
	return in
}

func method(spec string) algorithms.Method { return fatal.Must(algorithms.Parse(spec)) }

func (in instance) solve(m algorithms.Method, o algorithms.Options) algorithms.Result {
	o.K = in.k
	return fatal.Must(algorithms.Solve(context.Background(), m, in.data, o))
}

// askPython runs a job of peers.py on the instance and some starting centres.
func (in instance) askPython(job string, threads int, starts []float64, answer any) {
	dir := fatal.Must(os.MkdirTemp("", "peers"))
	defer func() { fatal.Check(os.RemoveAll(dir)) }()
	for name, values := range map[string][]float64{"points": in.matrix.RawMatrix().Data, "starts": starts} {
		content := fatal.Must(binary.Append(nil, binary.LittleEndian, values))
		fatal.Check(os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	_, d := in.matrix.Dims()
	cmd := exec.CommandContext(context.Background(), "python3", "tools/peers/peers.py", job, dir,
		strconv.Itoa(d), strconv.Itoa(in.k), strconv.Itoa(threads))
	cmd.Stderr = os.Stderr
	fatal.Check(json.Unmarshal(fatal.Must(cmd.Output()), answer))
}

// fastest returns the least seconds of repeated calls, as peers.py does.
func fastest(work func()) float64 {
	least := math.Inf(1)
	began := time.Now()
	for calls := 0; calls < 3 || time.Since(began) < 300*time.Millisecond; calls++ {
		start := time.Now()
		work()
		least = min(least, time.Since(start).Seconds())
	}
	return least
}

func header(columns ...string) {
	fmt.Printf("| %s |\n| --- |%s\n", strings.Join(columns, " | "), strings.Repeat(" ---: |", len(columns)-1))
}

// row prints numbers to three digits.
func row(name string, cells ...any) {
	fmt.Printf("| %s |", name)
	for _, cell := range cells {
		if v, ok := cell.(float64); ok {
			cell = threeDigits(v)
		}
		fmt.Printf(" %v |", cell)
	}
	fmt.Println()
}

func threeDigits(v float64) string {
	if math.IsInf(v, 1) {
		return "no hit"
	}
	rounded := fatal.Must(strconv.ParseFloat(fmt.Sprintf("%.2e", v), 64))
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
