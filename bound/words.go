package bound

import (
	"fmt"
	"math"
	"strconv"
)

// Within words a gap as a percentage of two digits, rounded up so that
// "optimal to within" it stays true: 1.234e-5 gives "0.0013%".
func Within(gap float64) string {
	if !(gap > 0) {
		return "0%"
	}
	percent := 100 * gap
	step := lastDigit(percent, 2)
	const forgiven = 1e-9 // of a step, so that 1e-5 is not rounded up for being inexact
	rounded := nearest(math.Ceil(percent/step-forgiven)*step, 2)
	return strconv.FormatFloat(rounded, 'f', -1, 64) + "%"
}

// RoundDown returns a lower bound with no more than so many significant digits,
// from 1 to 15, so that it is still a bound when printed.
func RoundDown(lower float64, digits int) float64 {
	rounded := nearest(lower, digits)
	if rounded > lower {
		return nearest(rounded-lastDigit(lower, digits), digits)
	}
	return rounded
}

// lastDigit returns the worth of the last of so many significant digits.
func lastDigit(v float64, digits int) float64 {
	return math.Pow10(int(math.Floor(math.Log10(v))) - digits + 1)
}

func nearest(v float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64)
	return rounded
}

func (p *prover) reason(r Result) string {
	switch {
	case r.Reached:
		return "The gap is as small as was asked."
	case r.Gap() <= p.gap:
		return "What is left of the gap is the margin for rounding."
	case p.manyAxes && !p.leader.last:
		return fmt.Sprintf("%s The bound is loose because many axes matter, and each multiplies the work: "+
			"it searches %d of the %d principal axes.", p.ending(), p.leader.view.searched, p.leader.view.count())
	case p.cases > 1:
		return p.ending() + " A blend of clusterings costs less than any one, so the proof must branch."
	}
	return p.ending()
}

// ending says what stopped a proof short of its gap.
func (p *prover) ending() string {
	switch {
	case p.caller.Err() != nil:
		return "The proof was interrupted."
	case p.crew.ctx.Err() != nil:
		return "The time ran out."
	case p.crew.stopped():
		return "The work allowed ran out."
	case p.full:
		return "The certificate has grown as large as it may."
	}
	return "The proof found no way to go further."
}
