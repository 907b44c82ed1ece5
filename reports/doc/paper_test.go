package doc_test

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/repro"
	"github.com/swarmbench/swarmbench/reports/doc"
)

var paperMethods = []string{
	"Dąbrowski’s", "gwo", "woa", "sca", "hho", "de", "l-shade", "ga", "cma-es", "pso", "abc", "pso-km", "descent",
	"gwo:local=2:population=100",
}

// paper has every kind of table and figure, at the sizes of a large study, with
// made-up numbers.
func paper() doc.Document {
	d := doc.Document{Title: "A large study"}
	d.Add(
		doc.Contents{},
		doc.Heading{Level: 1, Title: "Results"},
		doc.P("See ", doc.TableRef("classic"), " and ", doc.FigureRef("ranks"), ": + = − † ‡ § • ± χ ≥ ≤."),
		classicTable("classic", paperMethods, 16),
		classicTable("usual", paperMethods[:8], 14),
		classicTable("small", paperMethods[:3], 3),
		groupedTable(),
	)
	d.Add(panelFigures("convergence", "boxes", paperMethods, 16)...)
	d.Appendix = slices.Concat(
		[]doc.Block{doc.Heading{Level: 1, Title: "The rest"}, proseTable()},
		panelFigures("few curves", "few boxes", paperMethods[:5], 2),
		panelFigures("many curves", "many boxes", paperMethods[:3], 40),
		otherFigures(),
	)
	d.References = []doc.Reference{{Key: "made up", Type: "article", Fields: []doc.Field{
		{Name: "author", Value: "Ądam Dąbrowski and Éva Łoś"},
		{Name: "title", Value: "PSO & k-means: 100% {made up 群"},
		{Name: "journal", Value: "Test_Data"},
		{Name: "year", Value: "2000"},
		{Name: "pages", Value: "1-9"},
	}}}
	return d
}

// magnitude gives each data set an objective of another size.
func magnitude(set int) float64 { return []float64{96.655, 16292.18, 2370690, 8.9e12}[set%4] }

func classicTable(id string, methods []string, sets int) doc.Table {
	t := doc.Table{
		ID:      id,
		Caption: doc.T("The objective over 30 runs, with rank-sum marks against ", methods[0], ". Bold: the best."),
		Columns: []doc.Column{{Title: "data set", Kind: doc.Names}, {Kind: doc.Names}},
		Notes:   []doc.Text{doc.T("+ better, = not significantly different, − worse.")},
	}
	for _, method := range methods {
		t.Columns = append(t.Columns, doc.Column{Title: method})
	}
	for set := range sets {
		t.StartGroup()
		name := fmt.Sprint("data-set-", set)
		for _, statistic := range []string{"best", "mean", "worst", "deviation"} {
			cells := []any{name, statistic, doc.Bold(number.Digits(magnitude(set), 7))}
			for i := range methods[1:] {
				cells = append(cells, number.Digits(magnitude(set)*(1+0.01*float64(i)), 7)+" −")
			}
			t.Row(cells...)
			name = ""
		}
	}
	t.StartGroup()
	t.Row("mean rank", "", "1.00", "2.50")
	return t
}

func groupedTable() doc.Table {
	t := doc.Table{ID: "grouped", Caption: doc.T("Groups."), Columns: []doc.Column{{Title: "set", Kind: doc.Names}}}
	row := []any{"iris"}
	for _, method := range paperMethods[7:] {
		t.Columns = append(t.Columns, doc.Column{Title: "mean", Group: method}, doc.Column{Title: "hits", Group: method})
		row = append(row, "-1.25e-7", "100%")
	}
	t.Row(row...)
	t.Row(row...)
	return t
}

func proseTable() doc.Table {
	t := doc.Table{ID: "prose", Caption: doc.T("Claims."), Columns: []doc.Column{
		{Title: "method", Kind: doc.Names}, {Title: "claim", Kind: doc.Prose}, {Title: "result", Kind: doc.Prose},
	}}
	for i, method := range paperMethods {
		t.Row(doc.Code(strings.Repeat(method, 3)), strings.Repeat("It finds the optimum. ", i), strings.Repeat("No. ", 40))
	}
	return t
}

