package reports

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

const (
	// mostDots keeps the file of a picture under 30 kB.
	mostDots = 3000
	// rowsPerDot is the fewest rows that a dot stands for, in a picture of data
	// that may not be published.
	rowsPerDot = 5
)

// picture draws the clustering of each method's median run, or says why it cannot.
func (g *group) picture(in *model.Instance, cells []*model.Cell) []doc.Block {
	cost, ok := g.costView()
	if !ok {
		return nil
	}
	name := g.instanceName(in)
	leftOut := func(reason string) []doc.Block {
		return []doc.Block{doc.P("The figure of the clusterings of ", name, " is left out: ", reason, ".")}
	}
	partitions := g.medianPartitions(cells, cost.measure)
	if len(partitions) == 0 {
		return leftOut("the records hold no centres")
	}
	rows := g.study.rows(in)
	if len(rows) == 0 {
		return leftOut("the data is not at hand, or has changed, and a folder of results holds none of its rows")
	}
	caption := doc.T("The clustering of ", name, " in each method’s median run, with each dot in the colour of ",
		"its nearest centre. Methods whose median runs have the same ", cost.Title,
		" share a panel, which shows the first of them. Each axis is stretched to fit.")
	total := in.N
	origin, isPublic := originOf(in)
	if !isPublic || origin == datasets.Downloaded { // a downloaded set is not ours to pass on
		if len(rows) < 2*rowsPerDot {
			return leftOut("it would give away the rows of so small a data set")
		}
		rows = neighbourMeans(slices.Clone(rows))
		total = len(rows)
		caption = doc.T(caption, " So that the figure gives no row away, each dot is the mean of ", rowsPerDot,
			" or more neighbouring rows.")
	}
	if !isPublic {
		for i := range partitions {
			partitions[i].HideCenters = true
		}
		caption = doc.T(caption, " The centres are not shown, since a centre can be a row.")
	}
	labelled := filter.Keep(cells, func(c *model.Cell) bool {
		return slices.ContainsFunc(c.Records, func(r model.Record) bool { return r.Labels != nil })
	})
	if len(labelled) > 0 {
		names := present.Map(labelled, func(c *model.Cell) string { return g.name(c.Method) })
		caption = doc.T(caption, " The labels that ", present.Join(names), " gave are the ones scored, and may differ.")
	}
	dots := mat.NewDense(len(rows), len(rows[0]), slices.Concat(rows...))
	return []doc.Block{doc.Figure{
		ID:      g.id(name + " clustering"),
		Caption: caption,
		Drawing: figure.ClusteringOfSample(dots, total, mostDots, partitions...),
	}}
}

// originOf finds an instance in the catalogue. Any other is a user's file, whose
// rows may be private.
func originOf(in *model.Instance) (origin datasets.Origin, inCatalogue bool) {
	name, _ := param.Split(in.Spec)
	for _, e := range datasets.Catalog() {
		if e.Name == name {
			return e.Origin, true
		}
	}
	return "", false
}

// neighbourMeans halves the rows along their widest column until another halving
// would leave too few, and returns the mean of each part. It reorders the rows.
func neighbourMeans(rows [][]float64) [][]float64 {
	if len(rows) < 2*rowsPerDot {
		mean := make([]float64, len(rows[0]))
		for _, row := range rows {
			floats.AddScaled(mean, 1/float64(len(rows)), row)
		}
		return [][]float64{mean}
	}
	low, high := slices.Clone(rows[0]), slices.Clone(rows[0])
	for _, row := range rows {
		for j, value := range row {
			low[j] = min(low[j], value)
			high[j] = max(high[j], value)
		}
	}
	floats.Sub(high, low)
	widest := floats.MaxIdx(high)
	slices.SortStableFunc(rows, func(a, b []float64) int { return cmp.Compare(a[widest], b[widest]) })
	half := len(rows) / rowsPerDot / 2 * rowsPerDot // a whole number of dots
	return append(neighbourMeans(rows[:half]), neighbourMeans(rows[half:])...)
}

// medianPartitions has one panel for each cost that a median run has.
func (g *group) medianPartitions(cells []*model.Cell, cost model.Measure) []figure.Partition {
	var partitions []figure.Partition
	var costs []float64
	for _, c := range cells {
		r := medianRun(c, cost)
		if len(r.Solution()) == 0 {
			continue
		}
		value := cost.Of(r)
		same := slices.IndexFunc(costs, func(other float64) bool {
			return math.Abs(other-value) <= compare.TieTolerance*other
		})
		if same >= 0 {
			partitions[same].Title += ", " + g.name(c.Method)
			continue
		}
		costs = append(costs, value)
		partitions = append(partitions, figure.Partition{Title: g.name(c.Method), Centers: slices.Concat(r.Solution()...)})
	}
	return partitions
}

// medianRun returns the middle run, or the better of the two in the middle.
func medianRun(c *model.Cell, cost model.Measure) *model.Record {
	costs := c.Values(cost)
	order := make([]int, len(costs))
	for i := range costs {
		order[i] = i
		if math.IsNaN(costs[i]) {
			costs[i] = math.Inf(1)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(costs[a], costs[b]) })
	return &c.Records[order[(len(order)-1)/2]]
}
