package geometry

import (
	"math"
	"math/bits"

	"github.com/swarmbench/swarmbench/internal/kernel"
)

// With many attributes boxes rule out little. Assign and Sweep then screen centres
// in single precision, and measure exactly only the calls too close for that.
const (
	fewestAttributesToScreen = 12
	mostCentersToScreen      = 1 << 15 // so that votes cannot overflow
	farthestCenterToScreen   = 1e3     // in diagonals of the bounding box
)

// A frame centres and scales the points, so that single precision suits them.
type frame struct {
	origin []float64
	scale  float64
	radii  []float64 // of each block about the origin, scaled
}

func (p *Points) measureFrame() {
	const shortestDiagonal = 1e-100
	if p.D < fewestAttributesToScreen || p.blocks < fewestBlocksToSift {
		return
	}
	f := &p.frame
	f.origin = make([]float64, p.D)
	for b := range p.blocks {
		for t, v := range p.At(b * block) {
			f.origin[t] += v / float64(p.blocks)
		}
	}
	f.scale = 1 / max(math.Sqrt(Distance(p.Low, p.High)), shortestDiagonal)
	f.radii = make([]float64, p.blocks)
	work, labels := new(kernel.Work), new([block]int32)
	onlyOrigin := []int32{0}
	for b := range f.radii {
		p.Path.Nearest(p.block(b), p.D, f.origin, onlyOrigin, labels, labels, work)
		_, farthest := extremes(work[:block])
		f.radii[b] = math.Sqrt(farthest) * f.scale
	}
}

// A screen is the centres of one pass, as kernel.Screen takes them.
type screen struct {
	on      bool
	fewest  int // centres in a list, to pay for converting a block
	centers []float32
	radius  float64 // the greatest length of a centre
}

func (s *Scanner) prepareScreen(centers []float64) {
	s.needBlocks()
	d, k := s.D, len(centers)/s.D
	s.screen.fewest = 8 + 128/d // as timed
	possible := s.Path != kernel.Go && s.frame.origin != nil && k <= mostCentersToScreen
	s.screen.on = possible && k >= s.screen.fewest
	if !s.screen.on {
		return
	}
	s.screen.centers = resized(s.screen.centers, k*(d+1))
	s.screen.radius = 0
	for j := range k {
		s.updateScreen(j, centers[j*d:][:d])
	}
}

func (s *Scanner) updateScreen(j int, center []float64) {
	if !s.screen.on {
		return
	}
	narrow := s.screen.centers[j*(s.D+1):][:s.D+1]
	square := 0.0
	for t, origin := range s.frame.origin {
		c := (center[t] - origin) * s.frame.scale
		narrow[t+1] = float32(-2 * c)
		square += float64(c * c)
	}
	narrow[0] = float32(square)
	s.screen.radius = max(s.screen.radius, math.Sqrt(square))
	s.screen.on = s.screen.radius < farthestCenterToScreen
}

// screenSpace is a worker's scratch space for screening.
type screenSpace struct {
	narrow, scores []float32
	list           []int32
	votes          [block]uint32
}

func (w *worker) screens(list []int32) bool {
	return w.screen.on && len(list) >= w.screen.fewest
}

// screenError bounds how far apart two scores of a point in block b may be, and
// yet be in the wrong order.
func (w *worker) screenError(b int, slack float64) float64 {
	const (
		singleRounding = 0x1p-23 * 1.1 // either of two scores may be off
		doubleRounding = 0x1p-50       // and so may the exact kernel
		underflow      = 1e-30
	)
	x, c := w.frame.radii[b], w.screen.radius
	largestScore := (2*x+c)*c + slack*(x+c)*(x+c)
	roundings := float64(w.D + 8) // a score is d+1 terms, each rounded a few times
	return roundings*(singleRounding*largestScore+doubleRounding*x*x) + underflow
}

// vote labels the points of a block for which one centre is nearest by more
// than the slack, and returns the others.
func (w *worker) vote(b int, list []int32, slack float64, labels *[block]int32) (unsure uint32) {
	s := &w.screening
	padding := -len(list) & 3 // to a multiple of four
	s.list = append(s.list[:0], list...)
	s.list = append(s.list, list[:padding]...)
	s.narrow = resized(s.narrow, block*w.D)
	s.scores = resized(s.scores, block*len(s.list))
	w.Path.Screen(w.block(b), w.D, w.frame.origin, w.frame.scale, w.screen.centers, s.list, len(list),
		float32(w.screenError(b, slack)), float32(slack), s.narrow, s.scores, &s.votes)
	for i, votes := range &s.votes {
		labels[i] = int32(votes - kernel.Vote)
		unsure |= bit(votes >= 2*kernel.Vote) << i
	}
	return unsure
}

// voters returns the listed centres that voted for some points, or that are
// their old labels.
func (w *worker) voters(list []int32, points uint32, old *[block]int32) []int32 {
	s := &w.screening
	limits := inBlock(s.narrow, 0)
	s.list = s.list[:0]
	for at, j := range list {
		scores := inBlock(s.scores, at)
		var voted uint32
		for todo := points; todo != 0; todo = withoutLowest(todo) {
			i := lowest(todo)
			voted |= bit(scores[i] <= limits[i]) | bit(old[i] == j)
		}
		if voted != 0 {
			s.list = append(s.list, j)
		}
	}
	return s.list
}

func equalLabels(a, b *[block]int32) (equal uint32) {
	for i := block - 1; i >= 0; i-- {
		equal = equal<<1 | bit(a[i] == b[i])
	}
	return equal
}

// nearest is kernel.Nearest, screened where that pays.
func (w *worker) nearest(b int, list []int32, old, labels *[block]int32) (same uint32) {
	if !w.screens(list) {
		return w.Path.Nearest(w.block(b), w.D, w.centers, list, old, labels, w.work)
	}
	unsure := w.vote(b, list, 0, labels)
	if unsure != 0 {
		w.Path.Nearest(w.block(b), w.D, w.centers, w.voters(list, unsure, old), old, &w.other, w.work)
	}
	for ; unsure != 0; unsure = withoutLowest(unsure) {
		i := lowest(unsure)
		labels[i] = w.other[i]
	}
	return equalLabels(old, labels)
}

// rivals is kernel.Rivals, screened where that pays.
func (w *worker) rivals(b int, list []int32, slack float64, labels, rivals *[block]int32) (gains uint32) {
	if !w.screens(list) {
		return w.Path.Rivals(w.block(b), w.D, w.centers, list, w.factors, labels, rivals, w.work)
	}
	unsure := w.vote(b, list, slack, rivals)
	restless := unsure | ^equalLabels(labels, rivals)
	if restless == 0 {
		return 0
	}
	// With more, finding the voters costs more than it saves.
	if bits.OnesCount32(restless) <= w.D/2 {
		list = w.voters(list, restless, labels)
	}
	return restless & w.Path.Rivals(w.block(b), w.D, w.centers, list, w.factors, labels, rivals, w.work)
}
