package geometry

import (
	"math"
	"math/bits"

	"github.com/swarmbench/swarmbench/internal/kernel"
)

// A groupTrack is a worker's pass over one group with the tracker. Points are
// numbered within the group.
type groupTrack struct {
	*tracker
	worker *worker

	first, count int // slots
	points       []int32
	favourites   []int32
	upper, lower []uint16

	reach        [group]uint16 // see prices.reachOf
	due          []pointSet    // for each panel, the points that it might win
	touched      pointSet      // the points measured so far
	homeMeasured pointSet      // and those among them against their favourite's panel
	leaders      [group]leader

	bids   [group]float64 // the least price found for each point in the exact round
	priced pointSet       // the points that have a bid

	list          [group + kernel.Batch]int32
	keys          [piece * panelWidth]uint32
	least, second [piece]uint32

	measured int // points against panels
	exact    int // points against centres
}

// piece is the number of points measured in one call, whose keys stay in the first cache.
const piece = 64

// A pointSet has a bit for each point of a group.
type pointSet [block]uint32

func (s *pointSet) add(i int) { s[i/block] |= 1 << (i % block) }

func (s *pointSet) addAll(other *pointSet) {
	for b := range s {
		s[b] |= other[b]
	}
}

// A leader is the centre with the least key so far, packed so that leaders compare
// as their keys do: the key, then the panel.
type leader struct {
	rank   uint64
	second uint32 // key in the same panel
}

var noLeader = leader{rank: math.MaxUint64}

func (l leader) key() uint32 { return uint32(l.rank >> 32) }
func (l leader) panel() int  { return int(uint32(l.rank)) }

// track sets found, for each point of group g, to the centre with the least price,
// the first on a tie. A point pays to leave its home, and to join any other
// cluster. If homes is nil, it finds the nearest centres.
func (w *worker) track(g int, homes []int32) {
	if w.tracking == nil {
		w.tracking = &groupTrack{tracker: &w.tracker, worker: w}
		fill(w.tracking.leaders[:], noLeader)
	}
	t := w.tracking
	t.enter(g)
	t.loosen()
	t.measureDue()
	t.measureFavourites()
	t.elect()
	found := w.found[t.first:][:t.count]
	copy(found, t.favourites)
	if homes != nil {
		t.startFromHomes(homes[t.first:][:t.count], found)
	}
	t.decideCloseCalls(found)
	w.effort += t.effort()
}

func (t *groupTrack) enter(g int) {
	all, panels := t.tracker, len(t.panels)
	t.first = g * group
	t.count = min(group, t.worker.N-t.first)
	t.points = all.points[t.first*t.words:][:t.count*t.words]
	t.favourites = all.favourites[t.first:][:t.count]
	t.upper = all.upper[t.first:][:t.count]
	t.lower = all.lower[t.first*panels:][:group*panels]
	t.due = resized(t.due, panels)
	t.touched, t.homeMeasured, t.priced = pointSet{}, pointSet{}, pointSet{}
	t.measured, t.exact = 0, 0
}

// effort is that of the group's pass, in distances from a block to a centre that take as long.
func (t *groupTrack) effort() int {
	const perPanel, perExact, pointsPerUnit = 2, 4, 256
	return t.measured/perPanel + t.exact/perExact + t.count/pointsPerUnit + 1
}

func (t *groupTrack) lowerOf(panel int) *[group]uint16 {
	return (*[group]uint16)(t.lower[panel*group:])
}

// loosen widens the bounds by how far the centres have moved, and finds what is due.
func (t *groupTrack) loosen() {
	upper, drifts := t.upper[:len(t.favourites)], t.drifts
	reach, stretches := t.reach[:len(upper)], t.stretches[:len(drifts)]
	for i, j := range t.favourites {
		loosened := uint16(min(farAway, uint32(upper[i])+uint32(drifts[j])))
		upper[i] = loosened
		reach[i] = stretched(loosened, stretches[j])
	}
	for panel, drift := range t.panelDrifts {
		t.findDue(panel, drift)
	}
}

