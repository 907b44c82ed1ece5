package claims

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"

	"github.com/swarmbench/swarmbench/bench/model"
)

const (
	// The paper's choice of c1 and c2. The meshes step over this c1.
	chosenC1, chosenC2 = 1.25, 0.5
	// standOut is the least lead in attraction that singles out a setting.
	standOut = 0.05
)

// A calibration is the runs on one of the generated tables.
type calibration struct {
	res         *model.Results
	name        string
	mesh, curve []*model.Cell
}

func psoKMCalibration(res *model.Results, _ float64) (Section, error) {
	var tables []calibration
	for _, name := range []string{"t105", "t525"} {
		t := calibration{res: res, name: name}
		for _, c := range psoKMCells(res, name, "inertia", "c1", "c2") {
			if parameter(c.Method, "c1") == chosenC1 && parameter(c.Method, "c2") == chosenC2 {
				t.curve = append(t.curve, c)
			} else {
				t.mesh = append(t.mesh, c)
			}
		}
		tables = append(tables, t)
	}
	claims := slices.Concat(
		present.Map(tables, calibration.socialClaim),
		present.Map(tables, calibration.cognitiveClaim),
		present.Map(tables, calibration.inertiaClaim))
	claims = append(present.Map(claims, onStandIn), untestable(
		"The best settings reach W = 7.6247 on T105 and 7.4561 on T525, on T105 in over 90% of runs.",
		"Those figures belong to the authors’ random draw, whose dimension and means the paper does not give."))
	return Section{Paper: psoKMSource, Claims: claims, Evidence: calibrationEvidence(tables)}, nil
}

func calibrationEvidence(tables []calibration) []doc.Block {
	words := []doc.Block{
		rules("The margin is five points of attraction for a lead, and ten for a claim that a parameter does not matter."),
		doc.P(doc.Bold("Our tables are stand-ins."), " They have the paper’s class sizes and variances, in six dimensions ",
			"of our choosing. Attraction is the share of runs that reach the lowest W known for our draw, to four decimals. ",
			"They show whether the paper’s advice carries over to such data, not whether its own meshes were right."),
	}
	mesh := func(t calibration) []*model.Cell { return t.mesh }
	curve := func(t calibration) []*model.Cell { return t.curve }
	return slices.Concat(words,
		marginTable(tables, "c2", "over all c1 and inertias of the meshes", mesh),
		marginTable(tables, "c1", "at c2 = 0.5, over the inertias from 0 to 1", calibration.advised),
		marginTable(tables, "inertia", "at c1 = 1.25 and c2 = 0.5", curve))
}

// band is the part of the meshes that the paper singles out.
func (t calibration) band() []*model.Cell { return having(t.mesh, "c2", chosenC2) }

// advised is the part of the band with an inertia that the paper advises. Beyond
// those it expects poor results of any c1.
func (t calibration) advised() []*model.Cell {
	return filter.Keep(t.band(), func(c *model.Cell) bool {
		inertia := parameter(c.Method, "inertia")
		return 0 <= inertia && inertia <= 1
	})
}

func (t calibration) outcomes(cells []*model.Cell) []float64 {
	if len(cells) == 0 {
		return nil
	}
	in := cells[0].Instance
	reference := squaresReference(t.res, in)
	if reference == nil {
		return nil
	}
	return attracted(t.res, cells, reference.Value/float64(in.N))
}

func (t calibration) share(cells []*model.Cell) float64 { return rateOf(t.outcomes(cells)).Share }

// ranked returns the values of a parameter, from the least attraction to the
// most, in the part of the runs that sample keeps.
func (t calibration) ranked(cells []*model.Cell, name string, sample func([]float64) []float64) []float64 {
	share := func(value float64) float64 { return rateOf(sample(t.outcomes(having(cells, name, value)))).Share }
	values := valuesTaken(cells, name)
	slices.SortStableFunc(values, func(a, b float64) int { return cmp.Compare(share(a), share(b)) })
	return values
}

// everyOther returns a way to keep half of the runs, from the first or the second.
func everyOther(start int) func([]float64) []float64 {
	return func(outcomes []float64) (kept []float64) {
		for i := start; i < len(outcomes); i += 2 {
			kept = append(kept, outcomes[i])
		}
		return kept
	}
}

