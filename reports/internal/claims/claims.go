// Package claims sets what a paper claims beside what a study found.
//
// A study names a set of claims in its "claims" key. Each set is a function in
// a file of its own, which computes every verdict from the records.
package claims

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"

	"github.com/swarmbench/swarmbench/bench/model"
)

// A check judges one paper's claims, with tests at the given level. The study
// may be unfinished or lack data sets; what it cannot show is [NotTestable].
type check func(res *model.Results, level float64) (Section, error)

// checks lists the sets of claims by the names that studies use.
func checks() map[string]check {
	return map[string]check{
		"pso-km-paper":       psoKMPaper,
		"pso-km-calibration": psoKMCalibration,
		"sopsc-paper":        sopscPaper,
		"khm-hybrids":        khmHybrids,
		"discretization":     discretizationPaper,
	}
}

// Check judges the claims that a study names.
func Check(res *model.Results, level float64) (Section, error) {
	judge, ok := checks()[strings.ToLower(res.Claims)]
	if !ok {
		return Section{}, fmt.Errorf("unknown claims %q; %s", res.Claims, param.Remedy(res.Claims, slices.Sorted(maps.Keys(checks()))))
	}
	return judge(res, level)
}

// A Section is the part of a report that tests a paper.
type Section struct {
	// Paper names the source in a few words, such as "Wang (2013)".
	Paper  string
	Claims []Claim
	// Evidence follows the table of claims: margins, caveats, tables, figures.
	Evidence []doc.Block
}

// A Claim is one statement of a paper, with our result.
type Claim struct {
	// Paper is what the paper says, and Ours is what the runs show, or why they
	// cannot.
	Paper, Ours string
	Verdict     Verdict
	// Added marks a variant of a claim that the paper itself does not make.
	Added bool
}

// A Verdict relates our result to a claim.
type Verdict string

// The verdicts. Reproduced means within a stated margin, never merely "not
// significant".
const (
	Reproduced  Verdict = "reproduced"
	Better      Verdict = "better"
	Worse       Verdict = "worse"
	NotTestable Verdict = "not testable"
)

// mostQuoted is the most claims that a finding spells out.
const mostQuoted = 4

// Finding counts the verdicts on the paper's own claims, and quotes those that fail.
func (s Section) Finding() doc.Text {
	own := present.Filter(s.Claims, func(c Claim) bool { return !c.Added })
	text := doc.T(doc.Bold("The paper."), " Our verdicts on ", present.Count(len(own), "claim"), " of ", s.Paper, ": ",
		tally(present.Map(own, func(c Claim) Verdict { return c.Verdict })), ".")
	failed := present.Filter(own, func(c Claim) bool { return c.Verdict == Worse })
	if len(failed) == 0 || len(failed) > mostQuoted {
		return text
	}
	if len(failed) == 1 {
		return doc.T(text, " Our result falls short of this claim: ", failed[0].Paper)
	}
	text = doc.T(text, " Our results fall short of these claims:")
	for i, c := range failed {
		text = doc.T(text, " (", i+1, ") ", c.Paper)
	}
	return text
}

// tally counts verdicts, as in "3 reproduced, 1 worse".
func tally(verdicts []Verdict) string {
	var parts []string
	for _, v := range []Verdict{Reproduced, Better, Worse, NotTestable} {
		if n := occurrences(verdicts, v); n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", v))
		}
	}
	return strings.Join(parts, ", ")
}

// Blocks returns the table of claims, and then the evidence.
func (s Section) Blocks() []doc.Block {
	table := doc.Table{
		ID:      "claims",
		Caption: doc.T("The claims of ", s.Paper, ", beside our results."),
		Columns: []doc.Column{{Title: "the paper", Kind: doc.Prose}, {Title: "our result", Kind: doc.Prose}, {Title: "verdict", Kind: doc.Names}},
	}
	for _, c := range s.Claims {
		if c.Added {
			c.Paper += " (Our addition, and not counted among the paper’s claims.)"
		}
		table.Row(c.Paper, c.Ours, doc.Bold(string(c.Verdict)))
	}
	return append([]doc.Block{table}, s.Evidence...)
}
