package algorithms

const (
	// Each centre goes past its mean by this share of the way that the mean has just come.
	glideMomentum = 0.8
	// The first steps, and those after a loss, are plain.
	plainSteps = 2
)

// glide is the fast descent on wide data. Overshooting would leave every centre
// swinging about its mean, and so wear out the bounds that make steps cheap there.
// With Nesterov's momentum, a centre rests as soon as its mean does.
func (d *squaresDescent) glide() bool {
	crawl := d.crawl()
	if d.rule.tolerance > 0 {
		crawl = 0
	}
	var previous []float64 // the means one step ago
	pushed := false
	for run := 1; d.pay(); run++ {
		d.assign()
		gain := d.settle()
		switch {
		case gain < 0 && pushed:
			run = 0
		case gain <= crawl*d.cost || d.rule.satisfied(gain):
			return !d.rule.hopeless(d.cost, crawl*d.cost, d.pointCosts(gainOfSweeps))
		case d.rule.hopeless(d.cost, gain, d.pointCosts(gainOfSweeps)):
			return false
		}
		pushed = run >= plainSteps
		if pushed {
			d.part.Extrapolate(previous, glideMomentum)
		} else {
			previous = append(previous[:0], d.part.Centers...)
		}
	}
	if pushed {
		d.settle()
	}
	return false
}
