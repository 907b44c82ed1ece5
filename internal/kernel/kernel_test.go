package kernel

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// A scene is a block of points and some centres, the first of which lies on a point.
type scene struct {
	d, k    int
	x       []float64
	centers []float64
	list    []int32
	weights *[Block]float64 // the last few are 0, as in a last block
}

func scenes() (all []scene) {
	r := repro.NewRand(1)
	draw := func(n int) []float64 {
		values := make([]float64, n)
		for i := range values {
			values[i] = math.Round(8*r.Normal()) / 3 // with ties
		}
		return values
	}
	for _, d := range []int{1, 2, 3, 17} {
		for _, k := range []int{1, 2, 5, 9} {
			s := scene{d: d, k: k, x: draw(Block * d), centers: draw(k * d), weights: new([Block]float64)}
			copy(s.centers, s.point(3))
			for j := range int32(k) {
				s.list = append(s.list, j)
			}
			for i := range Block - 3 {
				s.weights[i] = 1
			}
			all = append(all, s)
		}
	}
	return all
}

func (s scene) point(i int) (point []float64) {
	for t := range s.d {
		point = append(point, s.x[t*Block+i])
	}
	return point
}

// squares returns the squared distances from point i to the centres.
func (s scene) squares(i int) (squares []float64) {
	for center := range slices.Chunk(s.centers, s.d) {
		sum := 0.0
		for t, v := range s.point(i) {
			sum = math.FMA(center[t]-v, center[t]-v, sum)
		}
		squares = append(squares, sum)
	}
	return squares
}

func (s scene) sum(term func(squares []float64) float64) (total float64) {
	for i, weight := range s.weights {
		total += weight * term(s.squares(i))
	}
	return total
}

func powerSum(squares []float64, exponent float64) (total float64) {
	for _, square := range squares {
		total += math.Pow(square, exponent)
	}
	return total
}

const guardLength, guardValue = 64, -12345.0

// guarded returns zeros that are followed by a guard, which the test checks at its end.
func guarded(t *testing.T, n int) []float64 {
	t.Helper()
	guard := slices.Repeat([]float64{guardValue}, guardLength)
	all := append(make([]float64, n, n+guardLength), guard...)
	t.Cleanup(func() {
		if !slices.Equal(all[n:], guard) {
			t.Error("a kernel wrote past the end of a slice")
		}
	})
	return all[:n:n]
}

// onEveryPath runs a check, and requires that what it returns has the same bits on every path.
func onEveryPath(t *testing.T, check func(t *testing.T, p Path, s scene, work *Work) []any) {
	t.Helper()
	for _, s := range scenes() {
		var plain []any
		for _, p := range Paths() {
			t.Run(fmt.Sprintf("%v/d=%d/k=%d", p, s.d, s.k), func(t *testing.T) {
				got := check(t, p, s, (*Work)(guarded(t, len(Work{}))))
				if p == Go {
					plain = got
				} else if !reflect.DeepEqual(got, plain) {
					t.Errorf("got %v; plain Go gives %v", got, plain)
				}
			})
		}
	}
}

func expectClose(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-12*max(1, math.Abs(want))) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func rowTotal(sums []float64, row int) float64 { return Total((*[Lanes]float64)(sums[row*Lanes:])) }

func TestCosts(t *testing.T) {
	onEveryPath(t, func(t *testing.T, p Path, s scene, work *Work) []any {
		var squares, roots [Lanes]float64
		p.Cost(s.x, s.d, s.centers, s.list, s.weights, work, &squares)
		p.RootCost(s.x, s.d, s.centers, s.list, s.weights, work, &roots)
		expectClose(t, "Cost", Total(&squares), s.sum(slices.Min))
		expectClose(t, "RootCost", Total(&roots), s.sum(func(q []float64) float64 { return math.Sqrt(slices.Min(q)) }))
		return []any{squares, roots}
	})
}

func TestNearestTakesTheFirstOnATie(t *testing.T) {
	onEveryPath(t, func(t *testing.T, p Path, s scene, work *Work) []any {
		var old, labels [Block]int32
		same := p.Nearest(s.x, s.d, s.centers, s.list, &old, &labels, work)
		for i, label := range labels {
			least := slices.Min(s.squares(i))
			want := slices.Index(s.squares(i), least)
			if int(label) != want || work[i] != least || same>>i&1 != bit(want == 0) {
				t.Errorf("point %d: got centre %d at %v, want %d at %v", i, label, work[i], want, least)
			}
		}
		return []any{labels, same}
	})
}

func TestRivals(t *testing.T) {
	onEveryPath(t, func(t *testing.T, p Path, s scene, work *Work) []any {
		const leave, join = 2, 0.5
		var labels, rivals [Block]int32 // every point is in cluster 0
		factors := slices.Repeat([]float64{leave, join}, s.k)
		gains := p.Rivals(s.x, s.d, s.centers, s.list, factors, &labels, &rivals, work)
		for i := range Block {
			squares := s.squares(i)
			own, other := leave*squares[0], join*slices.Min(append(squares[1:], math.Inf(1)))
			if work[i] != own || work[Block+i] != other || gains>>i&1 != bit(other < own) {
				t.Errorf("point %d: got prices %v and %v, want %v and %v", i, work[i], work[Block+i], own, other)
			}
		}
		return []any{rivals, gains}
	})
}

