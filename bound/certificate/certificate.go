// Package certificate holds the evidence for a lower bound, and checks it.
//
// The check is meant to be read. It is plain Go, and shares no code with the
// search that wrote the certificate. docs/bounds.md gives the argument that it
// follows, and derives its margins for rounding.
package certificate

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// A Certificate shows that every choice of K centres costs at least Lower.
//
// Give each row a multiplier λ. A centre c gains Σ max(0, λ − cost of the row
// at c). Whatever the multipliers, K centres cost at least Σλ − K·(the most
// that any centre gains).
type Certificate struct {
	// Objective is "sse" or "distance".
	Objective string  `json:"objective"`
	K         int     `json:"k"`
	Lower     float64 `json:"lower"`
	// Multipliers has one for each row, in the data's order and the cost's units.
	Multipliers []float64 `json:"multipliers"`
	// Frame says in which coordinates to check. Nil means the data's own, less its first row.
	Frame *Frame `json:"frame,omitempty"`
	// Branching is nil if the multipliers alone prove Lower.
	Branching *Branching `json:"branching,omitempty"`
}

// A Frame is orthonormal axes, and a division of the squared distance along each.
// The share Kept is searched for the greatest gain. The share Rest is bounded at
// once by an eigenvalue, for sse only. What is left of an axis is ignored.
type Frame struct {
	Origin []float64   `json:"origin"`
	Axes   [][]float64 `json:"axes"`
	Kept   []float64   `json:"kept"`
	Rest   []float64   `json:"rest"`
}

// Branching divides the choices of centres into cases, each of which costs at least Lower.
type Branching struct {
	// RootLower is what the certificate's own multipliers prove.
	RootLower float64 `json:"root_lower"`
	Split     Split   `json:"split"`
}

// A Split has two cases: at least Count centres lie in a region, or fewer do.
// The region is Low ≤ c < High. Its coordinates are those along the axes of
// which a share is kept, times the root of that share.
type Split struct {
	Low     []float64 `json:"low"`
	High    []float64 `json:"high"`
	Count   int       `json:"count"`
	AtLeast Case      `json:"at_least"`
	Fewer   Case      `json:"fewer"`
}

// A Case is either split again, or proved by multipliers of its own.
type Case struct {
	Split       *Split    `json:"split,omitempty"`
	Multipliers []float64 `json:"multipliers,omitempty"`
	// Prices has one for each split above the case, from the root down. A centre
	// in that split's region gains the price too. It is not negative on the side
	// AtLeast, and not positive on the side Fewer.
	Prices []float64 `json:"prices,omitempty"`
}

// Limits within which nothing in the check overflows.
const (
	largestCoordinate = 1e101
	largestCost       = 1e250
	// DeepestSplit is the most splits that may lie above a case.
	DeepestSplit = 64
)

// wantValues requires so many values, none of them NaN or larger than the limit.
func wantValues(name string, values []float64, count int, limit float64) error {
	if len(values) != count {
		return fmt.Errorf("%s: there are %d, and the data needs %d", name, len(values), count)
	}
	outOfRange := func(v float64) bool { return !(math.Abs(v) <= limit) }
	if i := slices.IndexFunc(values, outOfRange); i >= 0 {
		return fmt.Errorf("%s: number %d is %v, which is out of range", name, i+1, values[i])
	}
	return nil
}

func (f *Frame) validate(d int, squared bool) error {
	if len(f.Axes) > d {
		return fmt.Errorf("the frame has %d axes for %d columns", len(f.Axes), d)
	}
	err := errors.Join(
		wantValues("coordinates of the origin", f.Origin, d, largestCoordinate),
		wantValues("kept shares", f.Kept, len(f.Axes), 1),
		wantValues("rest shares", f.Rest, len(f.Axes), 1))
	if err != nil {
		return err
	}
	for j, axis := range f.Axes {
		if f.Kept[j] < 0 || f.Rest[j] < 0 || f.Kept[j]+f.Rest[j] > 1 {
			return fmt.Errorf("the shares of axis %d are negative, or add up to more than 1", j+1)
		}
		if !squared && f.Rest[j] != 0 {
			return errors.New("only a certificate for sse may have rest shares")
		}
		err := wantValues(fmt.Sprint("coordinates of axis ", j+1), axis, d, 2)
		if err != nil {
			return err
		}
	}
	return nil
}
