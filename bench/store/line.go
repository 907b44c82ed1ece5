package store

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"hash/crc32"
	"math"
	"slices"
	"strconv"

	"github.com/swarmbench/swarmbench/internal/repro"

	"github.com/swarmbench/swarmbench/bench/model"
)

// Records are JSON, but are written and read here by hand: encoding/json takes
// longer over a small trial's record than the trial itself does.

const (
	sealPrefix = `,"crc":"`
	sealSize   = len(sealPrefix) + 8 + len(`"}`)
)

var errMalformed = errors.New("it is not laid out as a record")

// seal ends a JSON object, which lacks its closing brace, with its checksum.
func seal(open []byte) []byte {
	var sum [4]byte
	binary.BigEndian.PutUint32(sum[:], crc32.ChecksumIEEE(open))
	return append(hex.AppendEncode(append(open, sealPrefix...), sum[:]), `"}`...)
}

// sealed reports whether a JSON object ends with its own checksum.
func sealed(object []byte) bool {
	n := len(object) - sealSize
	if n < 0 || !bytes.HasPrefix(object[n:], []byte(sealPrefix)) || !bytes.HasSuffix(object, []byte(`"}`)) {
		return false
	}
	var sum [4]byte
	_, err := hex.Decode(sum[:], object[n+len(sealPrefix):len(object)-2])
	return err == nil && binary.BigEndian.Uint32(sum[:]) == crc32.ChecksumIEEE(object[:n])
}

// marshalSealed encodes a struct as a JSON object with a checksum.
func marshalSealed(v any) ([]byte, error) {
	object, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	return seal(object[:len(object)-1]), nil
}

// A lineEncoder writes records. It remembers the digits of recent numbers: small
// trials end in the same few optima, and finding digits is most of its work.
type lineEncoder struct {
	line   []byte
	recent [1 << recentBits]struct {
		bits   uint64
		digits []byte
	}
}

const recentBits = 10

// encode returns a record's line, which is valid until the next call.
func (e *lineEncoder) encode(cell string, r *model.Record) []byte {
	b := append(append(e.line[:0], `{"cell":"`...), cell...)
	b = strconv.AppendInt(append(b, `","run":`...), int64(r.Run), 10)
	b = strconv.AppendUint(append(b, `,"seed":`...), r.Seed, 10)
	b = e.number(append(b, `,"passes":`...), r.Passes)
	b = appendSeconds(append(b, `,"seconds":`...), r.Seconds)
	b = e.numbers(append(b, `,"scores":`...), r.Scores)
	b = append(b, `,"solution":[`...)
	for _, row := range r.Solution() {
		b = e.numbers(separate(b), row)
	}
	b = append(b, `],"trace":[`...)
	for _, p := range r.Trace {
		b = e.number(append(separate(b), '['), p.Passes)
		b = appendSeconds(append(b, ','), p.Seconds)
		b = append(e.number(append(b, ','), p.Value), ']')
	}
	b = append(append(append(b, `],"status":"`...), r.Status()...), '"')
	if !r.OK() {
		message, _ := json.Marshal(r.Failure.Message) // a string always encodes
		b = append(append(b, `,"error":`...), message...)
	}
	e.line = append(seal(b), '\n')
	return e.line
}

// separate adds a comma unless an array has just been opened.
func separate(b []byte) []byte {
	if b[len(b)-1] == '[' {
		return b
	}
	return append(b, ',')
}

func (e *lineEncoder) numbers(b []byte, values []float64) []byte {
	b = append(b, '[')
	for _, v := range values {
		b = e.number(separate(b), v)
	}
	return append(b, ']')
}

func (e *lineEncoder) number(b []byte, v float64) []byte {
	switch {
	case v >= 1 && v < 1e15 && v == math.Trunc(v):
		return strconv.AppendInt(b, int64(v), 10)
	case math.IsNaN(v) || math.IsInf(v, 0):
		return append(b, "null"...)
	}
	bits := math.Float64bits(v)
	known := &e.recent[repro.Mix(bits)>>(64-recentBits)]
	if known.bits != bits || known.digits == nil {
		known.bits, known.digits = bits, strconv.AppendFloat(known.digits[:0], v, 'g', -1, 64)
	}
	return append(b, known.digits...)
}

func appendSeconds(b []byte, seconds float64) []byte {
	return append(strconv.AppendInt(b, int64(math.Round(seconds*1e9)), 10), "e-9"...)
}

// A lineDecoder reads what a lineEncoder wrote. Once it has met anything else it
// is bad, and stays so.
type lineDecoder struct {
	rest    []byte
	bad     bool
	numbers []float64
	points  []model.Point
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
func (d *lineDecoder) finish(r *model.Record) error {
	d.expect(`,"seed":`)
	seed, err := strconv.ParseUint(string(d.until(',')), 10, 64)
	d.bad = d.bad || err != nil
	r.Seed = seed
	d.expect(`,"passes":`)
	r.Passes = d.number()
	d.expect(`,"seconds":`)
	r.Seconds = d.number()

	d.expect(`,"scores":`)
	d.numbers, d.points = d.numbers[:0], d.points[:0]
	d.row()
	r.Scores = slices.Clone(d.numbers)
	d.expect(`,"solution":[`)
	var rows [][]float64
	for d.more() {
		at := len(d.numbers)
		d.row()
		rows = append(rows, d.numbers[at:])
	}
	r.SetSolution(rows)

	d.expect(`,"trace":[`)
	for d.more() {
		d.numbers = d.numbers[:0]
		if d.row() != 3 {
			return errMalformed
		}
		d.points = append(d.points, model.Point{Passes: d.numbers[0], Seconds: d.numbers[1], Value: d.numbers[2]})
	}
	r.Trace = slices.Clone(d.points)
	return d.status(r)
}

func (d *lineDecoder) status(r *model.Record) error {
	if d.bad {
		return errMalformed
	}
	if d.accept(`,"status":"ok"`) {
		return nil
	}
	var tail struct {
		Status  string `json:"status"`
		Message string `json:"error"`
	}
	if !d.accept(",") || json.Unmarshal(append([]byte("{"), d.rest...), &tail) != nil || tail.Status == "" {
		return errMalformed
	}
	r.Failure = &model.Failure{Status: tail.Status, Message: tail.Message}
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

// row appends an array to d.numbers, and returns its length.
func (d *lineDecoder) row() int {
	before := len(d.numbers)
	d.expect("[")
	for d.more() {
		d.numbers = append(d.numbers, d.number())
	}
	return len(d.numbers) - before
}
