package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/montanaflynn/stats"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/tools/internal/fatal"
)

// An embedding is a shape of float32 data that is like learned embeddings.
type embedding struct{ n, d, clusters, k int }

func (e embedding) String() string {
	return fmt.Sprintf("%d × %d, %d clusters, k=%d", e.n, e.d, e.clusters, e.k)
}

// embeddings times the shapes on which guided-swap's constants for bulky data were chosen.
func embeddings() {
	embeddingTables([]embedding{
		{n: 300_000, d: 32, clusters: 100, k: 64},
		{n: 200_000, d: 96, clusters: 500, k: 256},
		{n: 50_000, d: 384, clusters: 300, k: 200},
		{n: 20_000, d: 768, clusters: 60, k: 50},
	})
}

// otherEmbeddings times further shapes. Only the second has had a say in a constant.
func otherEmbeddings() {
	embeddingTables([]embedding{
		{n: 100_000, d: 50, clusters: 40, k: 100},
		{n: 60_000, d: 128, clusters: 1000, k: 30},
		{n: 30_000, d: 256, clusters: 150, k: 400},
		{n: 10_000, d: 1536, clusters: 200, k: 20},
	})
}

// fits are those of one program on one shape, from several seeds.
type fits struct{ Seconds, SSE []float64 }

func (f fits) seconds() float64 { return fatal.Must(stats.Median(f.Seconds)) }

// excess is how far the median sum of squares lies above another's, in parts per million.
func (f fits) excess(other fits) float64 {
	return 1e6 * (fatal.Must(stats.Median(f.SSE))/fatal.Must(stats.Median(other.SSE)) - 1)
}

// embeddingTimes are all that is measured on one shape.
type embeddingTimes struct {
	Sklearn, OneDAL, Faiss, SampledFaiss fits
	SklearnStep                          float64

	ours, hurried fits
	step          float64
}

// embeddingTables needs scikit-learn-intelex and faiss in python3, or in the
// Python that PEERS_PYTHON names. PEERS_SEEDS replaces the three seeds.
func embeddingTables(shapes []embedding) {
	dir := fatal.Must(os.MkdirTemp("", "peers"))
	defer func() { fatal.Check(os.RemoveAll(dir)) }()
	binary := filepath.Join(dir, "swarmbench")
	runProgram("go", "build", "-o", binary, "./cmd/swarmbench")
	var all []embeddingTimes
	for _, shape := range shapes {
		log.Println("Timing", shape)
		all = append(all, timeEmbedding(shape, binary, dir))
	}
	table := func(title string, columns []string, cells func(embeddingTimes) []any) {
		fmt.Printf("%s\n\n", title)
		header(slices.Concat([]string{"shape"}, columns, []string{"times faster"})...)
		var ratios []float64
		for i, times := range all {
			line := cells(times)
			row(shapes[i].String(), line...)
			ratios = append(ratios, line[len(line)-1].(float64))
		}
		row("geometric mean", append(slices.Repeat([]any{""}, len(columns)), fatal.Must(stats.GeometricMean(ratios)))...)
		fmt.Println()
	}
	table("Fits that run until they converge. Sums of squares are in ppm above ours.",
		[]string{"scikit-learn, s", "its sse", "oneDAL, s", "its sse", "cluster, s"},
		func(t embeddingTimes) []any {
			return []any{
				t.Sklearn.seconds(), t.Sklearn.excess(t.ours), t.OneDAL.seconds(), t.OneDAL.excess(t.ours),
				t.ours.seconds(), min(t.Sklearn.seconds(), t.OneDAL.seconds()) / t.ours.seconds(),
			}
		})
	faissTable := func(title string, theirs func(embeddingTimes) fits) {
		table(title, []string{"faiss, s", "its sse", "× the default cluster", "effort=0, s", "its sse"},
			func(t embeddingTimes) []any {
				faiss := theirs(t)
				return []any{
					faiss.seconds(), faiss.excess(t.ours), faiss.seconds() / t.ours.seconds(),
					t.hurried.seconds(), t.hurried.excess(t.ours), faiss.seconds() / t.hurried.seconds(),
				}
			})
	}
	faissTable("faiss's 25 steps on all the points.", func(t embeddingTimes) fits { return t.Faiss })
	faissTable("Its default, on 256 points a centre.", func(t embeddingTimes) fits { return t.SampledFaiss })
	table("The mean of the first 25 Lloyd steps from the same rows, on one core.",
		[]string{"scikit-learn, ms", "ours, ms"},
		func(t embeddingTimes) []any { return []any{1e3 * t.SklearnStep, 1e3 * t.step, t.SklearnStep / t.step} })
}

func timeEmbedding(e embedding, binary, dir string) (times embeddingTimes) {
	seeds := fatal.Must(strconv.Atoi(cmp.Or(os.Getenv("PEERS_SEEDS"), "3")))
	file := filepath.Join(dir, "points.npy")
	askEmbeddings("make", file, e.n, e.d, e.clusters)
	fatal.Check(json.Unmarshal(askEmbeddings("fit", file, e.k, seeds), &times))
	times.ours = timeCluster(binary, file, "guided-swap", e.k, seeds)
	times.hurried = timeCluster(binary, file, "guided-swap:effort=0", e.k, seeds)
	times.step = firstSteps(load(fmt.Sprintf("%s:k=%d", file, e.k)))
	return times
}

// askEmbeddings runs a job of embeddings.py, and lets OpenBLAS choose its own kernels.
func askEmbeddings(job, file string, numbers ...int) []byte {
	args := []string{"tools/peers/embeddings.py", job, file}
	for _, number := range numbers {
		args = append(args, strconv.Itoa(number))
	}
	cmd := exec.CommandContext(context.Background(), cmp.Or(os.Getenv("PEERS_PYTHON"), "python3"), args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "OPENBLAS_") })
	cmd.Stderr = os.Stderr
	return fatal.Must(cmd.Output())
}

// timeCluster times the whole process, with the reading of the file and the scoring.
func timeCluster(binary, file, method string, k, seeds int) (f fits) {
	for seed := 1; seed <= seeds; seed++ {
		cmd := exec.CommandContext(context.Background(), binary, "cluster", file,
			"-k", strconv.Itoa(k), "--alg", method, "--seed", strconv.Itoa(seed), "--json")
		began := time.Now()
		output := fatal.Must(cmd.Output())
		f.Seconds = append(f.Seconds, time.Since(began).Seconds())
		var result struct{ SSE float64 }
		fatal.Check(json.Unmarshal(output, &result))
		f.SSE = append(f.SSE, result.SSE)
	}
	return f
}

// firstSteps returns the mean seconds of 25 Lloyd steps from the first k rows.
func firstSteps(in instance) float64 {
	const steps = 25
	_, d := in.data.Dims()
	centers := slices.Clone(in.matrix.RawMatrix().Data[:in.k*d])
	result := in.solve(fatal.Must(algorithms.Parse("probe", probe{func(p *algorithms.Problem) {
		p.Propose(centers, p.Lloyd(centers, steps))
	}})), algorithms.Options{})
	return result.Seconds / result.Passes
}
