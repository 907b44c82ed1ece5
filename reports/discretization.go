package reports

func describeDiscretization() description {
	return description{
		alsoShown: []string{"leaves"},
		rules: []string{
			"A cut is a threshold midway between two neighbouring values of an attribute. Rows on the same side of every cut form a block, " +
				"and γ is the share of the rows in blocks of a single class. Each method looks for few cuts that keep γ as it is with all cuts.",
			"Each run holds out 30% of each class at random. The split depends on the study’s seed, the data and the run number, so it is the same for every method. " +
				"Cuts are learned on the other 70% alone, and γ is that of those training rows. The time is that of sorting them and choosing the cuts.",
			"The cuts are then applied to both parts; a value on a cut goes below it. Test accuracy and leaves are those of a decision tree learned from the training intervals, " +
				"in the manner of C4.5: binary tests chosen by gain ratio, and pessimistic pruning at 25%. It is not C5.0.",
		},
	}
}
