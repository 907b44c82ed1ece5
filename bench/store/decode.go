package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/swarmbench/swarmbench/bench/model"
)

var errMalformed = errors.New("it is not laid out as a record")

// A lineDecoder reads what a lineEncoder wrote. Once it has met anything else it
// is bad, and stays so until the next line.
type lineDecoder struct {
	rest []byte
	bad  bool
	// These are reused from line to line.
	numbers []float64
	points  []model.Point
	rows    [][]float64
}

// start reads a line as far as the cell and the run, which is all that
// resuming needs.
func (d *lineDecoder) start(line []byte) (cell []byte, run int, err error) {
	d.rest, d.bad = line, false
	d.expect(`{"cell":"`)
	cell = d.until('"')
	d.expect(`","run":`)
	run, err = strconv.Atoi(string(d.until(',')))
	if d.bad || err != nil || run < 1 {
		return nil, 0, errMalformed
	}
	return cell, run, nil
}

// finish reads the rest of the line.
func (d *lineDecoder) finish(t *model.Trial) error {
	d.expect(`,"seed":`)
	seed, err := strconv.ParseUint(string(d.until(',')), 10, 64)
	d.bad = d.bad || err != nil
	t.Seed = seed
	d.expect(`,"passes":`)
	t.Passes = d.number()
	d.expect(`,"seconds":`)
	t.Seconds = d.number()

	d.numbers = d.numbers[:0]
	d.expect(`,"scores":`)
	t.Scores = slices.Clone(d.row())
	d.expect(`,"solution":[`)
	d.rows = d.rows[:0]
	for d.more() {
		d.rows = append(d.rows, d.row())
	}
	t.SetSolution(d.rows)
	t.Traces = d.traces()
	return d.tail(&t.Record)
}

func (d *lineDecoder) traces() [][]model.Point {
	if d.accept(`,"trace":`) { // the one of format 1
		return [][]model.Point{d.trace()}
	}
	var traces [][]model.Point
	d.expect(`,"traces":[`)
	for d.more() {
		traces = append(traces, d.trace())
	}
	return traces
}

func (d *lineDecoder) trace() []model.Point {
	d.points = d.points[:0]
	d.expect("[")
	for d.more() {
		var p model.Point
		d.expect("[")
		p.Passes = d.number()
		d.expect(",")
		p.Seconds = d.number()
		d.expect(",")
		p.Value = d.number()
		d.expect("]")
		d.points = append(d.points, p)
	}
	return slices.Clone(d.points)
}

func (d *lineDecoder) tail(r *model.Record) error {
	if d.bad {
		return errMalformed
	}
	if bytes.HasPrefix(d.rest, []byte(plainTail+sealPrefix)) {
		return nil
	}
	d.expect(",")
	var t tail
	err := json.Unmarshal(append([]byte("{"), d.rest...), &t)
	if d.bad || err != nil || t.Status == "" {
		return errMalformed
	}
	r.CutShort, r.FalseClaim, r.Labels = t.CutShort, t.FalseClaim, t.Labels
	if t.Status != model.StatusOK {
		r.Failure = &model.Failure{Status: t.Status, Message: t.Message}
	}
	return nil
}

func (d *lineDecoder) accept(text string) bool {
	if len(d.rest) < len(text) || string(d.rest[:len(text)]) != text {
		return false
	}
	d.rest = d.rest[len(text):]
	return true
}

func (d *lineDecoder) expect(text string) { d.bad = d.bad || !d.accept(text) }

// more reports whether an open array has another item, and closes it if not.
func (d *lineDecoder) more() bool {
	d.accept(",")
	return !d.bad && !d.accept("]")
}

// until returns what comes before end, or before a closing bracket.
func (d *lineDecoder) until(end byte) []byte {
	i := 0
	for i < len(d.rest) && d.rest[i] != end && d.rest[i] != ']' {
		i++
	}
	token := d.rest[:i]
	d.rest = d.rest[i:]
	return token
}

func (d *lineDecoder) number() float64 {
	if d.accept("null") {
		return math.NaN()
	}
	v, err := strconv.ParseFloat(string(d.until(',')), 64)
	d.bad = d.bad || err != nil
	return v
}

// row reads an array of numbers, which is valid until the next line.
func (d *lineDecoder) row() []float64 {
	start := len(d.numbers)
	d.expect("[")
	for d.more() {
		d.numbers = append(d.numbers, d.number())
	}
	return d.numbers[start:]
}
