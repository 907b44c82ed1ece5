package datasets

import (
	"encoding/csv"
	"io"
	"strconv"

	"github.com/swarmbench/swarmbench/internal/table"
)

// WriteCSV writes a header and the rows, with every bit of each value. Any
// classes are in a last column, named class.
func (in *Instance) WriteCSV(w io.Writer) error {
	var cells []string
	for _, name := range in.Columns {
		cells = append(cells, table.Text(name))
	}
	classes, classNames := in.EveryClass()
	if classes != nil {
		cells = append(cells, "class")
	}
	out := csv.NewWriter(w)
	if err := out.Write(cells); err != nil {
		return err
	}
	rows, width := in.Data.Dims()
	for i := range rows {
		for j, v := range in.Data.RawRowView(i) {
			cells[j] = strconv.FormatFloat(v, 'g', -1, 64)
		}
		if classes != nil {
			cells[width] = table.Text(classNames[classes[i]])
		}
		if err := out.Write(cells); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// WriteNPY writes the values, without the classes, as a NumPy array of float64.
func (in *Instance) WriteNPY(w io.Writer) error {
	raw := in.Data.RawMatrix()
	return table.WriteNPY(w, raw.Data, raw.Cols)
}
