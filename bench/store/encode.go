package store

import (
	"encoding/json"
	"math"
	"strconv"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// A trial is a line of JSON. Its numbers are written and read by hand, since
// encoding/json takes longer over a small trial's line than the trial itself
// does: BenchmarkLine measures both. The rare keys at its end, its tail, are left
// to encoding/json.

// A tail is the end of a line. Most trials have only the status "ok".
type tail struct {
	Status     string   `json:"status"`
	Message    string   `json:"error,omitempty"`
	CutShort   bool     `json:"cut_short,omitempty"`
	FalseClaim *float64 `json:"false_claim,omitempty"`
	Labels     []int    `json:"labels,omitempty"`
}

const plainTail = `,"status":"ok"`

// A lineEncoder writes trials. It remembers the digits of recent numbers: small
// trials end in the same few optima, and finding digits is most of its work.
type lineEncoder struct {
	line   []byte
	recent [1 << recentBits]struct {
		bits   uint64
		digits []byte
	}
}

const recentBits = 10

// encode returns a trial's line, which is valid until the next call.
func (e *lineEncoder) encode(cell string, t *model.Trial) []byte {
	e.line = e.line[:0]
	e.text(`{"cell":"`)
	e.text(cell)
	e.text(`","run":`)
	e.line = strconv.AppendInt(e.line, int64(t.Run), 10)
	e.text(`,"seed":`)
	e.line = strconv.AppendUint(e.line, t.Seed, 10)
	e.text(`,"passes":`)
	e.number(t.Passes)
	e.text(`,"seconds":`)
	e.seconds(t.Seconds)
	e.text(`,"scores":`)
	e.numbers(t.Scores)
	e.text(`,"solution":[`)
	for _, row := range t.Solution() {
		e.separate()
		e.numbers(row)
	}
	e.text(`],"traces":[`)
	for _, trace := range t.Traces {
		e.separate()
		e.trace(trace)
	}
	e.text(`]`)
	e.tail(&t.Record)
	e.line = append(seal(e.line), '\n')
	return e.line
}

func (e *lineEncoder) tail(r *model.Record) {
	if r.OK() && !r.CutShort && r.FalseClaim == nil && r.Labels == nil {
		e.text(plainTail)
		return
	}
	t := tail{Status: r.Status(), CutShort: r.CutShort, FalseClaim: r.FalseClaim, Labels: r.Labels}
	if !r.OK() {
		t.Message = r.Failure.Message
	}
	object, _ := json.Marshal(t) // a claim is finite, so this cannot fail
	e.text(",")
	e.line = append(e.line, object[1:len(object)-1]...)
}

func (e *lineEncoder) text(s string) { e.line = append(e.line, s...) }

// separate adds a comma unless an array has just been opened.
func (e *lineEncoder) separate() {
	if e.line[len(e.line)-1] != '[' {
		e.text(",")
	}
}

func (e *lineEncoder) trace(points []model.Point) {
	e.text("[")
	for _, p := range points {
		e.separate()
		e.text("[")
		e.number(p.Passes)
		e.text(",")
		e.seconds(p.Seconds)
		e.text(",")
		e.number(p.Value)
		e.text("]")
	}
	e.text("]")
}

func (e *lineEncoder) numbers(values []float64) {
	e.text("[")
	for _, v := range values {
		e.separate()
		e.number(v)
	}
	e.text("]")
}

func (e *lineEncoder) number(v float64) {
	const largestExactWhole = 1e15
	switch {
	case v >= 1 && v < largestExactWhole && v == math.Trunc(v):
		e.line = strconv.AppendInt(e.line, int64(v), 10)
	case math.IsNaN(v) || math.IsInf(v, 0):
		e.text("null")
	default:
		e.line = append(e.line, e.digits(v)...)
	}
}

func (e *lineEncoder) digits(v float64) []byte {
	bits := math.Float64bits(v)
	known := &e.recent[repro.Mix(bits)>>(64-recentBits)]
	if known.bits != bits || known.digits == nil {
		known.bits = bits
		known.digits = strconv.AppendFloat(known.digits[:0], v, 'g', -1, 64)
	}
	return known.digits
}

// seconds writes a time as a whole number of nanoseconds.
func (e *lineEncoder) seconds(seconds float64) {
	e.line = strconv.AppendInt(e.line, int64(math.Round(seconds*1e9)), 10)
	e.text("e-9")
}
