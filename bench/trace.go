package bench

import (
	"math"

	"github.com/swarmbench/swarmbench/bench/store"
)

// A tracer keeps the course of a trial in bounded space.
//
// Every new low is kept, so that the work to reach any target can be read off
// later, against whatever value is then the best known. Past exactPoints, lows
// are thinned, which can overstate that work by up to lowSpacing. Other changes
// are kept at log-spaced work.
type tracer struct {
	points []store.Point
	low    float64
	// lastIsLow is set if the last point is a new low, and mark is the work at
	// which the stretch that it stands for began.
	lastIsLow bool
	mark      float64
}

const (
	exactPoints = 128
	lowSpacing  = 1.02
	riseSpacing = 1.25
)

func newTracer() tracer {
	return tracer{points: make([]store.Point, 0, 16), low: math.Inf(1)}
}

func (t *tracer) add(p store.Point) {
	n := len(t.points)
	if math.IsNaN(p.Value) || math.IsInf(p.Value, 0) || n > 0 && p.Value == t.points[n-1].Value {
		return
	}
	isLow := p.Value < t.low
	var replaces bool
	if t.lastIsLow {
		replaces = isLow && n > exactPoints && p.Passes <= t.mark*lowSpacing
	} else {
		replaces = n > 0 && p.Passes <= t.mark*riseSpacing
	}
	if replaces {
		t.points[n-1] = p
	} else {
		t.points = append(t.points, p)
	}
	if !replaces || isLow != t.lastIsLow {
		t.mark = p.Passes
	}
	t.low, t.lastIsLow = min(t.low, p.Value), isLow
}
