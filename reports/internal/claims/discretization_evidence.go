package claims

import (
	"fmt"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

func (s cutStudy) evidence() []doc.Block {
	words := []doc.Block{
		rules("The margins are 10% for cuts, leaves and time, and two points of accuracy. A claim is tested against " +
			"each rival on each data set. It is reproduced if it holds in nine of ten such comparisons and fails in none, " +
			"partly if it holds in most, and otherwise not if it fails against one rival on most data sets. A win or a " +
			"loss is a data set on which the corrected resampled t test, with Holm’s correction, finds a difference; " +
			"ratios and points are medians over the data sets."),
		doc.P(doc.Bold("The rivals, the data and the classifier are stand-ins."), " The text that we had only cites the ",
			"three rivals, and names only Glass of its five data sets. Our tree is not its C5.0, and times compare our ",
			"programs. The swarm is reconstructed, with γ before all else in its fitness, and by default in the reading ",
			"that keeps fewest cuts. The genetic algorithm has the same start and candidates."),
	}
	return slices.Concat(words, s.readingsTable(),
		s.meansTable("cuts", "Mean number of cuts, as the paper reports it.", 1),
		s.meansTable("accuracy", "Mean test accuracy, in percent.", 100),
		s.meansTable("seconds", "Mean time to learn the cuts, in milliseconds.", 1000))
}

// readings returns the methods that are readings of the swarm and ran beside entropy.
func (s cutStudy) readings() []*model.Method {
	return filter.Keep(s.res.Methods, func(m *model.Method) bool {
		return isVariant(m, "mpso", "candidates", "start", "rule") && !math.IsNaN(s.timesEntropy(m))
	})
}

func (s cutStudy) timesEntropy(m *model.Method) float64 {
	return s.typical("cuts", m.Label, "entropy", ratio)
}

// rangeOfReadings returns a sentence, if the study has more than one reading.
func (s cutStudy) rangeOfReadings() []string {
	ratios := present.Map(s.readings(), s.timesEntropy)
	if len(ratios) < 2 {
		return nil
	}
	return []string{fmt.Sprintf("Over %d readings, the swarm has from %s to %s times the cuts of entropy.",
		len(ratios), number.Digits(slices.Min(ratios), 2), number.Digits(slices.Max(ratios), 2))}
}

func (s cutStudy) readingsTable() []doc.Block {
	readings := s.readings()
	if len(readings) < 2 {
		return nil
	}
	table := doc.Table{
		ID:      "readings of the swarm",
		Caption: doc.T("The swarm’s cuts under each reading, as a multiple of entropy’s: the median over the data sets."),
		Columns: append(
			[]doc.Column{{Title: "candidates", Kind: doc.Names}, {Title: "start", Kind: doc.Names}},
			present.Columns("rule", "cuts", "runs that keep γ")...),
		Notes: []doc.Text{doc.T("The first row is the default. A boundary cut has more than one class beside it. ",
			"A particle starts with half of the cuts (even), a uniform share (density) or a log-uniform one (sparse). ",
			"A bit is x + v rounded, or set with the chance 1/(1 + exp(−v)), or flipped with the chance |tanh v|, ",
			"which the text does not allow.")},
	}
	for _, m := range readings {
		table.Row(choice(m, "candidates"), choice(m, "start"), choice(m, "rule"),
			number.Digits(s.timesEntropy(m), 2), number.Share(s.keptGamma(m.Label).Share))
	}
	return []doc.Block{table}
}

// meansTable has the methods of the first group, with their means multiplied by a scale.
func (s cutStudy) meansTable(measure, caption string, scale float64) []doc.Block {
	if measure == "seconds" && len(s.res.Machines()) > 1 {
		return nil
	}
	methods := present.Map(s.res.Groups[0].Methods(), func(m *model.Method) string { return m.Label })
	table := doc.Table{ID: "mean " + measure, Caption: doc.T(caption)}
	return present.Matrix(table, "data set", s.sets(), methods, func(set, method string) doc.Text {
		return doc.T(number.Fixed(scale*s.mean(method, set, measure), 1))
	})
}
