package bound

// A minimizer is L-BFGS (Liu and Nocedal 1989) on vectors of whole tiles.
type minimizer struct {
	x, gradient, trial, trialGradient, direction []float64
	// history is a ring of the latest steps.
	history []secant
	// stride scales the next direction. It carries over from one call to the next.
	stride float64
}

type secant struct {
	step, change []float64 // of x, and of the gradient
	inverse      float64   // of step·change
	share        float64
}

func newMinimizer(size int) *minimizer {
	vector := func() []float64 { return make([]float64, size) }
	m := &minimizer{x: vector(), gradient: vector(), trial: vector(), trialGradient: vector(), direction: vector()}
	m.stride = 1e-2
	for range secantsKept {
		m.history = append(m.history, secant{step: vector(), change: vector()})
	}
	return m
}

// A smooth function returns its value at x, and sets its gradient.
type smooth func(x, gradient []float64) float64

// minimize starts from 0, and leaves its answer in x. That is where f was called last.
// It ends after so many steps, or when the last few gained less than the tolerance.
func (m *minimizer) minimize(c *crew, f smooth, steps int, tolerance float64) {
	const few = 4
	clear(m.x)
	value, stored := f(m.x, m.gradient), 0
	var earlier [few]float64
	for step := range steps {
		if step >= few && earlier[step%few]-value < tolerance || c.stopped() {
			return
		}
		earlier[step%few] = value
		next, ok := m.backtrack(c.lead(), f, value, m.aim(c.lead(), stored))
		if !ok {
			f(m.x, m.gradient)
			return
		}
		remembered := m.remember(c.lead(), stored)
		if remembered {
			stored++
		}
		m.x, m.trial, m.gradient, m.trialGradient = m.trial, m.x, m.trialGradient, m.gradient
		value = next
	}
}

// backtrack sets the trial to a step against the direction that lowers f enough, by Armijo's rule.
func (m *minimizer) backtrack(w *worker, f smooth, value, slope float64) (next float64, ok bool) {
	const sufficient, mostTries, deepestCut, lightestCut = 1e-4, 12, 0.05, 0.5
	length := m.stride
	for try := 0; try < mostTries && slope > 0; try++ {
		w.addAndDot(m.trial, m.x, -length, m.direction, m.x)
		next = f(m.trial, m.trialGradient)
		if next <= value-sufficient*length*slope {
			return next, true
		}
		// To the least of the parabola through what is known.
		length *= clamp(length*slope/(2*(next-value+length*slope)), deepestCut, lightestCut)
	}
	return value, false
}

// aim sets the direction, uphill and divided by the stride, by the two-loop
// recursion. It returns the slope along it. Each pass also takes the product that the next needs.
func (m *minimizer) aim(w *worker, stored int) (slope float64) {
	count := min(stored, len(m.history))
	back := func(age int) *secant { return &m.history[(stored-1-age)%len(m.history)] }
	if count == 0 {
		return w.addAndDot(m.direction, m.gradient, 0, m.gradient, m.gradient)
	}
	product := w.addAndDot(m.direction, m.gradient, 0, m.gradient, back(0).step)
	for age := range count {
		s, next := back(age), back(age).change
		if age+1 < count {
			next = back(age + 1).step
		}
		s.share = s.inverse * product
		product = w.addAndDot(m.direction, m.direction, -s.share, s.change, next)
	}
	for age := count - 1; age >= 0; age-- {
		s, next := back(age), m.gradient
		if age > 0 {
			next = back(age - 1).change
		}
		product = w.addAndDot(m.direction, m.direction, s.share/m.stride-s.inverse*product, s.step, next)
	}
	return product
}

// remember stores the step to the trial, unless it shows no curvature.
func (m *minimizer) remember(w *worker, stored int) bool {
	s := &m.history[stored%len(m.history)]
	squares := w.addAndDot(m.direction, m.trialGradient, -1, m.gradient, m.direction)
	product := w.addAndDot(m.x, m.trial, -1, m.x, m.direction)
	if !(product > 0 && squares > 0) {
		return false
	}
	// The old x is spent, so its memory holds the step.
	s.step, m.x, s.change, m.direction = m.x, s.step, m.direction, s.change
	s.inverse, m.stride = 1/product, product/squares
	return true
}
