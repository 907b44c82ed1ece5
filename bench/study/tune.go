package study

import (
	"errors"
	"slices"

	"github.com/swarmbench/swarmbench/internal/param"
)

// DefaultTuningTrials is the effort that each method gets unless a study says otherwise.
const DefaultTuningTrials = 1000

// A Tuning gives every method of a study the same number of trials in which to
// find good parameters. The contest then runs with those, and with the defaults.
type Tuning struct {
	Trials int
	// Data are the training instances. None may be in the contest.
	Data []Entry
	// Ranges narrow the search, as "pso:inertia=0.4..0.9:swarm=5..50,log" does.
	// An option that the study gives a method stays fixed.
	Ranges []Entry
	// SameData lets training instances be in the contest too, where only their
	// seeds are then new. A study file cannot ask for it.
	SameData bool
}

// NewTuning returns a study that tunes one method on some data sets, and tests it
// against its defaults on others. An option of the method may be a range to search.
//
// Without test data, the last third of the training data is held out for that.
// A single data set is tested with new seeds.
func NewTuning(name, method string, training, test []string) (*Study, error) {
	if len(training) == 0 {
		return nil, errors.New("no data set is named to tune on; add some, as in --data iris,wine,glass")
	}
	tuning := &Tuning{Trials: DefaultTuningTrials}
	training, err := expandAll(training)
	if err != nil {
		return nil, err
	}
	switch {
	case len(test) > 0:
	case len(training) == 1:
		test = training
		tuning.SameData = true
	default:
		kept := len(training) - max(1, len(training)/3)
		training, test = training[:kept], training[kept:]
	}
	tuning.Data = Entries(training...)

	bare, options := param.Split(method)
	isRange := func(o param.Option) bool { return param.IsDomain(o.Value) }
	fixed := slices.DeleteFunc(slices.Clone(options), isRange)
	ranges := slices.DeleteFunc(options, func(o param.Option) bool { return !isRange(o) })
	tuning.Ranges = Entries(param.Join(bare, ranges))

	s := New(name, []string{param.Join(bare, fixed)}, test)
	s.Title = "Tuning " + bare
	s.Tune = tuning
	return s, nil
}

func expandAll(specs []string) ([]string, error) {
	var all []string
	for _, entry := range Entries(specs...) {
		expanded, _, err := entry.Expand()
		if err != nil {
			return nil, err
		}
		all = append(all, expanded...)
	}
	return all, nil
}

func (d *decoder) tuning(n *node) *Tuning {
	const example = `tune = { trials = 1000, data = ["iris", "wine"] }`
	if !n.isTable() {
		d.fail(n, "tune must be a table, as in %s", example)
	}
	t := &Tuning{Trials: DefaultTuningTrials}
	d.table(n, keys{
		"trials": func(n *node) { t.Trials = d.whole(n) },
		"data":   func(n *node) { t.Data = d.entries(n) },
		"ranges": func(n *node) { t.Ranges = d.entries(n) },
	})
	if len(t.Data) == 0 {
		d.fail(n, "tune names no data to train on; write it as %s", example)
	}
	return t
}
