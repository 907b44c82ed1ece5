package discretize

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/mat"
)

// Cuts holds the ascending thresholds of each attribute. An attribute with m
// thresholds has m+1 intervals, numbered from 0.
type Cuts [][]float64

// Count returns the number of thresholds on all attributes.
func (c Cuts) Count() int {
	count := 0
	for _, thresholds := range c {
		count += len(thresholds)
	}
	return count
}

// Interval returns the interval of a value. A value on a cut belongs to the
// interval below it. The first and last intervals have no outer end, so they
// take any value beyond the range that the cuts were learned on.
func (c Cuts) Interval(attribute int, value float64) int {
	interval, _ := slices.BinarySearch(c[attribute], value)
	return interval
}

// Check reports whether the cuts can be applied to a table of d attributes.
func (c Cuts) Check(d int) error {
	if len(c) != d {
		return fmt.Errorf("the cuts are for %d attributes, and the table has %d", len(c), d)
	}
	for a, thresholds := range c {
		for i, v := range thresholds {
			if math.IsNaN(v) || math.IsInf(v, 0) {
				return fmt.Errorf("attribute %d has the cut %v; a cut must be a finite number", a+1, v)
			}
			if i > 0 && v <= thresholds[i-1] {
				return fmt.Errorf("attribute %d has the cut %v after %v; list each cut once, in ascending order",
					a+1, v, thresholds[i-1])
			}
		}
	}
	return nil
}

// Apply returns the rows of x with each value replaced by its interval.
func (c Cuts) Apply(x mat.Matrix) ([][]int, error) {
	n, d := x.Dims()
	if err := c.Check(d); err != nil {
		return nil, err
	}
	rows := make([][]int, n)
	intervals := make([]int, n*d)
	for i := range rows {
		rows[i] = intervals[i*d : (i+1)*d : (i+1)*d]
		for a := range rows[i] {
			v := x.At(i, a)
			if math.IsNaN(v) {
				return nil, fmt.Errorf("row %d, column %d is NaN, which lies in no interval", i+1, a+1)
			}
			rows[i][a] = c.Interval(a, v)
		}
	}
	return rows, nil
}

// between returns the threshold midway between two values, which is at least
// low and less than high. It takes the middle of the values as they are
// written, so that 0.1 and 0.7 give the 0.4 that a user would type, where
// floating point gives 0.39999999999999997.
func between(low, high float64) float64 {
	sum := new(big.Rat).Add(decimal(low), decimal(high))
	middle, _ := sum.Mul(sum, big.NewRat(1, 2)).Float64()
	if middle >= high { // neighbouring floats have no middle
		return low
	}
	return middle
}

func decimal(v float64) *big.Rat {
	r, _ := new(big.Rat).SetString(strconv.FormatFloat(v, 'e', -1, 64)) // v is finite
	return r
}
