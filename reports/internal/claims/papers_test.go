package claims

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/repro"
	"github.com/swarmbench/swarmbench/reports/doc"

	"github.com/swarmbench/swarmbench/bench/model"
)

// A world gives the scores of a run, where u goes evenly from 0 to 1 over the
// runs of a cell. Scores that it leaves out are 1.
type world func(g *model.Group, c *model.Cell, u float64) map[string]float64

// recordWith takes the cost to be the sum of squares, unless it is given.
func recordWith(res *model.Results, scores map[string]float64) model.Record {
	r := model.Record{Seconds: scores["seconds"], Passes: scores["passes"]}
	for _, m := range res.Task.Measures {
		score, given := scores[m.Name]
		if !given && m.Name == model.Cost {
			score, given = scores["sse"]
		}
		if !given {
			score = 1
		}
		r.Scores = append(r.Scores, score)
	}
	return r
}

// invented fills a built-in study with made-up runs, whose verdicts are known.
// Iris stands in for the data sets that must be downloaded.
func invented(t *testing.T, name string, w world) *model.Results {
	t.Helper()
	s, err := study.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	downloaded, standsFor := strings.Fields("wine-red wine-white a1 a2 s1 s2 s3 s4 cmc"), map[string]string{}
	for g := range s.Groups {
		data := slices.Clone(s.Groups[g].Data)
		for i := range data {
			if at := slices.Index(downloaded, data[i].Spec); at >= 0 {
				data[i].Spec = fmt.Sprint("iris:k=", 4+at)
				standsFor[data[i].Spec] = downloaded[at]
			}
		}
		s.Groups[g].Data = data
	}
	plan, err := bench.NewPlan(t.Context(), s, bench.Environment{})
	if err != nil {
		t.Fatal(err)
	}
	defer plan.Close()

	res := &model.Results{Manifest: plan.Manifest}
	for _, in := range res.Instances {
		if label, ok := standsFor[in.Label]; ok {
			in.Label = label
		}
		in.Known = nil
	}
	random := repro.NewRand(1)
	for _, g := range res.Groups {
		for _, c := range g.Cells {
			for run := range c.Runs {
				scores := w(g, c, (float64(run)+0.5)/float64(c.Runs))
				c.Records = append(c.Records, recordWith(res, scores))
			}
			random.Shuffle(c.Runs, func(i, j int) { c.Records[i], c.Records[j] = c.Records[j], c.Records[i] })
			for i := range c.Records {
				c.Records[i].Run = i + 1
			}
		}
	}
	res.SetReferences()
	return res
}

// expectVerdicts takes a letter for each verdict, with spaces to group them. A capital
// is the verdict on our stand-in, for a claim that is itself not testable.
func expectVerdicts(t *testing.T, res *model.Results, want string) {
	t.Helper()
	section, err := Check(res, compare.DefaultLevel)
	if err != nil {
		t.Fatal(err)
	}
	letters := map[Verdict]string{
		Reproduced: "r", Partly: "p", Depends: "d", NotReproduced: "n", Refuted: "x", NotTestable: "-",
		Undecided: "u",
	}
	got := ""
	for _, c := range section.Claims {
		if c.Verdict == NotTestable && c.StandIn != "" {
			got += strings.ToUpper(letters[c.StandIn])
		} else {
			got += letters[c.Verdict]
		}
	}
	text := markdown(t, section)
	garbled := strings.Contains(text, "NaN") || strings.Contains(text, "%!")
	if garbled || got != strings.ReplaceAll(want, " ", "") {
		t.Errorf("got %s, want %s\n%s", got, want, text)
	}
}

func markdown(t *testing.T, section Section) string {
	t.Helper()
	files, err := (&doc.Document{Blocks: section.Blocks()}).Render(doc.Markdown)
	if err != nil {
		t.Fatal(err)
	}
	return string(files[doc.Markdown.File()])
}

// chance returns the first value for a share of the runs, and else the second.
func chance(u, share, first, second float64) float64 {
	if u < share {
		return first
	}
	return second
}

// psoKMWorld has the published attractions, but on one set each reading is off by some points.
func psoKMWorld(moved string, prose, pseudocode float64) world {
	table := psoKMTable()
	return func(_ *model.Group, c *model.Cell, u float64) map[string]float64 {
		set := table[slices.IndexFunc(table, func(s publishedSet) bool { return s.name == c.Instance.Label })]
		percent, listed := set.percentWith(parameter(c.Method, "swarm"))
		if !listed {
			percent = 100
		}
		if set.name == moved {
			percent += map[string]float64{"global": prose, "personal": pseudocode}[choice(c.Method, "reset")]
		}
		if set.name == "iris" {
			set.reference = irisReference
		}
		// The first rounds to the reference, and the second does not.
		return map[string]float64{"sse": float64(c.Instance.N) * (set.reference + chance(u, percent/100, 1e-5, 5e-3))}
	}
}

