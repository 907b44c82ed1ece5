package discretize

import (
	"context"
	"fmt"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// Default names the method that finds the fewest cuts.
const Default = "min-cuts"

// objective is what every method minimises, among the selections that keep γ.
const objective = "cuts"

// A discretiser is a struct whose tagged fields are its parameters.
type discretiser interface {
	Info() algorithms.Info
	search(ctx context.Context, t *Table, rng *repro.Rand) (selection, error)
}

func discretisers() []discretiser {
	return []discretiser{newMPSO(), importance{}, entropy{}, newGA(), md{}, newMinCuts()}
}

// A Method is a discretiser with its parameters set and checked. Get one from
// [Parse] or [All]. Its Label, Key and Parameters are as for an [algorithms.Method].
type Method struct {
	param.Identity
	discretiser discretiser
}

func newMethod(set, defaults discretiser) Method {
	info := set.Info()
	identity := param.Identify(info.Name, info.Revision, param.List(set), param.List(defaults))
	return Method{Identity: identity, discretiser: set}
}

// All returns the methods with their default parameters.
func All() []Method {
	var methods []Method
	for _, d := range discretisers() {
		methods = append(methods, newMethod(d, d))
	}
	return methods
}

// Parse returns the method that a name with options describes, such as
// "mpso:swarm=50".
func Parse(spec string) (Method, error) {
	name, options := param.Split(spec)
	defaults, err := param.Find("discretiser", name, discretisers(), func(d discretiser) string { return d.Info().Name })
	if err != nil {
		return Method{}, err
	}
	set, err := param.Apply(defaults, options)
	if err != nil {
		return Method{}, fmt.Errorf("algorithm %s: %w", name, err)
	}
	return newMethod(set, defaults), nil
}

// Info describes the method, and says how much of it its source gives.
func (m Method) Info() algorithms.Info { return m.discretiser.Info() }

// Learn chooses the cuts of a table. The same seed gives the same cuts on every
// machine. Only mpso and ga can end with less than [Table.MaxGamma].
func (m Method) Learn(ctx context.Context, t *Table, seed uint64) (Cuts, error) {
	kept, err := m.discretiser.search(ctx, t, repro.NewRand(seed))
	if err != nil {
		return nil, fmt.Errorf("algorithm %s: %w", m.Label(), err)
	}
	return t.thresholds(kept), nil
}
