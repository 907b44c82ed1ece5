package claims

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"

	"github.com/swarmbench/swarmbench/bench/model"
)

const (
	hybrid = "abc-pso-khm"
	// objectiveMargin is the least relative difference of KHM objectives that counts.
	objectiveMargin = 0.001
	fMeasureMargin  = 0.01
)

func khmRivals() []string { return []string{"khm", "psokhm", "gsakhm"} }

// A khmCase is one data set at one p and one budget. Objectives compare only
// within a case.
type khmCase struct {
	group    *model.Group
	instance *model.Instance
	contests map[string]contest
	// lowest is the best objective of any run on the data set at this p.
	lowest float64
}

func (k khmCase) String() string {
	return k.instance.Label + " at p = " + number.Exact(k.group.Settings.KHMPower)
}

// cell returns the runs of an algorithm that minimises the objective that is scored, or nil.
func (k khmCase) cell(algorithm string) *model.Cell {
	return cellIn(k.group, k.instance.Label, func(m *model.Method) bool {
		return isVariant(m, algorithm, "p") && parameter(m, "p") == k.group.Settings.KHMPower
	})
}

// optimal returns 1 for each run of an algorithm that ends at the lowest objective.
func (k khmCase) optimal(res *model.Results, algorithm string) []float64 {
	c := k.cell(algorithm)
	if c == nil {
		return nil
	}
	return successes(scores(res, c, "khm"), func(v float64) bool { return v <= k.lowest*(1+objectiveMargin) })
}

func khmCases(res *model.Results, level float64) (own, equal []khmCase, err error) {
	for _, g := range res.Groups {
		contests := map[string]contest{}
		for _, measure := range []string{"khm", "f_measure"} {
			if contests[measure], err = newContest(res, g, measure, level); err != nil {
				return nil, nil, err
			}
		}
		for _, in := range g.Instances() {
			k := khmCase{g, in, contests, lowestObjective(res, in, g.Settings.KHMPower)}
			switch {
			case k.cell(hybrid) == nil || g.Settings.UntilHit:
			case g.Settings.OwnRule():
				own = append(own, k)
			default:
				equal = append(equal, k)
			}
		}
	}
	return own, equal, nil
}

func lowestObjective(res *model.Results, in *model.Instance, p float64) float64 {
	lowest := math.Inf(1)
	for _, g := range res.Groups {
		for _, c := range g.Cells {
			if c.Instance == in && g.Settings.KHMPower == p {
				lowest = slices.Min(append(finishedScores(res, c, "khm"), lowest))
			}
		}
	}
	return lowest
}

func khmHybrids(res *model.Results, level float64) (Section, error) {
	own, equal, err := khmCases(res, level)
	if err != nil {
		return Section{}, err
	}
	claims := []Claim{
		trapClaim(res, own),
		optimumClaim(res, own),
		rivalsClaim("The hybrid does better than KHM, PSOKHM and GSAKHM (by the KHM objective, each under its own rule).", own, "khm", objectiveMargin),
		rivalsClaim("The hybrid does better than those three (by F-measure).", own, "f_measure", fMeasureMargin),
		added(rivalsClaim("The same, by the KHM objective at equal work, with restarts.", equal, "khm", objectiveMargin)),
		untestable("The figures in its tables.", "The text that we had ends before them, so no figure here is the authors’."),
	}
	evidence := []doc.Block{
		rules("The margins are 0.1% of the objective, 0.01 of F-measure, and ten points for a share of runs. A case is one data set at one p. " +
			"Each is tested on its own, by Mann-Whitney U with Holm’s correction, and a claim to do better needs a lead in most of them, over each rival. " +
			"To find the optimum is to come within 0.1% of it, in nine runs of ten, in every case."),
		doc.P("In a case where every method finds the optimum, none can be ahead. Such a tie counts against a claim to do better, but does not make the hybrid the worse method."),
		doc.P(doc.Bold("The hybrid is a reconstruction."), " The paper says that ", doc.Code(hybrid), " finds the optimum with high accuracy and does better than its three rivals, ",
			"but the text that we had ends before it describes the method or names its measures and data. Those are our choices. ",
			"The optimum here is the lowest objective that any run of this study found."),
	}
	evidence = slices.Concat(evidence, khmTables(res, own, "under their own rules"), khmTables(res, equal, "at equal work"))
	return Section{"the APKHM paper", claims, evidence}, nil
}

// weakestCase finds where an algorithm reaches the optimum least often.
func weakestCase(res *model.Results, cases []khmCase, algorithm string) (weakest khmCase, rate compare.Rate, verdicts []Verdict) {
	cases = present.Filter(cases, func(k khmCase) bool { return k.cell(algorithm) != nil })
	if len(cases) == 0 {
		return khmCase{}, compare.Rate{}, nil
	}
	rateIn := func(k khmCase) compare.Rate { return rateOf(k.optimal(res, algorithm)) }
	weakest = slices.MinFunc(cases, func(a, b khmCase) int { return cmp.Compare(rateIn(a).Share, rateIn(b).Share) })
	return weakest, rateIn(weakest), present.Map(cases, func(k khmCase) Verdict { return rateAgainst(rateIn(k), 1) })
}

