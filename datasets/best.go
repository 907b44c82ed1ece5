package datasets

import "strconv"

// The statuses of a [Best].
const (
	Proved    = "proved"    // optimal, by a published proof
	Published = "published" // equal to the best figure in print
	Found     = "found"     // the lowest of our own long searches
)

// A Best is the lowest known sum of squares of an instance.
type Best struct {
	SSE    float64
	Status string
}

// Best returns the best-known value for k clusters, if there is one. It is
// looked up by Hash, and so holds for exactly these values at this scaling.
func (in *Instance) Best(k int) (Best, bool) {
	for _, r := range records("best-known.csv") { // instance, k, sse, status, hash
		if r[4] == in.Hash && r[1] == strconv.Itoa(k) {
			sse, err := strconv.ParseFloat(r[2], 64)
			return Best{sse, r[3]}, err == nil
		}
	}
	return Best{}, false
}
