package discretize

// A prefixTree finds the highest prefix sum of an array that keeps changing.
// Changes are only noted, and summed up when the answer is next wanted, so many
// of them cost no more than one pass over the array.
type prefixTree struct {
	values []int64
	nodes  []prefix // a binary heap whose leaves, from len(nodes)/2, cover leafSize values each
	dirty  []bool   // by node
	queue  []int    // the dirty leaves
}

// A prefix sums up a stretch of values. The empty prefix counts towards peak.
type prefix struct{ sum, peak int64 }

const leafSize = 16

func newPrefixTree(size int) *prefixTree {
	leaves := 1
	for leaves*leafSize < size {
		leaves *= 2
	}
	return &prefixTree{
		values: make([]int64, leaves*leafSize),
		nodes:  make([]prefix, 2*leaves),
		dirty:  make([]bool, 2*leaves),
	}
}

func (t *prefixTree) add(i int, change int64) {
	t.values[i] += change
	t.markDirty(len(t.nodes)/2 + i/leafSize)
}

func (t *prefixTree) markDirty(node int) {
	if !t.dirty[node] {
		t.dirty[node] = true
		t.queue = append(t.queue, node)
	}
}

func (t *prefixTree) leaf(node int) (start int, values []int64) {
	start = (node - len(t.nodes)/2) * leafSize
	return start, t.values[start : start+leafSize]
}

// highest returns the highest sum of the values from 0 to i, and the lowest i
// that has it. If no sum is positive, it returns 0 and any i.
func (t *prefixTree) highest() (i int, sum int64) {
	t.refresh()
	node, wanted := 1, t.nodes[1].peak
	for node < len(t.nodes)/2 {
		node *= 2
		if t.nodes[node].peak != wanted {
			wanted -= t.nodes[node].sum
			node++
		}
	}
	start, values := t.leaf(node)
	for offset, v := range values {
		wanted -= v
		if wanted == 0 {
			return start + offset, t.nodes[1].peak
		}
	}
	return 0, 0
}

// refresh works up from the dirty leaves, a level at a time.
func (t *prefixTree) refresh() {
	next := 0
	for next < len(t.queue) { // which grows on the way
		node, p := t.queue[next], prefix{}
		next++
		if node >= len(t.nodes)/2 {
			_, values := t.leaf(node)
			for _, v := range values {
				p.sum += v
				p.peak = max(p.peak, p.sum)
			}
		} else {
			left, right := t.nodes[2*node], t.nodes[2*node+1]
			p = prefix{sum: left.sum + right.sum, peak: max(left.peak, left.sum+right.peak)}
		}
		t.nodes[node] = p
		t.dirty[node] = false
		if node > 1 {
			t.markDirty(node / 2)
		}
	}
	t.queue = t.queue[:0]
}
