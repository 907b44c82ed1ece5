package algorithms

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/param"
)

// A Parameter is one setting of a method, with its value, range and help.
type Parameter = param.Param

// A Method is an algorithm with its parameters set and checked.
type Method struct {
	algorithm Algorithm
	common    common
	label     string
}

// common holds the parameters that every method takes.
type common struct {
	Polish bool `param:"polish" help:"finish the answer by Lloyd steps, with the last tenth of the budget"`
}

// Parse returns the method that a name with options describes, such as
// "pso-km:swarm=20:c1=1.5". It knows the built-in algorithms and the extra ones.
func Parse(spec string, extra ...Algorithm) (Method, error) {
	name, options := param.Split(spec)
	var names []string
	var matches []Algorithm
	for _, a := range append(All(), extra...) {
		names = append(names, a.Info().Name)
		if strings.EqualFold(a.Info().Name, name) {
			matches = append(matches, a)
		}
	}
	switch len(matches) {
	case 0:
		return Method{}, fmt.Errorf("unknown algorithm %q: %s", name, param.Remedy(name, names))
	case 1:
		m, err := configure(matches[0], options)
		if err != nil {
			err = fmt.Errorf("algorithm %s: %w", name, err)
		}
		return m, err
	}
	return Method{}, fmt.Errorf("two algorithms are named %q; give yours another name", name)
}

func configure(a Algorithm, options []param.Option) (m Method, err error) {
	var own, shared []param.Option
	for _, o := range options {
		if o.Key == "polish" {
			shared = append(shared, o)
		} else {
			own = append(own, o)
		}
	}
	if m.algorithm, err = withOptions(a, own); err != nil {
		return Method{}, err
	}
	if m.common, err = param.Apply(common{}, shared); err != nil {
		return Method{}, err
	}
	m.label = param.Label(m.Info().Name, m.Parameters(), Method{algorithm: a}.Parameters())
	return m, nil
}

func withOptions(a Algorithm, options []param.Option) (Algorithm, error) {
	c, ok := a.(Configurable)
	if !ok {
		return param.Apply(a, options)
	}
	settings, err := param.Apply(c.Settings(), options)
	return c.With(settings), err
}

// Info describes the algorithm, as configured.
func (m Method) Info() Info { return m.algorithm.Info() }

// Parameters returns every parameter with its value.
func (m Method) Parameters() []Parameter {
	var settings any = m.algorithm
	if c, ok := settings.(Configurable); ok {
		settings = c.Settings()
	}
	return slices.Concat(param.List(settings), param.List(m.common))
}

// Label is the name with the options that differ from the defaults. Parse reads it back.
func (m Method) Label() string { return m.label }

// Key is the name with the revision and every parameter. Methods with equal
// keys give equal results.
func (m Method) Key() string { return param.Key(m.Info().Name, m.Info().Revision, m.Parameters()) }

// Check reports why the method cannot split the data into k clusters, if so.
func (m Method) Check(data *Data, k int) error {
	if err := data.CheckK(k); err != nil {
		return err
	}
	if checker, ok := m.algorithm.(Checker); ok {
		if err := checker.Check(data, k); err != nil {
			return fmt.Errorf("algorithm %s: %w", m.Label(), err)
		}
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
