package cluster

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/plural"
)

// A Suggestion is the k that one criterion favours.
type Suggestion struct {
	Criterion string `json:"criterion"`
	K         int    `json:"k"`
}

// The criteria for choosing k. A higher merit is better.
var criteria = []struct {
	name  string
	merit func(*Clustering) float64
}{
	{name: "silhouette", merit: func(c *Clustering) float64 { return c.Silhouette }},
	{name: "Calinski-Harabasz", merit: func(c *Clustering) float64 { return c.CalinskiHarabasz }},
	{name: "Davies-Bouldin", merit: func(c *Clustering) float64 { return -c.DaviesBouldin }},
}

// Suggestions returns the k that each criterion favours among those tried.
func (r *Result) Suggestions() []Suggestion {
	var all []Suggestion
	for _, criterion := range criteria {
		best := Suggestion{Criterion: criterion.name}
		bestMerit := math.Inf(-1)
		for _, c := range r.Clusterings {
			// A cluster for each row is perfect by Davies-Bouldin, and of no use.
			// An answer with empty clusters is one for a smaller k.
			eligible := c.K < len(c.Labels) && c.Clusters == c.K
			if eligible && criterion.merit(c) > bestMerit {
				best.K = c.K
				bestMerit = criterion.merit(c)
			}
		}
		if best.K > 0 {
			all = append(all, best)
		}
	}
	return all
}

// advice helps to choose among several k.
func (r *Result) advice() string {
	first, last := r.Clusterings[0], r.Clusterings[len(r.Clusterings)-1]
	// The criteria start at 2 clusters, and end before a cluster for each row.
	couldGoLower := first.K > 2
	couldGoHigher := !last.largestK && last.K+1 < len(last.Labels)
	var picks []string
	atEdge := false
	for _, s := range r.Suggestions() {
		picks = append(picks, fmt.Sprintf("k=%d by %s", s.K, s.Criterion))
		atEdge = atEdge || s.K == first.K && couldGoLower || s.K == last.K && couldGoHigher
	}

	var out strings.Builder
	if len(picks) > 0 {
		fmt.Fprintf(&out, "Best: %s.\n", strings.Join(picks, ", "))
	}
	if last.exact {
		fmt.Fprintf(&out, "k=%d fits exactly: the data has only %s.\n", last.K, plural.Count(last.K, "distinct point"))
	}
	if !last.exact || last.K == len(last.Labels) {
		fmt.Fprintf(&out, "Look for the k after which the %s falls only slowly.\n", r.Objective.Title())
	}
	if atEdge {
		out.WriteString("A best k is at the end of the range; try a wider one.\n")
	}
	return out.String()
}

// Warnings returns, as sentences, what a user of the result must be told.
func (r *Result) Warnings() []string {
	var warnings []string
	warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
	if r.Interrupted {
		warn("Interrupted: this is the best answer so far.")
	}
	if !r.minimised.Equal(r.Objective) {
		warn("%s minimises the %s, and is judged here by the %s.", r.Method, r.minimised.Title(), r.Objective.Title())
	}
	if !r.Interrupted && slices.ContainsFunc(r.Clusterings, func(c *Clustering) bool { return c.cutShort }) {
		warn("The budget ended before %s had run to its end once.", r.Method)
	}
	for _, c := range r.Clusterings {
		if c.Clusters < c.K {
			warn("At k=%d, only %d of the clusters %s any points; try a larger budget, or %s.",
				c.K, c.Clusters, plural.Pick(c.Clusters, "has", "have"), algorithms.Default)
		}
		if c.falseClaim != nil {
			warn("At k=%d, %s claimed a cost of %s, which is not that of its centres.%s",
				c.K, r.Method, number.Digits(*c.falseClaim, costDigits), r.impossibility(c))
		}
		if c.looseBecause != "" && !r.Interrupted {
			warn("At k=%d, the bound may be loose. %s", c.K, c.looseBecause)
		}
	}
	return warnings
}

func (r *Result) impossibility(c *Clustering) string {
	if c.Lower == nil || !r.minimised.Equal(r.Objective) {
		return ""
	}
	proved := model.Reference{Lower: *c.Lower}
	if !proved.Impossible(*c.falseClaim) {
		return ""
	}
	return " It is impossible: it lies below the proved lower bound."
}
