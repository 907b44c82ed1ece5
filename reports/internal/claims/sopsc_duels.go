package claims

import (
	"fmt"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// A duel is a claim that one method is ahead of another on scaled Iris.
type duel struct {
	paper         string
	first, second string
	// Each measure is a reading of the claim.
	measures []string
}

func sopscDuels() []duel {
	accuracy, effort := []string{"accuracy"}, []string{"passes", "seconds"}
	return []duel{
		{paper: "On Iris, SOPSC is more accurate than k-means.", first: "sopsc", second: "kmeans", measures: accuracy},
		{
			paper: "On Iris, SOPSC’s clusters are tighter than those of k-means (lower Sim).",
			first: "sopsc", second: "kmeans", measures: []string{"sim"},
		},
		{
			paper: "On Iris, SOPSC’s centres lie slightly further apart (higher Diff).",
			first: "sopsc", second: "kmeans", measures: []string{"diff"},
		},
		{paper: "k-means is cheaper than SOPSC.", first: "kmeans", second: "sopsc", measures: effort},
		{
			paper: "SOPSC is more accurate than PSO (on the quantisation error, as the paper has it).",
			first: "sopsc", second: paperPSO, measures: accuracy,
		},
		{paper: "SOPSC is more accurate than PSO on the sum of squares.", first: "sopsc", second: "pso", measures: accuracy},
		{paper: "SOPSC is cheaper than PSO.", first: "sopsc", second: paperPSO, measures: effort},
		{paper: "SOPSC is cheaper than PSO on the sum of squares.", first: "sopsc", second: "pso", measures: effort},
	}
}

func (d duel) claim(res *model.Results, level float64) (Claim, error) {
	var sentences []string
	var verdicts []Verdict
	for _, measure := range d.measures {
		if measure == "seconds" && len(res.Machines()) > 1 {
			continue // times from unlike machines do not compare
		}
		sentence, verdict, err := d.by(res, measure, level)
		if err != nil || sentence == "" {
			return d.marked(untestable(d.paper, lacking)), err
		}
		sentences = append(sentences, sentence)
		verdicts = append(verdicts, verdict)
	}
	return d.marked(judged(d.paper, strings.Join(sentences, " "), acrossReadings(verdicts...))), nil
}

// marked says whether the rival is a stand-in for the paper's PSO, or not the paper's at all.
func (d duel) marked(c Claim) Claim {
	switch d.second {
	case paperPSO:
		return onStandIn(c)
	case "pso":
		return added(c)
	}
	return c
}

// by judges the duel by one measure. Without the runs for it, the sentence is empty.
func (d duel) by(res *model.Results, measure string, level float64) (sentence string, v Verdict, err error) {
	for _, g := range filter.Keep(res.Groups, asPublished) {
		first, second := cellIn(g, scaledIris, labelled(d.first)), cellIn(g, scaledIris, labelled(d.second))
		if first == nil || second == nil {
			continue
		}
		c, err := newComparison(res, g, measure, level)
		if err != nil {
			return "", NotTestable, err
		}
		l, trusted := c.lead(first, second)
		if !trusted {
			continue
		}
		pair := c.pair(first, second)
		test := "the difference is not significant"
		if pair.Significant() {
			test = "the test favours " + pair.Winner
		}
		p := strings.Replace("p = "+number.P(pair.PAdjusted, level), "= <", "<", 1)
		means, margin := describeMeans(measure, meanScore(res, first, measure), meanScore(res, second, measure), l)
		return fmt.Sprintf("%s; %s (%s).", means, test, p), l.verdict(margin), nil
	}
	return "", NotTestable, nil
}

// describeMeans words two means of a measure, and returns the margin for it.
func describeMeans(measure string, first, second float64, l lead) (text string, margin float64) {
	format := number.Format{Digits: 3}.Apart(first, second)
	both := format.Text(first) + " against " + format.Text(second)
	switch measure {
	case "seconds":
		return "A run on Iris takes " + number.Seconds(first) + " against " + number.Seconds(second), clearLead
	case "passes":
		return "It makes " + number.Fixed(first, 0) + " passes over the data against " + number.Fixed(second, 0), clearLead
	case "accuracy":
		return "Mean accuracy is " + both + ", a lead of " + l.points(), slightLead
	}
	return "Mean " + present.Capital(measure) + " is " + both + ", a lead of " + l.text(100, 1, "%"), slightLead
}
