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
	"github.com/swarmbench/swarmbench/internal/plural"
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
		known := slices.Sorted(maps.Keys(checks()))
		return Section{}, fmt.Errorf("unknown claims %q; %s", res.Claims, param.Remedy(res.Claims, known))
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
	// StandIn is set for a claim that is not testable because the source does not give
	// its algorithm or its data. It is the verdict on what we put in their place.
	StandIn Verdict
	// Added marks a variant of a claim that the paper itself does not make.
	Added bool
}

// mostQuoted is the most claims that a finding spells out.
const mostQuoted = 4

// Finding counts the verdicts on the paper's own claims, and quotes those that fail.
func (s Section) Finding() doc.Text {
	var verdicts, standIns []Verdict
	var failed []Claim
	for _, c := range s.Claims {
		if c.Added {
			continue
		}
		verdicts = append(verdicts, c.Verdict)
		if c.StandIn != "" {
			standIns = append(standIns, c.StandIn)
		}
		if c.Verdict == NotReproduced || c.Verdict == Refuted {
			failed = append(failed, c)
		}
	}
	text := doc.T(doc.Bold("The paper."), " Our verdicts on ", plural.Count(len(verdicts), "claim"), " of ", s.Paper,
		": ", tally(verdicts), ".")
	if len(standIns) > 0 {
		text = doc.T(text, " For ", len(standIns), " of those that are not testable, we stand in for an algorithm or data ",
			"that the source does not give. On our stand-ins: ", tally(standIns), ".")
	}
	if len(failed) <= mostQuoted {
		for _, c := range failed {
			text = doc.T(text, " ", present.Capital(string(c.Verdict)), ": “", c.Paper, "”")
		}
	}
	return text
}

// Blocks returns the table of claims, and then the evidence.
func (s Section) Blocks() []doc.Block {
	table := doc.Table{
		ID:      "claims",
		Caption: doc.T("The claims of ", s.Paper, ", beside our results."),
		Columns: []doc.Column{
			{Title: "the paper", Kind: doc.Prose},
			{Title: "our result", Kind: doc.Prose},
			{Title: "verdict", Kind: doc.Prose},
		},
	}
	for _, c := range s.Claims {
		if c.Added {
			c.Paper += " (Our addition, and not counted among the paper’s claims.)"
		}
		verdict := doc.T(doc.Bold(string(c.Verdict)))
		if c.StandIn != "" {
			verdict = doc.T(verdict, "; on our stand-in, ", string(c.StandIn))
		}
		table.Row(c.Paper, c.Ours, verdict)
	}
	return append([]doc.Block{table}, s.Evidence...)
}