// In a box of no width, exactly the centres as near as the anchor contend.
func TestContenders(t *testing.T) {
	onEveryPath(t, func(t *testing.T, p Path, s scene, work *Work) []any {
		var anchors []float64
		for _, c := range s.centers[:s.d] {
			anchors = append(anchors, slices.Repeat([]float64{c}, Block)...)
		}
		masks := make([]uint32, s.k)
		p.Contenders(s.x, make([]float64, len(s.x)), anchors, s.d, s.centers, s.list, 0, masks, work)
		for i := range Block {
			for j, square := range s.squares(i) {
				if masks[j]>>i&1 != bit(square <= s.squares(i)[0]) {
					t.Errorf("centre %d is judged wrongly in box %d", j, i)
				}
			}
		}
		return []any{masks}
	})
}

func TestTally(t *testing.T) {
	onEveryPath(t, func(t *testing.T, p Path, s scene, _ *Work) []any {
		old, labels := [Block]int32{1: 7, 2: 7}, [Block]int32{2: 7, 20: 7}
		sums := guarded(t, (s.d+1)*Lanes)
		var before [1]uint32
		after := p.Tally(s.x, s.d, s.centers, 7, &old, &labels, s.weights, sums, &before)
		if before[0] != 1<<1|1<<2 || after != 1<<2|1<<20 {
			t.Errorf("the members were %b, and are %b", before[0], after)
		}
		for a := range s.d {
			expectClose(t, "residual", rowTotal(sums, a), s.point(1)[a]-s.point(20)[a])
		}
		expectClose(t, "cost", rowTotal(sums, s.d), s.squares(20)[0]-s.squares(1)[0])
		return []any{sums}
	})
}

func TestCloser(t *testing.T) {
	onEveryPath(t, func(t *testing.T, p Path, s scene, _ *Work) []any {
		var sums [Lanes]float64
		old, closer := slices.Repeat([]float64{9}, Block), guarded(t, Block)
		p.Closer(s.x, s.d, 1, s.centers, old, closer, &sums)
		for i, got := range closer {
			expectClose(t, "distance", got, min(9, s.squares(i)[0]))
		}
		expectClose(t, "sum", Total(&sums), repro.Sum(closer))
		return []any{closer, sums}
	})
}

func TestInvertAndAttract(t *testing.T) {
	onEveryPath(t, func(t *testing.T, p Path, s scene, work *Work) []any {
		var labels [Block]int32
		var inverses [Block]float64
		var cost [Lanes]float64
		p.Nearest(s.x, s.d, s.centers, s.list, &labels, &labels, work)
		p.Invert(work, s.weights, &inverses, &cost)
		sums, want := guarded(t, (s.d+2)*Lanes), make([]float64, s.d+2)
		members := p.Attract(s.x, s.d, s.centers, 0, &labels, &inverses, sums)
		for i, weight := range s.weights {
			distance := math.Sqrt(s.squares(i)[0])
			switch {
			case labels[i] != 0:
			case distance == 0:
				want[1] += weight
			default:
				want[0] += weight / distance
				for a, v := range s.point(i) {
					want[2+a] += weight * (s.centers[a] - v) / distance
				}
			}
		}
		for row := range want {
			expectClose(t, fmt.Sprint("row ", row), rowTotal(sums, row), want[row])
		}
		return []any{cost, sums, members}
	})
}

func TestHarmonicAndFuzzy(t *testing.T) {
	type run func(Path, []float64, int, []float64, int, []float64, int, int,
		*[Block]float64, []float64, *Work, *[Lanes]float64)
	// All raise the sum of distance^−p to an outer power.
	for name, c := range map[string]struct {
		kernel           run
		p, outer         float64
		halves, quarters int
	}{
		"HarmonicAny":      {kernel: Path.HarmonicAny, p: 2.7, outer: -1},
		"HarmonicQuarters": {kernel: Path.HarmonicQuarters, p: 3.5, outer: -1, halves: 1, quarters: 1},
		"FuzzyAny":         {kernel: Path.FuzzyAny, p: 0.8, outer: -2.5},
		"FuzzyQuarters":    {kernel: Path.FuzzyQuarters, p: 4, outer: -0.5, halves: 2},
		"FuzzyTwo":         {kernel: Path.FuzzyTwo, p: 2, outer: -1},
	} {
		h := c.p / 2
		exponent := []float64{-h, h, h * (h + 1) / 2, h * (h + 1) * (h + 2) / 6, c.outer - 1}
		t.Run(name, func(t *testing.T) {
			onEveryPath(t, func(t *testing.T, p Path, s scene, work *Work) []any {
				var sums [Lanes]float64
				shares, pulls := guarded(t, 2*s.k*Block), guarded(t, s.k*(s.d+1)*Lanes)
				c.kernel(p, s.x, s.d, s.centers, s.k, exponent, c.halves, c.quarters, s.weights, shares, work, &sums)
				p.Pull(s.x, s.d, s.centers, s.k, shares, work, pulls)
				want := s.sum(func(squares []float64) float64 { return math.Pow(powerSum(squares, -h), c.outer) })
				expectClose(t, "cost", Total(&sums), want)
				return []any{sums, pulls}
			})
		})
	}
}
