// Bounds proves a lower bound for each instance that has a best-known value, checks
// its certificate, and writes datasets/data/bounds.csv. From the module's root:
//
//	go run ./tools/bounds [-seconds 3] [-missing] [NAME...]
//
// With names, it renews only the bounds of those data sets. A clustering that beats
// its best-known value goes to standard output, in the form that tools/record reads.
package main

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"slices"
	"strconv"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bound"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/proof"
	"github.com/swarmbench/swarmbench/internal/wholefile"
	"github.com/swarmbench/swarmbench/tools/internal/fatal"
)

const (
	bestKnownPath = "datasets/data/best-known.csv"
	boundsPath    = "datasets/data/bounds.csv"
	centersPath   = "datasets/testdata/centers.jsonl"

	// gap leaves room to round a bound down, and still say "within 0.0001%".
	gap    = 0.9e-6
	digits = 10
)

// A key is the first three columns of both tables.
type key struct{ instance, k, objective string }

func keyOf(row []string) key { return key{instance: row[0], k: row[1], objective: row[2]} }

func main() {
	log.SetFlags(0)
	seconds := flag.Float64("seconds", 3, "the work for each instance, as seconds of one core")
	missing := flag.Bool("missing", false, "keep the bounds that there are")
	flag.Parse()
	table := readTable(boundsPath)
	all := instances()
	for _, name := range flag.Args() {
		if !slices.ContainsFunc(all, func(k key) bool { return k.instance == name }) {
			log.Fatalf("%s has no best-known sse or distance in %s", name, bestKnownPath)
		}
	}
	for _, wanted := range all {
		at := slices.IndexFunc(table, func(row []string) bool { return keyOf(row) == wanted })
		named := flag.NArg() == 0 || slices.Contains(flag.Args(), wanted.instance)
		if !named || *missing && at >= 0 {
			continue
		}
		row := prove(wanted, *seconds)
		if at < 0 {
			table = append(table, row)
		} else {
			table[at] = row
		}
		fatal.Check(wholefile.Write(boundsPath, func(w io.Writer) error { return csv.NewWriter(w).WriteAll(table) }))
	}
}

// instances lists those with a best-known value, and the other copy of Iris at every k.
func instances() (keys []key) {
	add := func(k key) {
		if !slices.Contains(keys, k) {
			keys = append(keys, k)
		}
	}
	for _, row := range readTable(bestKnownPath)[1:] {
		k := keyOf(row)
		if !bound.Supports(fatal.Must(algorithms.ParseObjective(k.objective))) {
			continue
		}
		add(k)
		if k.instance == "iris" {
			k.instance = "iris-uci"
			add(k)
		}
	}
	return keys
}

func prove(wanted key, seconds float64) (row []string) {
	ctx := context.Background()
	in := fatal.Must(datasets.NewLoader().Load(ctx, wanted.instance))
	options := bound.Options{
		K:         fatal.Must(strconv.Atoi(wanted.k)),
		Objective: fatal.Must(algorithms.ParseObjective(wanted.objective)),
		Centers:   storedCenters(in, wanted),
		Gap:       gap,
		Work:      seconds * bound.WorkPerSecond,
		Workers:   runtime.GOMAXPROCS(0),
	}
	result := fatal.Must(bound.Prove(ctx, in.Data, options))
	fatal.Check(result.Certificate.Check(ctx, in.Data, options.Workers))
	log.Printf("%s, k = %s, %s: within %s", wanted.instance, wanted.k, wanted.objective, bound.Within(result.Gap()))
	best, _, known := in.BestUnder(wanted.objective, options.K)
	if known && result.Lower > best {
		log.Fatalf("the bound %v is above the best-known value %v", result.Lower, best)
	}
	if known && result.Upper < best*(1-proof.Tolerance) {
		announce(in, wanted, result.Centers)
	}
	lower := fmt.Sprint(bound.RoundDown(result.Lower, digits))
	return []string{wanted.instance, wanted.k, wanted.objective, lower, in.Hash}
}

// storedCenters returns those of the best-known value, or nil.
func storedCenters(in *datasets.Instance, wanted key) (centers []float64) {
	file := fatal.Must(os.Open(centersPath))
	defer file.Close()
	for _, stored := range fatal.Must(proof.ReadAll(file)) {
		if wanted == (key{instance: stored.Instance, k: strconv.Itoa(len(stored.Centers)), objective: stored.Objective}) {
			centers = nil
			for _, center := range stored.Centers {
				centers = append(centers, in.Scaling.Apply(center)...)
			}
		}
	}
	return centers
}

func announce(in *datasets.Instance, wanted key, centers []float64) {
	var rows [][]float64
	for center := range slices.Chunk(centers, len(in.Columns)) {
		rows = append(rows, in.Scaling.Restore(center))
	}
	found := proof.Proof{Instance: wanted.instance, Objective: wanted.objective, Centers: rows}
	fatal.Check(json.NewEncoder(os.Stdout).Encode(found))
}

func readTable(path string) [][]string {
	file := fatal.Must(os.Open(path))
	defer file.Close()
	return fatal.Must(csv.NewReader(file).ReadAll())
}
