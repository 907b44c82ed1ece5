package reports

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"

	"github.com/swarmbench/swarmbench/bench/model"
)

// Past these, an instance's section has tables alone.
const (
	mostDrawnInstances = 30
	mostDrawnMethods   = 24
)

// instances gives a section to each instance. An instance is pictured only in
// the first group that has it.
func (g *group) instances(level int, pictured map[*model.Instance]bool) []doc.Block {
	if len(g.views) == 0 {
		return nil
	}
	lead := g.views[0]
	blocks := []doc.Block{doc.Paragraph(lead.MarksNote())}
	instances := distinct.By(g.compared, func(c *model.Cell) *model.Instance { return c.Instance })
	if len(instances) > mostDrawnInstances || len(lead.Algorithms) > mostDrawnMethods {
		blocks = append(blocks, doc.P("Figures are drawn for up to ", mostDrawnInstances, " instances of up to ", mostDrawnMethods,
			" methods. Select others with ", doc.Code("--data"), " and ", doc.Code("--alg"), "."))
	}
	for i, in := range instances {
		blocks = append(blocks, doc.Heading{Level: level, Title: in.Label}, describeInstance(in, g.task))
		v := lead
		if v.Instance(in.Label) == nil { // the leading measure needs classes
			v, _ = g.view(g.task.Rankings[0])
		}
		runs := v.Instance(in.Label)
		order := present.Map(present.Cells(runs), func(c compare.Cell) *model.Cell { return g.cell(c.Algorithm, in.Label) })
		v.Caveats = g.caveats(in, v)
		blocks = slices.Concat(blocks, []doc.Block{v.Runs(runs)}, v.Tests(runs), g.hits(in, order), g.otherMeasures(in, order, v))
		if i >= mostDrawnInstances || len(order) > mostDrawnMethods {
			continue
		}
		blocks = slices.Concat(blocks, g.convergence(in, order), g.distribution(in, order, v))
		if !pictured[in] {
			pictured[in], blocks = true, append(blocks, g.picture(in, order)...)
		}
	}
	return blocks
}

// caveats returns the note on an instance's classes, if any of the views needs them.
func (g *group) caveats(in *model.Instance, views ...present.View) []doc.Text {
	if slices.ContainsFunc(views, func(v present.View) bool { m, _ := g.task.Measure(v.Measure.Name); return m.NeedsClasses }) {
		return classNotes([]*model.Instance{in})
	}
	return nil
}

func describeInstance(in *model.Instance, task *model.Task) doc.Paragraph {
	text := doc.T(present.Count(in.N, "row"), ", ", present.Count(in.D, "column"))
	if in.K > 0 {
		text = doc.T(text, ", k = ", in.K)
	}
	if in.Scale != "" {
		text = doc.T(text, ", scaled by ", in.Scale)
	}
	text = doc.T(text, ".")
	if traced, ok := task.Measure(task.Traced); ok && in.Reference != nil {
		text = doc.T(text, " Gaps are measured from a ", traced.Title, " of ", number.Digits(in.Reference.Value, 10), " (", referenceStatus(in.Reference), ").")
	}
	for _, note := range in.Notes {
		text = doc.T(text, " ", sentence(present.Capital(note)))
	}
	return doc.Paragraph(text)
}

func referenceStatus(r *model.Reference) string {
	return cmp.Or(map[string]string{
		"proved": "proved optimal", "published": "best published", "found": "best found by our own searches", model.StudyBest: "this study’s best",
	}[r.Status], r.Status)
}

