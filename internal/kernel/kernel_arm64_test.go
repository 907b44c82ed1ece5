package kernel

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// Without this, the tests that force each path could pass on plain Go alone.
func TestBestIsNEONUnlessTurnedOff(t *testing.T) {
	want := NEON
	if strings.Contains(os.Getenv("GODEBUG"), "cpu.all=off") {
		want = Go
	}
	if Best() != want {
		t.Errorf("the best path is %v, want %v", Best(), want)
	}
}

func TestNEONTreatsNaNAsGoDoes(t *testing.T) {
	sameOnEveryPath(t, func(p Path, r *repro.Rand) []any {
		values := []float64{math.NaN(), math.Inf(1), math.Inf(-1), math.Copysign(0, -1), 0, 1, 2, 3}
		value := func() float64 { return values[r.IntN(len(values))] }
		var work Work
		var old, labels [Block]int32
		same := p.Nearest(drawn(Block, value), 1, drawn(3, value), []int32{0, 1, 2}, &old, &labels, &work)
		return []any{same, labels, fmt.Sprint(work[:Block])} // as text, NaN equals NaN
	})
}