func optimumText(algorithm string, weakest khmCase, rate compare.Rate, verdicts []Verdict) string {
	return fmt.Sprintf("%s misses the optimum in over a tenth of its runs in %d of %s. Its lowest rate of success is %s, on %s.",
		algorithm, occurrences(verdicts, Worse), present.Count(len(verdicts), "case"), rateText(rate), weakest)
}

func trapClaim(res *model.Results, cases []khmCase) Claim {
	const paper = "KHM can be trapped in a local optimum."
	weakest, rate, verdicts := weakestCase(res, cases, "khm")
	if verdicts == nil {
		return untestable(paper, lacking)
	}
	// This claim holds exactly where one to find the optimum always would fail.
	verdict := map[Verdict]Verdict{Worse: Reproduced, Reproduced: Better, NotTestable: NotTestable}[allOf(verdicts)]
	return judged(paper, optimumText("khm", weakest, rate, verdicts), verdict)
}

func optimumClaim(res *model.Results, cases []khmCase) Claim {
	const paper = "The hybrid finds the optimum with high accuracy."
	weakest, rate, verdicts := weakestCase(res, cases, hybrid)
	if verdicts == nil {
		return untestable(paper, lacking)
	}
	return judged(paper, optimumText("It", weakest, rate, verdicts), allOf(verdicts))
}

func rivalsClaim(paper string, cases []khmCase, measure string, margin float64) Claim {
	var sentences []string
	var verdicts []Verdict
	for _, rival := range khmRivals() {
		sentence, verdict := againstRival(cases, rival, measure, margin)
		if sentence == "" {
			return untestable(paper, lacking)
		}
		sentences, verdicts = append(sentences, sentence), append(verdicts, verdict)
	}
	return judged(paper, strings.Join(sentences, " "), allOf(verdicts))
}

// againstRival counts the cases that the hybrid leads. Without any case to
// judge, its sentence is empty.
func againstRival(cases []khmCase, rival, measure string, margin float64) (sentence string, verdict Verdict) {
	var ahead, behind []string
	level, undecided := 0, 0
	for _, k := range cases {
		l, _, ok := k.contests[measure].lead(k.cell(hybrid), k.cell(rival))
		switch {
		case !ok:
		case l.verdict(margin) == Reproduced:
			ahead = append(ahead, k.String())
		case l.lost && l.Value <= -margin:
			behind = append(behind, k.String())
		case l.verdict(margin) == Worse:
			level++
		default:
			undecided++
		}
	}
	total := len(ahead) + len(behind) + level + undecided
	if total == 0 {
		return "", NotTestable
	}
	switch {
	case 2*len(ahead) > total:
		verdict = Reproduced
	case 2*(len(ahead)+undecided) <= total:
		verdict = Worse
	default:
		verdict = NotTestable
	}
	listed := func(cases []string) string {
		if len(cases) == 0 || len(cases) > 2 {
			return ""
		}
		return " (" + present.Join(cases) + ")"
	}
	sentence = fmt.Sprintf("Against %s it is ahead in %d of %s%s", rival, len(ahead), present.Count(total, "case"), listed(ahead))
	if len(behind) > 0 {
		sentence += fmt.Sprintf(", behind in %d%s", len(behind), listed(behind))
	}
	if undecided > 0 {
		sentence += fmt.Sprintf(", undecided in %d", undecided)
	}
	if level > 0 {
		sentence += fmt.Sprintf(", and no better in %d", level)
	}
	return sentence + ".", verdict
}

// khmTables gives the mean objective, F-measure and time in each case.
func khmTables(res *model.Results, cases []khmCase, when string) []doc.Block {
	if len(cases) == 0 {
		return nil
	}
	algorithms := append(khmRivals(), hybrid)
	table := func(title, measure string, write func(k khmCase, mean float64) string) doc.Table {
		t := doc.Table{ID: title + " " + when, Caption: doc.T("Mean ", title, ", ", when, "."), Columns: present.Columns("case", algorithms...)}
		for _, k := range cases {
			row := []any{k.String()}
			for _, algorithm := range algorithms {
				text := number.Missing
				if c := k.cell(algorithm); c != nil {
					text = write(k, meanOf(finishedScores(res, c, measure)))
				}
				row = append(row, text)
			}
			t.Row(row...)
		}
		return t
	}
	objectives := table("KHM objective above the lowest found (%)", "khm", func(k khmCase, mean float64) string { return number.Fixed(100*(mean/k.lowest-1), 3) })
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
