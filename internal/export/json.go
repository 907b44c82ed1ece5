package export

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"github.com/swarmbench/swarmbench/bench/model"
)

const null = "null"

// JSON writes an array with an object for each trial, on a line of its own. It
// has the columns of [CSV], with null for a missing number. Then come the
// method's parameters and revision, the data's hash, the answer as the method
// returned it, the trace, and the provenance.
//
// Only names and sessions go through package json, which is several times slower
// than appending numbers.
func JSON(w io.Writer, res *model.Results) error {
	if _, err := io.WriteString(w, "["); err != nil {
		return err
	}
	all := columns(res)
	before := func(column int) []byte {
		if column == 0 {
			return fmt.Appendf(nil, "\n{%s:", jsonText(all[column].name))
		}
		return key(all[column].name)
	}
	batches := batches(res)
	err := writeBatches(w, len(batches), func(out []byte, i int) []byte {
		b := batches[i]
		rows := newRowWriter(b.entry, all, before, newQuoter(jsonText), null)
		details := newDetailWriter(b.entry, &res.Task)
		for j := range b.records {
			if i > 0 || j > 0 {
				out = append(out, ',')
			}
			out = rows.append(out, &b.records[j])
			out = details.append(out, &b.records[j])
			out = append(out, '}')
		}
		return out
	})
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, "\n]\n")
	return err
}

// marshal takes only values that JSON can hold.
func marshal(value any) []byte {
	text, _ := json.Marshal(value)
	return text
}

func jsonText(text string) []byte { return marshal(text) }

// key returns what goes before the value of any field but the first.
func key(name string) []byte { return fmt.Appendf(nil, ",%s:", jsonText(name)) }

// A detailWriter writes what JSON has beyond the columns, for one cell.
type detailWriter struct {
	lead       []byte // what the cell's records share, up to the value of the answer
	traceValue []byte // the key of a trace's values, or nil if the task has no traces
	sessions   map[*model.Session][]byte
}

func newDetailWriter(e entry, task *model.Task) detailWriter {
	parameters := map[string]string{}
	for _, p := range e.Method.Parameters {
		parameters[p.Name] = p.Value
	}
	w := detailWriter{sessions: map[*model.Session][]byte{}}
	w.lead = fmt.Appendf(nil, `,"parameters":%s,"revision":%d,"data_hash":%s%s`,
		marshal(parameters), e.Method.Revision, jsonText(e.Instance.Hash), key(task.Solution))
	if task.Traced != "" {
		w.traceValue = key(task.Traced)
	}
	return w
}

func (w *detailWriter) append(out []byte, r *model.Record) []byte {
	out = append(out, w.lead...)
	out = appendRows(out, r.Solution())
	if w.traceValue != nil {
		out = append(out, `,"trace":`...)
		out = appendList(out, r.Trace, w.appendPoint)
	}
	if r.FalseClaim != nil {
		out = append(out, `,"false_claim":`...)
		out = appendJSONNumber(out, *r.FalseClaim)
	}
	out = append(out, `,"cut_short":`...)
	out = strconv.AppendBool(out, r.CutShort)
	if w.sessions[r.Session] == nil {
		w.sessions[r.Session] = marshal(r.Session)
	}
	out = append(out, `,"provenance":`...)
	return append(out, w.sessions[r.Session]...)
}

func (w *detailWriter) appendPoint(out []byte, p model.Point) []byte {
	out = append(out, `{"passes":`...)
	out = appendJSONNumber(out, p.Passes)
	out = append(out, `,"seconds":`...)
	out = appendJSONNumber(out, p.Seconds)
	out = append(out, w.traceValue...)
	out = appendJSONNumber(out, p.Value)
	return append(out, '}')
}

func appendRows(out []byte, rows [][]float64) []byte {
	if rows == nil {
		return append(out, null...)
	}
	return appendList(out, rows, func(out []byte, row []float64) []byte {
		return appendList(out, row, appendJSONNumber)
	})
}

func appendJSONNumber(out []byte, v float64) []byte { return appendNumber(out, v, null) }

func appendList[T any](out []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	out = append(out, '[')
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendItem(out, item)
	}
	return append(out, ']')
}
