package external

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/geometry"
)

var errUnusable = errors.New("the centres hold NaN, Inf or a value beyond 1e120")

// propose offers the answer in a message, with the objective that the program claims for it.
func propose(p *algorithms.Problem, m message) error {
	claim, err := strconv.ParseFloat(strings.Join(m.args, " "), 64)
	if err != nil || math.IsNaN(claim) || math.IsInf(claim, -1) {
		return errors.New("the shape must be followed by the objective, which is a number or inf")
	}
	switch m.verb {
	case "labels":
		return proposeLabels(p, m.matrix, claim)
	case "clusters":
		return proposeBoth(p, m.matrix, claim)
	}
	return proposeCenters(p, m.matrix, claim)
}

func proposeCenters(p *algorithms.Problem, centers matrix, claim float64) error {
	_, d := p.Dims()
	if centers.rows != p.K() || centers.cols != d {
		return fmt.Errorf("wrong shape: the centres must be k × d, which is %d × %d", p.K(), d)
	}
	if !geometry.Usable(centers.values) {
		return errUnusable
	}
	p.Propose(centers.values, claim)
	return nil
}

// proposeLabels takes labels that start at 0 or 1 or anywhere else.
func proposeLabels(p *algorithms.Problem, given matrix, claim float64) error {
	n, _ := p.Dims()
	if len(given.values) != n || min(given.rows, given.cols) != 1 {
		return fmt.Errorf("wrong shape: the labels must be n × 1, which is %d × 1", n)
	}
	labels, err := wholeNumbers(given.values)
	if err != nil {
		return err
	}
	clusters := map[int]int{}
	for i, label := range labels {
		if _, known := clusters[label]; !known {
			clusters[label] = len(clusters)
		}
		labels[i] = clusters[label]
	}
	if len(clusters) > p.K() {
		return fmt.Errorf("there are more than k=%d different labels", p.K())
	}
	p.ProposeLabels(labels, nil, claim)
	return nil
}

// proposeBoth takes labels that number the centres which follow them.
func proposeBoth(p *algorithms.Problem, given matrix, claim float64) error {
	n, d := p.Dims()
	if len(given.values) != n+p.K()*d {
		return fmt.Errorf("wrong shape: n labels and k·d values of centres are 1 × %d", n+p.K()*d)
	}
	labels, err := wholeNumbers(given.values[:n])
	if err != nil {
		return err
	}
	centers := given.values[n:]
	if !geometry.Usable(centers) {
		return errUnusable
	}
	p.ProposeLabels(labels, centers, claim)
	return nil
}

func wholeNumbers(values []float64) ([]int, error) {
	labels := make([]int, len(values))
	for i, value := range values {
		if !isCount(value) {
			return nil, fmt.Errorf("row %d has the label %v; every row needs a whole number, 0 or more", i+1, value)
		}
		labels[i] = int(value)
	}
	return labels, nil
}
