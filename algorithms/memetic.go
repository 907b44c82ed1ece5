package algorithms

// memetic lets a population method improve each candidate by the descent of its
// objective, which is what a paper means by "X with k-means". The parameter is
// not tuned, since it makes another method.
type memetic struct {
	Local int `param:"local" min:"0" max:"100000" help:"steps of the objective's descent on every candidate"`
}

// accepts returns the objectives that the method can minimise.
func (m memetic) accepts() Accepts {
	if m.Local > 0 {
		return AnyWithDescent
	}
	return AnyObjective
}

// fitness returns the cost of a candidate, after improving it in place.
func (m memetic) fitness(p *Problem, centers []float64) float64 {
	if m.Local > 0 {
		return p.Descend(centers, m.Local)
	}
	return p.Cost(centers)
}
