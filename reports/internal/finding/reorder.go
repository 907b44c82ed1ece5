package finding

import "slices"

// A Reorder says how the order of the methods changes when a study is read in
// another way. It describes, and tests nothing.
type Reorder struct {
	// Leaders are first under the other reading. NewLeader says that none of
	// them was first before, and SameLeaders that just these were.
	Leaders                []string
	NewLeader, SameLeaders bool
	// Swaps lists the pairs that change places. A tie that breaks or forms is none.
	Swaps []Swap
	// Furthest is the largest change of place, the first of them if several tie.
	Furthest Move
}

// A Move is a method's change of place. Methods that tie share the better place.
type Move struct {
	Method   string
	From, To int
}

func (m Move) length() int { return max(m.To-m.From, m.From-m.To) }

// A Swap is one method moving from behind another to ahead of it.
type Swap struct{ Ahead, Behind string }

// Reordered compares two scores of the same methods, of which less is better.
func Reordered(methods []string, before, after map[string]float64) Reorder {
	r := Reorder{Leaders: lowest(methods, after)}
	formerly := lowest(methods, before)
	r.SameLeaders = slices.Equal(r.Leaders, formerly)
	r.NewLeader = !slices.ContainsFunc(r.Leaders, func(method string) bool { return slices.Contains(formerly, method) })
	for _, a := range methods {
		move := Move{Method: a, From: place(a, before), To: place(a, after)}
		if move.length() > r.Furthest.length() {
			r.Furthest = move
		}
		for _, b := range methods {
			if before[a] > before[b] && after[a] < after[b] {
				r.Swaps = append(r.Swaps, Swap{Ahead: a, Behind: b})
			}
		}
	}
	return r
}

func place(method string, score map[string]float64) int {
	ahead := 0
	for _, other := range score {
		if other < score[method] {
			ahead++
		}
	}
	return ahead + 1
}

func lowest(methods []string, score map[string]float64) []string {
	var first []string
	for _, method := range methods {
		switch {
		case first == nil || score[method] < score[first[0]]:
			first = []string{method}
		case score[method] == score[first[0]]:
			first = append(first, method)
		}
	}
	return first
}
