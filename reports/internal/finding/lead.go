// Package finding decides what a report has to say, as data. It holds no words:
// packages present and reports put them to each finding.
package finding

import (
	"cmp"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/compare"
)

// A Lead says who is ahead on a measure, and what the tests make of it.
type Lead struct {
	Kind Kind
	// Instance is set if the lead is that on a single instance.
	Instance *compare.Instance
	// Leaders share Best: the best mean rank or, on one instance, the best median.
	Leaders []string
	Best    float64

	// Subject is the method whose tests are told: the control, or a leader.
	Subject string
	// Beats and Trails are its significant wins and losses, and Undecided the rest.
	Beats, Trails []Margin
	Undecided     []string

	// Decided names the instances within which any pair differs significantly,
	// and BeatenOn those within which the subject loses.
	Decided, BeatenOn []string
}

// A Kind tells how much a [Lead] can say.
type Kind int

// The kinds of lead.
const (
	Tested     Kind = iota
	Alone           // there is one method
	Unshared        // no instance has every method
	AllFailed       // most runs of every method failed on the one instance
	AllTied         // the medians tie on every instance
	Untestable      // no test across so few instances could be significant
)

// A Margin is the size of the difference between the subject and another method.
type Margin struct {
	Method string
	// Size is positive if the subject is ahead. For a relative measure it is a
	// share of the larger value. It is infinite if failures decide it.
	Size  float64
	Basis Basis
}

// A Basis tells what a [Margin] is a difference of.
type Basis int

// The bases of a margin. The later ones stand in where the first gives 0.
const (
	Medians       Basis = iota // the medians; across instances, the median of their differences
	UntiedMedians              // the same, over the instances where the medians differ
	Means                      // the means on one instance
)

// Across decides the lead over all the instances that the methods share.
func Across(a *compare.Analysis) Lead {
	switch {
	case len(a.Algorithms) == 1:
		return Lead{Kind: Alone, Leaders: a.Algorithms}
	case len(a.Shared) == 0:
		return Lead{Kind: Unshared}
	case len(a.Shared) == 1:
		return Within(a, a.Instance(a.Shared[0]))
	}
	l := Lead{Leaders: Leaders(a.Ranks), Best: a.Ranks[0].Mean}
	l.Subject = cmp.Or(a.Control, l.Leaders[0])
	for _, in := range a.Instances {
		if slices.ContainsFunc(in.Pairs, compare.InstancePair.Significant) {
			l.Decided = append(l.Decided, in.Name)
		}
		if slices.ContainsFunc(in.Pairs, l.loses) {
			l.BeatenOn = append(l.BeatenOn, in.Name)
		}
	}
	switch {
	case a.Friedman.AllTied:
		l.Kind = AllTied
	case TooFewInstances(a):
		l.Kind = Untestable
	default:
		for _, rank := range a.Ranks {
			if pair := a.Pair(l.Subject, rank.Algorithm); pair != nil {
				l.add(pair.Decision, MarginAcross(a, l.Subject, rank.Algorithm))
			}
		}
	}
	return l
}

// Within decides the lead on one instance.
func Within(a *compare.Analysis, in *compare.Instance) Lead {
	if in.Leader == "" {
		return Lead{Kind: AllFailed, Instance: in}
	}
	leader := in.Cell(in.Leader)
	l := Lead{Instance: in, Leaders: []string{in.Leader}, Best: leader.Median, Subject: cmp.Or(a.Control, in.Leader)}
	byRank := func(x, y compare.Cell) int { return cmp.Compare(x.Rank, y.Rank) }
	for _, cell := range slices.SortedStableFunc(slices.Values(in.Cells), byRank) {
		if cell.Rank == leader.Rank && cell.Algorithm != in.Leader {
			l.Leaders = append(l.Leaders, cell.Algorithm)
		}
		if pair := in.Pair(l.Subject, cell.Algorithm); pair != nil {
			l.add(pair.Decision, marginWithin(a.Measure, in.Cell(l.Subject), &cell))
		}
	}
	return l
}

func (l *Lead) add(test compare.Decision, margin Margin) {
	switch {
	case test.Winner == l.Subject:
		l.Beats = append(l.Beats, margin)
	case test.Significant():
		l.Trails = append(l.Trails, margin)
	default:
		l.Undecided = append(l.Undecided, margin.Method)
	}
}

func (l *Lead) loses(p compare.InstancePair) bool {
	takesPart := p.A == l.Subject || p.B == l.Subject
	return takesPart && p.Significant() && p.Winner != l.Subject
}

// Leaders returns the methods that share the best mean rank.
func Leaders(ranks []compare.Rank) []string {
	var leaders []string
	for _, rank := range ranks {
		if rank.Mean == ranks[0].Mean {
			leaders = append(leaders, rank.Algorithm)
		}
	}
	return leaders
}

// TooFewInstances reports whether no test across instances could be significant.
func TooFewInstances(a *compare.Analysis) bool {
	return slices.ContainsFunc(a.Warnings, func(w compare.Warning) bool { return w.Kind == compare.FewInstances })
}

// MarginAcross returns the subject's median lead over the shared instances.
func MarginAcross(a *compare.Analysis, subject, other string) Margin {
	var leads []float64
	for i := range a.Instances {
		in := &a.Instances[i]
		if len(in.Missing) == 0 {
			leads = append(leads, ahead(a.Measure, in.Cell(subject).Median, in.Cell(other).Median))
		}
	}
	margin := Margin{Method: other, Size: median(leads)}
	untied := slices.DeleteFunc(leads, func(lead float64) bool { return lead == 0 })
	if margin.Size == 0 && len(untied) > 0 {
		margin.Size = median(untied)
		margin.Basis = UntiedMedians
	}
	return margin
}

func marginWithin(m compare.Measure, subject, other *compare.Cell) Margin {
	if subject.Median == other.Median {
		return Margin{Method: other.Algorithm, Size: ahead(m, subject.Mean, other.Mean), Basis: Means}
	}
	return Margin{Method: other.Algorithm, Size: ahead(m, subject.Median, other.Median)}
}

// ahead says by how much a is better than b.
func ahead(m compare.Measure, a, b float64) float64 {
	if a == b {
		return 0
	}
	lead := b - a
	if m.HigherIsBetter {
		lead = a - b
	}
	if m.Relative && !math.IsInf(lead, 0) {
		return lead / max(math.Abs(a), math.Abs(b))
	}
	return lead
}

func median(values []float64) float64 { return compare.Quantiles(values, 0.5)[0] }
