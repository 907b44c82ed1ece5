package algorithms

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/param"
)

// objectiveKey is the option by which a user tells a method what to minimise.
const objectiveKey = "objective"

// An aim is what a method minimises: the contest's objective, or a fixed one.
type aim struct {
	follows   bool      // the contest's
	objective Objective // otherwise
	base      Objective // the same before any option set its parameters
	chosen    bool      // by the user, in place of the algorithm's default
}

func (a aim) name() string {
	if a.follows {
		return Contest
	}
	return a.objective.Name()
}

// aimNamed reads an objective as Info or the objective option gives it.
func (e Extras) aimNamed(spec string) (aim, error) {
	if strings.EqualFold(spec, Contest) {
		return aim{follows: true}, nil
	}
	objective, err := ParseObjective(spec, e.Objectives...)
	return aim{objective: objective, base: objective}, err
}

// defaultAim takes an objective that it does not know to be the algorithm's own.
func (e Extras) defaultAim(a Algorithm) (aim, error) {
	spec := cmp.Or(a.Info().Objective, "unstated")
	name, _ := param.Split(spec)
	_, unknown := findObjective(name, e.Objectives)
	if unknown != nil && !strings.EqualFold(name, Contest) {
		return aim{objective: Objective{spelling: spec, foreign: true}}, nil
	}
	return e.aimNamed(spec)
}

// chooseAim reads the options that choose the objective and set its parameters,
// and returns the others. Where the algorithm and the objective have parameters
// of one name, the objective's is the one that comes after "objective=".
func (e Extras) chooseAim(a Algorithm, options []param.Option) (chosen aim, rest []param.Option, err error) {
	chosen, err = e.defaultAim(a)
	if err != nil {
		return aim{}, nil, err
	}
	isChoice := func(o param.Option) bool { return o.Key == objectiveKey }
	at := slices.IndexFunc(options, isChoice)
	before, after := options, []param.Option(nil)
	if at >= 0 && a.Info().Accepts != OnlyItsOwn {
		before, after = options[:at], options[at+1:]
		if slices.ContainsFunc(after, isChoice) {
			return aim{}, nil, errors.New("objective is given twice; keep one")
		}
		chosen, err = e.replaceAim(chosen, options[at].Value)
		if err != nil {
			return aim{}, nil, err
		}
	}
	own, before := takeOptions(before, ownParameters(a))
	settings, rest := takeOptions(slices.Concat(before, after), chosen.objective.Parameters())
	chosen.objective, err = chosen.objective.with(settings)
	return chosen, slices.Concat(own, rest), err
}

func (e Extras) replaceAim(standing aim, name string) (aim, error) {
	if strings.EqualFold(name, standing.name()) {
		return standing, nil
	}
	chosen, err := e.aimNamed(name)
	chosen.chosen = true
	return chosen, err
}

// completeAim lets a configured algorithm set its own objective: by its Info, and
// by parameters that have the names of the objective's.
func (e Extras) completeAim(current aim, a Algorithm) (_ aim, err error) {
	if current.chosen {
		return current, nil
	}
	if stated, _ := param.Split(a.Info().Objective); !strings.EqualFold(stated, current.name()) {
		current, err = e.defaultAim(a)
		if err != nil {
			return aim{}, err
		}
	}
	var settings []param.Option
	for _, p := range ownParameters(a) {
		if hasParameter(current.objective.Parameters(), p.Name) {
			settings = append(settings, param.Option{Key: p.Name, Value: p.Value})
		}
	}
	current.objective, err = current.objective.with(settings)
	return current, err
}

// parameters returns those that the aim adds to an algorithm's own.
func (a aim) parameters(algorithm Algorithm) (parameters []Parameter) {
	if algorithm.Info().Accepts != OnlyItsOwn {
		parameters = append(parameters, Parameter{
			Name:  objectiveKey,
			Value: a.name(),
			Help:  "what to minimise: contest (the objective of the study) or an objective such as sse or khm:p=3",
		})
	}
	for _, p := range a.objective.Parameters() {
		if a.chosen || !hasParameter(ownParameters(algorithm), p.Name) {
			parameters = append(parameters, p)
		}
	}
	return parameters
}

// defaults returns the same parameters as they would be with no options.
func (a aim) defaults(algorithm Algorithm) []Parameter {
	a.objective = a.base
	defaults := a.parameters(algorithm)
	if a.chosen {
		defaults[0].Value = algorithm.Info().Objective
	}
	return defaults
}
