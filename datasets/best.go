package datasets

import "strconv"

// The statuses of a best-known value.
const (
	Proved    = "proved"    // optimal, by a published proof
	Published = "published" // equal to the best figure in print
	Found     = "found"     // the lowest of our own long searches
)

// The columns of best-known.csv, after the instance's name.
const (
	bestK = iota + 1
	bestObjective
	bestCost
	bestStatus
	bestHash
)

// BestUnder returns the lowest known cost of k clusters, if there is one, under
// an objective spelled with all its parameters, such as "khm:p=3.5". It is looked
// up by Hash, and so holds for exactly these values at this scaling.
func (in *Instance) BestUnder(objective string, k int) (cost float64, status string, ok bool) {
	for _, r := range records("best-known.csv") {
		if r[bestHash] == in.Hash && r[bestK] == strconv.Itoa(k) && r[bestObjective] == objective {
			cost, err := strconv.ParseFloat(r[bestCost], 64)
			return cost, r[bestStatus], err == nil
		}
	}
	return 0, "", false
}

// A Best is the lowest known sum of squares of an instance.
type Best struct {
	SSE    float64
	Status string
}

// Best is BestUnder the sum of squares.
func (in *Instance) Best(k int) (Best, bool) {
	sse, status, ok := in.BestUnder("sse", k)
	return Best{SSE: sse, Status: status}, ok
}
