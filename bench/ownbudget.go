package bench

import (
	"context"
	"fmt"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/internal/param"
)

// The options that give a method a budget of its own.
const (
	budgetOption = "budget"
	timeOption   = "time"
)

// resolveMethod returns the method of a spec, which may give it a budget of its
// own, as "kmeans:budget=own" does. A parameter of the method's that has the
// name of such an option comes first.
func (p *Plan) resolveMethod(ctx context.Context, spec string) (method, error) {
	name, options := param.Split(spec)
	isLimit := func(o param.Option) bool { return o.Key == budgetOption || o.Key == timeOption }
	if !slices.ContainsFunc(options, isLimit) {
		return p.task.method(ctx, spec, p.names)
	}
	plain, err := p.task.method(ctx, name, p.names)
	if err != nil {
		return nil, err
	}
	var own, limiting []param.Option
	for _, o := range options {
		_, isParameter := plain.describe().Parameter(o.Key)
		if isLimit(o) && !isParameter {
			limiting = append(limiting, o)
		} else {
			own = append(own, o)
		}
	}
	m, err := p.task.method(ctx, param.Join(name, own), p.names)
	if err != nil || limiting == nil {
		return m, err
	}
	limits, err := parseLimits(limiting)
	if err != nil {
		return nil, fmt.Errorf("algorithm %s: %w", name, err)
	}
	info := m.describe()
	info.Limits = &limits
	info.Label += limits.Options()
	return m, nil
}

func parseLimits(options []param.Option) (limits model.Limits, err error) {
	ownRule := false
	for _, o := range options {
		if o.Key == budgetOption {
			limits.Passes, err = study.ParseBudget(o.Value)
			ownRule = limits.Passes == 0
		} else {
			limits.Time, err = study.ParseTime(o.Value)
		}
		if err != nil {
			return limits, err
		}
	}
	if ownRule && limits.Time > 0 {
		return limits, study.ErrOwnRuleWithTime
	}
	return limits, nil
}
