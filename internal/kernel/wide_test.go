package kernel

import (
	"math"
	"slices"
	"testing"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// longest returns a random vector as long as Round allows.
func longest(r *repro.Rand, d int) []float64 {
	x := drawn(d, r.Normal)
	scale := LongestRounded / math.Sqrt(Go.Distance(x, make([]float64, d)))
	for t := range x {
		x[t] *= scale
	}
	return x
}

func TestKeysAreHalfTheSquaredDistances(t *testing.T) {
	const centers = PanelWidth - 1
	r := repro.NewRand(1)
	for _, p := range Paths() {
		for _, d := range []int{1, 20, 47, 200} {
			words, origin, x := Words(d), make([]float64, d), longest(r, d)
			point, rounded, panel := make([]int32, words), make([]int32, words), make([]int32, PanelWidth*words)
			p.Round(x, origin, 1, point)
			panel[centers] = NoCenter
			var halves [centers]float64
			for lane := range halves {
				center := longest(r, d)
				p.Round(center, origin, -1, rounded)
				for i, word := range rounded {
					panel[i*PanelWidth+lane] = word
				}
				for i := range x {
					halves[lane] += math.Pow(math.Round(x[i])-math.Round(center[i]), 2) / 2
				}
			}
			keys, least, second := make([]uint32, Batch*PanelWidth), make([]uint32, Batch), make([]uint32, Batch)
			p.MeasurePanel(point, words, make([]int32, Batch), panel, keys, least, second)
			for lane, half := range halves {
				if int(keys[lane]%PanelWidth) != lane || math.Abs(float64(keys[lane])-half) > PanelWidth {
					t.Errorf("%v, d=%d: lane %d has the key %d for %v", p, d, lane, keys[lane], half)
				}
			}
			ranked := slices.Sorted(slices.Values(keys[:PanelWidth]))
			if least[0] != ranked[0] || second[0] != ranked[1] || keys[centers] != ranked[centers] {
				t.Errorf("%v, d=%d: %d and %d lead the keys %v", p, d, least[0], second[0], keys[:PanelWidth])
			}
		}
	}
}

func TestAccount(t *testing.T) {
	r := repro.NewRand(1)
	for _, p := range Paths() {
		for d := 1; d < 3*Block; d += 5 {
			x, center, residual := drawn(d, r.Normal), drawn(d, r.Normal), drawn(d, r.Normal)
			want, square := slices.Clone(residual), 0.0
			for i := range x {
				want[i] -= x[i] - center[i]
				square += (x[i] - center[i]) * (x[i] - center[i])
			}
			expectClose(t, "Distance", p.Distance(x, center), square)
			expectClose(t, "Account", p.Account(x, center, -1, residual), square)
			if !slices.Equal(residual, want) {
				t.Errorf("%v, d=%d: wrong residual", p, d)
			}
		}
	}
}
