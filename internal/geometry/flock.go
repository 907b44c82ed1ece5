package geometry

import (
	"math"

	"github.com/swarmbench/swarmbench/internal/kernel"
)

// A Flock is k particles stored across the lanes, for a method that visits one
// point at a time and so cannot use blocks.
type Flock struct {
	path       kernel.Path
	k, d, rows int
	particles  []float64
	indices    []float64
	distances  []float64
}

// NewFlock returns k particles at the origin.
func (p *Points) NewFlock(k int) *Flock {
	rows := ceilDiv(k, lanes)
	f := &Flock{p.Path, k, p.D, rows, make([]float64, rows*lanes*p.D), make([]float64, rows*lanes), make([]float64, rows*lanes)}
	for j := range f.indices {
		f.indices[j] = float64(j)
	}
	return f
}

func (f *Flock) particle(j int) []float64 { return f.particles[j&^(lanes-1)*f.d+j&(lanes-1):] }

// Get copies the position of particle j to dst.
func (f *Flock) Get(dst []float64, j int) {
	particle := f.particle(j)
	for t := range dst {
		dst[t] = particle[t*lanes]
	}
}

// Set moves particle j.
func (f *Flock) Set(j int, position []float64) {
	particle := f.particle(j)
	for t, v := range position {
		particle[t*lanes] = v
	}
}

// Nearest returns the particle nearest to a point, the first on a tie.
func (f *Flock) Nearest(point []float64) int { return f.Advance(none, point, 0, point) }

// Advance moves the winner, pushes every other particle straight away from its
// new position, and returns the particle that is then nearest to the next point.
func (f *Flock) Advance(winner int, moved []float64, push float64, next []float64) int {
	moved, next = moved[:f.d], next[:f.d]
	if push > 0 {
		f.path.PlaceAndRepel(f.particles, f.indices, f.rows, f.d, float64(winner), moved, push, next, f.distances)
	} else {
		f.path.Place(f.particles, f.indices, f.rows, f.d, float64(winner), moved, 0, next, f.distances)
	}
	// Distances order as their bits do, and integers compare without a branch.
	nearest, least := 0, uint64(math.MaxUint64)
	for j, distance := range f.distances[:f.k] {
		if bits := math.Float64bits(distance); bits < least {
			nearest, least = j, bits
		}
	}
	return nearest
}
