package present

import (
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// Statistics says how the verdicts were reached.
func (v View) Statistics() doc.List {
	list := doc.List{
		doc.T("Every test is two-sided, at level ", number.Exact(v.Level), ", with Holm’s correction over ", v.family(),
			". Each instance is one family of tests, and so is each measure across instances."),
		doc.T(v.testsWithin()),
		doc.T("Across instances each method has one median per instance, so N counts instances, never runs. ",
			"Friedman’s test asks whether any methods differ, and Wilcoxon’s signed-rank test asks which. ",
			"The size of a lead is the median difference over the instances; a percentage is of the larger value. ",
			"Nemenyi’s critical difference changes with the other methods in the pool, so no verdict rests on it."),
		doc.T("Values within ", number.Exact(compare.TieTolerance), " of each other, relatively, are tied. ",
			"A failed run ranks last and is left out of means. SD is the sample standard deviation. ",
			"The interval of a median comes from order statistics, and needs 6 runs."),
	}
	if v.Equivalence != nil {
		list = append(list, doc.T("The Bayesian signed-rank test is that of ",
			"Benavoli, Corani, Demšar and Zaffalon (2017), with seed ", v.Equivalence.Seed, "."))
	}
	return list
}

// family names the pairs that are corrected together.
func (v View) family() string {
	if v.Control != "" {
		return "the pairs with the control, " + v.Control
	}
	return "all pairs"
}

func (v View) testsWithin() string {
	if v.Paired != nil {
		text := "Within an instance, runs on one split of the data are paired, and the splits overlap. " +
			"Methods are therefore compared by Nadeau and Bengio’s corrected resampled t test, with " +
			number.Share(v.Paired.TestShare) + " of the rows held out."
		if v.Measure.Relative {
			text += " It takes the logarithm of the ratio on each split, or the relative difference if a value is 0."
		}
		return text
	}
	text := "Within an instance, methods are compared by the Wilcoxon rank-sum (Mann-Whitney U) test on their runs, " +
		"which are independent. It is exact, ties included, up to 30 runs a side. " +
		"Its effect size is Vargha and Delaney’s A12."
	if v.Hits {
		text += " Hit rates have Wilson intervals, and are compared by Fisher’s exact test."
	}
	return text
}
