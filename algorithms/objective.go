package algorithms

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/swarmbench/swarmbench/internal/param"
)

// The names of the built-in objectives, for [Info].
const (
	SSE          = "sse"
	Distance     = "distance"
	KHM          = "khm"
	FCM          = "fcm"
	Quantization = "quantization"
)

// An ObjectiveFunction gives centres a cost, which is never negative and which
// methods try to lower. Its parameters are tagged fields, as an [Algorithm]'s
// are. Several trials may call it at the same time.
//
// It may also be a [Descender] or a [Checker].
type ObjectiveFunction interface {
	Info() ObjectiveInfo
	// Cost is given finite centres. A method pays one pass for each call.
	Cost(data *Data, centers []float64) float64
}

// A Descender is an objective function with a local search of its own.
type Descender interface {
	// Step sets next to centres that cost no more than these. It returns
	// Cost(data, centers). A method pays one pass for each call.
	Step(data *Data, centers, next []float64) float64
}

// ObjectiveInfo says what an objective function is.
type ObjectiveInfo struct {
	Name string
	// Title names it in captions and on axes, such as "sum of squares".
	Title string
	// Formula defines it, for listings.
	Formula string
}

// ObjectiveFunctions returns the built-in ones with their default parameters.
func ObjectiveFunctions() []ObjectiveFunction {
	return []ObjectiveFunction{sumOfSquares{}, sumOfDistances{}, newHarmonicMeans(), newFuzzyMeans(), quantization{}}
}

// An Objective is an objective function with its parameters set and checked.
// The zero Objective is the sum of squares.
type Objective struct {
	configured ObjectiveFunction
	spelling   string // see String
	foreign    bool   // it is only a name, of something that some method computes by itself
}

func newObjective(f ObjectiveFunction) Objective {
	var options []param.Option
	for _, p := range param.List(f) {
		options = append(options, param.Option{Key: p.Name, Value: p.Value})
	}
	return Objective{configured: f, spelling: param.Join(f.Info().Name, options)}
}

// ParseObjective returns the objective that a name with options describes, such
// as "khm:p=3". It knows the built-in functions and the extra ones.
func ParseObjective(spec string, extra ...ObjectiveFunction) (Objective, error) {
	name, options := param.Split(spec)
	objective, err := findObjective(name, extra)
	if err != nil {
		return Objective{}, err
	}
	return objective.with(options)
}

func findObjective(name string, extra []ObjectiveFunction) (Objective, error) {
	nameOf := func(f ObjectiveFunction) string { return f.Info().Name }
	function, err := param.Find("objective", name, append(ObjectiveFunctions(), extra...), nameOf)
	if err != nil {
		return Objective{}, err
	}
	return newObjective(function), nil
}

func (o Objective) with(options []param.Option) (Objective, error) {
	function, err := param.Apply(o.function(), options)
	if err != nil {
		return Objective{}, fmt.Errorf("objective %s: %w", o.Name(), err)
	}
	if o.foreign {
		return o, nil
	}
	return newObjective(function), nil
}

func (o Objective) function() ObjectiveFunction {
	if o.configured == nil {
		return sumOfSquares{}
	}
	return o.configured
}

// Known reports whether the objective can be computed. It is false only for
// what a method minimises under a name of its own.
func (o Objective) Known() bool { return !o.foreign }

// Info describes the objective's function.
func (o Objective) Info() ObjectiveInfo {
	if !o.Known() {
		return ObjectiveInfo{Name: o.spelling, Title: o.spelling}
	}
	return o.function().Info()
}

// Name is the objective's name without its parameters, such as "khm".
func (o Objective) Name() string { return o.Info().Name }

// Parameters returns every parameter with its value.
func (o Objective) Parameters() []Parameter { return param.List(o.function()) }

// String is the name with every parameter, such as "khm:p=3.5". Equal objectives
// have equal strings, and ParseObjective reads them back.
func (o Objective) String() string { return cmp.Or(o.spelling, SSE) }

// Equal reports whether both are one function with the same parameters.
func (o Objective) Equal(other Objective) bool { return o.String() == other.String() }

// Title names the objective in print, such as "KHM objective (p = 3.5)".
func (o Objective) Title() string {
	var settings []string
	for _, p := range o.Parameters() {
		settings = append(settings, p.Name+" = "+p.Value)
	}
	if len(settings) == 0 {
		return o.Info().Title
	}
	return o.Info().Title + " (" + strings.Join(settings, ", ") + ")"
}

// HasDescent reports whether the objective has a local search.
func (o Objective) HasDescent() bool {
	_, ok := o.function().(Descender)
	return ok
}

// Check reports why the objective cannot be computed for k clusters of the data, if so.
func (o Objective) Check(data *Data, k int) error {
	if checker, ok := o.function().(Checker); ok {
		return checker.Check(data, k)
	}
	return nil
}
