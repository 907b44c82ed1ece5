package algorithms

import "github.com/swarmbench/swarmbench/internal/geometry"

// sumOfDistances is the "sum of intra-cluster distances" of most papers on
// metaheuristics. Its descent gives each point to its nearest centre, and moves
// each centre by Weiszfeld's step towards the geometric median of its points.
type sumOfDistances struct{}

func (sumOfDistances) Info() ObjectiveInfo {
	return ObjectiveInfo{Name: Distance, Title: "sum of distances", Formula: "Σᵢ minⱼ dᵢⱼ"}
}

func (sumOfDistances) Cost(data *Data, centers []float64) float64 {
	scratch := data.borrow()
	defer data.giveBack(scratch)
	return scratch.SumOfDistances(centers)
}

func (sumOfDistances) Step(data *Data, centers, next []float64) float64 {
	return stepOn(medianSlope{data.newScanner().NewMedians()}, 1, centers, next)
}

func (sumOfDistances) evaluator(p *Problem) evaluator {
	return p.newStepper(medianSlope{p.scanner.NewMedians()})
}

type medianSlope struct{ *geometry.Medians }

// Step also sends a centre that has no points to the point farthest from its own.
func (m medianSlope) Step(centers, shift []float64) float64 {
	cost := m.Medians.Step(centers, shift)
	for j := range len(centers) / m.D {
		if m.Idle(j) {
			for t, v := range m.Farthest() {
				shift[j*m.D+t] = v - centers[j*m.D+t]
			}
			break
		}
	}
	return cost
}
