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
