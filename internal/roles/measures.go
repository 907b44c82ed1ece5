package roles

import (
	"slices"
	"strings"
)

// The names that settle which values of a measure are better. Of each pair, the
// first are compared by their differences, and the second by their ratios.
const (
	lowerPlain    = "error err loss logloss gap rmse mse mae mape misclassification daviesbouldin centroidindex igd gd"
	lowerRelative = "sse inertia cost cuts passes evaluations time runtime seconds sec ms ns"
	higherPlain   = "accuracy acc ari nmi ami auc f1 fmeasure fscore recall purity silhouette dunn " +
		"hv hypervolume"
	higherRelative = "throughput speedup calinskiharabasz"
	// qualifiers may stand beside those and change nothing. Any other word, as in neg_loss, might.
	qualifiers = "mean avg average median best final test train training val validation cv score rate index value " +
		"balanced macro micro weighted roc squared absolute relative cpu wall execution fit total elapsed s percent"
)

// A Direction says how the values of a measure are compared.
type Direction struct{ HigherIsBetter, Relative bool }

// DirectionOf reports what the name of a measure, such as "test_accuracy", settles.
func DirectionOf(name string) (d Direction, settled bool) {
	if reversingMarks().MatchString(name) {
		return Direction{}, false
	}
	return directionOfWords(name)
}

// reversingMarks matches what may turn a measure round without a word, as in "-loss" and "evaluations/s".
var reversingMarks = lazily(`^\s*[-−–]|/\s*s\W*$`)

func directionOfWords(name string) (d Direction, settled bool) {
	telling := slices.DeleteFunc(wordsOf(name), func(word string) bool { return among(word, qualifiers) })
	for _, word := range []string{keyword(name), strings.Join(telling, "")} {
		d.HigherIsBetter = among(word, higherPlain) || among(word, higherRelative)
		d.Relative = among(word, lowerRelative) || among(word, higherRelative)
		if d.HigherIsBetter || d.Relative || among(word, lowerPlain) {
			return d, true
		}
	}
	return Direction{}, false
}

func (c *column) isMeasure() bool {
	_, known := directionOfWords(c.Name)
	return known || c.meaning == meansValue
}

// OwnDirectionOf is like [DirectionOf] for what swarmbench wrote, in which more names are certain.
func OwnDirectionOf(name string) (d Direction, settled bool) {
	if among(name, "objective distance khm fcm quantization sim diff leaves") {
		return Direction{HigherIsBetter: name == "diff", Relative: true}, true
	}
	if among(name, "gamma gamma_loss hit") {
		return Direction{HigherIsBetter: name != "gamma_loss"}, true
	}
	return DirectionOf(name)
}

// The words for what is made of several runs.
const (
	summaries  = "mean average avg median total totals sum grandtotal meanrank averagerank avgrank"
	deviations = "std sd stdev stddev dev deviation var variance se sem"
	statistics = summaries + " " + deviations + " best worst min max rank ranking wins wtl pvalue"
)

// IsSummary reports whether a row or column of this name would sum up the others.
func IsSummary(name string) bool { return among(keyword(name), summaries) }

// IsStatistic is like [IsSummary], and also true of names such as Std, Best and Rank.
func IsStatistic(name string) bool { return among(keyword(name), statistics) }

// The words for how a run ended.
const (
	succeeded = "ok success successful succeeded complete completed done finished converged optimal pass passed"
	failed    = "failed fail failure crashed crash error panic timeout timedout invalid"
)

// IsSuccess reports whether a status says that a run has a value.
func IsSuccess(word string) bool { return among(keyword(word), succeeded) }

// IsFailure reports whether a status, or a word in place of a value, says that a run has none.
func IsFailure(word string) bool { return among(keyword(word), failed) }
