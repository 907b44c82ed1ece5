package export

import (
	"bytes"
	"encoding/csv"
	"io"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/table"
)

// CSV writes a header and a row for each trial. A measure that a trial lacks is
// empty. Text that a spreadsheet would run as a formula gets an apostrophe first.
func CSV(w io.Writer, res *model.Results) error {
	all := columns(res)
	before := func(column int) []byte {
		if column == 0 {
			return nil
		}
		return []byte(",")
	}
	var header []byte
	for i, c := range all {
		header = append(header, before(i)...)
		header = append(header, csvText(c.name)...)
	}
	if _, err := w.Write(append(header, '\n')); err != nil {
		return err
	}
	batches := batches(res)
	return writeBatches(w, len(batches), func(out []byte, i int) []byte {
		b := batches[i]
		rows := newRowWriter(b.entry, all, before, newQuoter(csvText), "")
		for j := range b.records {
			out = rows.append(out, &b.records[j])
			out = append(out, '\n')
		}
		return out
	})
}

func csvText(text string) []byte {
	var line bytes.Buffer
	_ = csv.NewWriter(&line).WriteAll([][]string{{table.Text(text)}}) // a buffer never fails
	return bytes.TrimSuffix(line.Bytes(), []byte("\n"))
}
