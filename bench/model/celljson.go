package model

import "encoding/json"

// storedCell is a cell as JSON has it: labels stand for the pointers.
type storedCell struct {
	ID       string `json:"id"`
	Method   string `json:"method"`
	Instance string `json:"instance"`
	Runs     int    `json:"runs"`
}

// MarshalJSON writes the plan of the cell, without its records.
func (c *Cell) MarshalJSON() ([]byte, error) {
	return json.Marshal(storedCell{c.ID, c.Method.Label, c.Instance.Label, c.Runs})
}

// UnmarshalJSON reads a cell whose method and instance have only their labels.
func (c *Cell) UnmarshalJSON(text []byte) error {
	var s storedCell
	err := json.Unmarshal(text, &s)
	*c = Cell{ID: s.ID, Method: &Method{Label: s.Method}, Instance: &Instance{Label: s.Instance}, Runs: s.Runs}
	return err
}
