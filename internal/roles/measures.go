package roles

import (
	"strings"

	"github.com/swarmbench/swarmbench/internal/filter"
)

// The names that settle which values of a measure are better. The plain ones are
// compared by their differences, and the relative ones by their ratios.
const (
	lowerPlain     = "error err loss logloss gap rmse mse mae mape misclassification daviesbouldin centroidindex igd gd"
	lowerRelative  = "sse inertia cost cuts passes evaluations time runtime seconds sec ms ns"
	higherPlain    = "accuracy acc ari nmi ami auc f1 fmeasure fscore recall mcc purity silhouette dunn hv hypervolume"
	higherRelative = "throughput speedup calinskiharabasz"
	undirected     = "testscore trainscore fitness precision specificity kappa r2 hit"
	// qualifiers may stand beside those and change nothing. Any other word, as in neg_loss, might.
	qualifiers = "mean avg average median best final test train training val validation cv score rate index value " +
		"balanced macro micro weighted roc squared absolute relative cpu wall execution fit total elapsed s percent"
)

// The words for what is made of several runs, and for how a run ended.
const (
	summaries  = "mean average avg median total totals subtotal sum grandtotal geomean overall"
	deviations = "std sd stdev stddev dev deviation var variance se sem"
	statistics = summaries + " " + deviations + " best worst min max rank ranking wins wtl pvalue diff improvement"
	succeeded  = "ok success successful succeeded complete completed done finished converged optimal pass passed"
	failed     = "failed fail failure crashed crash error panic timeout timedout invalid"
)

// Means lists the words by which a heading such as "swarm_mean" gives the mean of a method.
var Means = []string{"mean", "average", "avg"}

// IsSummary reports whether a row or column of this name would sum up the others. ALL is a data set.
func IsSummary(name string) bool {
	return among(strings.TrimSuffix(Keyword(name), "rank"), summaries) || name == "All"
}

// isStatistic is true of summaries, and of names such as "Std", "Avg acc" and "No. of wins".
func isStatistic(name string) bool {
	words := filter.Drop(wordsOf(name), func(word string) bool { return among(word, "no of all") || isMeasureName(word) })
	isKnown := func(word string) bool { return among(word, statistics+" friedman") }
	isPhrase := words != nil && filter.All(words, isKnown) && !among(Keyword(name), "maxmin minmax")
	return IsSummary(name) || among(Keyword(name), statistics) || isPhrase
}

// IsSuccess reports whether a status says that a run has a value.
func IsSuccess(word string) bool { return among(Keyword(word), succeeded) }

// IsFailure reports whether a status, or a word in place of a value, says that a run has none.
func IsFailure(word string) bool { return among(Keyword(word), failed) }

// A Direction says how the values of a measure are compared.
type Direction struct{ HigherIsBetter, Relative bool }

// reversingMarks matches what may turn a measure round without a word, as in "-loss" and "evaluations/s".
var reversingMarks = lazily(`^\s*[-−–]|/\s*s\W*$`)

// DirectionOf reports what the name of a measure, such as "test_accuracy", settles.
func DirectionOf(name string) (d Direction, settled bool) {
	telling := filter.Drop(wordsOf(name), func(word string) bool { return among(word, qualifiers) })
	forms := []string{Keyword(name), strings.Join(telling, "")}
	if reversingMarks().MatchString(name) {
		return Direction{}, false
	}
	d.HigherIsBetter = fits(forms, higherPlain+" "+higherRelative)
	d.Relative = fits(forms, lowerRelative+" "+higherRelative)
	return d, d.HigherIsBetter || d.Relative || fits(forms, lowerPlain)
}

func isMeasureName(name string) bool {
	_, known := DirectionOf(name)
	return known
}

// isMeasure leaves out the marks, as "-loss" is a measure too.
func (c *Column) isMeasure() bool {
	return fits(c.forms, valueHeadings+" "+undirected) || isMeasureName(strings.Join(wordsOf(c.Name), " "))
}

// IsAnonymous reports whether a heading such as "value" leaves the measure to be named elsewhere.
func (c *Column) IsAnonymous() bool { return fits(c.forms, valueHeadings) && !isMeasureName(c.Name) }

// IsMeasureOrSpread is true of a heading such as "accuracy" or "std", which names no data set.
func (c *Column) IsMeasureOrSpread() bool {
	return c.isMeasure() || isStatistic(c.Name) && !IsSummary(c.Name)
}
