package datasets_test

import (
	"encoding/csv"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/swarmbench/swarmbench/internal/datasetstest"
	"github.com/swarmbench/swarmbench/internal/proof"
)

func TestBestKnownValuesBelongToTheirInstances(t *testing.T) {
	file, err := os.Open("data/best-known.csv")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		t.Run(row[0]+"/k="+row[1]+"/"+row[2], func(t *testing.T) {
			k, _ := strconv.Atoi(row[1])
			want, _ := strconv.ParseFloat(row[3], 64)
			cost, status, ok := datasetstest.Load(t, row[0]).BestUnder(row[2], k)
			if !ok || cost != want || status != row[4] {
				t.Errorf("got %v (%s), want %v", cost, status, row)
			}
		})
	}
}

func TestStoredCentersGiveTheirValues(t *testing.T) {
	paths, _ := filepath.Glob("testdata/centers/*.json")
	if len(paths) == 0 {
		t.Fatal("no centres are stored")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var p proof.Proof
			text, err := os.ReadFile(path)
			if err != nil || json.Unmarshal(text, &p) != nil {
				t.Fatal("cannot read it", err)
			}
			in := datasetstest.Load(t, p.Instance)
			sse, err := p.SSE(in)
			if best, _ := in.Best(len(p.Centers)); err != nil || !(math.Abs(sse/best.SSE-1) <= proof.Tolerance) {
				t.Errorf("the centres give %v (%v), and the table says %v", sse, err, best)
			}
		})
	}
}

func TestTwoIrises(t *testing.T) {
	if best, _ := datasetstest.Load(t, "iris-uci").Best(3); math.Abs(best.SSE-78.9408) > 1e-4 {
		t.Errorf("got %v", best)
	}
}
