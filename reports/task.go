package reports

import "github.com/swarmbench/swarmbench/bench/model"

// A description is all that a report knows of a task beyond its declared measures.
type description struct {
	// alsoShown are the measures that the appendix adds to the rankings.
	alsoShown []string
	// rules says how trials are run and scored.
	rules []string
}

func describe(task *model.Task) description {
	switch task.Name {
	case "clustering":
		return describeClustering(task)
	case "discretization":
		return describeDiscretization()
	}
	return description{}
}

func describeClustering(task *model.Task) description {
	scoring := "The cost of an answer is the objective at the centres that the method returned. Swarmbench computes " +
		"it itself, off the budget and off the clock, and improves nothing. Other measures are of the clusters: " +
		"each point goes to its nearest centre, unless the method gave labels."
	if task.Traced != model.Cost { // stored format 1
		scoring = "A method only proposes centres. Each point then goes to its nearest centre, and the sum of squares " +
			"is taken around the means of those clusters, off the budget and off the clock."
	}
	return description{
		alsoShown: []string{"sse", "f_measure", "accuracy", "passes"},
		rules: []string{
			"Work is counted in passes. A pass is one function evaluation: the distances from every point to every " +
				"centre, however they are computed. Seeding and inner steps are charged. Under a budget, a method that " +
				"stops early is restarted until the budget is spent, and keeps its best answer by its own objective.",
			scoring + " No method sees the classes or the reference values.",
			"The gap is the objective divided by the reference value, less 1. A hit is a run that ends with a " +
				hitRule() + "; tables and figures show such a gap as 0. The interval of an expected running time is a " +
				"seeded percentile bootstrap, over 1,000 random batches if there are more runs. " +
				"A failed run is charged its whole budget.",
		},
	}
}

func describeDiscretization() description {
	return description{
		alsoShown: []string{"leaves"},
		rules: []string{
			"A cut is a threshold midway between two neighbouring values of an attribute. Rows on the same side of " +
				"every cut form a block, and γ is the share of the rows in blocks of a single class. " +
				"Each method looks for few cuts that keep γ as it is with all cuts.",
			"Each run holds out 30% of each class at random. The split depends on the study’s seed, the data and the " +
				"run number, so it is the same for every method. Cuts are learned on the other 70% alone, and γ is " +
				"that of those training rows. The time is that of sorting them and choosing the cuts.",
			"The cuts are then applied to both parts; a value on a cut goes below it. Test accuracy and leaves are " +
				"those of a decision tree learned from the training intervals, in the manner of C4.5: binary tests " +
				"chosen by gain ratio, and pessimistic pruning at 25%. It is not C5.0.",
		},
	}
}
