package bench

import (
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/internal/param"
)

// A searchSpace is the settings of one method among which tuning chooses.
type searchSpace struct {
	method *model.Method
	// fixed are the options that the study gives the method.
	fixed []param.Option
	// parameters are those to tune, with their defaults, and domains follows them.
	parameters []param.Param
	domains    []param.Domain
}

// newSearchSpace takes the ranges that a method declares, less its fixed options,
// and then the study's own ranges.
func newSearchSpace(m method, spec string, ranges []study.Entry) (*searchSpace, error) {
	s := &searchSpace{method: m.describe()}
	_, s.fixed = param.Split(spec)
	described, _ := m.(Builtin) // as is every method of a task with an objective
	all := described.Parameters()
	texts := declaredRanges(all, s.method)
	for _, o := range s.fixed {
		delete(texts, o.Key)
	}
	for _, entry := range ranges {
		err := s.narrow(texts, all, entry)
		if err != nil {
			return nil, entry.Locate(fmt.Errorf("the ranges of %s: %w", s.method.Name, err))
		}
	}
	for _, p := range all {
		text, isTuned := texts[p.Name]
		if !isTuned {
			continue
		}
		domain, err := p.Domain(text)
		if err != nil {
			return nil, fmt.Errorf("the ranges of %s: %w", s.method.Name, err)
		}
		s.parameters = append(s.parameters, p)
		s.domains = append(s.domains, domain)
	}
	return s, nil
}

// declaredRanges returns the range of each parameter that has one for tuning. If
// none has, it returns the limits of those whose values are limited.
func declaredRanges(all []param.Param, m *model.Method) map[string]string {
	declares := slices.ContainsFunc(all, func(p param.Param) bool { return p.Tune != "" })
	texts := map[string]string{}
	for _, p := range all {
		text := p.Tune
		if !declares && !changesTheGoal(p.Name, m) {
			text = p.Limits()
		}
		if text != "" {
			texts[p.Name] = text
		}
	}
	return texts
}

// changesTheGoal reports whether an option decides what a method minimises, or
// finishes its answer by another method. The result would not be the method, tuned.
func changesTheGoal(option string, m *model.Method) bool {
	if option == "objective" || option == "polish" {
		return true
	}
	return m.Own != nil && slices.ContainsFunc(m.Own.Parameters, func(p model.Parameter) bool { return p.Name == option })
}

// narrow puts the ranges of an entry in place of the declared ones, if it names the method.
func (s *searchSpace) narrow(texts map[string]string, all []param.Param, entry study.Entry) error {
	name, options := param.Split(entry.Spec)
	if !strings.EqualFold(name, s.method.Name) {
		return nil
	}
	if len(entry.Grid) > 0 {
		return fmt.Errorf(`write them as text, such as "%s:%s=1..10"`, name, entry.Grid[0].Name)
	}
	var names []string
	for _, p := range all {
		names = append(names, p.Name)
	}
	for _, o := range options {
		i := slices.Index(names, o.Key)
		switch {
		case i < 0:
			return fmt.Errorf("unknown parameter %q: %s", o.Key, param.Remedy(o.Key, names))
		case slices.ContainsFunc(s.fixed, func(fixed param.Option) bool { return fixed.Key == o.Key }):
			return fmt.Errorf("%s has both a value and a range; keep one", o.Key)
		}
		_, err := all[i].Domain(o.Value)
		if err != nil {
			return err
		}
		texts[o.Key] = o.Value
	}
	return nil
}

func (s *searchSpace) defaults() []string {
	values := make([]string, len(s.parameters))
	for i, p := range s.parameters {
		values[i] = p.Value
	}
	return values
}

func (s *searchSpace) ranges() []model.Parameter {
	var ranges []model.Parameter
	for i, p := range s.parameters {
		ranges = append(ranges, model.Parameter{Name: p.Name, Value: s.domains[i].String()})
	}
	return ranges
}

// spec names the method with a value for each of the parameters.
func (s *searchSpace) spec(values []string) string {
	options := slices.Clone(s.fixed)
	for i, p := range s.parameters {
		options = append(options, param.Option{Key: p.Name, Value: values[i]})
	}
	return param.Join(s.method.Name, options)
}
