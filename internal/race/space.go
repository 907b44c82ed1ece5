package race

import (
	"math"
	"slices"
	"strconv"

	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// A space maps settings to points of the unit cube, with an axis for each domain.
type space []param.Domain

// digits is the precision of a real value, relative to its range, or to itself
// on a logarithmic scale. No race could tell finer steps apart.
const digits = 3

func (s space) setting(point []float64) []string {
	setting := make([]string, len(s))
	for i, domain := range s {
		setting[i] = valueAt(domain, point[i])
	}
	return setting
}

func valueAt(d param.Domain, place float64) string {
	if d.Choices != nil {
		return d.Choices[min(len(d.Choices)-1, int(place*float64(len(d.Choices))))]
	}
	low, high := ends(d)
	value := low + float64(place*(high-low))
	if d.Log {
		value = repro.Exp(value)
	}
	value = min(max(rounded(d, value), d.Low), d.High) + 0 // -0 is 0
	if d.Whole {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'g', -1, 64)
}

// ends returns the ends of an axis on its own scale. Each whole number gets
// the stretch that rounds to it, so that the first and last are not slighted.
func ends(d param.Domain) (low, high float64) {
	low, high = d.Low, d.High
	if d.Whole {
		low, high = low-0.5, high+0.5
	}
	if d.Log {
		return repro.Log(low), repro.Log(high)
	}
	return low, high
}

func rounded(d param.Domain, value float64) float64 {
	if d.Whole {
		return math.Round(value)
	}
	kept := digits
	if !d.Log {
		kept = max(1, digits+exponent(value)-exponent(d.High-d.Low))
	}
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', kept, 64), 64) // it was just written
	return value
}

// exponent returns the power of ten of a number's first digit. It goes by the
// text, since math.Log10 differs between CPUs.
func exponent(value float64) int {
	text := strconv.FormatFloat(math.Abs(value), 'e', 0, 64)
	power, _ := strconv.Atoi(text[len("1e"):]) // it was just written
	return power
}

// within returns a setting with each value that is outside its domain replaced
// by the nearest one inside. The others are not rounded.
func (s space) within(setting []string) []string {
	inside := s.setting(s.nearest(setting))
	for i, domain := range s {
		value, err := strconv.ParseFloat(setting[i], 64)
		if err == nil && domain.Choices == nil && domain.Low <= value && value <= domain.High {
			inside[i] = setting[i]
		}
	}
	return inside
}

// nearest returns the point that is closest to a setting.
func (s space) nearest(setting []string) []float64 {
	point := make([]float64, len(s))
	for i, domain := range s {
		point[i] = placeOf(domain, setting[i])
	}
	return point
}

func placeOf(d param.Domain, text string) float64 {
	if d.Choices != nil {
		index := max(0, slices.Index(d.Choices, text))
		return (float64(index) + 0.5) / float64(len(d.Choices))
	}
	value, _ := strconv.ParseFloat(text, 64) // a numeric parameter's own value
	value = min(max(value, d.Low), d.High)
	if d.Log {
		value = repro.Log(value)
	}
	low, high := ends(d)
	return (value - low) / (high - low)
}

// spread returns points that cover each axis evenly: a Latin hypercube.
func (s space) spread(count int, rand *repro.Rand) [][]float64 {
	points := make([][]float64, count)
	for axis := range s {
		for i := range points {
			points[i] = append(points[i], (float64(i)+rand.Float64())/float64(count))
		}
		rand.Shuffle(count, func(i, j int) { points[i][axis], points[j][axis] = points[j][axis], points[i][axis] })
	}
	return points
}

// near returns a random point at about the given distance along each axis.
func (s space) near(point []float64, reach float64, rand *repro.Rand) []float64 {
	moved := slices.Clone(point)
	for axis, domain := range s {
		switch {
		case domain.Choices == nil:
			moved[axis] = min(max(point[axis]+float64(reach*rand.Normal()), 0), 1)
		case rand.Float64() < 2*reach:
			moved[axis] = rand.Float64()
		}
	}
	return moved
}
