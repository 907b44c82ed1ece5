package repro

import (
	"math"
	"sync"
)

// The ziggurat of Marsaglia and Tsang (2000) covers half of the bell curve with
// layers of equal area. The lowest is a rectangle together with the tail.
const (
	layers    = 256
	tailStart = 3.6541528853610088
	layerArea = 0.00492867323399
)

// A ziggurat holds the width and the floor of each layer, from the lowest up.
type ziggurat struct{ widths, floors [layers + 1]float64 }

func bell(x float64) float64 { return Exp(float64(-0.5 * x * x)) }

var theZiggurat = sync.OnceValue(func() *ziggurat {
	z := new(ziggurat)
	z.widths[0] = layerArea / bell(tailStart)
	z.widths[1] = tailStart
	z.floors[1] = bell(tailStart)
	for i := 2; i < layers; i++ {
		z.floors[i] = z.floors[i-1] + layerArea/z.widths[i-1]
		z.widths[i] = math.Sqrt(-2 * Log(z.floors[i]))
	}
	z.floors[layers] = 1
	return z
})

// Normals fills dst with standard normal draws. It is many times faster than
// [Rand.Normal], whose draws the generated data sets depend on.
func (r *Rand) Normals(dst []float64) {
	z := theZiggurat()
	for i := 0; i < len(dst); {
		bits := r.Uint64()
		layer := bits % layers
		signed := float64(float64(int64(bits)>>11) * 0x1p-52) // within ±1
		x := float64(signed * z.widths[layer])
		switch {
		case math.Abs(x) < z.widths[layer+1]:
		case layer == 0:
			x = math.Copysign(r.normalTail(), x)
		case z.floors[layer]+float64(r.Float64()*(z.floors[layer+1]-z.floors[layer])) >= bell(x):
			continue // above the curve
		}
		dst[i] = x
		i++
	}
}

func (r *Rand) normalTail() float64 {
	for {
		beyond := -Log(r.Float64()) / tailStart
		if float64(beyond*beyond) < -2*Log(r.Float64()) {
			return tailStart + beyond
		}
	}
}
