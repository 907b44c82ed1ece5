package algorithms

// power is the parameter that all uses of the KHM objective share.
type power struct {
	P float64 `param:"p" min:"2" help:"power of the distances in the KHM objective"`
}

var defaultPower = power{P: 3.5}

func (w power) Check(data *Data, k int) error { return harmonicMeans(w).Check(data, k) }

func harmonicAt(power float64) Objective { return Objective{configured: harmonicMeans{P: power}} }

// KHMCost is CostUnder the objective of k-harmonic means.
func (p *Problem) KHMCost(centers []float64, power float64) float64 {
	return p.CostUnder(harmonicAt(power), centers)
}

// KHMSteps is DescendUnder the objective of k-harmonic means.
func (p *Problem) KHMSteps(centers []float64, power float64, tries int) float64 {
	return p.DescendUnder(harmonicAt(power), centers, tries)
}

// Quantization is CostUnder the quantization error.
func (p *Problem) Quantization(centers []float64) float64 {
	return p.CostUnder(Objective{configured: quantization{}}, centers)
}

func (p *Problem) descendHarmonic(centers []float64, power float64, tries int, _ func([]float64, float64)) float64 {
	return p.descendBy(p.evaluatorOf(harmonicAt(power)), centers, descentRule{steps: tries, propose: true})
}

// KHM is Cost under the objective of k-harmonic means.
func (data *Data) KHM(centers []float64, power float64) float64 {
	return data.Cost(harmonicAt(power), centers)
}

// CheckKHM is the Check of the objective of k-harmonic means.
func (data *Data) CheckKHM(power float64) error { return harmonicAt(power).Check(data, 1) }
