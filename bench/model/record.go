package model

import (
	"math"
	"slices"
)

// A Record is the outcome of one trial. Its cell holds the rest of its key.
type Record struct {
	// Run counts from 1.
	Run  int
	Seed uint64
	// Failure is nil for a trial that ended well.
	Failure *Failure
	// Passes is the work done, and Seconds the time taken, without scoring.
	Passes, Seconds float64
	// Scores follows the task's Measures, with NaN where one does not apply.
	// It is empty for a failed trial. Read it through [Measure.Of].
	Scores []float64
	// Trace is the cost of the method's current answer, as a step function of
	// the work: each new low, and other changes at log-spaced work.
	Trace []Point
	// Labels has the cluster of each row if the method gave labels, which are
	// then scored as given. It is nil if each row belongs to its nearest centre.
	Labels []int
	// FalseClaim is the value that the method gave for its own objective, if the
	// harness computed another.
	FalseClaim *float64
	// CutShort says that the budget ended before the method had run to its end once.
	CutShort bool
	// Recentred marks a clustering trial from stored format 1. Its trace is the
	// sum of squares around the clusters' means, which can be below the cost.
	Recentred bool
	// Session tells where the trial ran.
	Session *Session

	solution []float64 // each row's length, then its values
}

// A Point is one step of a trace.
type Point struct {
	Passes, Seconds, Value float64
}

// A Failure says why a trial has no answer.
type Failure struct {
	// Status is one of the constants below, other than StatusOK.
	Status  string
	Message string
}

// The values of [Record.Status].
const (
	StatusOK      = "ok"
	StatusError   = "error"   // the method reported an error
	StatusPanic   = "panic"   // the method panicked
	StatusTimeout = "timeout" // the method did not end in time
	StatusInvalid = "invalid" // the answer was missing, misshapen or not finite
)

// OK reports whether the trial ended with an answer.
func (r *Record) OK() bool { return r.Failure == nil }

// Status returns "ok" or the kind of failure.
func (r *Record) Status() string {
	if r.OK() {
		return StatusOK
	}
	return r.Failure.Status
}

// Solution returns the answer: a row for each centre, or the cuts of each
// attribute. It is nil for a failed trial, and where the answer was left out of
// a folder for publication. The caller must not change the rows.
func (r *Record) Solution() [][]float64 {
	var rows [][]float64
	for rest := r.solution; len(rest) > 0; {
		end := 1 + int(rest[0])
		rows = append(rows, rest[1:end:end])
		rest = rest[end:]
	}
	return rows
}

// SetSolution stores a copy of the answer.
func (r *Record) SetSolution(rows [][]float64) {
	size := len(rows)
	for _, row := range rows {
		size += len(row)
	}
	r.solution = make([]float64, 0, size)
	for _, row := range rows {
		r.solution = append(r.solution, float64(len(row)))
		r.solution = append(r.solution, row...)
	}
}

// Differs names the first part in which two records of one group differ, or
// returns "" if they are the same to the bit. It passes over seconds, provenance,
// and whatever only one of them has, such as a score that was added later.
//
// Of a Recentred record it compares the answer and the work alone, since the
// version that made it scored and traced in other ways.
func (r *Record) Differs(other *Record) string {
	samePoint := func(a, b Point) bool { return sameBits(a.Passes, b.Passes) && sameBits(a.Value, b.Value) }
	bothSolved := len(r.solution) > 0 && len(other.solution) > 0
	switch {
	case r.Run != other.Run || r.Seed != other.Seed:
		return "seed"
	case r.Status() != other.Status():
		return "status"
	case bothSolved && !slices.EqualFunc(r.solution, other.solution, sameBits):
		return "solution"
	case !sameBits(r.Passes, other.Passes):
		return "passes"
	case r.Recentred != other.Recentred:
		return ""
	case bothSolved && !slices.Equal(r.Labels, other.Labels):
		return "labels"
	case scoresDiffer(r.Scores, other.Scores):
		return "scores"
	case !slices.EqualFunc(r.Trace, other.Trace, samePoint):
		return "trace"
	}
	return ""
}

func scoresDiffer(a, b []float64) bool {
	for i := range min(len(a), len(b)) {
		if !math.IsNaN(a[i]) && !math.IsNaN(b[i]) && !sameBits(a[i], b[i]) {
			return true
		}
	}
	return false
}

func sameBits(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}