func (g *group) hits(in *model.Instance, order []*model.Cell) []doc.Block {
	v, ok := g.view(g.task.Traced)
	if !ok {
		return nil
	}
	runs := v.Instance(in.Label)
	rival, gap := v.Rival(runs), v.GapFormat(runs)
	t := doc.Table{
		ID:      g.title + " " + in.Label + " hits",
		Caption: doc.T("Hits on ", in.Label, ", and the expected running time (ERT) to one, each with its 95% interval."),
		Columns: present.Columns("method", "median gap", "hits", "hit rate"),
	}
	tested := len(runs.Pairs) > 0 && rival != ""
	if tested {
		t.Caption = doc.T(t.Caption, " Holm’s p is that of Fisher’s exact test against the hits of ", rival, ".")
		t.Columns = append(t.Columns, doc.Column{Title: "Holm’s p"})
	}
	var factors []float64
	for i, k := range g.clocks() {
		unit, factor := k.unit(present.Map(order, func(c *model.Cell) compare.RunningTime { return g.times[c][i] }))
		t.Columns, factors = append(t.Columns, doc.Column{Title: "ERT, " + unit}), append(factors, factor)
	}
	for _, c := range order {
		cell := runs.Cell(c.Method.Label)
		rate := cell.Hits
		row := []any{cell.Algorithm, present.Marked(cell, gap(cell.Median)), doc.T(rate.Hits, "/", rate.Runs), shareWithInterval(rate)}
		if p := runs.Pair(rival, cell.Algorithm); p != nil {
			row = append(row, v.P(p.Hits))
		} else if tested {
			row = append(row, "")
		}
		for i, time := range g.times[c] {
			text := expected(time, factors[i])
			if time.Hits > 0 && time.Runs > 1 {
				text += " (" + number.Digits(factors[i]*time.Low, 3) + "–" + number.Digits(factors[i]*time.High, 3) + ")"
			}
			row = append(row, text)
		}
		t.Row(row...)
	}
	return []doc.Block{t}
}

func shareWithInterval(r compare.Rate) string {
	bare := func(share float64) string { return strings.TrimSuffix(number.Share(share), "%") }
	return number.Share(r.Share) + " (" + bare(r.Low) + "–" + bare(r.High) + ")"
}

func (g *group) otherMeasures(in *model.Instance, order []*model.Cell, shown present.View) []doc.Block {
	views := present.Filter(g.views, func(v present.View) bool {
		return v.Analysis != shown.Analysis && v.Instance(in.Label) != nil && (v.Measure.Name != "passes" || g.passesVary())
	})
	if len(views) == 0 {
		return nil
	}
	t := doc.Table{
		ID:      g.title + " " + in.Label + " measures",
		Caption: doc.T("Medians of the other measures on ", in.Label, "."),
		Columns: present.Columns("method", present.Map(views, func(v present.View) string { return v.Title })...),
		Rows:    present.Map(order, func(c *model.Cell) []doc.Text { return []doc.Text{doc.T(c.Method.Label)} }),
		Notes:   g.caveats(in, views...),
	}
	for _, v := range views {
		runs := v.Instance(in.Label)
		write := v.Format(runs)
		for i, c := range order {
			cell := runs.Cell(c.Method.Label)
			t.Rows[i] = append(t.Rows[i], present.Marked(cell, write(cell.Median)))
		}
	}
	return []doc.Block{t}
}

func gapAxis() figure.Axis { return figure.Axis{Label: "gap", Log: true, Percent: true} }

func (g *group) convergence(in *model.Instance, order []*model.Cell) []doc.Block {
	traced, ok := g.task.Measure(g.task.Traced)
	clocks := g.clocks()
	if !ok || len(clocks) == 0 || in.Reference == nil {
		return nil
	}
	works := clocks[0].span(order, 40)
	if works == nil {
		return nil
	}
	series := present.Map(order, func(c *model.Cell) figure.Series {
		s := clocks[0].convergence(c, traced, works)
		s.Style = g.views[0].Styles[s.Name]
		return s
	})
	caption := doc.T("Gap of the best answer so far on ", in.Label, ": the median run, with a band between the quartiles.")
	if slices.ContainsFunc(series, rises) {
		caption = doc.T(caption, " Each method picks that answer by its own rule, so a curve can rise.")
	}
	if slices.ContainsFunc(order, func(c *model.Cell) bool { return len(c.Records) > mostTraces }) {
		caption = doc.T(caption, " It shows the first ", number.Count(mostTraces), " runs.")
	}
	return []doc.Block{doc.Figure{
		ID: g.title + " " + in.Label + " convergence", Caption: caption,
		Drawing: figure.Curves(figure.Axis{Label: clocks[0].name, Log: true}, gapAxis(), series...),
	}}
}

