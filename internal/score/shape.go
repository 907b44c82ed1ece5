package score

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/internal/geometry"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// Shape holds the measures of a partition that need no classes.
type Shape struct {
	// DaviesBouldin is the index of Davies and Bouldin (1979). Lower is better.
	DaviesBouldin float64
	// CalinskiHarabasz is the variance ratio of Caliński and Harabasz (1974).
	// Higher is better.
	CalinskiHarabasz float64
	// Sim is the mean over the clusters of the mean squared distance to the
	// cluster's mean, and Diff the sum of the distances between pairs of means
	// (Liu, Ye and Liu 2015).
	Sim, Diff float64
}

// A spread is one cluster, and how far its points lie from its mean.
type spread struct {
	mean    []float64
	rest    []float64 // what the exact mean has beyond that, or nil if it does not matter
	size    float64
	squares float64 // the sum of the squared distances
	radius  float64 // the mean distance
}

// spreads describes the clusters that have any points.
func (p *Partition) spreads() []spread {
	all := make([]spread, len(p.sizes))
	for i, square := range p.squaresToMeans() {
		cluster := &all[p.labels[i]]
		cluster.squares += square
		cluster.radius += math.Sqrt(square)
	}
	for i, size := range p.sizes {
		all[i].mean = p.means[i]
		all[i].size = float64(size)
		all[i].radius /= float64(max(1, size))
	}
	p.refineDistant(all)
	return slices.DeleteFunc(all, func(cluster spread) bool { return cluster.size == 0 })
}

// refineDistant measures again each cluster that lies so far from the origin that
// the rounding of its mean would show in the first ten digits of a score.
func (p *Partition) refineDistant(clusters []spread) {
	const distantRadii = 1e6
	limit := distantRadii * usualRadius(clusters, len(p.labels))
	isDistant := func(v float64) bool { return math.Abs(v) > limit }
	var members [][]int
	for i := range clusters {
		if !slices.ContainsFunc(clusters[i].mean, isDistant) {
			continue
		}
		if members == nil {
			members = groupRows(p.labels)
		}
		clusters[i].refine(p.points, members[i])
	}
}

// usualRadius is the median, over the points, of the radius of a point's cluster.
func usualRadius(clusters []spread, points int) float64 {
	byRadius := slices.Clone(clusters)
	slices.SortFunc(byRadius, func(a, b spread) int { return cmp.Compare(a.radius, b.radius) })
	left := float64(points) / 2
	for _, cluster := range byRadius {
		left -= cluster.size
		if left < 0 {
			return cluster.radius
		}
	}
	return 0
}

// refine measures a cluster's rows about their exact mean.
func (s *spread) refine(points *mat.Dense, rows []int) {
	s.rest = make([]float64, len(s.mean))
	for _, row := range rows {
		addOffset(s.rest, points.RawRowView(row), s.mean)
	}
	for j := range s.rest {
		s.rest[j] /= s.size
	}
	s.squares, s.radius = 0, 0
	for _, row := range rows {
		point := spread{mean: points.RawRowView(row)}
		squared := s.squareTo(&point)
		s.squares += squared
		s.radius += math.Sqrt(squared)
	}
	s.radius /= s.size
}

// squareTo returns the squared distance between two means.
func (s *spread) squareTo(other *spread) float64 {
	if s.rest == nil && other.rest == nil {
		return geometry.Distance(s.mean, other.mean)
	}
	sum := 0.0
	for j, v := range s.mean {
		sum += square((v - other.mean[j]) + (s.restIn(j) - other.restIn(j)))
	}
	return sum
}

func (s *spread) restIn(attribute int) float64 {
	if s.rest == nil {
		return 0
	}
	return s.rest[attribute]
}

// Shape measures the partition in one sweep over its points, and one over the
// pairs of its clusters.
func (p *Partition) Shape() Shape {
	nan := math.NaN()
	clusters := p.spreads()
	worstOverlap := make([]float64, len(clusters))
	var within, between, sim, diff float64
	for i, a := range clusters {
		if p.cancelled() {
			return Shape{DaviesBouldin: nan, CalinskiHarabasz: nan, Sim: nan, Diff: nan}
		}
		within += a.squares
		sim += a.squares / a.size
		for j := range i {
			b := &clusters[j]
			squared := a.squareTo(b)
			between += float64(a.size * b.size * squared)
			distance := math.Sqrt(squared)
			diff += distance
			if distance == 0 {
				continue
			}
			overlap := (a.radius + b.radius) / distance
			if overlap > worstOverlap[i] {
				worstOverlap[i] = overlap
			}
			if overlap > worstOverlap[j] {
				worstOverlap[j] = overlap
			}
		}
	}

	n, k := float64(len(p.labels)), float64(len(clusters))
	shape := Shape{DaviesBouldin: nan, CalinskiHarabasz: nan, Sim: sim / k, Diff: diff}
	if k > 1 {
		shape.DaviesBouldin = repro.Sum(worstOverlap) / k
	}
	if k > 1 && within > 0 {
		shape.CalinskiHarabasz = between / n / (k - 1) / (within / (n - k))
	}
	return shape
}
