package model

// A Manifest is the plan of a study, with all that a report says about it.
type Manifest struct {
	Name        string `json:"name"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	// Claims names the set of published claims that the study tests.
	Claims string `json:"claims,omitempty"`
	// Control is the label of the method that the others are compared with.
	// If it is empty, all pairs are compared.
	Control string `json:"control,omitempty"`
	// Measure names the measure that the report leads with.
	Measure string `json:"measure"`
	// Print says how the study is printed. It decides no trial.
	Print Print `json:"print,omitzero"`
	// Command is the command line that reproduces the study, if one made it.
	Command []string `json:"command,omitempty"`
	// StudyFile is the path of the study's file, if it has one.
	StudyFile string `json:"study_file,omitempty"`
	// Folder is the folder of results that the plan was read from, if any.
	Folder string `json:"-"`
	// Skipped lists the data sets that a built-in study had to do without.
	Skipped []Skipped `json:"skipped,omitempty"`
	// Tunings tells how the parameters of tuned methods were chosen.
	Tunings []*Tuning `json:"tunings,omitempty"`

	Task      Task        `json:"task"`
	Methods   []*Method   `json:"methods"`
	Instances []*Instance `json:"instances"`
	Groups    []*Group    `json:"groups"`
}

// Print holds a study's wishes for its tables and figures. Methods and instances
// are named by their labels.
type Print struct {
	// Rename gives methods and instances their names for print.
	Rename map[string]string `json:"rename,omitempty"`
	// Order lists the methods that come first. The others follow in the study's order.
	Order []string `json:"order,omitempty"`
	// Digits is the number of significant digits, or 0 to let the values decide.
	Digits int `json:"digits,omitempty"`
	// Columns is the number of columns of the paper, or 0 if it is not stated.
	Columns    int  `json:"columns,omitempty"`
	Monochrome bool `json:"monochrome,omitempty"`
}

// Skipped is a data set that could not be had. Reason includes the remedy.
type Skipped struct {
	Dataset string `json:"dataset"`
	Reason  string `json:"reason"`
}

// Cells returns the cells of every group. Groups that ask for the same trials
// each have a cell for them, with the same ID.
func (m *Manifest) Cells() []*Cell {
	var cells []*Cell
	for _, g := range m.Groups {
		cells = append(cells, g.Cells...)
	}
	return cells
}

// DistinctCells returns one cell for each ID: the one that plans most runs.
func (m *Manifest) DistinctCells() []*Cell {
	var kept []*Cell
	places := map[string]int{}
	for _, c := range m.Cells() {
		i, seen := places[c.ID]
		switch {
		case !seen || c.ID == "":
			places[c.ID] = len(kept)
			kept = append(kept, c)
		case c.Runs > kept[i].Runs:
			kept[i] = c
		}
	}
	return kept
}
