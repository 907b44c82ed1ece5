package model

// A Method is a way to search, with a value for each of its parameters.
type Method struct {
	// Label is the name with any options that differ from the defaults. It is
	// unique in a study.
	Label string `json:"label"`
	Name  string `json:"name"`
	// Key holds the name, the revision and every parameter.
	Key      string `json:"key"`
	Revision int    `json:"revision"`
	// Code is a fingerprint of the code of a user's Go method.
	Code       string      `json:"code,omitempty"`
	Parameters []Parameter `json:"parameters,omitempty"`
	Summary    string      `json:"summary,omitempty"`
	// Source says how much of the method its paper gives: "published",
	// "standard" or "reconstructed", for instance.
	Source string `json:"source,omitempty"`
	// Notes are the readings and choices that are not the cited authors'.
	Notes    string `json:"notes,omitempty"`
	Citation string `json:"citation,omitempty"`
	// Own is the objective that the method is bound to. It is nil for a
	// general-purpose optimiser, which minimises that of its group.
	Own *Objective `json:"own,omitempty"`
	// Objective is going: use Own, or [Group.Minimised].
	Objective string `json:"objective,omitempty"`
	// Limits, if set, is a budget of the method's own, in place of its group's.
	Limits *Limits `json:"limits,omitempty"`
	// Unmetered marks a method whose passes do not count all of its work.
	Unmetered bool `json:"unmetered,omitempty"`
	// Program is the command line of an external method, which starts in
	// ProgramDir.
	Program    []string `json:"program,omitempty"`
	ProgramDir string   `json:"program_dir,omitempty"`
}

// A Parameter is one setting of a method or an objective, written as a user
// would type it.
type Parameter struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Parameter returns the value of the named parameter.
func (m *Method) Parameter(name string) (value string, ok bool) { return lookUp(m.Parameters, name) }

func lookUp(parameters []Parameter, name string) (value string, ok bool) {
	for _, p := range parameters {
		if p.Name == name {
			return p.Value, true
		}
	}
	return "", false
}

// An Objective is a cost that methods minimise.
type Objective struct {
	// Spec is the name with every parameter, such as "khm:p=3.5". Objectives
	// are the same if their specs are.
	Spec string `json:"spec"`
	// Name is the bare name, such as "khm".
	Name       string      `json:"name"`
	Parameters []Parameter `json:"parameters,omitempty"`
	// Title is the name in prose, with the parameters: "KHM objective at p = 3.5".
	Title string `json:"title"`
	// Unchecked marks a method's objective that the harness cannot compute, so
	// that its values are only the method's word. A group never has one.
	Unchecked bool `json:"unchecked,omitempty"`
}

// Parameter returns the value of the named parameter.
func (o Objective) Parameter(name string) (value string, ok bool) { return lookUp(o.Parameters, name) }
