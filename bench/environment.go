package bench

import (
	"fmt"
	"io"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench/measure"
)

// An Environment is what the names in a study are looked up in. The zero value
// has the built-in methods, objectives, measures and data sets, and says nothing.
type Environment struct {
	// Algorithms, Objectives and Measures are the caller's own, which a study
	// names like built-in ones.
	Algorithms []algorithms.Algorithm
	Objectives []algorithms.ObjectiveFunction
	Measures   []measure.Measure
	// Stdin is read for a data set named "-".
	Stdin io.Reader
	// Notify, if set, gets each notice for the user as a sentence.
	Notify func(notice string)
	// Output is the folder for the results, if it is known. It is never taken
	// for a part of an external program, even if an argument names it.
	Output string
	// TrustFolder lets [Reopen] and [Verify] start the external programs that a
	// folder of results names. A study's own programs need no such leave.
	TrustFolder bool
}

func (e *Environment) outputs() []string {
	if e.Output == "" {
		return nil
	}
	return []string{e.Output}
}

func (e *Environment) notifyf(format string, args ...any) {
	if e.Notify != nil {
		e.Notify(fmt.Sprintf(format, args...))
	}
}
