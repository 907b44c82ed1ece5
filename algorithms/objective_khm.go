package algorithms

import (
	"fmt"
	"math"

	"github.com/swarmbench/swarmbench/internal/geometry"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// harmonicMeans is the objective of k-harmonic means (Zhang 2000).
type harmonicMeans struct {
	P float64 `param:"p" min:"2" help:"power of the distances in the KHM objective"`
}

func newHarmonicMeans() harmonicMeans { return harmonicMeans{P: 3.5} }

func (harmonicMeans) Info() ObjectiveInfo {
	return ObjectiveInfo{Name: KHM, Title: "KHM objective", Formula: "Σᵢ k / Σⱼ dᵢⱼ⁻ᵖ"}
}

// Check refuses a power that takes the objective beyond a float64.
func (f harmonicMeans) Check(data *Data, _ int) error {
	const mostDigits = 250
	diagonal := math.Sqrt(geometry.Distance(data.points.Low, data.points.High))
	// The distances that matter lie between the diagonal and about a thousandth of it.
	digits := repro.Log(diagonal) / math.Ln10
	overflows := f.P*digits > mostDigits
	vanishes := diagonal > 0 && f.P*(digits-3) < -mostDigits
	if overflows || vanishes {
		return fmt.Errorf("distances of up to %.3g to the power p=%v are beyond a float64; lower p, or use scale=minmax",
			diagonal, f.P)
	}
	return nil
}

func (f harmonicMeans) Cost(data *Data, centers []float64) float64 {
	return data.newScanner().NewHarmonic(data.countOf(centers), f.P).Cost(centers)
}

func (f harmonicMeans) Step(data *Data, centers, next []float64) float64 {
	return stepOn(data.newScanner().NewHarmonic(data.countOf(centers), f.P), f.stride(), centers, next)
}

// stride is the share of the way to the plain update, which itself oscillates for p > 3.
func (f harmonicMeans) stride() float64 { return 2 / f.P }

func (f harmonicMeans) evaluator(p *Problem) evaluator {
	harmonic := p.scanner.NewHarmonic(p.k, f.P)
	harmonic.Cancel = p.ctx.Done()
	s := p.newStepper(harmonic)
	s.stride = f.stride()
	s.leastGain = 1e-10
	return s
}
