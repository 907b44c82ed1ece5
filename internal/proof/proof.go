// Package proof recomputes a best-known value from its centres. It follows the
// textbook formulas, and shares no code with the methods that found the centres.
package proof

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/param"
)

// Tolerance is the relative difference up to which two costs are the same.
const Tolerance = 1e-11

// A Proof is centres for an instance, in the input's units.
type Proof struct {
	Instance string `json:"instance"`
	// Objective is spelled with all its parameters, such as "khm:p=3.5".
	Objective string      `json:"objective"`
	Centers   [][]float64 `json:"centers"`
}

// ReadAll reads a sequence of JSON objects. One that names no objective is for the sum of squares.
func ReadAll(r io.Reader) (proofs []Proof, err error) {
	decoder := json.NewDecoder(r)
	for {
		p := Proof{Objective: "sse"}
		err := decoder.Decode(&p)
		if errors.Is(err, io.EOF) {
			return proofs, nil
		}
		if err != nil {
			return nil, err
		}
		proofs = append(proofs, p)
	}
}

// Cost returns the objective at the centres.
func (p Proof) Cost(in *datasets.Instance) (float64, error) {
	distances, err := p.distances(in)
	if err != nil {
		return 0, err
	}
	name, options := param.Split(p.Objective)
	formula, known := formulas[name]
	if !known {
		return 0, fmt.Errorf("%s: there is no formula for the objective %q", p.Instance, p.Objective)
	}
	parameter := math.NaN()
	if len(options) == 1 {
		parameter, err = strconv.ParseFloat(options[0].Value, 64)
	}
	return formula(distances, parameter), err
}

// distances returns a row for each point, with its distance to each centre.
func (p Proof) distances(in *datasets.Instance) ([][]float64, error) {
	n, d := in.Data.Dims()
	if len(p.Centers) == 0 {
		return nil, fmt.Errorf("%s: there are no centres", p.Instance)
	}
	distances := make([][]float64, n)
	for _, center := range p.Centers {
		if len(center) != d {
			return nil, fmt.Errorf("%s: a centre has %d values for %d columns", p.Instance, len(center), d)
		}
		scaled := in.Scaling.Apply(center)
		for i := range n {
			distances[i] = append(distances[i], floats.Distance(in.Data.RawRowView(i), scaled, 2))
		}
	}
	return distances, nil
}

var formulas = map[string]func(distances [][]float64, parameter float64) float64{
	"sse": overPoints(func(row []float64, _ float64) float64 { return math.Pow(slices.Min(row), 2) }),

	"distance": overPoints(func(row []float64, _ float64) float64 { return slices.Min(row) }),

	"khm": overPoints(func(row []float64, p float64) float64 { return float64(len(row)) / powerSum(row, -p) }),

	"fcm": overPoints(func(row []float64, m float64) float64 { return math.Pow(powerSum(row, -2/(m-1)), 1-m) }),

	"quantization": quantization,
}

func overPoints(term func(row []float64, parameter float64) float64) func([][]float64, float64) float64 {
	return func(distances [][]float64, parameter float64) float64 {
		terms := make([]float64, len(distances))
		for i, row := range distances {
			terms[i] = term(row, parameter)
		}
		return floats.SumCompensated(terms)
	}
}

func powerSum(values []float64, exponent float64) (sum float64) {
	for _, v := range values {
		sum += math.Pow(v, exponent)
	}
	return sum
}

func quantization(distances [][]float64, _ float64) (mean float64) {
	k := len(distances[0])
	sums, sizes := make([]float64, k), make([]float64, k)
	for _, row := range distances {
		nearest := floats.MinIdx(row)
		sums[nearest] += row[nearest]
		sizes[nearest]++
	}
	if slices.Contains(sizes, 0) {
		return math.Inf(1)
	}
	for j, sum := range sums {
		mean += sum / sizes[j] / float64(k)
	}
	return mean
}
