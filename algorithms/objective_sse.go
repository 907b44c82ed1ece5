package algorithms

// sumOfSquares is the objective of k-means.
type sumOfSquares struct{}

func (sumOfSquares) Info() ObjectiveInfo {
	return ObjectiveInfo{Name: SSE, Title: "sum of squares", Formula: "Σᵢ minⱼ dᵢⱼ²"}
}

func (sumOfSquares) Cost(data *Data, centers []float64) float64 {
	scratch := data.borrow()
	defer data.giveBack(scratch)
	return scratch.Scanner.Cost(centers)
}

func (f sumOfSquares) Step(data *Data, centers, next []float64) float64 {
	cost := f.Cost(data, centers)
	copy(next, data.Partition(centers).Means)
	return cost
}

func (sumOfSquares) evaluator(p *Problem) evaluator { return squaresEvaluator{p} }

type squaresEvaluator struct{ p *Problem }

func (e squaresEvaluator) cost(centers []float64) float64 { return e.p.scanner.Cost(centers) }

func (e squaresEvaluator) descend(centers []float64, rule descentRule) float64 {
	part := e.p.startFrom(centers)
	cost := e.p.descend(part, rule)
	copy(centers, part.Centers)
	return cost
}

func (e squaresEvaluator) newClustering() clustering {
	return partitioned{p: e.p, part: e.p.scanner.NewQuickPartition()}
}
