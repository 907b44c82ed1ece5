// Package export writes a study's trials for other programs: as [CSV], as
// [JSON], and in the Go benchmark format that benchstat reads ([Bench]).
//
// Trials come in the study's order (group, instance, method, run), whatever
// order they ran in, and numbers keep every bit.
package export

import (
	"io"
	"math"
	"runtime"
	"slices"
	"strconv"
	"sync"

	"github.com/swarmbench/swarmbench/bench/model"
)

// An entry is a cell in its group: what a record needs to stand alone.
type entry struct {
	group *model.Group
	*model.Cell
}

// A batch is some records of one cell.
type batch struct {
	entry
	records []model.Record
}

func batches(res *model.Results) []batch {
	const size = 256 // records; enough to outweigh the work done once for a batch
	var all []batch
	for _, g := range res.Groups {
		for _, c := range g.Cells {
			for records := range slices.Chunk(c.Records, size) {
				all = append(all, batch{entry: entry{group: g, Cell: c}, records: records})
			}
		}
	}
	return all
}

// writeBatches encodes batches on all cores, and writes them in order. The
// function encode appends the batch of that number to a buffer.
func writeBatches(w io.Writer, count int, encode func(buffer []byte, i int) []byte) error {
	buffers := make([][]byte, 4*runtime.GOMAXPROCS(0))
	for first := 0; first < count; first += len(buffers) {
		round := buffers[:min(len(buffers), count-first)]
		var encoders sync.WaitGroup
		for i := range round {
			encoders.Go(func() { round[i] = encode(round[i][:0], first+i) })
		}
		encoders.Wait()
		for _, buffer := range round {
			if _, err := w.Write(buffer); err != nil {
				return err
			}
		}
	}
	return nil
}

// appendNumber writes whole numbers without an exponent, and none in place of a
// value that is not finite.
func appendNumber(out []byte, v float64, none string) []byte {
	switch {
	case math.IsNaN(v) || math.IsInf(v, 0):
		return append(out, none...)
	case v == math.Trunc(v) && math.Abs(v) < 1e15:
		return strconv.AppendInt(out, int64(v), 10)
	}
	return strconv.AppendFloat(out, v, 'g', -1, 64)
}

// A quoter encodes texts, and remembers them, since most repeat in every row.
type quoter struct {
	encode func(text string) []byte
	known  map[string][]byte
}

func newQuoter(encode func(text string) []byte) quoter {
	return quoter{encode: encode, known: map[string][]byte{}}
}

func (q quoter) append(out []byte, text string) []byte {
	encoded, ok := q.known[text]
	if !ok {
		encoded = q.encode(text)
		q.known[text] = encoded
	}
	return append(out, encoded...)
}