// findAllDue looks again, after some bounds have been tightened.
func (t *groupTrack) findAllDue() {
	for panel := range t.due {
		t.findDue(panel, 0)
	}
}

func (t *groupTrack) findDue(panel int, drift uint16) {
	blocks := ceilDiv(t.count, block)
	due := &t.due[panel]
	clear(due[blocks:])
	t.path.Age(t.lowerOf(panel)[:], t.reach[:], int(drift), t.shares[panel], due[:blocks])
	due[blocks-1] &= lowBits(t.count - (blocks-1)*block)
}

// eachPiece measures a set of points against a panel, and hands them to use a piece at a time.
func (t *groupTrack) eachPiece(panel int, set *pointSet, use func(panel int, points []int32)) {
	count := 0
	for b, todo := range set {
		for ; todo != 0; todo = withoutLowest(todo) {
			t.list[count] = int32(b*block + lowest(todo))
			count++
		}
	}
	for i := range kernel.Batch {
		t.list[count+i] = t.list[0]
	}
	t.measured += count
	for from := 0; from < count; from += piece {
		size := min(piece, count-from)
		padded := t.list[from:][:ceilDiv(size, kernel.Batch)*kernel.Batch]
		t.path.MeasurePanel(t.points, t.words, padded, t.panels[panel], t.keys[:], t.least[:], t.second[:])
		use(panel, padded[:size])
	}
}

// allDue returns the points that are due in any panel.
func (t *groupTrack) allDue() (all pointSet) {
	for panel := range t.due {
		all.addAll(&t.due[panel])
	}
	return all
}

func (t *groupTrack) measureDue() {
	for panel := range t.due {
		t.eachPiece(panel, &t.due[panel], t.tighten)
		t.touched.addAll(&t.due[panel])
	}
}

// tighten takes fresh lower bounds from the keys, and keeps each point's leader.
func (t *groupTrack) tighten(panel int, points []int32) {
	lower, grid, favourites := t.lowerOf(panel), t.grid, t.favourites
	least, seconds := t.least[:len(points)], t.second[:len(points)]
	for at, i := range points {
		i &= group - 1
		lower[i] = grid.atLeast(least[at])
		t.homeMeasured[uint32(i)/block] |= bit(uint32(favourites[i])/panelWidth == uint32(panel)) << (i & (block - 1))
		best := t.leaders[i]
		rank, second := uint64(least[at])<<32|uint64(panel), seconds[at]
		if rank < best.rank {
			best.second = second
		}
		best.rank = min(best.rank, rank)
		t.leaders[i] = best
	}
}

// measureFavourites measures a point against its favourite's panel, if another
// still might win it. Otherwise the point keeps its favourite, and is no longer touched.
func (t *groupTrack) measureFavourites() {
	t.findAllDue()
	contested := t.allDue()
	clear(t.due)
	for b, touched := range &t.touched {
		wanted := touched &^ t.homeMeasured[b]
		for todo := wanted & contested[b]; todo != 0; todo = withoutLowest(todo) {
			i := b*block + lowest(todo)
			t.due[uint32(t.favourites[i])/panelWidth].add(i)
		}
		for todo := wanted &^ contested[b]; todo != 0; todo = withoutLowest(todo) {
			t.leaders[b*block+lowest(todo)] = noLeader
		}
		t.touched[b] &^= wanted &^ contested[b]
	}
	t.measureDue()
}

// elect makes each touched point's leader its favourite.
func (t *groupTrack) elect() {
	overhangs := t.grid.overhangs[t.first:]
	for b, todo := range &t.touched {
		for ; todo != 0; todo = withoutLowest(todo) {
			i := b*block + lowest(todo)
			best := t.leaders[i]
			t.leaders[i] = noLeader
			j := int32(best.panel()*panelWidth) + int32(best.key()%panelWidth)
			t.favourites[i] = j
			t.upper[i] = t.atMost(best.key(), int(overhangs[i])+int(t.overhangs[j]))
			t.reach[i] = t.reachOf(j, t.upper[i])
			t.lowerOf(best.panel())[i] = t.atLeast(best.second)
		}
	}
}

