package datasets_test

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"strconv"
	"testing"

	"github.com/swarmbench/swarmbench/datasets"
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
	file, err := os.Open("testdata/centers.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	proofs, err := proof.ReadAll(file)
	if err != nil || len(proofs) == 0 {
		t.Fatal("no centres are stored", err)
	}
	for _, p := range proofs {
		t.Run(fmt.Sprintf("%s/k=%d/%s", p.Instance, len(p.Centers), p.Objective), func(t *testing.T) {
			t.Parallel()
			in := datasetstest.Load(t, p.Instance)
			cost, err := p.Cost(in)
			best, _, _ := in.BestUnder(p.Objective, len(p.Centers))
			if err != nil || !(math.Abs(cost/best-1) <= proof.Tolerance) {
				t.Errorf("the centres give %v (%v), and the table says %v", cost, err, best)
			}
		})
	}
}

func TestTwoIrises(t *testing.T) {
	if best, _ := datasetstest.Load(t, "iris-uci").Best(3); math.Abs(best.SSE-78.9408) > 1e-4 {
		t.Errorf("got %v", best)
	}
}

func TestEverySetWithAKHasBestKnownValues(t *testing.T) {
	for _, entry := range datasets.Catalog() {
		if entry.K == 0 || entry.Name == "blobs" {
			continue
		}
		t.Run(entry.Name, func(t *testing.T) {
			objectives := []string{"sse", "distance", "khm:p=3.5", "fcm:m=2"}
			if entry.N <= 10_000 {
				objectives = append(objectives, "quantization")
			}
			in := datasetstest.Load(t, entry.Name)
			for _, objective := range objectives {
				if _, _, ok := in.BestUnder(objective, entry.K); !ok {
					t.Errorf("there is none under %s", objective)
				}
			}
		})
	}
}
