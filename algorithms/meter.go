package algorithms

import (
	"context"
	"math"
	"time"

	"github.com/swarmbench/swarmbench/internal/clock"
)

// A meter counts a trial's work and time.
type meter struct {
	ctx          context.Context //nolint:containedctx // it lives as long as one call of Solve
	perPass      float64
	spent, limit float64 // in distances, which are whole numbers and so add exactly
	start        time.Time
	deadline     time.Duration // of the share now open, or 0
	end          time.Duration // of the whole budget, or 0
	timeout      time.Duration // or 0
	alarm        *time.Timer   // ends ctx at the timeout
	refused      bool          // some work did not fit the budget
	stopped      bool          // for good
}

// allow opens a share of the budget.
func (m *meter) allow(b Budget, share float64) {
	m.refused = false
	m.limit = math.Inf(1)
	if b.Passes > 0 {
		m.limit = math.Floor(b.Passes * share * m.perPass)
	}
	m.end = b.Time
	m.deadline = time.Duration(math.Ceil(float64(b.Time) * share))
}

func (m *meter) elapsed() time.Duration { return clock.Since(m.start) }

// late reports whether the budget's time is over.
func (m *meter) late() bool { return m.past(m.end) }

func (m *meter) past(limit time.Duration) bool { return limit > 0 && m.elapsed() >= limit }

func (m *meter) done() bool {
	return m.refused || m.stopped || m.spent >= m.limit || m.ctx.Err() != nil || m.past(m.deadline)
}

func (m *meter) fits(distances float64) bool { return distances >= 0 && m.spent+distances <= m.limit }

func (m *meter) charge(distances float64) bool {
	if !m.fits(distances) || m.done() {
		m.refused = true
		return false
	}
	m.spent += distances
	return true
}

// offTheClock does work that counts towards neither the budget nor the timeout.
func (m *meter) offTheClock(work func()) { m.stopClockAt(m.elapsed(), work) }

// stopClockAt is offTheClock for a caller that has just read the clock, which takes
// as long as a tenth of a pass over small data.
func (m *meter) stopClockAt(elapsed time.Duration, work func()) {
	paused := m.alarm != nil && m.alarm.Stop()
	work()
	m.start = m.start.Add(m.elapsed() - elapsed)
	if paused {
		m.alarm.Reset(m.timeout - elapsed)
	}
}