func rises(s figure.Series) bool {
	for i := 1; i < len(s.Y); i++ {
		if s.Y[i] > s.Y[i-1] {
			return true
		}
	}
	return false
}

func (g *group) distribution(in *model.Instance, order []*model.Cell, v present.View) []doc.Block {
	m, _ := g.task.Measure(v.Measure.Name)
	axis, what := figure.Axis{Label: v.Title}, v.Title
	if v.Gap != nil {
		axis, what = gapAxis(), "final gap"
	}
	samples := present.Map(order, func(c *model.Cell) figure.Sample {
		values := c.Values(m)
		if v.Gap != nil {
			values = present.Map(values, in.Gap)
		}
		q := quartiles(values, m)
		return figure.Sample{Name: c.Method.Label, Style: v.Styles[c.Method.Label], Values: values, Low: q[0], Median: q[1], High: q[2]}
	})
	axis.Log = axis.Log || m.Relative && spansDecades(samples)
	return []doc.Block{doc.Figure{
		ID:      g.title + " " + in.Label + " distribution",
		Caption: doc.T("Each run’s ", what, " on ", in.Label, ", with the quartiles and the median. A larger dot is more runs."),
		Drawing: figure.Distribution(axis, samples...),
	}}
}

// spansDecades reports whether a linear axis would squash the smaller values together.
func spansDecades(samples []figure.Sample) bool {
	low, high := math.Inf(1), 0.0
	for _, s := range samples {
		for _, v := range s.Values {
			if v < 0 {
				return false
			} else if v > 0 {
				low, high = min(low, v), max(high, v)
			}
		}
	}
	return high > 20*low
}

// quartiles ranks failed runs last, whichever way the measure improves.
func quartiles(values []float64, m model.Measure) []float64 {
	if !m.HigherIsBetter {
		return compare.Quantiles(values, 0.25, 0.5, 0.75)
	}
	negate := func(v float64) float64 { return -v }
	return present.Map(compare.Quantiles(present.Map(values, negate), 0.75, 0.5, 0.25), negate)
}

// picture draws the clustering of each method's median run.
func (g *group) picture(in *model.Instance, order []*model.Cell) []doc.Block {
	traced, ok := g.task.Measure(g.task.Traced)
	if !ok || in.Picture == nil || len(in.Picture.Rows) == 0 {
		return nil
	}
	var partitions []figure.Partition
	var values []float64
	for _, c := range order {
		r := medianRun(c, traced)
		if !r.OK() {
			continue
		}
		value := traced.Of(r)
		if i := slices.IndexFunc(values, func(v float64) bool { return math.Abs(v-value) <= compare.TieTolerance*v }); i >= 0 {
			partitions[i].Title += ", " + c.Method.Label
			continue
		}
		values, partitions = append(values, value), append(partitions, figure.Partition{Title: c.Method.Label, Centers: slices.Concat(r.Solution()...)})
	}
	if partitions == nil {
		return nil
	}
	const points = 3000 // keeps the file under 30 kB
	rows := in.Picture.Rows
	return []doc.Block{doc.Figure{
		ID: g.title + " " + in.Label + " clustering",
		Caption: doc.T("The clustering of ", in.Label, " in each method’s median run. Methods whose median runs have the same ", traced.Title,
			" share a panel, which shows the first of them. Each axis is stretched to fit."),
		Drawing: figure.ClusteringOfSample(mat.NewDense(len(rows), len(rows[0]), slices.Concat(rows...)), in.N, points, partitions...),
	}}
}

// medianRun returns the middle run, or the better of the two in the middle.
func medianRun(c *model.Cell, m model.Measure) *model.Record {
	values := c.Values(m)
	order := make([]int, len(values))
	for i, v := range values {
		if order[i] = i; math.IsNaN(v) {
			values[i] = math.Inf(1)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(values[a], values[b]), a-b) })
	return &c.Records[order[(len(order)-1)/2]]
}
