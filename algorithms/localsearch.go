package algorithms

import "math"

// The kinds of descent.
const (
	// lloydDescent is the objective's own descent: for the sum of squares, Lloyd steps.
	lloydDescent = "lloyd"
	// hartiganDescent follows Lloyd steps with Hartigan sweeps. Other objectives
	// have no such sweeps, and take their own descent.
	hartiganDescent = "hartigan"
	// fastDescent overshoots Lloyd steps until they crawl, and then sweeps. Other
	// objectives take their own descent, with momentum.
	fastDescent = "fast"
)

// localSearch is the parameter of every method that descends to local optima.
type localSearch struct {
	Descent string `param:"descent" choices:"lloyd,hartigan,fast" tune:"choices" help:"kind of local search"`
}

var defaultLocalSearch = localSearch{Descent: lloydDescent}

// toOptimum is the rule of a whole descent.
func (l localSearch) toOptimum() descentRule {
	return descentRule{kind: l.Descent, steps: longestDescent, empty: refillEmpty, propose: true}
}

// A descentRule says how a descent goes, and how far.
type descentRule struct {
	kind      string  // empty means lloydDescent
	steps     int     // at most
	tolerance float64 // if positive, a step that gains no more is the last
	bar       float64 // if positive, give up once the cost will plainly stay above it
	empty     emptyRule
	plain     bool // take the objective's plain update, whole, even where it loses
	propose   bool // every gain, as it comes
}

// emptyRule says what a Lloyd step does with a cluster that has no points.
type emptyRule bool

const (
	keepEmpty   emptyRule = false // it keeps its centre
	refillEmpty emptyRule = true  // it takes the point farthest from its centre
)

const (
	// longestDescent ends a descent that rounding has sent round in a circle.
	longestDescent = 100_000
	// A descent rarely has more to gain than this many times its last step.
	hope = 6
	// noise is the relative change in a cost that rounding could explain.
	noise = 1e-12
)

// improves reports whether cost is lower than old by more than noise.
func improves(cost, old float64) bool { return cost < old*(1-noise) }

// satisfied reports whether a step's gain is within the rule's tolerance.
func (r descentRule) satisfied(gain float64) bool {
	return r.tolerance > 0 && math.Abs(gain) <= r.tolerance
}

// hopeless reports whether a descent that has just gained so much will stay
// above the bar, even with some further gain by other means.
func (r descentRule) hopeless(cost, gain, further float64) bool {
	return r.bar > 0 && cost-r.bar > float64(hope*gain)+further
}

// reached proposes where a descent has come to, if its rule says so.
func (p *Problem) reached(centers []float64, cost float64, rule descentRule) {
	if rule.propose && len(centers) == p.k*p.scanner.D {
		p.Propose(centers, cost)
	}
}
