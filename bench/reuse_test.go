package bench_test

import (
	"testing"

	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/bench/study"
)

// unfingerprinted returns a folder with the trials of a user's method as format 1 kept them.
func unfingerprinted(t *testing.T, s *study.Study, method scripted) string {
	t.Helper()
	res, _ := run(t, t.TempDir(), newPlan(t, s, method), bench.RunOptions{})
	res.Methods[0].Fingerprint = ""
	c := res.Cells()[0]
	c.ID = "old"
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

	_, tally := run(t, unfingerprinted(t, s, original), newPlan(t, s, original), bench.RunOptions{})
	if tally.Reused != 3 || tally.Ran != 0 {
		t.Errorf("the same method: tally %+v", tally)
	}

	dir := unfingerprinted(t, s, original)
	for _, wantRan := range []int{3, 0} {
		res, tally := run(t, dir, newPlan(t, s, edited), bench.RunOptions{})
		centers := res.Cells()[0].Records[2].Solution()
		if tally.Ran != wantRan || centers[0][0] != 0.5 || res.Unused != 3 {
			t.Errorf("the edited method: tally %+v, centres %v, %d trials unused", tally, centers, res.Unused)
		}
	}
}