func TestPSOKMPaper(t *testing.T) {
	// Ten sets; growth, s4 and the references; Iris and the times.
	for want, w := range map[string]world{
		"rrrrrrrrrr rrr x-": psoKMWorld("a1", 9, 9),
		"rrrrnrrrrr rrr x-": psoKMWorld("a1", 25, 60), // far above the paper is no success
		"rrrrrrrrdr rrr x-": psoKMWorld("s3", -12, 39),
		"rrrrrrrrrn rnr x-": psoKMWorld("s4", 30, 30),
		"rrrprrrrrr rrr x-": psoKMWorld("glass", 30, 30), // it cannot pass 100%
		"rrnrrrrrrr rrr x-": psoKMWorld("wine-white", -11, -11),
	} {
		expectVerdicts(t, invented(t, "pso-km-paper", w), want)
	}
}

func TestCalibration(t *testing.T) {
	worldOf := func(share func(inertia, c1, c2 float64) float64) world {
		return func(_ *model.Group, c *model.Cell, u float64) map[string]float64 {
			s := share(parameter(c.Method, "inertia"), parameter(c.Method, "c1"), parameter(c.Method, "c2"))
			return map[string]float64{"sse": chance(u, s, 100, 101)}
		}
	}
	right := worldOf(func(inertia, _, c2 float64) float64 { return 0.9 - 0.1*inertia*inertia - 0.4*(c2-0.5)*(c2-0.5) })
	wrong := worldOf(func(inertia, c1, c2 float64) float64 { return 0.5 + 0.02*inertia*inertia - 0.1*c1 + 0.1*c2 })
	expectVerdicts(t, invented(t, "pso-km-calibration", right), "RR RR RR -")
	expectVerdicts(t, invented(t, "pso-km-calibration", wrong), "NN NN NN -")

	// The paper itself expects nothing of an inertia of 2.
	divergent := worldOf(func(inertia, c1, _ float64) float64 { return chance(inertia*c1, 5, 0.9, 0) })
	section, err := Check(invented(t, "pso-km-calibration", divergent), compare.DefaultLevel)
	if err != nil || section.Claims[2].StandIn != Reproduced {
		t.Errorf("c1 is blamed for the inertia: %+v, %v", section.Claims[2], err)
	}
}

func TestAStandInThatTheRunsLeaveOpenIsStillCounted(t *testing.T) {
	open := onStandIn(judged("It is better.", "It is a little ahead.", NotTestable))
	got := Section{Paper: "a paper", Claims: []Claim{open}}.Finding().String()
	if !strings.HasSuffix(got, "On our stand-ins: 1 undecided.") {
		t.Errorf("got %q", got)
	}
}

func sopscWorld(right bool) world {
	return func(_ *model.Group, c *model.Cell, u float64) map[string]float64 {
		m := c.Method
		scores := map[string]float64{
			"accuracy": chance(u, 0.18, 1, 0.6), "sse": chance(u, 0.18, 1, 2), "sim": 2, "diff": 1, "seconds": 3 + u,
		}
		switch {
		case m.Name == "kmeans":
			scores["seconds"] = u
		case m.Name != "sopsc" || right && parameter(m, "phi2") == 0:
		case right:
			scores = map[string]float64{"accuracy": 1, "sim": 1, "diff": 2, "seconds": 1 + u}
		default:
			scores["accuracy"] = 0.5
			if m.Label != "sopsc" {
				scores["accuracy"] = 0.3
			}
			scores["sse"], scores["cost"], scores["diff"] = 2, 3, 0.5
		}
		scores["passes"] = scores["seconds"]
		return scores
	}
}

func TestSOPSCPaper(t *testing.T) {
	// Settings; Ruspini; stability and the lucky run; against k-means; against PSO.
	expectVerdicts(t, invented(t, "sopsc-paper", sopscWorld(true)), "rrrr rrr rrr rrrr RrRr")
	expectVerdicts(t, invented(t, "sopsc-paper", sopscWorld(false)), "nnnn nnr nnr nnnr NnNn")
}

// khmWorld has rivals that trail by a share under their own rules, and tie at equal
// work. The plain update trails by a share of its own.
func khmWorld(trail, plainTrail float64) world {
	return func(g *model.Group, c *model.Cell, _ float64) map[string]float64 {
		behind := trail
		if choice(c.Method, "update") == "plain" {
			behind = plainTrail
		}
		if c.Method.Name == hybrid.name || !g.Settings.OwnRule() {
			behind = 0
		}
		objective := 100 * powerOf(g) * (1 + behind)
		return map[string]float64{"khm": objective, "cost": objective, "f_measure": 0.9 - behind}
	}
}

func TestKHMHybrids(t *testing.T) {
	// The trap and the optimum; by objective; by F-measure; at equal work; the tables.
	expectVerdicts(t, invented(t, "khm-hybrids", khmWorld(0.05, 0.05)), "rR RR RR nn -")
	// These leads are significant, but far too small to matter.
	expectVerdicts(t, invented(t, "khm-hybrids", khmWorld(1e-6, 1e-6)), "nR NN NN nn -")
	expectVerdicts(t, invented(t, "khm-hybrids", khmWorld(0, 0.05)), "nR DN DN nn -")
	expectVerdicts(t, invented(t, "khm-hybrids", khmWorld(-0.05, -0.05)), "nN NN NN nn -")
}

