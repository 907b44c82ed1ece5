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
		in.Best, in.Known = nil, nil
	}
	random := repro.NewRand(1)
	for _, g := range res.Groups {
		for _, c := range g.Cells {
			for run := range c.Runs {
				scores := w(g, c, (float64(run)+0.5)/float64(c.Runs))
				r := model.Record{Seconds: scores["seconds"], Scores: slices.Repeat([]float64{1}, len(res.Task.Measures))}
				for i, m := range res.Task.Measures {
					if v, ok := scores[m.Name]; ok {
						r.Scores[i] = v
					}
				}
				c.Records = append(c.Records, r)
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

// expectVerdicts takes the first letter of each verdict, with spaces to group them.
func expectVerdicts(t *testing.T, res *model.Results, want string) {
	t.Helper()
	section, err := Check(res, compare.DefaultLevel)
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, c := range section.Claims {
		got.WriteByte(c.Verdict[0])
	}
	files, err := (&doc.Document{Blocks: section.Blocks()}).Render(doc.Markdown)
	text := string(files[doc.Markdown.File()])
	if err != nil || got.String() != strings.ReplaceAll(want, " ", "") || strings.Contains(text, "NaN") || strings.Contains(text, "%!") {
		t.Errorf("got %s, want %s; error %v\n%s", &got, want, err, text)
	}
}

// chance returns the first value for a share of the runs, and else the second.
func chance(u, share, first, second float64) float64 {
	if u < share {
		return first
	}
	return second
}

// psoKMWorld has the published attractions, moved by some points on one set.
func psoKMWorld(moved string, points float64) world {
	table := psoKMTable()
	return func(_ *model.Group, c *model.Cell, u float64) map[string]float64 {
		set := table[slices.IndexFunc(table, func(s publishedSet) bool { return s.name == c.Instance.Label })]
		percent := 100.0
		if i := slices.IndexFunc(set.cells, func(p publishedCell) bool { return p.swarm == parameter(c.Method, "swarm") }); i >= 0 {
			percent = set.cells[i].percent
		}
		if set.name == moved {
			percent += points
		}
		if set.name == "iris" {
			set.reference = irisReference
		}
		// The first rounds to the reference, and the second does not.
		return map[string]float64{"sse": float64(c.Instance.N) * (set.reference + chance(u, percent/100, 1e-5, 5e-3))}
	}
}

func TestPSOKMPaper(t *testing.T) {
	res := invented(t, "pso-km-paper", psoKMWorld("", 0))
	if g := res.Groups[0]; len(g.Cells) != 61 || g.Cells[0].Runs != publishedRuns {
		t.Errorf("the study has %d cells of %d runs", len(g.Cells), g.Cells[0].Runs)
	}
	// Ten sets; growth, s4 and the references; Iris and the times.
	expectVerdicts(t, res, "rrrrrrrrrr rrr nn")
	expectVerdicts(t, invented(t, "pso-km-paper", psoKMWorld("a1", 10)), "rrrrrrrrrr rrr nn")
	expectVerdicts(t, invented(t, "pso-km-paper", psoKMWorld("s4", 30)), "rrrrrrrrrb rwr nn")
	expectVerdicts(t, invented(t, "pso-km-paper", psoKMWorld("wine-white", -11)), "rrwrrrrrrr rrr nn")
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
	expectVerdicts(t, invented(t, "pso-km-calibration", right), "rr rr rr n")
	expectVerdicts(t, invented(t, "pso-km-calibration", wrong), "ww ww ww n")
}

func sopscWorld(right bool) world {
	return func(_ *model.Group, c *model.Cell, u float64) map[string]float64 {
		scores := map[string]float64{"accuracy": chance(u, 0.18, 1, 0.6), "sim": 2, "diff": 1, "seconds": 3 + u}
		switch {
		case c.Method.Name == "kmeans":
			scores["seconds"] = u
		case c.Method.Name == "sopsc" && right:
			scores = map[string]float64{"accuracy": 1, "sim": 1, "diff": 2, "seconds": 1 + u}
		case c.Method.Name == "sopsc":
			scores["accuracy"] = chance(u, 0.18, 1, 0.6) - 10*max(0, parameter(c.Method, "vmax")-0.01) - 0.1
			scores["sse"], scores["sim"], scores["diff"] = 1+u, 2, 0.5
		}
		return scores
	}
}

func TestSOPSCPaper(t *testing.T) {
	// Ruspini; accuracy, Sim and Diff; times; stability and parameters.
	expectVerdicts(t, invented(t, "sopsc-paper", sopscWorld(true)), "rrr rrrrr rrr rrr n")
	expectVerdicts(t, invented(t, "sopsc-paper", sopscWorld(false)), "wwr wwwww rww www n")
}

// khmWorld has rivals that trail by a share under their own rules, and tie at equal work.
func khmWorld(trail float64) world {
	return func(g *model.Group, c *model.Cell, _ float64) map[string]float64 {
		behind := 0.0
		if c.Method.Name != hybrid && g.Settings.OwnRule() {
			behind = trail
		}
		return map[string]float64{"khm": 100 * g.Settings.KHMPower * (1 + behind), "f_measure": 0.9 - behind}
	}
}

func TestKHMHybrids(t *testing.T) {
	expectVerdicts(t, invented(t, "khm-hybrids", khmWorld(0.05)), "rr rrw n")
	// These leads are significant, but far too small to matter.
	expectVerdicts(t, invented(t, "khm-hybrids", khmWorld(1e-6)), "br www n")
	expectVerdicts(t, invented(t, "khm-hybrids", khmWorld(-0.05)), "bw www n")
}

func TestWhatAStudyCannotShow(t *testing.T) {
	for name, c := range map[string]struct {
		world  world
		claims int
	}{
		"pso-km-paper":       {psoKMWorld("", 0), 15},
		"pso-km-calibration": {func(*model.Group, *model.Cell, float64) map[string]float64 { return nil }, 7},
		"sopsc-paper":        {sopscWorld(true), 15},
		"khm-hybrids":        {khmWorld(0.05), 6},
	} {
		res, nothing := invented(t, name, c.world), strings.Repeat("n", c.claims)
		for _, g := range res.Groups {
			g.Settings.UntilHit = true
		}
		expectVerdicts(t, res, nothing)

		for _, g := range res.Groups {
			g.Settings.UntilHit = false
			for _, cell := range g.Cells {
				cell.Records = nil
			}
		}
		expectVerdicts(t, res, nothing)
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
		{10, 10, 0.1, Better},
		{0, 10, 0.9, Worse},
		{250, 500, 0.59, Reproduced},
		{250, 500, 0.61, Worse},
	} {
		if got := rateAgainst(compare.Wilson(c.hits, c.runs), c.published); got != c.want {
			t.Errorf("%d of %d against %v: got %s, want %s", c.hits, c.runs, c.published, got, c.want)
		}
	}
	if _, ok := leadOf([]float64{2, 2, 2}, []float64{1, 1, 1}); ok {
		t.Error("three runs that agree are trusted")
	}
}

func TestOurAdditionsAreNotHeldAgainstThePaper(t *testing.T) {
	// In the first world only our own condition, equal work, goes against the hybrid.
	for trail, want := range map[float64]string{
		0.05: "5 claims of the APKHM paper: 4 reproduced, 1 not testable.",
		1e-6: "each under its own rule). (2) The hybrid does better than those three (by F-measure).",
	} {
		section, err := Check(invented(t, "khm-hybrids", khmWorld(trail)), compare.DefaultLevel)
		if got := section.Finding().String(); err != nil || !strings.HasSuffix(got, want) {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestRatesThatDoNotVaryStillHaveAnInterval(t *testing.T) {
	outcomes := func(hits, runs int) []float64 {
		return append(slices.Repeat([]float64{1}, hits), make([]float64, runs-hits)...)
	}
	// SciPy's Wilson intervals, joined by Newcombe's rule.
	if l, _ := rateLead(outcomes(56, 70), outcomes(48, 80)); l.text(1, 4, "") != "+0.2000 (+0.0524 to +0.3339)" {
		t.Errorf("got %+v", l)
	}
	if l, ok := rateLead(outcomes(10, 10), outcomes(10, 10)); !ok || l.notBehind(rateMargin) != NotTestable {
		t.Errorf("ten runs show that a setting does not matter: %+v", l)
	}
}
