package bench_test

import (
	"strings"
	"testing"
	"time"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/bench/study"
)

// inFormat1 returns a folder with the trials of one cell, as format 1 is read: with
// no fingerprint, and under another ID.
func inFormat1(t *testing.T, s *study.Study, own ...algorithms.Algorithm) string {
	t.Helper()
	res, _ := run(t, t.TempDir(), newPlan(t, s, own...), bench.RunOptions{})
	res.Methods[0].Fingerprint = ""
	c := res.Cells()[0]
	c.ID, c.Renamed = "old", map[string]string{"khm": "cost:khm:p=3.5"}
	for i := range c.Records {
		c.Records[i].Recentred = true
	}
	dir := t.TempDir()
	must(t, store.Write(dir, res))
	return dir
}

func TestTrialsWithNoFingerprintAreUsedOnlyIfTheyReplay(t *testing.T) {
	s := newStudy(3, 0, []string{"mine"}, twoPairs(t))
	original := scripted{name: "mine", run: proposing(0, 1)}
	edited := scripted{name: "mine", run: proposing(0.5, 10.5)}

	_, tally := run(t, inFormat1(t, s, original), newPlan(t, s, original), bench.RunOptions{})
	if tally.Reused != 3 || tally.Ran != 0 {
		t.Errorf("the same method: tally %+v", tally)
	}

	dir := inFormat1(t, s, original)
	for _, wantRan := range []int{3, 0} {
		res, tally := run(t, dir, newPlan(t, s, edited), bench.RunOptions{})
		centers := res.Cells()[0].Records[2].Solution()
		if tally.Ran != wantRan || centers[0][0] != 0.5 || res.Unused != 3 {
			t.Errorf("the edited method: tally %+v, centres %v, %d trials unused", tally, centers, res.Unused)
		}
	}
}

func TestOldTrialsOfAnotherSearchRunAgain(t *testing.T) {
	for data, wantRan := range map[string]int{"t525:k=200": 0, "t525:k=201": 1} {
		s := newStudy(1, 2, []string{"hg-means"}, data)
		_, tally := run(t, inFormat1(t, s), newPlan(t, s), bench.RunOptions{})
		if tally.Ran != wantRan {
			t.Errorf("%s: tally %+v", data, tally)
		}
	}
}

func TestOldTimedTrialsBesideNewOnesAreAnnounced(t *testing.T) {
	timed := func(runs int) *study.Study {
		return newStudy(runs, 5, []string{"kmeans"}, "iris").With(study.Overrides{Passes: new(5), Time: new(time.Minute)})
	}
	dir := inFormat1(t, timed(1))
	for runs := 1; runs <= 2; runs++ {
		res, _ := run(t, dir, newPlan(t, timed(runs)), bench.RunOptions{})
		warnings := strings.Join(res.Warnings(), " ")
		if strings.Contains(warnings, "another clock") != (runs == 2) {
			t.Errorf("with %d runs: %s", runs, warnings)
		}
	}
}
