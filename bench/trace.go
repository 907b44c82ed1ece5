package bench

import (
	"math"

	"github.com/swarmbench/swarmbench/bench/model"
)

// A tracer keeps the course of a trial in bounded space.
//
// Every new low is kept, so that the work to reach any target can be read off
// later, against whatever value is then the best known. Past exactPoints, lows
// are thinned, which can overstate that work by up to lowSpacing. Other changes
// are kept at log-spaced work.
type tracer struct {
	points []model.Point
	low    float64
	lowAt  int // the place of low in points
	// The work at which the stretches began that the last low and the last rise
	// stand for.
	lowMark, riseMark float64
}

const (
	exactPoints = 128
	lowSpacing  = 1.02
	riseSpacing = 1.25
)

func newTracer() tracer {
	return tracer{points: make([]model.Point, 0, 16), low: math.Inf(1)}
}

func (t *tracer) add(p model.Point) {
	n := len(t.points)
	if math.IsNaN(p.Value) || math.IsInf(p.Value, 0) || n > 0 && p.Value == t.points[n-1].Value {
		return
	}
	isLow := p.Value < t.low
	switch {
	case isLow && t.lowAt >= exactPoints && p.Passes <= t.lowMark*lowSpacing:
		t.points = append(t.points[:t.lowAt], p) // with any rise since that low
		t.low = p.Value
		return
	case t.lowAt < n-1 && p.Passes <= t.riseMark*riseSpacing:
		t.points[n-1] = p
	default:
		t.points, t.riseMark = append(t.points, p), p.Passes
	}
	if isLow {
		t.low, t.lowAt, t.lowMark = p.Value, len(t.points)-1, p.Passes
	}
}