// socialClaim sets c2 = 0.5 against its strongest rival. To stand out it must
// beat every other value, so the one comparison needs no correction.
func (t calibration) socialClaim() Claim {
	paper := fmt.Sprintf("On %s, c2 = 0.5 stands out in the meshes.", t.name)
	rivals := slices.DeleteFunc(t.ranked(t.mesh, "c2", slices.Clone), func(c2 float64) bool { return c2 == chosenC2 })
	if len(rivals) == 0 {
		return untestable(paper, lacking)
	}
	strongest := rivals[len(rivals)-1]
	rival := having(t.mesh, "c2", strongest)
	l, trusted := rateLead(t.outcomes(t.band()), t.outcomes(rival))
	if !trusted {
		return untestable(paper, lacking)
	}
	ours := fmt.Sprintf("It has %s attraction, against %s at c2 = %v, the best other value: %s.",
		number.Share(t.share(t.band())), number.Share(t.share(rival)), strongest, l.points())
	return judged(paper, ours, l.verdict(standOut))
}

// cognitiveClaim picks the weakest c1 on half the runs and measures it on the
// rest, since the lowest of ten noisy rates is lower than its truth.
func (t calibration) cognitiveClaim() Claim {
	paper := fmt.Sprintf("On %s, any c1 from 0 to 4.5 will do once c2 is 0.5 (at inertias from 0 to 1).", t.name)
	band := t.advised()
	values := t.ranked(band, "c1", everyOther(0))
	if len(values) < 2 {
		return untestable(paper, lacking)
	}
	weakest := having(band, "c1", values[0])
	rest := filter.Keep(band, func(c *model.Cell) bool { return !slices.Contains(weakest, c) })
	low, others := everyOther(1)(t.outcomes(weakest)), everyOther(1)(t.outcomes(rest))
	l, trusted := rateLead(low, others)
	if !trusted {
		return untestable(paper, lacking)
	}
	ours := fmt.Sprintf("The weakest in half of the runs is c1 = %v. In the other half it has %s attraction, "+
		"against %s for the rest: %s.",
		values[0], number.Share(rateOf(low).Share), number.Share(rateOf(others).Share), l.points())
	return judged(paper, ours, l.notBehind(rateMargin))
}

func (t calibration) inertiaClaim() Claim {
	paper := fmt.Sprintf("On %s, an inertia near 0 does better than one beyond ±1.", t.name)
	size := func(c *model.Cell) float64 { return math.Abs(parameter(c.Method, "inertia")) }
	near := filter.Keep(t.curve, func(c *model.Cell) bool { return size(c) <= 0.5 })
	far := filter.Keep(t.curve, func(c *model.Cell) bool { return size(c) > 1 })
	l, trusted := rateLead(t.outcomes(near), t.outcomes(far))
	if !trusted {
		return untestable(paper, lacking)
	}
	ours := fmt.Sprintf("Attraction is %s within ±0.5, and %s beyond ±1: %s.",
		number.Share(t.share(near)), number.Share(t.share(far)), l.points())
	return judged(paper, ours, l.verdict(standOut))
}

// marginTable gives the attraction at each value of one parameter.
func marginTable(tables []calibration, name, scope string, cellsOf func(calibration) []*model.Cell) []doc.Block {
	tables = filter.Keep(tables, func(t calibration) bool { return len(cellsOf(t)) > 0 })
	if len(tables) == 0 {
		return nil
	}
	table := doc.Table{
		ID: "attraction by " + name, Caption: doc.T("Attraction by ", name, ", ", scope, "."),
		Columns: present.Columns(name, present.Map(tables, func(t calibration) string { return t.name })...),
	}
	for _, value := range valuesTaken(slices.Concat(present.Map(tables, cellsOf)...), name) {
		row := []any{number.Exact(value)}
		for _, t := range tables {
			row = append(row, rateText(rateOf(t.outcomes(having(cellsOf(t), name, value)))))
		}
		table.Row(row...)
	}
	return []doc.Block{table}
}
