package claims

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

const (
	// objectiveMargin is the least relative difference of KHM objectives that counts.
	objectiveMargin = 0.001
	fMeasureMargin  = 0.01
)

// A khmMethod is one of the methods that the paper compares, at any p.
type khmMethod struct {
	name  string
	plain bool // it takes the plain update
}

func (m khmMethod) String() string {
	if m.plain {
		return m.name + ":update=plain"
	}
	return m.name
}

var (
	hybrid      = khmMethod{name: "abc-pso-khm"}
	plainHybrid = khmMethod{name: "abc-pso-khm", plain: true}
	plainKHM    = khmMethod{name: "khm", plain: true}
	dampedKHM   = khmMethod{name: "khm"}
	psoKHM      = khmMethod{name: "psokhm"}
	gsaKHM      = khmMethod{name: "gsakhm"}
)

// A khmCase is one data set at one p and one budget. Objectives compare only
// within a case.
type khmCase struct {
	res         *model.Results
	group       *model.Group
	instance    *model.Instance
	comparisons map[string]comparison // by measure
	// lowest is the best objective of any run on the data set at this p.
	lowest float64
}

// powerOf returns the p of a group's measure "khm", or 0.
func powerOf(g *model.Group) float64 {
	text, _ := g.Costs["khm"].Parameter("p")
	p, _ := strconv.ParseFloat(text, 64)
	return p
}

func (k khmCase) String() string {
	return k.instance.Label + " at p = " + number.Exact(powerOf(k.group))
}

// cell returns the runs of a method that minimises the objective that is scored, or nil.
func (k khmCase) cell(wanted khmMethod) *model.Cell {
	return cellIn(k.group, k.instance.Label, func(m *model.Method) bool {
		plain := choice(m, "update") == "plain"
		return isVariant(m, wanted.name, "p", "update") && plain == wanted.plain && parameter(m, "p") == powerOf(k.group)
	})
}

// optimalRate is the share of a method's runs that end at the lowest objective.
func (k khmCase) optimalRate(m khmMethod) compare.Rate {
	objectives := scores(k.res, k.cell(m), "khm")
	return rateOf(successes(objectives, func(v float64) bool { return v <= k.lowest*(1+objectiveMargin) }))
}

func khmCases(res *model.Results, level float64) (ownRule, equalWork []khmCase, err error) {
	for _, g := range res.Groups {
		comparisons := map[string]comparison{}
		for _, measure := range []string{"khm", "f_measure"} {
			comparisons[measure], err = newComparison(res, g, measure, level)
			if err != nil {
				return nil, nil, err
			}
		}
		for _, in := range g.Instances() {
			k := khmCase{res: res, group: g, instance: in, comparisons: comparisons}
			k.lowest = lowestObjective(res, in, powerOf(g))
			switch {
			case k.cell(hybrid) == nil || g.Settings.UntilHit:
			case g.Settings.OwnRule():
				ownRule = append(ownRule, k)
			default:
				equalWork = append(equalWork, k)
			}
		}
	}
	return ownRule, equalWork, nil
}

func lowestObjective(res *model.Results, in *model.Instance, p float64) float64 {
	lowest := math.Inf(1)
	for _, g := range res.Groups {
		for _, c := range g.Cells {
			if c.Instance == in && powerOf(g) == p {
				lowest = slices.Min(append(finishedScores(res, c, "khm"), lowest))
			}
		}
	}
	return lowest
}

func khmHybrids(res *model.Results, level float64) (Section, error) {
	ownRule, equalWork, err := khmCases(res, level)
	if err != nil {
		return Section{}, err
	}
	objective := khmRace{cases: ownRule, measure: "khm", margin: objectiveMargin}
	fMeasure := khmRace{cases: ownRule, measure: "f_measure", margin: fMeasureMargin}
	restarted := khmRace{cases: equalWork, measure: "khm", margin: objectiveMargin}
	claims := []Claim{
		trapClaim(ownRule),
		onStandIn(optimumClaim(ownRule)),
		onStandIn(objective.againstKHM("The hybrid does better than KHM (by the objective, each under its own rule).")),
		onStandIn(objective.againstHybrids("It does better than PSOKHM and GSAKHM (likewise).")),
		onStandIn(fMeasure.againstKHM("It does better than KHM (by F-measure).")),
		onStandIn(fMeasure.againstHybrids("It does better than PSOKHM and GSAKHM (by F-measure).")),
		added(restarted.againstKHM("Our hybrid does better than KHM at equal work, with restarts.")),
		added(restarted.againstHybrids("Our hybrid does better than PSOKHM and GSAKHM at equal work.")),
		untestable("The figures in its tables.", "The text that we had ends before them, so no figure here is the authors’."),
	}
	return Section{Paper: "the APKHM paper", Claims: claims, Evidence: khmEvidence(ownRule, equalWork)}, nil
}

// A record says, for each case in which a method ran, whether it finds the
// optimum in nine runs of ten.
type record struct {
	verdicts []Verdict
	text     string
}

