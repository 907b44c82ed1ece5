package discretize

import (
	"context"
	"fmt"
	"strings"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// Default names the method that finds the fewest cuts.
const Default = "min-cuts"

// objective is what every method minimises, among the selections that keep γ.
const objective = "cuts"

// An algorithm is a struct whose tagged fields are its parameters.
type algorithm interface {
	Info() algorithms.Info
	search(ctx context.Context, t *Table, rng *repro.Rand) (selection, error)
}

// A Method is a discretiser with its parameters set and checked. Get one from
// [Parse] or [All].
type Method struct {
	algorithm, defaults algorithm
}

// All returns the methods with their default parameters.
func All() []Method {
	var methods []Method
	for _, a := range []algorithm{newMPSO(), importance{}, entropy{}, newGA(), md{}, newMinCuts()} {
		methods = append(methods, Method{a, a})
	}
	return methods
}

// Parse returns the method that a name with options describes, such as
// "mpso:swarm=50".
func Parse(spec string) (Method, error) {
	name, options := param.Split(spec)
	var names []string
	for _, m := range All() {
		if strings.EqualFold(m.Info().Name, name) {
			a, err := param.Apply(m.defaults, options)
			if err != nil {
				return Method{}, fmt.Errorf("algorithm %s: %w", name, err)
			}
			return Method{a, m.defaults}, nil
		}
		names = append(names, m.Info().Name)
	}
	return Method{}, fmt.Errorf("unknown discretiser %q: %s", name, param.Remedy(name, names))
}

// Info describes the method, and says how much of it its source gives.
func (m Method) Info() algorithms.Info { return m.algorithm.Info() }

// Parameters returns every parameter with its value.
func (m Method) Parameters() []algorithms.Parameter { return param.List(m.algorithm) }

// Label is the name with the options that differ from the defaults. Parse reads it back.
func (m Method) Label() string {
	return param.Label(m.Info().Name, m.Parameters(), param.List(m.defaults))
}

// Key is the name with the revision and every parameter. Methods with equal
// keys give equal results.
func (m Method) Key() string { return param.Key(m.Info().Name, m.Info().Revision, m.Parameters()) }

// Learn chooses the cuts of a table. The same seed gives the same cuts on every
// machine. Only mpso and ga can end with less than [Table.MaxGamma].
func (m Method) Learn(ctx context.Context, t *Table, seed uint64) (Cuts, error) {
	kept, err := m.algorithm.search(ctx, t, repro.NewRand(seed))
	if err != nil {
		return nil, fmt.Errorf("algorithm %s: %w", m.Label(), err)
	}
	return t.thresholds(kept), nil
}
