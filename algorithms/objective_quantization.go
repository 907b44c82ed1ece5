package algorithms

// quantization is the quantization error of van der Merwe and Engelbrecht
// (2003): the mean over clusters of the mean distance to the centre. It is +Inf
// if a cluster is empty, and has no descent.
type quantization struct{}

func (quantization) Info() ObjectiveInfo {
	return ObjectiveInfo{
		Name:    Quantization,
		Title:   "quantization error",
		Formula: "the mean over clusters of the mean distance to the centre",
	}
}

func (quantization) Cost(data *Data, centers []float64) float64 {
	scanner := data.borrow()
	defer data.giveBack(scanner)
	return scanner.NewCoverage().Quantization(centers)
}

func (quantization) evaluator(p *Problem) evaluator { return p.newStepper(quantizationSlope{p}) }

// A quantizationSlope is flat, as far as any descent can tell.
type quantizationSlope struct{ p *Problem }

func (q quantizationSlope) Cost(centers []float64) float64 { return q.p.cover().Quantization(centers) }

func (q quantizationSlope) Step(centers, shift []float64) float64 {
	clear(shift)
	return q.Cost(centers)
}