func madeUpRuns(random *repro.Rand, methods []string, best float64) ([]figure.Series, []figure.Sample) {
	styles := figure.Styles(methods)
	var curves []figure.Series
	var samples []figure.Sample
	for _, method := range methods {
		gap, speed := 0.3*random.Float64(), 500+3000*random.Float64()
		curve := figure.Series{Name: method, Style: styles[method]}
		for x := 100.0; x <= 10_000; x += 100 {
			curve.X = append(curve.X, x)
			curve.Y = append(curve.Y, best*(1+gap+math.Exp(-x/speed)))
		}
		curves = append(curves, curve)
		var runs []float64
		for range 29 {
			runs = append(runs, best*(1+gap*math.Exp(0.4*random.Normal())))
		}
		slices.Sort(runs)
		samples = append(samples, figure.Sample{
			Name: method, Style: styles[method], Values: runs, Low: runs[7], Median: runs[14], High: runs[21],
		})
	}
	return curves, samples
}

func panelFigures(curvesID, boxesID string, methods []string, sets int) []doc.Block {
	random := repro.NewRand(1)
	var curvePanels []figure.CurvePanel
	var boxPanels []figure.BoxPanel
	for set := range sets {
		curves, samples := madeUpRuns(random, methods, magnitude(set))
		curvePanels = append(curvePanels, figure.CurvePanel{Title: fmt.Sprint("set ", set), Series: curves})
		boxPanels = append(boxPanels, figure.BoxPanel{Title: fmt.Sprint("set ", set), Samples: samples})
	}
	x, y := figure.Axis{Label: "function evaluations"}, figure.Axis{Label: "sum of distances"}
	return []doc.Block{
		doc.Figure{ID: curvesID, Caption: doc.T("Convergence."), Drawing: figure.CurveGrid(x, y, curvePanels...)},
		doc.Figure{ID: boxesID, Caption: doc.T("Final values."), Drawing: figure.BoxGrid(y, boxPanels...)},
	}
}

func otherFigures() []doc.Block {
	random := repro.NewRand(1)
	curves, samples := madeUpRuns(random, paperMethods, 1)
	var ranked []figure.Ranked
	var points []figure.Point
	for i, s := range samples {
		ranked = append(ranked, figure.Ranked{Name: s.Name, Style: s.Style, Rank: 1.5 + 0.9*float64(i)})
		points = append(points, figure.Point{Name: s.Name, Style: s.Style, X: s.Median, Y: random.Float64()})
	}
	data := mat.NewDense(300, 3, nil)
	data.Apply(func(i, _ int, _ float64) float64 { return float64(i%3*4) + random.Normal() }, data)
	partition := figure.Partition{Title: "gwo", Centers: []float64{0, 0, 0, 4, 4, 4, 8, 8, 8}}
	mesh := figure.Mesh{Title: "iris", Values: [][]float64{{0.1, 0.5}, {0.7, 1}}}
	x, y := figure.Axis{Label: "passes", Log: true}, figure.Axis{Label: "cost"}
	names := figure.Axis{Label: "c1", Names: []string{"1", "2"}}
	heat := figure.Heat{Axis: figure.Axis{Label: "hits", Percent: true}, Text: number.Share}
	return []doc.Block{
		doc.Figure{ID: "ranks", Drawing: figure.Ranks(ranked, [][]int{{0, 1, 2}, {2, 3, 4, 5}})},
		doc.Figure{ID: "curves", Drawing: figure.Curves(x, y, curves...)},
		doc.Figure{ID: "distribution", Drawing: figure.Distribution(y, samples...)},
		doc.Figure{ID: "scatter", Drawing: figure.Scatter(y, y, points...)},
		doc.Figure{ID: "clusters", Drawing: figure.Clustering(data, partition, partition)},
		doc.Figure{ID: "heat", Drawing: figure.HeatMaps(names, names, heat, mesh, mesh, mesh)},
	}
}
