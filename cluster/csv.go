package cluster

import (
	"encoding/csv"
	"io"
	"strconv"

	"github.com/swarmbench/swarmbench/internal/table"
)

// WriteLabels writes CSV with a line for each row of the input: its number from
// 1, and its cluster at each k, which is empty if the row was dropped.
func (r *Result) WriteLabels(w io.Writer) error {
	out := csv.NewWriter(w)
	cells := []string{"row", "cluster"}
	if r.several {
		cells = cells[:1]
		for _, c := range r.Clusterings {
			cells = append(cells, "k"+strconv.Itoa(c.K))
		}
	}
	if err := out.Write(cells); err != nil {
		return err
	}
	for inputRow, matrixRow := range r.Instance.InputRows() {
		clear(cells)
		cells[0] = strconv.Itoa(inputRow + 1)
		for i, c := range r.Clusterings {
			if matrixRow >= 0 {
				cells[i+1] = strconv.Itoa(c.Labels[matrixRow])
			}
		}
		if err := out.Write(cells); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// WriteCenters writes CSV with a line for each cluster: its number, its size and
// its centre in the input's units. With several k, that comes first.
func (r *Result) WriteCenters(w io.Writer) error {
	header := []string{"k", "cluster", "size"}
	for _, name := range r.Instance.Columns {
		header = append(header, table.Text(name))
	}
	rows := [][]string{header}
	for _, c := range r.Clusterings {
		for cluster, center := range c.Centers {
			row := []string{strconv.Itoa(c.K), strconv.Itoa(cluster), strconv.Itoa(c.Sizes[cluster])}
			for _, v := range center {
				row = append(row, strconv.FormatFloat(v, 'g', -1, 64))
			}
			rows = append(rows, row)
		}
	}
	if !r.several {
		for i := range rows {
			rows[i] = rows[i][1:]
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
