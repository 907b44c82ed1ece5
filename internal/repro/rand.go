// Package repro holds the random numbers and elementary functions that give
// the same bits on every CPU and in every Go release. Those of package math do
// not: they use assembly on some machines and fused operations on others.
package repro

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"math/bits"
)

// Rand is a SplitMix64 generator (Steele, Lea and Flood 2014). It is small
// enough to inline, and also serves as a math/rand/v2 Source.
type Rand struct{ state uint64 }

const golden = 0x9e3779b97f4a7c15

// NewRand returns a generator. Nearby seeds give unrelated streams.
func NewRand(seed uint64) *Rand {
	r := Rand{seed}
	r.state = r.Uint64()
	return &r
}

// Seed derives a seed from a sequence of names.
func Seed(parts ...string) uint64 {
	var text []byte
	for _, part := range parts {
		text = binary.BigEndian.AppendUint64(text, uint64(len(part)))
		text = append(text, part...)
	}
	sum := sha256.Sum256(text)
	return binary.BigEndian.Uint64(sum[:])
}

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 {
	r.state += golden
	return Mix(r.state)
}

// Mix scrambles 64 bits, one to one.
func Mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Float64 returns a uniform draw strictly between 0 and 1.
func (r *Rand) Float64() float64 {
	return float64(float64(int64(r.Uint64()>>11|1)) * 0x1p-53)
}

// Pair returns two uniform draws strictly between 0 and 1, of 31 bits each,
// for less than the price of one: it scrambles the state as wyrand does.
func (r *Rand) Pair() (u, v float64) {
	r.state += golden
	high, low := bits.Mul64(r.state, r.state^0xe7037ed1a0b428db)
	z := high ^ low
	return float64(float64(int64(z>>32|1)) * 0x1p-32), float64(float64(int64(uint32(z)|1)) * 0x1p-32)
}

// IntN returns a draw from 0 to n-1, uniform to within n/2^64.
func (r *Rand) IntN(n int) int {
	high, _ := bits.Mul64(r.Uint64(), uint64(n))
	return int(high)
}

// Normal returns a standard normal draw, by Marsaglia's polar method.
func (r *Rand) Normal() float64 {
	for {
		u, v := math.FMA(2, r.Float64(), -1), math.FMA(2, r.Float64(), -1)
		s := math.FMA(u, u, float64(v*v))
		if s < 1 {
			return float64(u * math.Sqrt(-2*Log(s)/s))
		}
	}
}

// Shuffle puts n items in random order through swap.
func (r *Rand) Shuffle(n int, swap func(i, j int)) {
	for i := n - 1; i > 0; i-- {
		swap(i, r.IntN(i+1))
	}
}

// Weighted returns an index drawn in proportion to its weight, or uniformly
// if the weights add up to nothing.
func (r *Rand) Weighted(weights []float64) int {
	total := Sum(weights)
	if !(total > 0) {
		return r.IntN(len(weights))
	}
	left, last := float64(r.Float64()*total), 0
	for i, w := range weights {
		if w > 0 {
			last = i
			left -= w
			if left < 0 {
				break
			}
		}
	}
	return last
}
