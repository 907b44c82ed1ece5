package model

import (
	"encoding/json"
	"slices"
)

// A Cell is the runs of one method on one instance, in one group.
type Cell struct {
	// ID is a hash of everything that decides the cell's trials.
	ID       string
	Method   *Method
	Instance *Instance
	// Runs is the number of runs planned. They are numbered from 1.
	Runs int
	// Records holds the finished runs, failures included, in order.
	Records []Record
	// Renamed gives the [Group.ScoreKey] of the scores that trials of stored
	// format 1 have under other names.
	Renamed map[string]string
}

func (c *Cell) String() string { return c.Method.Label + " on " + c.Instance.Label }

// Values returns a measure of each finished run: NaN for a failed run, and
// where the measure does not apply.
func (c *Cell) Values(m Measure) []float64 {
	values := make([]float64, len(c.Records))
	for i := range c.Records {
		values[i] = m.Of(&c.Records[i])
	}
	return values
}

// Traced reports whether every run that ended well has a trace. A trial from
// stored format 1 has none in any objective but the sum of squares, and a cell
// with such trials has no convergence curve and no expected running time.
func (c *Cell) Traced() bool {
	return !slices.ContainsFunc(c.Records, func(r Record) bool { return r.OK() && len(r.Trace) == 0 })
}

// storedCell is a cell as JSON has it: labels stand for the pointers.
type storedCell struct {
	ID       string            `json:"id"`
	Method   string            `json:"method"`
	Instance string            `json:"instance"`
	Runs     int               `json:"runs"`
	Renamed  map[string]string `json:"renamed,omitempty"`
}

// MarshalJSON writes the plan of the cell, without its records.
func (c *Cell) MarshalJSON() ([]byte, error) {
	return json.Marshal(storedCell{
		ID: c.ID, Method: c.Method.Label, Instance: c.Instance.Label, Runs: c.Runs, Renamed: c.Renamed,
	})
}

// UnmarshalJSON reads a cell whose method and instance have only their labels.
func (c *Cell) UnmarshalJSON(text []byte) error {
	var s storedCell
	err := json.Unmarshal(text, &s)
	*c = Cell{
		ID: s.ID, Method: &Method{Label: s.Method}, Instance: &Instance{Label: s.Instance},
		Runs: s.Runs, Renamed: s.Renamed,
	}
	return err
}
