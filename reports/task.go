package reports

import (
	"github.com/swarmbench/swarmbench/bench/study"

	"github.com/swarmbench/swarmbench/bench/model"
)

// A description is all that a report knows of a task beyond its declared measures.
type description struct {
	// alsoShown are the measures that an instance's section adds to the rankings.
	alsoShown []string
	// rules says how trials are run and scored.
	rules []string
}

func describe(task *model.Task) description {
	if task.Name == study.Discretization {
		return describeDiscretization()
	}
	if task.Name != study.Clustering {
		return description{}
	}
	return description{
		alsoShown: []string{"f_measure", "accuracy", "passes"},
		rules: []string{
			"Work is counted in passes. A pass is the distances from every point to every centre, however they are computed; seeding and inner steps are charged. " +
				"Under a budget, a method that stops early is restarted until the budget is spent, and keeps its best answer by its own objective.",
			"A method only proposes centres. Each point then goes to its nearest centre, and the sum of squares is taken around the means of those clusters, " +
				"off the budget and off the clock. No method sees the classes or the best-known values.",
			"No one measure is fair to all methods, so every answer is also scored by the K-harmonic means (KHM) objective and by its agreement with the known classes.",
			"The gap is the sum of squares divided by the best-known value, less 1, and is 0 within 1e-9. A hit is a final gap of 0 or less; figures draw all of those at 0. " +
				"The interval of an expected running time is a seeded percentile bootstrap, over 1,000 random batches if there are more runs. A failed run is charged its whole budget.",
		},
	}
}
