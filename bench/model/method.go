package model

import (
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/internal/param"
)

// A Method is a way to search, with a value for each of its parameters.
type Method struct {
	// Label is the name with any options that differ from the defaults. It is
	// unique in a study.
	Label string `json:"label"`
	Name  string `json:"name"`
	// Key holds the name, the revision and every parameter.
	Key      string `json:"key"`
	Revision int    `json:"revision"`
	// Fingerprint identifies the code of a user's method, in Go or external.
	Fingerprint string      `json:"fingerprint,omitempty"`
	Parameters  []Parameter `json:"parameters,omitempty"`
	Summary     string      `json:"summary,omitempty"`
	// Source says how much of the method its paper gives: "published",
	// "standard" or "reconstructed", for instance.
	Source string `json:"source,omitempty"`
	// Notes are the readings and choices that are not the cited authors'.
	Notes    string `json:"notes,omitempty"`
	Citation string `json:"citation,omitempty"`
	// Own is the objective that the method is bound to. It is nil for a
	// general-purpose optimiser, which minimises that of its group.
	Own *Objective `json:"own,omitempty"`
	// Polished marks a method that ends by the descent of its group's objective.
	Polished bool `json:"polished,omitempty"`
	// Limits, if set, is a budget of the method's own, in place of its group's.
	Limits *Limits `json:"limits,omitempty"`
	// Unmetered marks a method whose passes do not count all of its work.
	Unmetered bool `json:"unmetered,omitempty"`
	// Program is the command line of an external method, which starts in
	// ProgramDir.
	Program    []string `json:"program,omitempty"`
	ProgramDir string   `json:"program_dir,omitempty"`
	// Sources lists the program's own files, with paths starting from ProgramDir.
	Sources []string `json:"sources,omitempty"`
	// SourceDigests has a hash of the contents of each.
	SourceDigests []string `json:"source_digests,omitempty"`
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

// DependsOnGroup reports whether its group's objective can change the method's answers.
func (m *Method) DependsOnGroup() bool { return m.Own == nil || m.Polished }

// BareLabel returns the label without a budget of the method's own.
func (m *Method) BareLabel() string {
	if m.Limits == nil {
		return m.Label
	}
	return strings.TrimSuffix(m.Label, m.Limits.Options())
}

// SameSearch reports whether two methods, whatever their budgets, search alike.
// One may be from a version that had fewer parameters or took no fingerprint: a
// new parameter leaves the search as it was at its default, or the revision rises.
func (m *Method) SameSearch(other *Method) bool {
	if m.BareLabel() != other.BareLabel() || m.Revision != other.Revision {
		return false
	}
	if m.Fingerprint != "" && other.Fingerprint != "" && m.Fingerprint != other.Fingerprint {
		return false
	}
	general := m.Own == nil || other.Own == nil
	if !general && m.Own.Fingerprint != other.Own.Fingerprint {
		return false
	}
	// A general-purpose method's group says what it minimises.
	const objectiveParameter = "objective"
	for _, p := range m.Parameters {
		value, ok := other.Parameter(p.Name)
		if ok && value != p.Value && (p.Name != objectiveParameter || !general) {
			return false
		}
	}
	return true
}

// FindMethod returns the method that a name with options describes, or nil. The
// options may come in any order, and may repeat a default, which a label omits.
func (m *Manifest) FindMethod(spec string) *Method {
	name, options := param.Split(spec)
	for _, method := range m.Methods {
		if strings.EqualFold(method.Name, name) && method.spelledBy(options) {
			return method
		}
	}
	return nil
}

// spelledBy reports whether options give every value of the label, and no value
// that the method does not have.
func (m *Method) spelledBy(options []param.Option) bool {
	_, labelled := param.Split(m.Label)
	for _, needed := range labelled {
		if !slices.ContainsFunc(options, func(o param.Option) bool { return sameOption(o, needed) }) {
			return false
		}
	}
	has := labelled
	for _, p := range m.Parameters {
		has = append(has, param.Option{Key: p.Name, Value: p.Value})
	}
	for _, given := range options {
		if !slices.ContainsFunc(has, func(o param.Option) bool { return sameOption(o, given) }) {
			return false
		}
	}
	return true
}

func sameOption(a, b param.Option) bool {
	if !strings.EqualFold(a.Key, b.Key) {
		return false
	}
	x, errA := strconv.ParseFloat(a.Value, 64)
	y, errB := strconv.ParseFloat(b.Value, 64)
	if errA == nil && errB == nil {
		return x == y
	}
	return strings.EqualFold(a.Value, b.Value)
}

// An Objective is a cost that methods minimise.
type Objective struct {
	// Spec is the name with every parameter, such as "khm:p=3.5". Objectives
	// are the same if their specs are.
	Spec string `json:"spec"`
	// Name is the bare name, such as "khm".
	Name       string      `json:"name"`
	Parameters []Parameter `json:"parameters,omitempty"`
	// Title is the name in prose, with the parameters: "KHM objective (p = 3.5)".
	Title string `json:"title"`
	// Unchecked marks a method's objective that the harness cannot compute, so
	// that its values are only the method's word. A group never has one.
	Unchecked bool `json:"unchecked,omitempty"`
	// Fingerprint identifies the code of a user's objective.
	Fingerprint string `json:"fingerprint,omitempty"`
}

// Parameter returns the value of the named parameter.
func (o Objective) Parameter(name string) (value string, ok bool) { return lookUp(o.Parameters, name) }