// The damped update alone gains here, with a swarm or without one.
func TestALeadDueToTheUpdateIsNotTheHybrids(t *testing.T) {
	dampingGains := func(_ *model.Group, c *model.Cell, _ float64) map[string]float64 {
		objective := 100.0
		if choice(c.Method, "update") == "plain" {
			objective = 105
		}
		return map[string]float64{"khm": objective, "cost": objective}
	}
	expectVerdicts(t, invented(t, "khm-hybrids", dampingGains), "nR NN NN nn -")
}

func TestOneMissInFifteenCasesIsStillHighAccuracy(t *testing.T) {
	missesOnce := func(g *model.Group, c *model.Cell, u float64) map[string]float64 {
		objective := 100.0
		if c.Instance.Label == "glass" && powerOf(g) == 2.5 {
			objective = chance(u, 0.6, 100, 105)
		}
		return map[string]float64{"khm": objective, "cost": objective}
	}
	section, err := Check(invented(t, "khm-hybrids", missesOnce), compare.DefaultLevel)
	if err != nil {
		t.Fatal(err)
	}
	got := section.Claims[1]
	if got.StandIn != Reproduced || !strings.Contains(got.Ours, "14 of 15") {
		t.Errorf("got %+v", got)
	}
	if !strings.Contains(markdown(t, section), "In 14 of 15, every method’s mean is within") {
		t.Error("the easy cases are not counted")
	}
}

// The value for Iris is refuted by a proof, which needs no runs.
func TestWhatAStudyCannotShow(t *testing.T) {
	nothing := func(*model.Group, *model.Cell, float64) map[string]float64 { return nil }
	for name, c := range map[string]struct {
		world world
		want  string
	}{
		"pso-km-paper":       {psoKMWorld("", 0, 0), strings.Repeat("-", 13) + "x-"},
		"pso-km-calibration": {nothing, strings.Repeat("-", 7)},
		"sopsc-paper":        {sopscWorld(true), strings.Repeat("-", 18)},
		"khm-hybrids":        {khmWorld(0.05, 0.05), strings.Repeat("-", 9)},
	} {
		res := invented(t, name, c.world)
		for _, g := range res.Groups {
			g.Settings.UntilHit = true
		}
		expectVerdicts(t, res, c.want)

		for _, g := range res.Groups {
			g.Settings.UntilHit = false
			for _, cell := range g.Cells {
				cell.Records = nil
			}
		}
		expectVerdicts(t, res, c.want)
	}
}

func TestFewRunsReproduceNothing(t *testing.T) {
	for _, c := range []struct {
		hits, runs int
		published  float64
		want       Verdict
	}{
		{5, 10, 0.5, NotTestable},
		{10, 10, 1, NotTestable},
		{10, 10, 0.1, NotReproduced},
		{0, 10, 0.9, NotReproduced},
		{50, 100, 0.5, Reproduced},
		{250, 500, 0.59, Reproduced},
		{250, 500, 0.61, NotReproduced},
	} {
		got := sideOfRate(compare.Wilson(c.hits, c.runs), c.published).verdict()
		if got != c.want {
			t.Errorf("%d of %d against %v: got %s, want %s", c.hits, c.runs, c.published, got, c.want)
		}
	}
	_, trusted := leadOf([]float64{2, 2, 2}, []float64{1, 1, 1})
	if trusted {
		t.Error("three runs that agree are trusted")
	}
}

// Only our own condition, equal work, goes against the hybrid here.
func TestOurAdditionsAreNotHeldAgainstThePaper(t *testing.T) {
	section, err := Check(invented(t, "khm-hybrids", khmWorld(0.05, 0.05)), compare.DefaultLevel)
	if err != nil {
		t.Fatal(err)
	}
	got := section.Finding().String()
	counted := strings.Contains(got, "7 claims of the APKHM paper: 1 reproduced, 6 not testable.")
	if !counted || !strings.HasSuffix(got, "On our stand-ins: 5 reproduced.") {
		t.Errorf("got %q", got)
	}
}

func TestRatesThatDoNotVaryStillHaveAnInterval(t *testing.T) {
	outcomes := func(hits, runs int) []float64 {
		return append(slices.Repeat([]float64{1}, hits), make([]float64, runs-hits)...)
	}
	// SciPy's Wilson intervals, joined by Newcombe's rule.
	l, _ := rateLead(outcomes(56, 70), outcomes(48, 80))
	if l.text(1, 4, "") != "+0.2000 (+0.0524 to +0.3339)" {
		t.Errorf("got %+v", l)
	}
	l, trusted := rateLead(outcomes(10, 10), outcomes(10, 10))
	if !trusted || l.notBehind(rateMargin) != NotTestable {
		t.Errorf("ten runs show that a setting does not matter: %+v", l)
	}
}
