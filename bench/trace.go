package bench

import "github.com/swarmbench/swarmbench/bench/model"

// A tracer keeps the course of a trial in bounded space. Its zero value is ready.
//
// Every new low is kept, so that the work to reach any target can be read off
// later, against whatever value is then the best known. Past exactPoints, a low
// replaces the one before if they are close in work, which can overstate the work
// to reach a target by up to lowSpacing. A point that is not a low replaces the
// one before in the same way, within riseSpacing.
type tracer struct {
	points []model.Point
	// lowAt is the place in points of the lowest value.
	lowAt int
	// lowSince is the work of the earliest low that the point at lowAt has
	// replaced, or else its own. riseSince is the same for the last point.
	lowSince, riseSince float64
}

const (
	exactPoints = 128
	lowSpacing  = 1.02
	riseSpacing = 1.25
)

func (t *tracer) add(p model.Point) {
	last := len(t.points) - 1
	if !isFinite(p.Value) || last >= 0 && p.Value == t.points[last].Value {
		return
	}
	isLow := last < 0 || p.Value < t.points[t.lowAt].Value
	endsInRise := t.lowAt < last
	switch {
	case isLow && t.lowAt >= exactPoints && p.Passes <= t.lowSince*lowSpacing:
		t.points = append(t.points[:t.lowAt], p) // any rise since that low goes too
		return
	case endsInRise && p.Passes <= t.riseSince*riseSpacing:
		t.points[last] = p
	default:
		t.points = append(t.points, p)
		t.riseSince = p.Passes
	}
	if isLow {
		t.lowAt = len(t.points) - 1
		t.lowSince = p.Passes
	}
}
