package external

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/algorithms"
)

// A costFunction may move the centres that it is given.
type costFunction func(centers []float64) float64

// proposes reports whether a message offers an answer.
func (m message) proposes() bool { return m.carriesAnswer() || m.verb == "fitness" }

func (m message) carriesAnswer() bool {
	return m.verb == "centers" || m.verb == "labels" || m.verb == "clusters"
}

func (m message) carriesCandidates() bool {
	return m.verb == "evaluate" || m.verb == "fitness" || m.verb == "refine"
}

// respond does what a message asks of the problem. The objective is that of a request which names none.
func respond(p *algorithms.Problem, m message, objective algorithms.Objective) (reply matrix, err error) {
	switch {
	case m.carriesAnswer():
		if err := propose(p, m); err != nil {
			return matrix{}, fmt.Errorf("%w: %.80q: %w", algorithms.ErrInvalid, m.line, err)
		}
	case m.carriesCandidates():
		reply, err = evaluate(p, m, objective)
	case m.verb == "charge":
		err = charge(p, m.args)
	default:
		return matrix{}, strayError(m.line, "centers, labels, clusters, fitness, evaluate, refine, charge or done")
	}
	if err != nil {
		return matrix{}, fmt.Errorf("%.80q: %w", m.line, err)
	}
	return reply, nil
}

func charge(p *algorithms.Problem, args []string) error {
	if len(args) != 1 || count(args[0]) < 0 {
		return errors.New("write charge DISTANCES, with a whole number")
	}
	p.Charge(count(args[0]))
	return nil
}

// evaluate answers a batch in order, so those that the budget misses come last.
func evaluate(p *algorithms.Problem, m message, objective algorithms.Objective) (matrix, error) {
	_, d := p.Dims()
	if m.cols != p.K()*d {
		return matrix{}, fmt.Errorf("wrong shape: each row must be one candidate of k·d = %d numbers", p.K()*d)
	}
	var cost costFunction
	var err error
	switch m.verb {
	case "fitness":
		cost, err = fitness(p, m.args)
	case "refine":
		cost, err = descent(p, m.args, objective)
	default:
		objective, err = namedObjective(m.args, objective)
		cost = func(centers []float64) float64 { return p.CostUnder(objective, centers) }
	}
	if err != nil {
		return matrix{}, err
	}
	return answerEach(m, cost), nil
}

// fitness evaluates and proposes in one, which saves an optimiser a message for each improvement.
func fitness(p *algorithms.Problem, args []string) (costFunction, error) {
	if len(args) > 0 {
		return nil, errors.New("fitness is always the method's objective; use evaluate for another")
	}
	if !p.Objective().Known() {
		return nil, fmt.Errorf("only the program can compute the objective that it declared, %s", p.Objective())
	}
	return func(centers []float64) float64 {
		cost := p.Cost(centers)
		p.Propose(centers, cost)
		return cost
	}, nil
}

// descent reads the arguments of refine.
func descent(p *algorithms.Problem, args []string, objective algorithms.Objective) (costFunction, error) {
	if len(args) == 0 || count(args[0]) < 1 {
		return nil, errors.New("the shape must be followed by the most steps to take, at least 1")
	}
	steps := count(args[0])
	objective, err := namedObjective(args[1:], objective)
	if err != nil {
		return nil, err
	}
	if !objective.HasDescent() {
		return nil, fmt.Errorf("%s has no descent to refine with; name an objective that has, such as sse", objective)
	}
	return func(centers []float64) float64 { return p.DescendUnder(objective, centers, steps) }, nil
}

// namedObjective reads an objective as --objective takes it, or as version 1 wrote one: "khm 3.5".
func namedObjective(args []string, otherwise algorithms.Objective) (algorithms.Objective, error) {
	if len(args) == 0 {
		return otherwise, nil
	}
	name, _ := cutWord(args[0])
	switch {
	case len(args) == 1:
		return algorithms.ParseObjective(name)
	case len(args) == 2 && name == algorithms.KHM:
		return algorithms.ParseObjective(name + ":p=" + args[1])
	}
	return algorithms.Objective{}, errors.New("the objective must be one word, such as sse or khm:p=3")
}

// refusal is the reply to a message that comes after its trial.
func refusal(m message) matrix {
	if !m.carriesCandidates() {
		return matrix{}
	}
	return answerEach(m, func([]float64) float64 { return math.Inf(1) })
}

// answerEach gives each candidate a row: its cost, and after refine its centres.
func answerEach(m message, cost costFunction) matrix {
	var values []float64
	for candidate := range slices.Chunk(m.values, m.cols) {
		values = append(values, cost(candidate))
		if m.verb == "refine" {
			values = append(values, candidate...)
		}
	}
	return matrix{rows: m.rows, cols: len(values) / m.rows, values: values}
}
