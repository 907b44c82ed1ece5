package external

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/geometry"
)

// respond does what a message asks of the problem.
func respond(p *algorithms.Problem, m message) (reply matrix, proposed bool, err error) {
	switch m.verb {
	case "centers", "labels":
		if err := propose(p, m); err != nil {
			return reply, false, fmt.Errorf("%w: %.80q: %w", algorithms.ErrInvalid, m.line, err)
		}
		proposed = true
	case "evaluate", "refine":
		reply, err = evaluate(p, m)
	case "charge":
		if len(m.args) != 1 || count(m.args[0]) < 0 {
			err = errors.New("write charge DISTANCES, with a whole number")
		} else {
			p.Charge(count(m.args[0]))
		}
	default:
		return reply, false, strayError(m.line, "centers, labels, evaluate, refine, charge or done")
	}
	if err != nil {
		err = fmt.Errorf("%.80q: %w", m.line, err)
	}
	return reply, proposed, err
}

func propose(p *algorithms.Problem, m message) error {
	objective, err := strconv.ParseFloat(strings.Join(m.args, " "), 64)
	if err != nil || !(objective > math.Inf(-1)) {
		return errors.New("the shape must be followed by the objective, which is a number or inf")
	}
	centers := m.values
	if _, d := p.Dims(); m.verb == "labels" {
		if centers, err = means(p, m.matrix); err != nil {
			return err
		}
	} else if m.rows != p.K() || m.cols != d {
		return fmt.Errorf("wrong shape: the centres must be k × d, which is %d × %d", p.K(), d)
	}
	if !geometry.Usable(centers) {
		return errors.New("the centres hold NaN, Inf or a value beyond 1e120")
	}
	p.Propose(centers, objective)
	return nil
}

// means turns labels into centres. The labels may start at 0 or 1 or anywhere
// else. Clusters that have no points repeat the first, and so win none.
func means(p *algorithms.Problem, labels matrix) ([]float64, error) {
	n, d := p.Dims()
	if len(labels.values) != n || min(labels.rows, labels.cols) != 1 {
		return nil, fmt.Errorf("wrong shape: the labels must be n × 1, which is %d × 1", n)
	}
	// Summing offsets from a cluster's first point keeps the digits of data far from 0.
	var firsts, offsets, sizes, point []float64
	clusters := map[float64]int{}
	for i, label := range labels.values {
		point = p.Point(point[:0], i)
		j, known := clusters[label]
		if !known {
			if label < 0 || math.Mod(label, 1) != 0 {
				return nil, fmt.Errorf("row %d has the label %v; every row needs a whole number, 0 or more", i+1, label)
			}
			if j = len(clusters); j == p.K() {
				return nil, fmt.Errorf("there are more than k=%d different labels", j)
			}
			clusters[label] = j
			firsts, offsets, sizes = append(firsts, point...), append(offsets, make([]float64, d)...), append(sizes, 0)
		}
		sizes[j]++
		for t, v := range point {
			offsets[j*d+t] += v - firsts[j*d+t]
		}
	}
	for i, offset := range offsets {
		firsts[i] += offset / sizes[i/d]
	}
	return append(firsts, slices.Repeat(firsts[:d], p.K()-len(sizes))...), nil
}

// evaluate answers a batch in order, so those that the budget misses come last.
func evaluate(p *algorithms.Problem, m message) (matrix, error) {
	if _, d := p.Dims(); m.cols != p.K()*d {
		return matrix{}, fmt.Errorf("wrong shape: each row must be one candidate of k·d = %d numbers", p.K()*d)
	}
	cost, err := costFunction(p, m)
	if err != nil {
		return matrix{}, err
	}
	return answerEach(m, cost), nil
}

// refusal is the reply to a message that comes after its trial.
func refusal(m message) matrix {
	if m.verb != "evaluate" && m.verb != "refine" {
		return matrix{}
	}
	return answerEach(m, func([]float64) float64 { return math.Inf(1) })
}

// answerEach gives each candidate a row: its cost, and after refine its centres.
func answerEach(m message, cost func(centers []float64) float64) matrix {
	var values []float64
	for candidate := range slices.Chunk(m.values, m.cols) {
		if values = append(values, cost(candidate)); m.verb == "refine" {
			values = append(values, candidate...)
		}
	}
	return matrix{m.rows, len(values) / m.rows, values}
}

// costFunction reads the arguments of evaluate and refine.
func costFunction(p *algorithms.Problem, m message) (func([]float64) float64, error) {
	refine, args, steps := m.verb == "refine", m.args, 0
	if refine {
		if len(args) == 0 || count(args[0]) < 1 {
			return nil, errors.New("the shape must be followed by the most steps to take, at least 1")
		}
		steps, args = count(args[0]), args[1:]
	}
	objective, rest := cutWord(strings.Join(args, " "))
	power, err := strconv.ParseFloat(rest, 64)
	switch isSSE, isKHM := rest == "" && (objective == "" || objective == algorithms.SSE), objective == algorithms.KHM && err == nil; {
	case isSSE && refine:
		return func(centers []float64) float64 { return p.Lloyd(centers, steps) }, nil
	case isSSE:
		return p.Cost, nil
	case isKHM && refine:
		return func(centers []float64) float64 { return p.KHMSteps(centers, power, steps) }, nil
	case isKHM:
		return func(centers []float64) float64 { return p.KHMCost(centers, power) }, nil
	case objective == algorithms.Quantization && rest == "" && !refine:
		return p.Quantization, nil
	}
	return nil, errors.New("the objective must be sse, khm with its power, or for evaluate quantization")
}
