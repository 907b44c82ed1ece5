package source

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/roles"
	"github.com/swarmbench/swarmbench/internal/table"
)

// unnamedMeasure is what values are called where nothing names them.
const unnamedMeasure = "value"

// ownDirections has the measures of swarmbench whose names would settle nothing in another's table.
var ownDirections = map[string]roles.Direction{
	"objective": {Relative: true}, "distance": {Relative: true}, "khm": {Relative: true}, "fcm": {Relative: true},
	"quantization": {Relative: true}, "sim": {Relative: true}, "leaves": {Relative: true}, "gamma_loss": {},
	"diff": {HigherIsBetter: true, Relative: true}, "gamma": {HigherIsBetter: true}, "hit": {HigherIsBetter: true},
}

func ownDirectionOf(name string) (d roles.Direction, settled bool) {
	if d, own := ownDirections[name]; own {
		return d, true
	}
	return roles.DirectionOf(name)
}

func (in *Input) setMeasure(name string, d roles.Direction, settled bool) {
	in.Options.Measure = compare.Measure{
		Name: cmp.Or(name, unnamedMeasure), HigherIsBetter: d.HigherIsBetter, Relative: d.Relative,
	}
	if settled {
		return
	}
	cause := fmt.Sprintf("%s: nothing says whether higher or lower values are better", in.Path)
	if name != "" {
		cause = fmt.Sprintf("%s: the name %s does not say whether higher or lower values are better", in.Path,
			table.Quote(name))
	}
	// Values between 0 and 1 are more often scores than errors.
	isNoShare := func(o compare.Observation) bool { return o.Value < 0 || o.Value > 1 }
	in.undirected = askDirection(cause, len(in.Observations) > 0 && !slices.ContainsFunc(in.Observations, isNoShare))
}

func askDirection(cause string, likelyHigher bool) error {
	answers := []table.Answer{
		table.Flags("for a cost, an error or a time", "--lower-is-better"),
		table.Flags("for a score, such as an accuracy", "--higher-is-better"),
	}
	if likelyHigher {
		slices.Reverse(answers)
	}
	return table.Ask(cause, answers...)
}

// SetObjective says that the values are the costs of an objective, unless the input knows better.
func (in *Input) SetObjective(objective string) error {
	m := &in.Options.Measure
	switch {
	case differ(m.Objective, objective):
		return fmt.Errorf("the objective of %s is %s, not %s; leave out --objective", in.Path, m.Objective, objective)
	case in.stored && m.Objective == "" && m.Name != objective:
		return fmt.Errorf("%s measures %s, which is not the objective %s; leave out --objective", in.Path, m.Name, objective)
	case m.Name == unnamedMeasure:
		m.Name = objective
	}
	m.Objective, m.Relative = objective, true
	return nil
}

// setDesign takes what an export tells of its study. Either text may be empty.
func (in *Input) setDesign(testShare, control string) {
	share, err := strconv.ParseFloat(testShare, 64)
	if err == nil {
		in.Options.Paired = &compare.Splits{TestShare: share}
	}
	in.Options.Control = control
}

func isTime(measure string) bool { return measure == "seconds" || measure == "sec/op" }
