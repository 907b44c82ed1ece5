package algorithms

import "context"

// An Algorithm searches for centres.
//
// Its parameters are the tagged fields of a struct, whose values are their
// defaults. One declaration serves [Parse], flags, study files and listings:
//
//	type Annealing struct {
//		Cooling float64 `param:"cooling" min:"0" max:"1" help:"factor per step"`
//		Move    string  `param:"move" choices:"swap,nudge" help:"kind of move"`
//	}
//
// An Algorithm may also be a [Checker], a [Preparer], [Configurable] or an io.Closer.
type Algorithm interface {
	Info() Info
	// Run searches once. It returns when its own stopping rule says so or when
	// p.Done does, and is called again while budget remains. Several trials
	// may call it at the same time, each with its own problem.
	Run(p *Problem) error
}

// A Checker can refuse an instance before any trial starts.
type Checker interface {
	Check(data *Data, k int) error
}

// A Preparer has work to do before a trial's clock starts, such as starting an
// interpreter. The trial runs the algorithm returned, and then calls release.
type Preparer interface {
	Prepare(ctx context.Context, data *Data, k int) (ready Algorithm, release func(), err error)
}

// A Configurable algorithm learns its parameters at run time, so they cannot be
// its own fields.
type Configurable interface {
	// Settings returns a struct whose tagged fields are the parameters.
	Settings() any
	// With returns a copy of the algorithm with other values of that struct.
	With(settings any) Algorithm
}

// Info says what an algorithm is.
type Info struct {
	Name string
	// Revision rises with every change to the algorithm's results, so that
	// stored trials of an earlier one are not reused.
	Revision int
	Summary  string
	Source   Source
	// Notes are the readings and choices that are not the cited authors'.
	Notes    string
	Citation string
	// Objective is what it minimises by default: Contest, an objective such as SSE
	// or "khm:p=3", or a name of its own for one that only it can compute.
	Objective string
	// Accepts says which others a user may choose, by the option "objective".
	Accepts Accepts
	// Unmetered marks a method that computes distances without being charged.
	Unmetered bool
}

// Contest is the Objective of a method that minimises whatever its contest does.
const Contest = "contest"

// Accepts is a set of objectives that a method can minimise.
type Accepts int

// A method needs Problem.Cost alone to accept any objective, and one that calls
// Problem.Descend accepts those with a descent.
const (
	OnlyItsOwn Accepts = iota
	AnyObjective
	AnyWithDescent
)

// Source says how much of a method its authors gave.
type Source string

// The sources of the built-in methods.
const (
	Published     Source = "published"     // complete in the paper, up to the readings noted
	Standard      Source = "standard"      // the usual form in the literature
	Reconstructed Source = "reconstructed" // the paper leaves out steps, which we chose
	Original      Source = "original"      // this project's own
)

// Default names the method to use when the aim is the clustering itself.
const Default = "guided-swap"
