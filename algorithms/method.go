package algorithms

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/param"
)

// A Parameter is one setting of a method or an objective, with its value, range and help.
type Parameter = param.Param

// A Method is an algorithm with its parameters set and checked. Methods with equal
// keys give equal results, in contests of equal objectives if they depend on the contest.
type Method struct {
	param.Identity
	algorithm Algorithm
	aim       aim
	common    common
}

// common holds the parameters that every method takes.
type common struct {
	Polish bool `param:"polish" help:"finish by the descent of the contest's objective, in the last tenth of the budget"`
}

// Extras are what a user's program adds to the built-in methods and objectives.
type Extras struct {
	Algorithms []Algorithm
	Objectives []ObjectiveFunction
}

// Parse returns the method that a name with options describes, such as
// "pso-km:swarm=20:c1=1.5". It knows the built-in algorithms and the extra ones.
func Parse(spec string, extra ...Algorithm) (Method, error) {
	return Extras{Algorithms: extra}.Parse(spec)
}

// Parse is [Parse] for a method that may also name an extra objective.
func (e Extras) Parse(spec string) (Method, error) {
	name, options := param.Split(spec)
	nameOf := func(a Algorithm) string { return a.Info().Name }
	a, err := param.Find("algorithm", name, append(All(), e.Algorithms...), nameOf)
	if err != nil {
		return Method{}, err
	}
	m, err := e.configure(a, options)
	if err != nil {
		return Method{}, fmt.Errorf("algorithm %s: %w", name, err)
	}
	m.Identity = m.identify(a)
	return m, nil
}

func (e Extras) configure(a Algorithm, options []param.Option) (m Method, err error) {
	shared, options := takeOptions(options, param.List(common{}))
	m.common, err = param.Apply(common{}, shared)
	if err != nil {
		return Method{}, err
	}
	m.aim, options, err = e.chooseAim(a, options)
	if err != nil {
		return Method{}, err
	}
	m.algorithm, err = withOptions(a, options)
	if err != nil {
		return Method{}, err
	}
	m.aim, err = e.completeAim(m.aim, m.algorithm)
	return m, err
}

// takeOptions separates the options that set some parameters from the rest.
func takeOptions(options []param.Option, parameters []Parameter) (taken, rest []param.Option) {
	for _, o := range options {
		if hasParameter(parameters, o.Key) {
			taken = append(taken, o)
		} else {
			rest = append(rest, o)
		}
	}
	return taken, rest
}

func hasParameter(parameters []Parameter, name string) bool {
	return slices.ContainsFunc(parameters, func(p Parameter) bool { return strings.EqualFold(p.Name, name) })
}

func withOptions(a Algorithm, options []param.Option) (Algorithm, error) {
	c, ok := a.(Configurable)
	if !ok {
		return param.Apply(a, options)
	}
	settings, err := param.Apply(c.Settings(), options)
	return c.With(settings), err
}

// ownParameters returns those that the algorithm itself declares.
func ownParameters(a Algorithm) []Parameter {
	if c, ok := a.(Configurable); ok {
		return param.List(c.Settings())
	}
	return param.List(a)
}

// Info describes the algorithm, as configured.
func (m Method) Info() Info {
	info := m.algorithm.Info()
	if m.aim.chosen {
		info.Objective = m.aim.name()
	}
	return info
}

// identify lists the algorithm's own parameters, then those that choose and set
// its objective, then the common ones.
func (m Method) identify(unset Algorithm) param.Identity {
	parameters := slices.Concat(ownParameters(m.algorithm), m.aim.parameters(m.algorithm), param.List(m.common))
	defaults := slices.Concat(ownParameters(unset), m.aim.defaults(m.algorithm), param.List(common{}))
	return param.Identify(m.Info().Name, m.Info().Revision, parameters, defaults)
}

// Objective returns what the method minimises in a contest.
func (m Method) Objective(contest Objective) Objective {
	if m.aim.follows {
		return contest
	}
	return m.aim.objective
}

// DependsOnContest reports whether the contest's objective can change the
// method's answers, because it minimises that objective or is polished under it.
func (m Method) DependsOnContest() bool { return m.aim.follows || m.common.Polish }

// Check is CheckUnder the sum of squares.
func (m Method) Check(data *Data, k int) error { return m.CheckUnder(Objective{}, data, k) }

// CheckUnder reports why the method cannot split the data into k clusters in a
// contest of some objective, if so.
func (m Method) CheckUnder(contest Objective, data *Data, k int) error {
	if err := data.CheckK(k); err != nil {
		return err
	}
	if err := m.checkAlgorithm(contest, data, k); err != nil {
		return fmt.Errorf("algorithm %s: %w", m.Label(), err)
	}
	return nil
}

func (m Method) checkAlgorithm(contest Objective, data *Data, k int) error {
	objective := m.Objective(contest)
	if m.Info().Accepts == AnyWithDescent && !objective.HasDescent() {
		return fmt.Errorf("%w, which this method needs; give it another, such as objective=sse", errNoDescent(objective))
	}
	if m.common.Polish {
		if !contest.HasDescent() {
			return fmt.Errorf("%w to polish with; leave out polish=true", errNoDescent(contest))
		}
		if err := contest.Check(data, k); err != nil {
			return err
		}
	}
	if err := objective.Check(data, k); err != nil {
		return err
	}
	if checker, ok := m.algorithm.(Checker); ok {
		return checker.Check(data, k)
	}
	return nil
}

// Close releases what the algorithm keeps between trials, such as processes.
func (m Method) Close() error {
	if closer, ok := m.algorithm.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}