// startFromHomes makes every point's home the centre to beat. Its favourite, if
// another, becomes a rival like the rest.
func (t *groupTrack) startFromHomes(homes, found []int32) {
	for i, home := range homes {
		if home == found[i] {
			continue
		}
		t.lowerOf(int(found[i]) / panelWidth)[i] = 0
		found[i] = home
		t.favourites[i] = home
		t.openBids(i)
	}
}

// openBids prices a point's staying with its favourite.
func (t *groupTrack) openBids(i int) {
	j := t.favourites[i]
	square := t.distance(i, j)
	t.bids[i] = t.priceOf(i, j, square)
	t.priced.add(i)
	t.upper[i] = t.above(square)
	t.reach[i] = t.reachOf(j, t.upper[i])
}

func (t *groupTrack) distance(i int, j int32) float64 {
	t.exact++
	d := t.worker.D
	return t.path.Distance(t.worker.At(t.first+i), t.seen[int(j)*d:])
}

// decideCloseCalls measures exactly every centre that the grid cannot rule out.
func (t *groupTrack) decideCloseCalls(found []int32) {
	decide := func(panel int, points []int32) {
		for at, i := range points {
			for rivals := t.rivalsOf(int(i), panel, at); rivals != 0; rivals = withoutLowest(rivals) {
				t.bid(int(i), int32(panel*panelWidth+bits.TrailingZeros32(rivals)), &found[i])
			}
		}
	}
	t.findAllDue()
	for panel := range t.due {
		t.eachPiece(panel, &t.due[panel], decide)
	}
}

// rivalsOf returns the lanes of a panel that might win point i, whose keys are at some place in the piece.
func (t *groupTrack) rivalsOf(i, panel, at int) (lanes uint32) {
	limit := uint32(math.MaxInt32) // takes in every lane that has a centre
	if t.reach[i] < farAway && t.shares[panel] > 0 {
		limit = t.keyAbove(float64(float64(t.reach[i]) * wholeShare / float64(t.shares[panel])))
	}
	for lane, key := range (*[panelWidth]uint32)(t.keys[at*panelWidth:]) {
		lanes |= bit(key <= limit) << lane
	}
	if favourite := int(t.favourites[i]); favourite/panelWidth == panel {
		lanes &^= 1 << (favourite % panelWidth)
	}
	return lanes
}

// bid lets centre j take point i from the winner so far, if its price is lower.
func (t *groupTrack) bid(i int, j int32, winner *int32) {
	if !has(t.priced[i/block], i) {
		t.openBids(i)
	}
	price := t.priceOf(i, j, t.distance(i, j))
	wins := price < t.bids[i]
	rounding := float64(t.worker.D+8) * 0x1p-51 // of two sums, each in two orders
	if math.Abs(price-t.bids[i]) <= float64(rounding*price)+0x1p-1000 {
		wins = t.winsTie(i, j, *winner)
	}
	if wins {
		t.bids[i] = price
		*winner = j
	}
}

// winsTie decides as the kernels on blocks would, between prices that are equal but for rounding.
func (t *groupTrack) winsTie(i int, j, holder int32) bool {
	d, x := t.worker.D, t.worker.At(t.first+i)
	price := t.priceOf(i, j, blockDistance(x, t.seen[int(j)*d:]))
	held := t.priceOf(i, holder, blockDistance(x, t.seen[int(holder)*d:]))
	staysHome := t.factors != nil && holder == t.favourites[i]
	return price < held || price == held && j < holder && !staysHome
}

// priceOf returns what point i pays at a squared distance from centre j.
func (t *groupTrack) priceOf(i int, j int32, square float64) float64 {
	switch {
	case t.factors == nil:
		return square
	case j == t.favourites[i]:
		return float64(square * t.factors[2*j])
	}
	return float64(square * t.factors[2*j+1])
}
