package algorithms

// fuzzyMeans is the objective of fuzzy c-means, with its memberships eliminated.
type fuzzyMeans struct {
	M float64 `param:"m" min:"1.01" max:"20" help:"fuzzifier of fuzzy c-means"`
}

func newFuzzyMeans() fuzzyMeans { return fuzzyMeans{M: 2} }

func (fuzzyMeans) Info() ObjectiveInfo {
	return ObjectiveInfo{Name: FCM, Title: "fuzzy c-means objective", Formula: "Σᵢ (Σⱼ dᵢⱼ^(−2/(m−1)))^(1−m)"}
}

func (f fuzzyMeans) Cost(data *Data, centers []float64) float64 {
	return data.newScanner().NewFuzzy(data.countOf(centers), f.M).Cost(centers)
}

func (f fuzzyMeans) Step(data *Data, centers, next []float64) float64 {
	return stepOn(data.newScanner().NewFuzzy(data.countOf(centers), f.M), 1, centers, next)
}

func (f fuzzyMeans) evaluator(p *Problem) evaluator {
	fuzzy := p.scanner.NewFuzzy(p.k, f.M)
	fuzzy.Cancel = p.ctx.Done()
	return p.newStepper(fuzzy)
}