func recordOf(cases []khmCase, m khmMethod) record {
	cases = filter.Keep(cases, func(k khmCase) bool { return k.cell(m) != nil })
	if len(cases) == 0 {
		return record{}
	}
	weakest := slices.MinFunc(cases, func(a, b khmCase) int {
		return cmp.Compare(a.optimalRate(m).Share, b.optimalRate(m).Share)
	})
	verdicts := present.Map(cases, func(k khmCase) Verdict { return sideOfRate(k.optimalRate(m), 1).verdict() })
	text := fmt.Sprintf("%s finds the optimum in nine runs of ten in %d of %s%s. Its lowest rate is %s, on %s.",
		m, occurrences(verdicts, Reproduced), plural.Count(len(cases), "case"),
		ifAny("undecided", occurrences(verdicts, NotTestable)), rateText(weakest.optimalRate(m)), weakest)
	return record{verdicts: verdicts, text: text}
}

// trapClaim looks at the damped update, since the plain one also misses the
// optimum by never coming to rest.
func trapClaim(cases []khmCase) Claim {
	const paper = "KHM can be trapped in a local optimum."
	r := recordOf(cases, dampedKHM)
	switch {
	case r.verdicts == nil:
		return untestable(paper, lacking)
	case slices.Contains(r.verdicts, NotReproduced):
		return judged(paper, r.text, Reproduced)
	case slices.Contains(r.verdicts, NotTestable):
		return judged(paper, r.text, NotTestable)
	}
	return judged(paper, r.text, NotReproduced)
}

func optimumClaim(cases []khmCase) Claim {
	const paper = "The hybrid finds the optimum with high accuracy."
	r := recordOf(cases, hybrid)
	if r.verdicts == nil {
		return untestable(paper, lacking)
	}
	enough := nearlyAll * float64(len(r.verdicts))
	holds, undecided := occurrences(r.verdicts, Reproduced), occurrences(r.verdicts, NotTestable)
	switch {
	case float64(holds) >= enough:
		return judged(paper, r.text, Reproduced)
	case float64(holds+undecided) >= enough:
		return judged(paper, r.text, NotTestable)
	}
	return judged(paper, r.text, allOf(r.verdicts))
}

// A khmRace sets the hybrid against its rivals in some cases, by one measure.
type khmRace struct {
	cases   []khmCase
	measure string
	margin  float64
}

// againstKHM has two readings of KHM: the papers' plain update, and our damped one.
// The hybrid takes the same update as its rival, so that any lead is the swarm's.
func (r khmRace) againstKHM(paper string) Claim {
	plain, damped := r.between(plainHybrid, plainKHM), r.between(hybrid, dampedKHM)
	if plain.cases() == 0 || damped.cases() == 0 {
		return untestable(paper, lacking)
	}
	return judged(paper, plain.text()+" "+damped.text(), acrossReadings(plain.verdict(), damped.verdict()))
}

func (r khmRace) againstHybrids(paper string) Claim {
	pso, gsa := r.between(hybrid, psoKHM), r.between(hybrid, gsaKHM)
	if pso.cases() == 0 || gsa.cases() == 0 {
		return untestable(paper, lacking)
	}
	return judged(paper, pso.text()+" "+gsa.text(), allOf([]Verdict{pso.verdict(), gsa.verdict()}))
}

// A standing counts the cases by how the hybrid does against one rival.
type standing struct {
	rival                           khmMethod
	ahead, behind, level, undecided int
	widestLead                      string
}

func (r khmRace) between(contender, rival khmMethod) standing {
	s := standing{rival: rival}
	widest := 0.0
	for _, k := range r.cases {
		l, trusted := k.comparisons[r.measure].lead(k.cell(contender), k.cell(rival))
		switch {
		case !trusted:
		case l.verdict(r.margin) == Reproduced:
			s.ahead++
			if l.Value > widest {
				widest = l.Value
				s.widestLead = r.size(l) + " on " + k.String()
			}
		case l.lost && l.Value <= -r.margin:
			s.behind++
		case l.verdict(r.margin) == NotReproduced:
			s.level++
		default:
			s.undecided++
		}
	}
	return s
}

func (r khmRace) size(l lead) string {
	if r.measure == "khm" {
		return number.Digits(100*l.Value, 2) + "%"
	}
	return number.Fixed(l.Value, 3)
}

func (s standing) cases() int { return s.ahead + s.behind + s.level + s.undecided }

// verdict takes a lead in most cases to reproduce a claim to do better. Where the
// rival too finds the optimum there is no room for one, so fewer leads count in part.
func (s standing) verdict() Verdict {
	switch {
	case 2*s.ahead > s.cases():
		return Reproduced
	case 2*(s.ahead+s.undecided) > s.cases():
		return NotTestable
	case float64(s.ahead-s.behind) > (1-nearlyAll)*float64(s.cases()):
		return Partly
	}
	return NotReproduced
}

func (s standing) text() string {
	text := fmt.Sprintf("Against %s it is ahead in %d of %s", s.rival, s.ahead, plural.Count(s.cases(), "case"))
	if s.ahead > 0 {
		text += " (by up to " + s.widestLead + ")"
	}
	return text + ifAny("behind", s.behind) + ifAny("level", s.level) + ifAny("undecided", s.undecided) + "."
}

func ifAny(word string, cases int) string {
	if cases == 0 {
		return ""
	}
	return fmt.Sprintf(", %s in %d", word, cases)
}
