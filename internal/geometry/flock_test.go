package geometry

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/swarmbench/swarmbench/internal/kernel"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// A plainParticle follows the definition of a flock, a number at a time.
type plainParticle struct {
	position, velocity, mean []float64
	size                     int
}

func (q *plainParticle) win(point []float64, rules FlockRules) {
	q.size++
	for t, y := range point {
		q.mean[t] += (y - q.mean[t]) / float64(q.size)
		u, v := rules.Rand.Pair()
		pull := rules.ToMean*u*(q.mean[t]-q.position[t]) + rules.ToPoint*v*(y-q.position[t])
		q.velocity[t] = min(max(rules.Inertia*q.velocity[t]+pull, -rules.Limit), rules.Limit)
		q.position[t] += q.velocity[t]
	}
}

func (q *plainParticle) flee(from []float64, push float64) {
	apart := math.Sqrt(Distance(q.position, from))
	for t := range from {
		if apart > 0 {
			q.position[t] += push * (q.position[t] - from[t]) / apart
		}
	}
}

func testRules() FlockRules {
	return FlockRules{Inertia: 0.9, Limit: 0.3, ToMean: 0.7, ToPoint: 1.2, Rand: repro.NewRand(1)}
}

// testPushes are those of two epochs.
func testPushes() []float64 { return []float64{0.01, 0} }

// trainedFlock has visited the first few points in each epoch.
func trainedFlock(p *Points, centers []float64) (f *Flock, visited []int32) {
	f = p.NewFlock(len(centers)/p.D, testRules())
	for j := range f.Sizes {
		f.Set(j, centers[j*p.D:][:p.D])
	}
	for i := range int32(min(p.N, 120)) {
		visited = append(visited, i)
	}
	for _, push := range testPushes() {
		f.Begin(push)
		f.Compete(visited)
	}
	return f, visited
}

func TestFlockMatchesItsDefinition(t *testing.T) {
	eachShape(t, func(t *testing.T, p *Points, centers []float64) {
		f, visited := trainedFlock(p, centers)
		rules := testRules()
		var particles []*plainParticle
		for position := range slices.Chunk(centers, p.D) {
			particles = append(particles, &plainParticle{position: position, velocity: make([]float64, p.D)})
		}
		for _, push := range testPushes() {
			for _, q := range particles {
				q.mean, q.size = make([]float64, p.D), 0
			}
			for _, i := range visited {
				distances := distancesTo(centers, p.Row(int(i)))
				winner := particles[slices.Index(distances, slices.Min(distances))]
				winner.win(p.Row(int(i)), rules)
				for _, q := range particles {
					q.flee(winner.position, push)
				}
			}
		}
		for j, q := range particles {
			apart := Distance(f.Position(j), q.position) + Distance(f.Mean(j), q.mean)
			if f.Sizes[j] != q.size || apart > 1e-8 {
				t.Fatalf("particle %d is at %v with %d points, want %+v", j, f.Position(j), f.Sizes[j], q)
			}
		}
	})
}

func TestFlockHasTheSameBitsOnEveryPath(t *testing.T) {
	for _, s := range shapes {
		t.Run(fmt.Sprint(s), func(t *testing.T) {
			want, _ := trainedFlock(s.draw(kernel.Go))
			for _, path := range kernel.Paths()[1:] {
				got, _ := trainedFlock(s.draw(path))
				if !slices.Equal(got.particles, want.particles) || !slices.Equal(got.Winners, want.Winners) {
					t.Errorf("%v differs from plain Go", path)
				}
			}
		})
	}
}
