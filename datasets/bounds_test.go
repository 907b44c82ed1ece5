package datasets

import (
	"strconv"
	"testing"
)

func TestEveryBestKnownValueHasABoundBelowIt(t *testing.T) {
	for _, r := range records("best-known.csv") {
		if r[bestObjective] != "sse" && r[bestObjective] != "distance" {
			continue
		}
		k, _ := strconv.Atoi(r[bestK])
		best, _ := strconv.ParseFloat(r[bestCost], 64)
		lower, ok := (&Instance{Hash: r[bestHash]}).LowerBound(r[bestObjective], k)
		if !ok || !(lower > 0 && lower <= best) {
			t.Errorf("%v has the bound %v; run: go run ./tools/bounds -missing", r[:bestCost+1], lower)
		}
	}
}

func TestLowerBoundByName(t *testing.T) {
	// Fisher's copy has the optimum 78.8514, and UCI's 78.9408.
	for _, name := range []string{"iris", "IRIS-UCI"} {
		lower, ok := LowerBound(name, "sse", 0)
		if !ok || lower < 78.85 || lower > 78.8515 {
			t.Errorf("%s has the bound %v", name, lower)
		}
	}
	if lower, _ := LowerBound("wine", "distance", 3); lower < 16290 || lower > 16292.19 {
		t.Errorf("wine has the bound %v on distances", lower)
	}
	for _, c := range []struct {
		name, objective string
		k               int
	}{{"plants", "sse", 3}, {"iris", "khm:p=3.5", 3}, {"iris", "sse", 77}} {
		if _, ok := LowerBound(c.name, c.objective, c.k); ok {
			t.Errorf("%v has a bound", c)
		}
	}
}

func TestImpossibleAllowsForTheDigits(t *testing.T) {
	const lower = 16292.17
	for printed, want := range map[string]bool{
		"16292.2": false, "16292.1": false, "16292.0": true, "16292.15": true, "16292.1699": false,
		"16292": false, "16291": true, "16290": false, "16280": true, "16200": false, "16000": false, "15000": true,
		"16200.0": true, "1.6e4": false, "1.62E+04": false, "1.61E+04": true, "5": true, "0": true,
		"": false, "n/a": false, "NaN": false, "-Inf": false, "0x10": false, "16,200": false,
	} {
		if Impossible(printed, lower) != want {
			t.Errorf("Impossible(%q, %v) should be %v", printed, lower, want)
		}
	}
}
