package algorithms

import (
	"context"
	"math"
	"time"
)

// A meter counts a trial's work and time.
type meter struct {
	ctx          context.Context //nolint:containedctx // it lives as long as one call of Solve
	perPass      float64
	spent, limit float64 // in distances, which are whole numbers and so add exactly
	start        time.Time
	deadline     time.Duration // or 0
	refused      bool          // some work did not fit the budget
	stopped      bool          // for good
}

// allow opens a share of the budget.
func (m *meter) allow(b Budget, share float64) {
	m.refused, m.limit = false, math.Inf(1)
	if b.Passes > 0 {
		m.limit = math.Floor(b.Passes * share * m.perPass)
	}
	m.deadline = time.Duration(math.Ceil(float64(b.Time) * share))
}

func (m *meter) done() bool {
	return m.refused || m.stopped || m.spent >= m.limit || m.ctx.Err() != nil ||
		m.deadline > 0 && time.Since(m.start) >= m.deadline
}

func (m *meter) charge(distances float64) bool {
	if m.done() || !(distances >= 0 && m.spent+distances <= m.limit) {
		m.refused = true
		return false
	}
	m.spent += distances
	return true
}
