package claims

import (
	"slices"

	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

func khmEvidence(ownRule, equalWork []khmCase) []doc.Block {
	evidence := []doc.Block{
		rules("The margins are 0.1% of the objective, 0.01 of F-measure, and ten points for a share of runs. " +
			"A case is one data set at one p. Each is tested on its own, by the Wilcoxon rank-sum test with Holm’s " +
			"correction. A claim to do better is reproduced by a lead in most cases, and partly if the leads outnumber " +
			"the losses by over a tenth of them. High accuracy is to come within 0.1% of the optimum in nine runs of " +
			"ten, in nine cases of ten."),
		doc.P(doc.Bold("The hybrid is our stand-in."), " The text that we had ends before it describes the method or ",
			"names its measures and data. ", doc.Code(hybrid.name), " and the rest are our choices. ",
			"The optimum here is the lowest objective that any run of this study found."),
		doc.P(doc.Bold("KHM has two readings."), " The papers’ baseline is the plain update, which need not converge ",
			"for p above 3; it is given the best centres that it met. Ours takes a shorter step that always descends. ",
			"Against each, the hybrid takes the same update, so that a lead is due to its swarm. A lead is a difference ",
			"of means, which a few very bad runs can make large. ",
			"Where a rival finds the optimum too, no method can be ahead of it."),
	}
	easy := len(filter.Keep(ownRule, khmCase.isEasy))
	if easy > 0 {
		evidence = append(evidence, doc.P(doc.Bold("Easy cases leave no room for a lead."), " In ", easy, " of ",
			len(ownRule), ", every method’s mean is within 0.1% of the optimum under its own rule. ",
			"The hybrid may do better on harder data."))
	}
	return slices.Concat(evidence, khmTables(ownRule, "under their own rules"), khmTables(equalWork, "at equal work"))
}

// isEasy reports whether every method's mean is within the margin of the optimum.
func (k khmCase) isEasy() bool {
	return !slices.ContainsFunc(khmMethods(), func(m khmMethod) bool {
		c := k.cell(m)
		return c != nil && meanScore(k.res, c, "khm") > k.lowest*(1+objectiveMargin)
	})
}

func khmMethods() []khmMethod {
	return []khmMethod{plainKHM, dampedKHM, psoKHM, gsaKHM, plainHybrid, hybrid}
}

// khmTables gives the mean objective, F-measure and time in each case.
func khmTables(cases []khmCase, when string) []doc.Block {
	if len(cases) == 0 {
		return nil
	}
	methods := khmMethods()
	table := func(title, measure string, write func(k khmCase, mean float64) string) doc.Table {
		t := doc.Table{
			ID:      title + " " + when,
			Caption: doc.T("Mean ", title, ", ", when, "."),
			Columns: present.Columns("case", present.Map(methods, khmMethod.String)...),
		}
		for _, k := range cases {
			row := []any{k.String()}
			for _, m := range methods {
				text := number.Missing
				if k.cell(m) != nil {
					text = write(k, meanScore(k.res, k.cell(m), measure))
				}
				row = append(row, text)
			}
			t.Row(row...)
		}
		return t
	}
	objectives := table("KHM objective above the lowest found (%)", "khm", func(k khmCase, mean float64) string {
		return number.Fixed(100*(mean/k.lowest-1), 3)
	})
	objectives.Columns = append(objectives.Columns, doc.Column{Title: "lowest"})
	for i, k := range cases {
		objectives.Rows[i] = append(objectives.Rows[i], doc.T(number.Digits(k.lowest, 7)))
	}
	return []doc.Block{
		objectives,
		table("F-measure", "f_measure", func(_ khmCase, mean float64) string { return number.Fixed(mean, 3) }),
		table("time in milliseconds", "seconds", func(_ khmCase, mean float64) string { return number.Fixed(1000*mean, 2) }),
	}
}
